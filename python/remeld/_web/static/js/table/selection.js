import { all, around } from "../dom.js";
import { placeOf } from "../surface.js";

/**
 * @typedef {object} Drop Where cards are put.
 * @property {HTMLElement | null} pile A pile, or the rack. Null is a new pile.
 * @property {HTMLElement} [next] The card that they go before.
 * @property {number[]} [point] Where in the window they are let go.
 * @property {number} [held] Which of them is at that point.
 */

/** The cards that are picked up, all from one pile or from the rack. A tap, a drag and a key each come down to these few steps. */
export class Selection {
  /** @type {Set<HTMLElement>} */
  #cards = new Set();
  #onPut;
  #onChange;

  /** @param {(cards: HTMLElement[], from: HTMLElement, drop: Drop) => void} onPut @param {() => void} onChange */
  constructor(onPut, onChange) {
    this.#onPut = onPut;
    this.#onChange = onChange;
  }

  /** In the order that they lie. Cards that have been drawn anew are no longer among them. */
  get cards() {
    return all(document, ".pile > .card").filter((card) => this.#cards.has(card));
  }

  get pile() {
    return around(this.cards[0] ?? null, ".pile");
  }

  /** @param {HTMLElement[]} cards */
  set(cards) {
    for (const card of this.#cards) card.ariaPressed = null;
    this.#cards = new Set(cards);
    for (const card of cards) card.ariaPressed = "true";
    this.#onChange();
  }

  /** Picks `card` and all that lie after it in its meld, or its whole group on the rack. @param {HTMLElement} card */
  setFrom(card) {
    const cards = card.parentElement ? all(card.parentElement, ".card") : [];
    this.set(around(card, ".rack") ? cards : cards.slice(cards.indexOf(card)));
  }

  /** Picks a card or lets it go; or, if others are picked elsewhere, puts them beside it.
   * @param {HTMLElement} card @param {boolean} isBefore */
  tap(card, isBefore) {
    const [here, from, { cards }] = [card.parentElement, this.pile, this];
    const places = [from, here].map((pile) => pile && placeOf(pile));
    if (places[0] === places[1])
      this.set(cards.includes(card) ? cards.filter((one) => one !== card) : [...cards, card]);
    else if (from && places.some((place) => typeof place === "number")) this.put(beside(card, isBefore));
    else this.set([card]);
  }

  /** @param {Drop} drop */
  put(drop) {
    const { cards, pile } = this;
    if (!pile) return;
    this.#onPut(cards, pile, drop);
    this.set([]);
  }
}

/** @param {HTMLElement} card @param {boolean} isBefore @returns {Drop} */
export function beside(card, isBefore) {
  const [next, box] = [isBefore ? card : card.nextElementSibling, card.getBoundingClientRect()];
  const point = [box.left + box.width * (isBefore ? 0.25 : 0.75), box.top + box.height / 2];
  return { pile: card.parentElement, next: next instanceof HTMLElement ? next : undefined, point };
}
