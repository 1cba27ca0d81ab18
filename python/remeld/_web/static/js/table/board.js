/** @import {Deck} from "../deck.js" */
/** @import {Pile} from "../surface.js" */
import { all } from "../dom.js";
import { describePile, drawPile } from "../surface.js";

/**
 * @typedef {{row: number, column: number}} Cell A column is one card wide, and may have a fraction.
 * @typedef {{size: number, rows: number, columns: number}} Grid `size` is the width of a card, in pixels.
 */

/** The width of a column and the height of a card, in cards' widths, as in cards.css. */
const [COLUMN, HEIGHT] = [1.05, 1.36];
const MARGIN = 6;
export const SMALLEST = 20;

/** The felt or the rack of a player's table: a grid, on which each pile lies where it is told to. */
export class Board {
  #rowHeight;
  #grid = { size: SMALLEST, rows: 1, columns: 1 };
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();

  /** @param {HTMLElement} element @param {number} gap Between rows, in cards' widths. */
  constructor(element, gap) {
    this.element = element;
    this.#rowHeight = HEIGHT + gap;
  }

  /** The room that there is for cards, as text to compare. */
  get shape() {
    return `${this.element.offsetWidth}x${this.element.offsetHeight}`;
  }

  /** As many cells as there is room for. @param {number} size @returns {Grid} */
  gridOf(size) {
    const [width, height] = [this.element.clientWidth, this.element.clientHeight].map((side) => side - 2 * MARGIN);
    const rows = Math.floor((height / size - HEIGHT) / this.#rowHeight) + 1;
    return { size, rows: Math.max(1, rows), columns: Math.max(3, Math.floor((2 * width) / (size * COLUMN)) / 2) };
  }

  /** The greatest size that gives so many cells, or else the least. @param {number} cells @param {number} largest @param {number} [least] */
  sizeFor(cells, largest, least = SMALLEST) {
    for (let size = largest; size > least; size -= 1) {
      const { rows, columns } = this.gridOf(size);
      if (rows * Math.floor(columns) >= cells) return size;
    }
    return least;
  }

  /** The cell under a point of the window. Its column has a fraction. @param {number[]} point @returns {Cell} */
  cellAt([x, y]) {
    const { element } = this;
    const [box, [left, top], { size, rows }] = [element.getBoundingClientRect(), this.#corner(), this.#grid];
    const down = (y - box.top - element.clientTop + element.scrollTop - top) / size - HEIGHT / 2;
    return {
      row: Math.max(0, Math.min(rows - 1, Math.round(down / this.#rowHeight))),
      column: (x - box.left - element.clientLeft - left) / (size * COLUMN),
    };
  }

  /**
   * A pile that lies as it did keeps its elements, so that another player's move disturbs no drag and no focus.
   * @param {Deck} deck @param {Grid} grid @param {(Cell & {pile: Pile | HTMLElement})[]} lying @param {boolean} areButtons
   */
  draw(deck, grid, lying, areButtons) {
    const { element } = this;
    const before = this.#drawn;
    this.#grid = grid;
    this.#drawn = new Map();
    const scrolls = element.classList.toggle("scrolls", grid.rows > this.gridOf(grid.size).rows);
    element.style.setProperty("--card", `${grid.size}px`);
    const [left, top] = this.#corner();
    const inOrder = lying.toSorted((a, b) => a.row - b.row || a.column - b.column);
    const children = inOrder.map(({ pile, row, column }) => {
      let child = pile;
      if (!(child instanceof HTMLElement)) {
        const key = JSON.stringify([child.cards, row, column, areButtons]);
        const drawn = before.get(key) ?? drawPile(deck, child, areButtons);
        describePile(drawn, child);
        this.#drawn.set(key, drawn);
        child = drawn;
      }
      child.style.left = `${left + column * COLUMN * grid.size}px`;
      child.style.top = `${top + row * this.#rowHeight * grid.size}px`;
      child.style.maxWidth = `${Math.floor(grid.columns) * COLUMN * grid.size}px`;
      return child;
    });
    for (const child of all(element, ":scope > *")) if (!children.includes(child)) child.remove();
    // Only piles keep their order, so whatever else there is goes last.
    const ordered = children.toSorted((a, b) => Number(b.matches(".pile")) - Number(a.matches(".pile")));
    for (const [at, child] of ordered.entries()) {
      if (element.children[at] !== child) element.insertBefore(child, element.children[at] ?? null);
    }
    if (scrolls && !areButtons) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }

  /** Where the first cell lies, with the grid in the middle of the element. */
  #corner() {
    const { size, rows, columns } = this.#grid;
    const [width, height] = [columns * COLUMN - (COLUMN - 1), (rows - 1) * this.#rowHeight + HEIGHT];
    const spare = [this.element.clientWidth - width * size, this.element.clientHeight - height * size];
    return spare.map((room) => Math.max(MARGIN, room / 2));
  }
}
