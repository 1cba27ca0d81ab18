/** @import {Deck} from "../deck.js" */
/** @import {Pile} from "../surface.js" */
/** @import {Layout, Place} from "../types.js" */
import { bare, cardsOf, same } from "../words.js";

/** A position as it is being tapped in. */
export class Entry {
  /** @type {string[]} */
  hand = [];
  /** @type {string[]} */
  loose = [];
  /** Cards on the table whose melds are not known. @type {string[]} */
  heap = [];
  /** @type {string[][]} */
  melds = [];
  /** Where the next card goes. One past the last meld is a new meld. @type {Place} */
  target = "hand";
  /** Whether the player has opened, if they have said. @type {boolean | undefined} */
  statedOpened = undefined;

  /** @param {Layout} layout */
  static of({ table, hand, loose, heap = [] }) {
    return Object.assign(new Entry(), { melds: table.map(cardsOf), hand, loose, heap });
  }

  /** @returns {Layout} */
  get layout() {
    return { table: this.melds.map((cards) => cards.join(" ")), hand: this.hand, loose: this.loose, heap: this.heap };
  }

  /** Nobody has opened on an empty table. */
  get opened() {
    return this.statedOpened ?? this.melds.length + this.heap.length > 0;
  }

  get cards() {
    return [...this.hand, ...this.loose, ...this.heap, ...this.melds.flat()];
  }

  /** @param {string} word */
  add(word) {
    if (this.target === this.melds.length) this.melds.push([]);
    this.#cardsAt(this.target).push(word);
  }

  /** @param {Place} place @param {number} index */
  remove(place, index) {
    this.#cardsAt(place).splice(index, 1);
    if (typeof place === "number" && !this.melds[place].length) {
      this.melds.splice(place, 1);
      this.target = this.melds.length;
    }
  }

  /** Puts `meld` in place of the same cards with a joker undeclared. @param {string} meld */
  declare(meld) {
    const wanted = cardsOf(meld);
    /** @param {string[]} cards */
    const declarations = (cards) => cards.filter((word) => word !== bare(word)).length;
    const at = this.melds.findIndex((cards) => same(cards, wanted) && declarations(cards) < declarations(wanted));
    if (at >= 0) this.melds[at] = wanted;
    return at >= 0;
  }

  /** How many more copies of a card the deck has. @param {Deck} deck @param {string} word */
  spare(deck, word) {
    return deck.handbook.copies[word] - this.cards.filter((card) => bare(card) === word).length;
  }

  /** The piles on the table, with the target among them even if it is empty. */
  get piles() {
    /** @type {Place[]} */
    const places = ["loose", "heap", ...this.melds.keys(), this.melds.length];
    return places.map((place) => this.pile(place)).filter((pile) => pile.cards.length || pile.isMarked);
  }

  /** @param {Place} place @returns {Pile} */
  pile(place) {
    return { place, cards: [...this.#cardsAt(place)], isMarked: place === this.target };
  }

  /** @param {Place} place */
  #cardsAt(place) {
    return typeof place === "number" ? (this.melds[place] ?? []) : this[place];
  }
}
