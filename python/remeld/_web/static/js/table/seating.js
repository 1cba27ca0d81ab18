// Getting a seat: the waiting room, and moving a seat to another device.

/** @import {Hello} from "../types.js" */
/** @import {Connection} from "./connection.js" */
import { call } from "../api.js";
import { button, counted, dialog, field, fill, find, make, reason } from "../dom.js";
import { load, store } from "../storage.js";

export const CARDS_KNOWN = "Whoever set this table up could have seen everyone's cards.";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The secret by which this browser holds a seat. It is never in the address, which people share.
 * @param {string} invitation @returns {string | undefined} */
export function seatToken(invitation) {
  return load(`seat:${invitation}`, undefined);
}

/** The secret is stored first, so that a lost answer cannot lose the seat.
 * @param {string} invitation @param {object} request */
async function takeSeat(invitation, request) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(18))];
  store(`seat:${invitation}`, seatToken(invitation) ?? bytes.map((one) => one.toString(16).padStart(2, "0")).join(""));
  const token = seatToken(invitation);
  if (!token) throw new Error("this browser cannot hold a seat until it lets this site store data");
  await call("POST", `links/${encodeURIComponent(invitation)}/seats`, { ...request, token });
}

/** @param {string} label @param {string} fragment */
function linkField(label, fragment) {
  const address = new URL(`/table#${fragment}`, location.href).href;
  const text = make("input", { readonly: true, value: address });
  const copy = button("Copy", async () => {
    text.select();
    // The clipboard's API is only for secure pages, which a home network's are not.
    await (navigator.clipboard?.writeText(address) ?? document.execCommand("copy"));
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

/** @param {HTMLElement} trouble @param {() => Promise<void>} work */
function attempt(trouble, work) {
  work().catch((error) => {
    trouble.textContent = reason(error);
  });
}

/** Who has which seat, until the game starts. */
export class WaitingRoom {
  #invitation;
  #name = make("input", { maxlength: 30, autocomplete: "nickname", value: load("name", "") });
  #nameField = field("Your name", this.#name);
  #seats = make("ul", { "aria-label": "Seats", "aria-live": "polite" });
  #trouble = make("p", { class: "trouble", role: "alert" });

  /** @param {string} invitation @param {Hello} hello */
  constructor(invitation, hello) {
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
  show({ seats, free, seat: own }, present) {
    const canSit = own === null && free.length > 0;
    this.#nameField.hidden = !canSit;
    const rows = seats.map(({ name, bot }, seat) => {
      const isFree = free.includes(seat);
      const state = bot ? "bot" : isFree ? "free" : seat === own ? "you" : present.includes(seat) ? "here" : "away";
      const sit = button("Sit here", () => attempt(this.#trouble, () => this.#claim(seat)), "primary");
      sit.ariaLabel = `Sit here: ${name}`;
      return make(
        "li",
        {},
        make("strong", {}, make("bdi", {}, name)),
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
    await takeSeat(this.#invitation, { type: "claim", seat, name });
    store("name", name);
    location.reload();
  }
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
