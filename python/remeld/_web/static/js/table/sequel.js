// What may follow a deal or a match: a review, a rematch, a download.

/** @import {Hello, Snapshot} from "../types.js" */
/** @import {Connection} from "./connection.js" */
import { address, finishedMatch } from "../backend.js";
import { all, attempt, button, find, make, titled } from "../dom.js";
import { download } from "../files.js";
import { claimSeat, enter, hosted, remove, seatToken, setUp } from "../tables.js";

export class Sequel {
  #hello;
  #link;
  #connection;
  #isShared;
  #isBusy = false;

  /** @param {Hello} hello @param {string} link @param {Connection} connection */
  constructor(hello, link, connection) {
    this.#hello = hello;
    this.#link = link;
    this.#connection = connection;
    this.#isShared = hello.seats.filter(({ bot }) => !bot).length > 1;
  }

  /** Where others wait, it opens in a new tab, so that the player stays at the table. @param {Snapshot} snapshot */
  reviewLink({ scores, winners }) {
    const place = new URLSearchParams({ table: this.#link, deal: String(scores.length) });
    if (this.#hello.seat !== null) place.set("seat", String(this.#hello.seat + 1));
    const target = this.#isShared && !winners && "_blank";
    const label = winners ? "Review" : `Review deal ${scores.length}`;
    return make("a", { class: "button", href: address("replay", String(place)), target }, label);
  }

  /** @param {Snapshot} snapshot */
  afterMatch(snapshot) {
    const { seat, variant } = this.#hello;
    const rematch = snapshot.has_rematch ? "Join the rematch" : "Rematch";
    const save = async () => download(`remeld-${variant}.json`, await finishedMatch(this.#link));
    return [
      seat !== null && button(rematch, () => this.#attempt(() => this.#rematch(seat)), "primary"),
      this.reviewLink(snapshot),
      button("Download", () => this.#attempt(save)),
      make("a", { class: "button", href: address(""), "aria-label": "New game" }, "New"),
    ];
  }

  /** A second tap must not set up a second table. @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await attempt(all(document, "dialog .trouble")[0] ?? find("notice"), work);
    this.#isBusy = false;
  }

  /** @param {number} seat */
  async #rematch(seat) {
    if (!this.#isShared) return enter(await this.#newTable());
    let invitation = await this.#offer(null);
    if (!invitation) {
      const own = await this.#newTable();
      invitation = (await this.#offer(own)) ?? own;
      // Somebody else's offer came first.
      const spare = invitation !== own && hosted().find((table) => table.invitation === own);
      if (spare) await remove(spare.key);
    }
    // If the seat has gone, the waiting room shows who has it.
    if (!seatToken(invitation)) await claimSeat(invitation, seat, this.#hello.seats[seat].name).catch(() => {});
    enter(invitation);
  }

  /** @param {string | null} invitation @returns {Promise<string | null>} */
  #offer(invitation) {
    return this.#connection.ask({ type: "rematch", at: 0, invitation });
  }

  async #newTable() {
    const { variant, seats, turn_seconds, hints } = this.#hello;
    return setUp(titled(variant), { save: await finishedMatch(this.#link), restart: true, seats, turn_seconds, hints });
  }
}
