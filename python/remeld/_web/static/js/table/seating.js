// Who sits where: the waiting room, a bot for someone who has left, and moving a seat to another device.

/** @import {Hello, Snapshot} from "../types.js" */
/** @import {Connection} from "./connection.js" */
import { address } from "../backend.js";
import { attempt, button, counted, dialog, field, fill, find, make } from "../dom.js";
import { load, store } from "../storage.js";
import { claimSeat, takeSeat } from "../tables.js";

export const CARDS_KNOWN = "Whoever set this table up could have seen everyone's cards.";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {string} label @param {string} fragment */
function linkField(label, fragment) {
  const { href } = new URL(address("table", fragment), location.href);
  const text = make("input", { readonly: true, value: href });
  const copy = button("Copy", async () => {
    text.select();
    // The clipboard's API is only for secure pages, which a home network's are not.
    await (navigator.clipboard?.writeText(href) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  const reach = "This link works only on this computer. For other devices on your network, run ";
  return make(
    "div",
    {},
    make("div", { class: "fields" }, field(label, text), copy),
    LOOPBACK.includes(location.hostname) &&
      make("p", { class: "summary" }, reach, make("code", {}, "remeld serve --host 0.0.0.0")),
  );
}

/** Shows a panel in place of the table. @param {import("../dom.js").Child[]} content */
function showPanel(...content) {
  document.body.classList.add("waiting");
  fill(find("room"), ...content);
}

/** Who has which seat, until the game starts. */
export class WaitingRoom {
  #invitation;
  #connection;
  #name = make("input", { maxlength: 30, autocomplete: "nickname", value: load("name", "") });
  #nameField = field("Your name", this.#name);
  #seats = make("ul", { "aria-label": "Seats", "aria-live": "polite" });
  #trouble = make("p", { class: "trouble", role: "alert" });

  /** @param {string} invitation @param {Hello} hello @param {Connection} connection */
  constructor(invitation, hello, connection) {
    this.#connection = connection;
    this.#invitation = invitation;
    const isShared = hello.seats.filter(({ bot }) => !bot).length > 1;
    const clock = hello.turn_seconds ? ` A turn lasts ${counted(hello.turn_seconds, "second")}.` : "";
    showPanel(
      make("h2", {}, hello.seat === null ? "Take a seat" : "Waiting for the others"),
      make(
        "p",
        { class: "summary" },
        `The game starts when all are here. Hints are ${hello.hints ? "on" : "off"}.${clock}`,
      ),
      hello.cards_known && make("p", { class: "trouble" }, CARDS_KNOWN),
      this.#nameField,
      this.#trouble,
      this.#seats,
      isShared && linkField("Send this invitation to the others", invitation),
    );
  }

  /** @param {Hello} hello @param {number[]} present */
  show({ seats, free, stand_ins, seat: own }, present) {
    const canSit = own === null && free.length > 0;
    this.#nameField.hidden = !canSit;
    const rows = seats.map(({ name, bot }, seat) => {
      const isFree = free.includes(seat);
      const presence = seat === own ? "you" : present.includes(seat) ? "here" : "away";
      const state = bot || stand_ins.includes(seat) ? "bot" : isFree ? "free" : presence;
      const replace = button(
        "Seat a bot",
        () => attempt(this.#trouble, () => seatBot(this.#connection, seat)),
        "replace",
      );
      replace.ariaLabel = `Seat a bot: ${name}`;
      const sit = button("Sit here", () => attempt(this.#trouble, () => this.#claim(seat)), "primary");
      sit.ariaLabel = `Sit here: ${name}`;
      return make(
        "li",
        {},
        make("strong", {}, make("bdi", {}, name)),
        own !== null && (state === "free" || state === "away") && replace,
        isFree && canSit ? sit : make("small", {}, state),
      );
    });
    fill(this.#seats, ...rows);
  }

  /** @param {number} seat */
  async #claim(seat) {
    const name = this.#name.value.trim();
    if (!name) {
      this.#name.focus();
      throw new Error("type your name first");
    }
    await claimSeat(this.#invitation, seat, name);
    store("name", name);
    location.reload();
  }
}

/** @param {Connection} connection @param {number} seat */
function seatBot(connection, seat) {
  return connection.ask({ type: "seat_bot", at: 0, seat });
}

/** While the game waits for someone who has left, offers the others a bot in that seat.
 * @param {Hello} hello @param {Snapshot} snapshot @param {number[]} present @param {Connection} connection */
export function offerStandIn({ seats, seat: own }, { view, awaited, stand_ins }, present, connection) {
  const seat = view.to_move;
  const isAway = seat !== own && !seats[seat].bot && !present.includes(seat) && !stand_ins.includes(seat);
  document.getElementById("away")?.remove();
  if (!isAway || own === null || view.is_over || awaited.length) return;
  const trouble = make("p", { class: "trouble", role: "alert" });
  const words = make("span", {}, make("bdi", {}, seats[seat].name), " has left.");
  const offer = button("Let a bot play until they are back", () => attempt(trouble, () => seatBot(connection, seat)));
  find("play").append(make("div", { id: "away", class: "toast" }, words, offer, trouble));
}

/** On the old device. @param {Connection} connection @param {number} seat */
export async function offerTransfer(connection, seat) {
  const { invitation, code } = await connection.ask({ type: "transfer", at: 0 });
  dialog(
    "Move to another device",
    make(
      "p",
      {},
      "Open this link on your other device. It works once, within ten minutes, and this browser then loses the seat.",
    ),
    linkField("Only for you", `${invitation}.${seat}.${code}`),
  );
}

/** On the new device. It asks first, since apps open links to preview them.
 * @param {string} invitation @param {number} seat @param {string} code */
export function acceptTransfer(invitation, seat, code) {
  const trouble = make("p", { class: "trouble", role: "alert" });
  const accept = async () => {
    await takeSeat(invitation, { type: "transfer", seat, code });
    location.replace(`#${invitation}`);
  };
  showPanel(
    make("h2", {}, "Play on this device?"),
    make("p", {}, "Your other device will lose the seat."),
    trouble,
    button("Move my seat here", () => attempt(trouble, accept), "primary"),
  );
}
