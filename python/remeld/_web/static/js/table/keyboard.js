// Moving cards with the keyboard. Enter and Space are a card's own click, and so need nothing here.

/** @import {Selection} from "./selection.js" */
import { all, around, dialog, find, make } from "../dom.js";
import { listenToArrows } from "../roving.js";

const HELP = [
  ["Drag", "Move a card to a meld, to open felt, or along your hand"],
  ["Tap", "Pick cards, and then tap where they go"],
  ["Hold, or Shift and drag", "Take a card and the rest of its meld"],
  ["Tab, arrows", "Go between the table and your hand, and from card to card"],
  ["Space or Enter", "Pick a card; in another meld, put the picked cards after it"],
  ["Shift+Enter", "Put the picked cards before this one"],
  ["Shift+Space", "Pick this card and the rest of its meld"],
  ["N", "Start a new meld with the picked cards"],
  ["H", "Take the picked cards back to your hand"],
  ["Escape", "Let go of them"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
];

export function showHelp() {
  dialog(
    "How to move",
    make("dl", {}, ...HELP.flatMap(([keys, what]) => [make("dt", {}, keys), make("dd", {}, what)])),
  );
}

/** @param {HTMLElement[]} regions @param {Selection} selection */
export function listenToKeys(regions, selection) {
  for (const region of regions) {
    listenToArrows(region);
    region.addEventListener("keydown", (event) => {
      const card = around(event.target, ".card");
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (card && event.shiftKey && event.key === "Enter") selection.put(card.parentElement, card);
      else if (card && event.shiftKey && event.key === " ") selection.setFrom(card);
      else if (event.key.toLowerCase() === "n") selection.put(null);
      else if (event.key.toLowerCase() === "h") selection.put(all(document, ".pile.hand")[0]);
      else if (event.key === "Escape") selection.set([]);
      else return;
      event.preventDefault();
    });
  }
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog")) return;
    event.preventDefault();
    find(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });
}
