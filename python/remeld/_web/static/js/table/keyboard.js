// Moving cards with the keyboard. Enter and Space are a card's own click, and so need nothing here.

/** @import {Selection} from "./selection.js" */
import { around, dialog, find, make } from "../dom.js";
import { listenToArrows } from "../roving.js";
import { beside } from "./selection.js";

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const HELP = [
  ["Drag", "Move a card to a meld, to open felt, or to any place on your rack. Runs split by themselves"],
  ["Tap", "Pick cards, and then tap where they go"],
  ["Hold, or Shift and drag", "Take a card and the rest of its meld, or a whole group from your rack"],
  ["Tap the stock", "Draw"],
  ["While others move", "Plan on the table. Only you see it"],
  ["Tab, arrows", "Go between the table and your hand, and from card to card"],
  ["Space or Enter", "Pick a card; in another meld, put the picked cards after it"],
  ["Shift+Enter", "Put the picked cards before this one"],
  ["Shift+Space", "Pick this card and the rest of its meld, or its whole group"],
  ["Shift+arrows", "Move this card, or the picked ones, along your rack"],
  ["N", "Start a new meld with the picked cards"],
  ["H", "Take the picked cards back to your hand"],
  ["Escape", "Let go of them"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Gold marks", "What has changed since your last turn"],
  ["Blue marks", "What is being laid now"],
];

export function showHelp() {
  dialog(
    "How to move",
    make("dl", {}, ...HELP.flatMap(([keys, what]) => [make("dt", {}, keys), make("dd", {}, what)])),
  );
}

/** @param {HTMLElement} felt @param {HTMLElement} rack @param {Selection} selection
 * @param {(card: HTMLElement, direction: number[]) => void} shift Moves cards along the rack. */
export function listenToKeys(felt, rack, selection, shift) {
  for (const region of [felt, rack]) {
    region.addEventListener("keydown", (event) => {
      const [card, direction] = [around(event.target, ".card"), region === rack && DIRECTIONS[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (card && event.shiftKey && event.key === "Enter") selection.put(beside(card, true));
      else if (card && event.shiftKey && direction) shift(card, direction);
      else if (card && event.shiftKey && event.key === " ") selection.setFrom(card);
      else if (event.key.toLowerCase() === "n") selection.put({ pile: null });
      else if (event.key.toLowerCase() === "h") selection.put({ pile: rack });
      else if (event.key === "Escape") selection.set([]);
      else return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
    listenToArrows(region);
  }
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog")) return;
    event.preventDefault();
    find(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });
}
