/** @import {Deck} from "../deck.js" */
/** @import {Cell} from "./board.js" */
/** @import {Drop} from "./selection.js" */
/** @import {Slot} from "./slots.js" */
import { all } from "../dom.js";
import { load, store } from "../storage.js";
import { bare, same, take, without } from "../words.js";
import { Board } from "./board.js";
import { freeCell, groupsOf, putDown, spreadOut } from "./slots.js";

/** In pixels: the largest cards, and how small they may be for the sake of a second row. */
const [LARGEST, COMFORTABLE] = [50, 30];
/** How many slots are empty at least, and how many when the size of the cards is chosen. */
const [FEWEST_SPARE, SPARE] = [3, 6];

/** A player's hand: sorted one of two ways, until they move a card. From then on each stays where it is put. */
export class Rack {
  #board;
  #key;
  /** @type {{deal: number, shape: string, size: number, order: "suit" | "rank", isSorted: boolean, slots: Slot[]}} */
  #layout;
  #grid = { size: 0, rows: 1, columns: 1 };
  #isToBeSorted = false;

  /** @param {HTMLElement} element @param {string} link */
  constructor(element, link) {
    this.element = element;
    this.#board = new Board(element, 0.14);
    this.#key = `rack:${link}`;
    this.#layout = load(this.#key, { deal: -1, shape: "", size: 0, order: "suit", isSorted: true, slots: [] });
  }

  /** Sorts by suit, or the other way if it is sorted already. */
  sort() {
    const layout = this.#layout;
    layout.order = layout.isSorted && layout.order === "suit" ? "rank" : "suit";
    layout.isSorted = this.#isToBeSorted = true;
  }

  /** Says which of two equal cards is the one that is being laid. @param {HTMLElement[]} cards */
  release(cards) {
    const leaving = this.#slotsOf(cards);
    this.#layout.slots = [...leaving, ...this.#layout.slots.filter((slot) => !leaving.includes(slot))];
  }

