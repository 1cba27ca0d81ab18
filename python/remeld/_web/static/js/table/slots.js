// Where each card of a hand stands on the rack. Cards that touch are a group.

/** @import {Cell} from "./board.js" */

/**
 * @typedef {Cell & {word: string, isLaid?: boolean, isNew?: boolean}} Slot A card that is laid keeps its slot, in case
 *   it comes back. One is new until the player has moved it.
 * @typedef {{rows: number, columns: number}} Rows
 */

/** @param {Slot[]} slots @returns {Slot[][]} */
export function groupsOf(slots) {
  /** @type {Slot[][]} */
  const groups = [];
  for (const slot of slots.toSorted((a, b) => a.row - b.row || a.column - b.column)) {
    const last = groups.at(-1)?.at(-1);
    if (last?.row === slot.row && last.column + 1 === slot.column) groups.at(-1)?.push(slot);
    else groups.push([slot]);
  }
  return groups;
}

/** Lays groups out in order: each within a row if there is room, and else at least with gaps, if there is room for those.
 * @param {Slot[][]} groups @param {Rows} grid */
export function spreadOut(groups, { rows, columns }) {
  for (const [gap, staysWhole] of [
    [1, 1],
    [1, 0],
    [0, 0],
  ]) {
    let next = 0;
    for (const group of groups) {
      const left = columns - (next % columns);
      if (staysWhole && group.length > left && left < columns) next += left;
      for (const slot of group) {
        Object.assign(slot, { row: Math.floor(next / columns), column: next % columns });
        next += 1;
      }
      if (next % columns) next += gap;
    }
    if (groups.flat().every(({ row }) => row < rows)) return;
  }
}

/** The free cell for a card that has none: the last that touches none of the player's groups, or else the last.
 * @param {Slot[]} others @param {Rows} grid @returns {Cell} */
export function freeCell(others, { rows, columns }) {
  /** @param {Cell} cell @param {number} away */
  const near = ({ row, column }, away) =>
    others.filter((slot) => slot.row === row && Math.abs(slot.column - column) === away);
  const cells = Array.from({ length: rows * columns }, (_, at) => ({
    row: Math.floor(at / columns),
    column: at % columns,
  }));
  const free = cells.filter((cell) => !near(cell, 0).length);
  const apart = free.filter((cell) => near(cell, 1).every(({ isNew }) => isNew));
  return apart.at(-1) ?? free.at(-1) ?? { row: rows, column: 0 };
}

/**
 * Puts cards down side by side from a cell on. Those in the way are pushed along their row, with their gaps if there is room.
 * @param {Slot[]} moved @param {Slot[]} others @param {Cell} cell @param {Rows} grid
 * @param {boolean} joinsNext Whether they are meant to touch the first card from that cell on.
 */
export function putDown(moved, others, { row, column }, grid, joinsNext) {
  const inRow = others.filter((slot) => slot.row === row).sort((a, b) => a.column - b.column);
  const [before, after] = [inRow.filter((slot) => slot.column < column), inRow.filter((slot) => slot.column >= column)];
  for (const [at, slot] of moved.entries()) Object.assign(slot, { row, column: column + at });
  const line = [...before, ...moved, ...after];
  let steps = line.map((slot, at) => {
    if (at === 0) return 0;
    if (slot === after[0]) return joinsNext ? 1 : 2;
    return Math.min(2, slot.column - line[at - 1].column);
  });
  if (steps.reduce((sum, step) => sum + step, 1) > grid.columns) steps = steps.map((step) => Math.min(step, 1));
  // A row that overflows loses the last cards that stood there, and then the last of those put down.
  const spilt = [...moved, ...before, ...after].slice(grid.columns);
  const kept = line.filter((slot) => !spilt.includes(slot));
  for (const [at, slot] of kept.entries()) slot.column = Math.max(slot.column, at && kept[at - 1].column + steps[at]);
  for (const [at, slot] of [...kept.entries()].reverse()) {
    slot.column = Math.min(slot.column, kept[at + 1] ? kept[at + 1].column - steps[at + 1] : grid.columns - 1);
  }
  const standing = [...kept, ...others.filter((slot) => slot.row !== row)];
  for (const slot of spilt) standing.push(Object.assign(slot, freeCell(standing, grid)));
}
