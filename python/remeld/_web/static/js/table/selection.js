/** @import {Place} from "../types.js" */
import { all, around } from "../dom.js";
import { placeOf } from "../surface.js";

/**
 * @typedef {object} CardMove
 * @property {string[]} cards
 * @property {Place} source
 * @property {number[]} picked Their places in the source.
 * @property {Place | null} target Null is a new pile.
 * @property {number} [place] Where they go among the target's other cards.
 */

/** The cards that are picked up, all from one pile. A tap, a drag and a key each come down to these few steps. */
export class Selection {
  /** @type {Set<HTMLElement>} */
  #cards = new Set();
  #onMove;
  #onChange;

  /** @param {(move: CardMove) => void} onMove @param {() => void} onChange */
  constructor(onMove, onChange) {
    this.#onMove = onMove;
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

  /** Picks `card` and all that lie after it. @param {HTMLElement} card */
  setFrom(card) {
    const cards = card.parentElement ? all(card.parentElement, ".card") : [];
    this.set(cards.slice(cards.indexOf(card)));
  }

  /** Picks a card or lets it go; or, if others are picked elsewhere, puts them beside it.
   * @param {HTMLElement} card @param {boolean} isBefore */
  tap(card, isBefore) {
    const [here, from, { cards }] = [card.parentElement, this.pile, this];
    if (here === from) this.set(cards.includes(card) ? cards.filter((one) => one !== card) : [...cards, card]);
    else if (from && here && [from, here].some((pile) => typeof placeOf(pile) === "number")) {
      this.put(here, isBefore ? card : card.nextElementSibling);
    } else this.set([card]);
  }

  /** Puts the cards in `pile`, before `next` or else at its end. No pile is a new one.
   * @param {HTMLElement | null} pile @param {Element | null} [next] */
  put(pile, next) {
    const { cards, pile: from } = this;
    if (!from) return;
    const lying = pile ? all(pile, ".card") : [];
    const earlier = next instanceof HTMLElement ? lying.slice(0, lying.indexOf(next)) : lying;
    this.set([]);
    this.#onMove({
      cards: cards.map((card) => card.dataset.word ?? ""),
      source: placeOf(from),
      picked: cards.map((card) => [...from.children].indexOf(card)),
      target: pile && placeOf(pile),
      place: earlier.filter((card) => !cards.includes(card)).length,
    });
  }
}