  /** Moves cards along the rack. For cards that are laid, it says where they come back to.
   * @param {HTMLElement[]} cards @param {Drop} drop */
  put(cards, { point, held = 0 }) {
    const [moved, cell] = [this.#slotsOf(cards), point && this.#board.cellAt(point)];
    if (!cell || !moved.length) return;
    const [row, column] = [cell.row, Math.max(0, Math.min(this.#grid.columns - 1, Math.floor(cell.column)))];
    const inRow = this.#standing().filter((slot) => slot.row === row && !moved.includes(slot));
    if (inRow.some((slot) => slot.column === column)) {
      const first = cell.column - column < 0.5 ? column : column + 1;
      return this.#move(
        moved,
        { row, column: first },
        inRow.some((slot) => slot.column === first),
      );
    }
    const first = Math.max(column - held, 0, ...inRow.map((slot) => (slot.column < column ? slot.column + 1 : 0)));
    this.#move(
      moved,
      { row, column: first },
      inRow.some((slot) => slot.column === first + moved.length),
    );
  }

  /** Moves cards by one slot or row. Gives their places among all the cards.
   * @param {HTMLElement[]} cards @param {number} across @param {number} down */
  shift(cards, across, down) {
    const moved = this.#slotsOf(cards);
    const [row, column] = [moved[0].row + down, moved[0].column + across];
    /** @param {number} at */
    const isTaken = (at) =>
      this.#standing().some((one) => one.row === row && one.column === at && !moved.includes(one));
    const end = column + moved.length;
    if (row >= 0 && row < this.#grid.rows && column >= 0 && (down || end <= this.#grid.columns)) {
      const passes = across > 0 && isTaken(end - 1);
      this.#move(moved, { row, column: passes ? end : column }, isTaken(column) || isTaken(end));
    }
    const inOrder = groupsOf(this.#standing()).flat();
    return moved.map((slot) => inOrder.indexOf(slot));
  }

  /**
   * @param {Deck} deck @param {number} deal @param {string[]} held The hand, with the cards that are laid.
   * @param {string[]} hand @param {string[]} marked @param {boolean} areButtons
   */
  show(deck, deal, held, hand, marked, areButtons) {
    const [layout, { shape }] = [this.#layout, this.#board];
    if (deal !== layout.deal) Object.assign(layout, { isSorted: true, slots: [] });
    const isSame = same(
      layout.slots.map(({ word }) => word),
      held,
    );
    const [added, isReshaped] = [[...held], shape !== layout.shape];
    layout.slots = layout.slots
      .toReversed()
      .filter(({ word }) => take(added, word))
      .reverse();
    const sorts = layout.isSorted && (!isSame || isReshaped || this.#isToBeSorted);
    let largest = LARGEST;
    while (largest > COMFORTABLE && this.#board.gridOf(largest).rows < 2) largest -= 1;
    const [roomy, tight] = [SPARE, FEWEST_SPARE].map((spare) => this.#board.sizeFor(held.length + spare, largest));
    const size = sorts || isReshaped || tight < layout.size ? roomy : layout.size;
    const grid = this.#board.gridOf(size);
    grid.columns = Math.floor(grid.columns);
    grid.rows = Math.max(grid.rows, Math.ceil(held.length / grid.columns));
    if (sorts) {
      layout.slots = deck.sorted(held, layout.order).map((word) => ({ word, row: 0, column: 0 }));
      const kinds = layout.slots.map(({ word }) => deck.face(word)[layout.order]);
      spreadOut(
        [...new Set(kinds)].map((kind) => layout.slots.filter((_, at) => kinds[at] === kind)),
        grid,
      );
    } else {
      const isOutside = layout.slots.some(({ row, column }) => row >= grid.rows || column >= grid.columns);
      if (isOutside) spreadOut(groupsOf(layout.slots), grid);
      for (const word of added) layout.slots.push({ word, isNew: true, ...freeCell(layout.slots, grid) });
    }
    [this.#grid, this.#isToBeSorted] = [grid, false];
    this.#markLaid(without(held, hand));
    store(this.#key, Object.assign(layout, { deal, shape, size }));

    const unmarked = [...marked];
    // A card that has just come is the last of its kind.
    const fresh = this.#standing()
      .toReversed()
      .filter(({ word }) => take(unmarked, word));
    const lying = groupsOf(this.#standing()).map((group, at) => {
      const [cards, marked] = [group, group.filter((slot) => fresh.includes(slot))].map((some) =>
        some.map(({ word }) => word),
      );
      return { ...group[0], pile: { place: /** @type {const} */ ("hand"), name: `Group ${at + 1}`, cards, marked } };
    });
    this.#board.draw(deck, grid, lying, areButtons);
  }

  /** A card that comes back finds another slot if its own has been taken. @param {string[]} laid */
  #markLaid(laid) {
    const { slots } = this.#layout;
    const returning = slots.filter(({ isLaid }) => isLaid);
    for (const slot of slots.toSorted((a, b) => Number(!a.isLaid) - Number(!b.isLaid)))
      slot.isLaid = take(laid, slot.word);
    for (const slot of returning.filter(({ isLaid }) => !isLaid)) {
      const others = this.#standing().filter((other) => other !== slot);
      const isTaken = others.some(({ row, column }) => row === slot.row && column === slot.column);
      if (isTaken) Object.assign(slot, freeCell(others, this.#grid));
    }
  }

  /** @param {Slot[]} moved @param {Cell} cell @param {boolean} joinsNext */
  #move(moved, cell, joinsNext) {
    const standing = this.#standing();
    const others = standing.filter((slot) => !moved.includes(slot));
    const group = groupsOf(standing).find((slots) => moved.every((slot) => slots.includes(slot))) ?? [];
    const rest = group.filter((slot) => others.includes(slot));
    const passed = rest.filter(({ column }) => column < cell.column);
    const isWithin = rest.some(({ row, column }) => row === cell.row && [column, column + 1].includes(cell.column));
    this.#layout.isSorted = false;
    for (const slot of [...moved, ...rest]) slot.isNew = false;
    if (!isWithin) return putDown(moved, others, cell, this.#grid, joinsNext);
    // Cards that change places within their group leave no gap in it.
    const first = group[0].column;
    for (const [at, slot] of [...passed, ...moved, ...rest.slice(passed.length)].entries()) slot.column = first + at;
  }

  #standing() {
    return this.#layout.slots.filter(({ isLaid }) => !isLaid);
  }

  /** @param {HTMLElement[]} cards On the rack, or laid from it. */
  #slotsOf(cards) {
    const [shown, slots] = [all(this.element, ".card"), groupsOf(this.#standing()).flat()];
    const laid = this.#layout.slots.filter(({ isLaid }) => isLaid).reverse();
    return cards.flatMap((card) => {
      if (shown.includes(card)) return [slots[shown.indexOf(card)]];
      const at = laid.findIndex(({ word }) => word === bare(card.dataset.word ?? ""));
      return at < 0 ? [] : laid.splice(at, 1);
    });
  }
}
