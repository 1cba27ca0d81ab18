/** @import {Deck} from "../deck.js" */
/** @import {Pile} from "../surface.js" */
/** @import {Cell} from "./board.js" */
/** @import {Spot, Wish} from "./placing.js" */
/** @import {Place} from "../types.js" */
import { make } from "../dom.js";
import { load, store } from "../storage.js";
import { Board, SMALLEST } from "./board.js";
import { placed, wishesOf } from "./placing.js";

/** @typedef {{deal: number, shape: string, size: number, spots: Spot[]}} Layout */

/** The largest cards, in pixels. They are smaller if that gives the cells for a whole deck with its gaps. */
const [LARGEST, AMPLE_CELLS] = [56, 1.4];
/** A small screen starts with cards in this range of sizes, and with the cells for most deals. */
const [SMALL, TINY, ENOUGH_CELLS] = [30, 24, 0.8];
const SHRINKING = 0.88;
const MOST_REMEMBERED = 200;

/** The melds, each where it was put. Only when there is no room for another do they close up, or get smaller. */
export class Felt {
  #board;
  #link;
  #newPile = make("button", { type: "button", class: "new-pile" }, "New meld");
  /** That of the table last shown is stored, so that a reload moves nothing. @type {Layout} */
  #layout;
  /** Where piles have lain since the last move. @type {Spot[]} */
  #earlier = [];
  /** Where the pile that the player has put down is to lie, once it is drawn. @type {Cell | undefined} */
  #dropped;

  /** @param {HTMLElement} element @param {string} link */
  constructor(element, link) {
    this.element = element;
    this.#board = new Board(element, 0.26);
    this.#link = link;
    this.#layout = load("felt", /** @type {Record<string, Layout>} */ ({}))[link] ?? {
      deal: -1,
      shape: "",
      size: 0,
      spots: [],
    };
  }

  /** Says where a new pile is being put down, or with no `point`, that none is any more.
   * @param {number[]} [point] @param {number} [held] Which of its cards is at the point. */
  expectPile(point, held = 0) {
    const cell = point && this.#board.cellAt(point);
    this.#dropped = cell && { row: cell.row, column: Math.round(2 * (cell.column - held - 0.5)) / 2 };
  }

  /** Moves a whole pile to where a new one is expected, or as near as there is room. @param {Place} place */
  relocate(place) {
    const { spots } = this.#layout;
    const at = spots.findIndex((spot) => spot.place === place);
    if (this.#dropped && at >= 0) this.#earlier.push({ ...spots.splice(at, 1)[0], ...this.#dropped });
    this.#dropped = undefined;
  }

  /** Once a move is made, no pile goes back to where it lay before. */
  forget() {
    this.#earlier = [];
  }

  /** @param {Deck} deck @param {number} deal @param {Pile[]} piles @param {boolean} isOpen Whether cards can be moved. */
  show(deck, deal, piles, isOpen) {
    const { shape } = this.#board;
    if (deal !== this.#layout.deal) [this.#layout.spots, this.#earlier] = [[], []];
    if (deal !== this.#layout.deal || shape !== this.#layout.shape) {
      const cards = Object.values(deck.handbook.copies).reduce((sum, copies) => sum + copies, 0);
      const least = this.#board.sizeFor(cards * ENOUGH_CELLS, SMALL, TINY);
      this.#layout.size = this.#board.sizeFor(cards * AMPLE_CELLS, LARGEST, least);
    }
    const before = this.#layout.spots;
    const wishes = wishesOf(piles, before, this.#earlier, this.#dropped);
    if (wishes.some(({ cell }) => cell === this.#dropped)) this.#dropped = undefined;
    // The last wish keeps room for a new meld.
    const { grid, cells } = this.#fitted([...wishes, { length: 3 }]);
    const spots = piles.map(({ place, cards }, at) => ({ place, cards, ...cells[at] }));
    const gone = before.filter((old) => !spots.some(({ cards }) => String(cards) === String(old.cards)));
    this.#earlier = [...this.#earlier, ...gone].slice(-MOST_REMEMBERED);
    this.#layout = { deal, shape, size: grid.size, spots };
    store("felt", { [this.#link]: this.#layout });
    const lying = [...piles, ...(isOpen ? [this.#newPile] : [])].map((pile, at) => ({ pile, ...cells[at] }));
    this.#board.draw(deck, grid, lying, isOpen);
  }

  /** Closing up and shrinking leave each pile in its row and its order, so packing comes last. @param {Wish[]} wishes */
  #fitted(wishes) {
    let grid = this.#board.gridOf(this.#layout.size);
    const isFresh = !wishes.some(({ isFixed }) => isFixed);
    for (;;) {
      const mayPack = isFresh || grid.size === SMALLEST;
      const cells = placed(wishes, grid, "as wished") ?? placed(wishes, grid, mayPack ? "packed" : "closed up");
      if (cells) return { grid, cells };
      // In play, a large step puts off the next one.
      const smaller = Math.max(SMALLEST, isFresh ? grid.size - 1 : Math.round(grid.size * SHRINKING));
      grid = smaller < grid.size ? this.#board.gridOf(smaller) : { ...grid, rows: grid.rows + 1 };
    }
  }
}
