// A saved match, a saved game or a file of records, as a list of deals. The engine checks each deal that is used.

/** @import {Seat} from "./types.js" */

/**
 * @typedef {{format: number, version: string, variant: string, players: number, options: object}} Head
 * @typedef {Head & {moves: {seat: number}[], standing?: object}} DealRecord
 */

const LONGEST_NAME = 30;

/** @param {string} text @returns {any} An object, or nothing if the text is no JSON object. */
function parsed(text) {
  try {
    const value = JSON.parse(text);
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export class Save {
  /** @type {(Head & {match: number}) | undefined} */
  match;
  /** A file may hold very many records, so each stays a line until it is used. @type {(DealRecord | string)[]} */
  #deals;
  /** @type {unknown} */
  #seats;

  /** @param {string} text */
  constructor(text) {
    const whole = parsed(text);
    this.match = Array.isArray(whole?.deals) ? whole : undefined;
    this.#deals = this.match ? whole.deals : whole ? [whole] : text.split(/[\r\n]+/).filter((line) => line.trim());
    this.#seats = whole?.data?.seats ?? whole?.seats;
  }

  get length() {
    return this.#deals.length;
  }

  get hasSeats() {
    return Array.isArray(this.#seats);
  }

  /** The moves hold all that chance decided, so the seed, which parsing may have rounded, is left out.
   * @param {number} deal Counted from 0. @returns {DealRecord} */
  record(deal) {
    const found = this.#deals[deal];
    if (found === undefined) throw new Error(`there is no deal ${deal + 1}`);
    const record = typeof found === "string" ? parsed(found) : found;
    const isSound = Array.isArray(record?.moves) && Number.isInteger(record.players) && record.players <= 8;
    if (!isSound) throw new Error("that is not a record or a save");
    return { ...record, seed: 0 };
  }

  /** Those that a table or `remeld play` saved, if any. @param {number} players @returns {Seat[]} */
  seats(players) {
    const saved = Array.isArray(this.#seats) && this.#seats.length === players ? this.#seats : [];
    return Array.from({ length: players }, (_, seat) => {
      const { name, bot } = saved[seat] ?? {};
      const isFit = typeof name === "string" && name.trim() && name.length <= LONGEST_NAME;
      return { name: isFit ? name : `Seat ${seat + 1}`, bot: typeof bot === "string" ? bot : null };
    });
  }

  /** The save of a match that has come to a `deal`, and so many `moves` into it. Later deals have a new seed.
   * @param {number} deal @param {number} moves */
  stoppedAt(deal, moves) {
    const seed = Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
    const record = this.record(deal);
    if (!this.match && record.standing) throw new Error("this deal depends on its match, so open the match's save");
    const ending = { end: null, winners: null, scores: null, resigned: undefined };
    const last = { ...record, ...ending, moves: record.moves.slice(0, moves) };
    const earlier = Array.from({ length: this.match ? deal : 0 }, (_, at) => this.record(at));
    const deals = [...earlier, this.match ? last : { ...last, deal: 0 }].map((one) => ({ ...one, seed }));
    const { format, version, variant, players, options } = this.match ?? record;
    return JSON.stringify({ format, version, variant, players, options, seed, match: this.match?.match ?? 0, deals });
  }
}
