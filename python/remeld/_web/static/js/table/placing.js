// Where each pile lies on the felt. One that has not changed stays where it is, and the rest find room around those.

/** @import {Pile} from "../surface.js" */
/** @import {Cell, Grid} from "./board.js" */
import { bare, same, without } from "../words.js";

/**
 * @typedef {Cell & Pick<Pile, "place" | "cards">} Spot Where a pile lies, or once lay.
 * @typedef {object} Wish
 * @property {number} length
 * @property {Cell} [cell] Where it would best lie.
 * @property {boolean} [isFixed] Whether it must not move.
 */

/** The least gap between two piles, and the gap that leaves both of them room to grow, in columns. */
const [GAP, ROOMY] = [0.5, 2.5];
/** How many columns along its row a pile goes before it rather changes rows. */
const ROW_COST = 4;

/**
 * Where each pile would like to lie. Piles are told by their cards, since a play or a reset numbers them anew.
 * @param {Pile[]} piles @param {Spot[]} before
 * @param {Spot[]} earlier Where piles lay before that, for undo to bring them back to.
 * @param {Cell} [dropped] Where the player has just put down a new pile.
 * @returns {Wish[]}
 */
export function wishesOf(piles, before, earlier, dropped) {
  const unmatched = [...before];
  /** @type {Wish[]} */
  const wishes = piles.map(({ cards }) => ({ length: cards.length }));
  // Of two equal melds, the one with the same number is the same one.
  for (const byNumber of [true, false]) {
    for (const [at, { place, cards }] of piles.entries()) {
      const found = unmatched.findIndex((old) => same(old.cards, cards) && (!byNumber || old.place === place));
      if (found >= 0 && !wishes[at].cell)
        Object.assign(wishes[at], { cell: unmatched.splice(found, 1)[0], isFixed: true });
    }
  }
  for (const [at, pile] of piles.entries()) {
    const isPutDown = pile.splitFrom === undefined && !before.some(({ place }) => place === pile.place);
    wishes[at].cell ??=
      (isPutDown ? dropped : undefined) ??
      earlier.findLast(({ cards }) => same(cards, pile.cards)) ??
      cellFrom(pile, unmatched);
  }
  return wishes;
}

/** Where a changed pile lies if the cards that it has from an old one stay put. @param {Pile} pile @param {Spot[]} olds */
function cellFrom({ place, cards, splitFrom }, olds) {
  const [best] = olds
    .filter((old) => (old.place === "loose") === (place === "loose"))
    .map((old) => {
      const shared = cards.length - without(cards, old.cards).length;
      return { old, shared, isKin: old.place === place || old.place === splitFrom };
    })
    .filter(({ shared, isKin }) => shared >= (isKin ? 1 : 2))
    .sort((a, b) => b.shared + Number(b.isKin) * 1.5 - (a.shared + Number(a.isKin) * 1.5));
  if (!best) return undefined;
  const words = best.old.cards.map(bare);
  const first = cards.findIndex((word) => words.includes(bare(word)));
  return { row: best.old.row, column: best.old.column + words.indexOf(bare(cards[first])) - first };
}

/**
 * A cell for each wish, or null if the table is full.
 * @param {Wish[]} wishes @param {Grid} grid
 * @param {"as wished" | "closed up" | "packed"} manner Piles that close up keep their rows, and packed ones nothing.
 * @returns {Cell[] | null}
 */
export function placed(wishes, { rows, columns }, manner) {
  /** The first and last column of each pile, row by row. @type {number[][][]} */
  const taken = Array.from({ length: rows }, () => []);
  /** @type {Cell[]} */
  const cells = [];
  /** @param {Wish} wish */
  const turn = ({ cell, isFixed, length }) => {
    if (manner === "packed") return -length;
    if (manner === "closed up") return cell?.column ?? 2 * columns;
    return isFixed ? 0 : cell ? 1 : 2;
  };
  for (const wish of wishes.toSorted((a, b) => turn(a) - turn(b))) {
    // A pile that is longer than a row takes several whole ones.
    const height = Math.ceil(wish.length / Math.floor(columns));
    const [width, wanted] = [height > 1 ? columns : wish.length, manner === "packed" ? undefined : wish.cell];
    let [best, least] = [/** @type {Cell | undefined} */ (undefined), Number.POSITIVE_INFINITY];
    for (let row = 0; row + height <= rows; row += 1) {
      const others = taken.slice(row, row + height).flat();
      for (let column = 0; column + width <= columns; column += GAP) {
        const gap = Math.min(ROOMY, ...others.map(([start, end]) => Math.max(start - column - width, column - end)));
        const edge = Math.min(1, column, columns - column - width);
        const rowsAway = wanted ? Math.abs(row - wanted.row) : row;
        let cost = column + columns * rowsAway;
        if (manner === "as wished")
          cost = wanted ? Math.abs(column - wanted.column) + ROW_COST * rowsAway : -4 * gap - edge;
        if (gap >= GAP && cost < least) [best, least] = [{ row, column }, cost];
      }
    }
    if (!best) return null;
    for (const row of taken.slice(best.row, best.row + height)) row.push([best.column, best.column + width]);
    cells[wishes.indexOf(wish)] = best;
  }
  return cells;
}
