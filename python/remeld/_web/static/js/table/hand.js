/** @import {Deck} from "../deck.js" */
import { load, store } from "../storage.js";
import { take } from "../words.js";

/** The order in which a player keeps their hand: sorted one of two ways, or as they have dragged it. */
export class HandOrder {
  #deck;
  #key;
  /** @type {"suit" | "rank" | string[]} */
  #order;

  /** @param {Deck} deck @param {string} link */
  constructor(deck, link) {
    this.#deck = deck;
    this.#key = `order:${link}`;
    this.#order = load(this.#key, "suit");
  }

  /** @param {string[]} cards */
  of(cards) {
    if (typeof this.#order === "string") return this.#deck.sorted(cards, this.#order);
    const rest = this.#deck.sorted(cards, "suit");
    return [...this.#order.filter((word) => take(rest, word)), ...rest];
  }

  /** Sorts by suit, or by rank if it is sorted by suit already. */
  sort() {
    this.#keep(this.#order === "suit" ? "rank" : "suit");
  }

  /** @param {string[]} shown The hand as it lies. @param {number[]} picked @param {number} [place] */
  move(shown, picked, place = shown.length) {
    const order = shown.filter((_, at) => !picked.includes(at));
    order.splice(place, 0, ...picked.map((at) => shown[at]));
    this.#keep(order);
  }

  /** @param {"suit" | "rank" | string[]} order */
  #keep(order) {
    this.#order = order;
    store(this.#key, order);
  }
}
