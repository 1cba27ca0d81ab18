// Moving cards with a mouse or a finger: tap and tap again, drag, or hold to take the rest of a meld or a whole group.

/** @import {Drop, Selection} from "./selection.js" */
import { all, around, make } from "../dom.js";
import { beside } from "./selection.js";

const CARD = ".pile > button.card";
const DRAG_PIXELS = 7;
const HOLD_MILLISECONDS = 400;
/** How far beside a pile a drop still counts as on it, in cards' widths. */
const REACH = 0.6;

/** Removes the copies of cards that followed the pointer. */
export function clearDrag() {
  for (const ghost of all(document, ".ghost.dropped")) ghost.remove();
  if (!document.querySelector(".ghost")) mark("lifted", []);
}

/** @param {string} style @param {(HTMLElement | null | undefined)[]} elements */
function mark(style, elements) {
  for (const element of all(document, `.${style}`)) element.classList.remove(style);
  for (const element of elements) element?.classList.add(style);
}

/** @param {DOMRect} box @param {number} x @param {number} y */
function distance(box, x, y) {
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), 3 * Math.max(box.top - y, 0, y - box.bottom));
}

/** @param {HTMLElement} card @param {number} x */
function isLeftOf(card, x) {
  const box = card.getBoundingClientRect();
  return x < box.left + box.width / 2;
}

/** Where cards dropped at a point would go, if anywhere. @param {number} x @param {number} y @returns {Drop | null} */
function dropAt(x, y) {
  const under = document.elementFromPoint(x, y);
  const surface = around(under, ".felt, .rack");
  if (!surface) return null;
  const card = around(under, `${CARD}:not(.lifted)`);
  if (surface.matches(".rack")) return card ? beside(card, isLeftOf(card, x)) : { pile: surface, point: [x, y] };
  if (around(under, ".new-pile")) return { pile: null };
  const [nearest] = all(surface, ".pile:has(> :not(.lifted)) > button.card")
    .map((card) => ({ card, away: distance(card.getBoundingClientRect(), x, y) }))
    .sort((a, b) => a.away - b.away);
  const isNear = nearest && nearest.away <= nearest.card.offsetWidth * REACH;
  return isNear ? beside(nearest.card, isLeftOf(nearest.card, x)) : { pile: null, point: [x, y] };
}

/** @param {Drop | null} drop */
function showDrop(drop) {
  mark("aimed", [drop && (drop.pile ?? (drop.point ? null : all(document, ".new-pile")[0]))]);
  mark("gap-before", [drop?.next]);
}

/** @param {HTMLElement} card @param {PointerEvent} press @param {Selection} selection @param {() => void} onHandled */
function follow(card, press, selection, onHandled) {
  /** @type {HTMLElement | undefined} */
  let ghost;
  const hold = setTimeout(() => {
    onHandled();
    selection.setFrom(card);
  }, HOLD_MILLISECONDS);
  const lift = () => {
    clearTimeout(hold);
    onHandled();
    if (press.shiftKey) selection.setFrom(card);
    else if (!selection.cards.includes(card)) selection.set([card]);
    const made = make(
      "div",
      { class: "ghost", "aria-hidden": "true", inert: true },
      ...selection.cards.map((one) => one.cloneNode(true)),
    );
    made.style.setProperty("--card", `${card.offsetWidth}px`);
    made.style.setProperty("--held", String(selection.cards.indexOf(card)));
    mark("lifted", selection.cards);
    return document.body.appendChild(made);
  };
  const listening = new AbortController();
  /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} react */
  const on = (type, react) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && react(event), {
      signal: listening.signal,
    });
  /** @param {Drop | null} drop */
  const finish = (drop) => {
    clearTimeout(hold);
    listening.abort();
    if (!ghost) return;
    showDrop(null);
    ghost.classList.add("dropped");
    if (drop && selection.pile) return selection.put({ ...drop, held: selection.cards.indexOf(card) });
    selection.set([]);
    clearDrag();
  };
  on("pointermove", ({ clientX: x, clientY: y }) => {
    // Another player's move may have taken the card away.
    if (!ghost && !card.isConnected) return finish(null);
    if (!ghost && Math.hypot(x - press.clientX, y - press.clientY) < DRAG_PIXELS) return;
    ghost ??= lift();
    ghost.style.translate = `${x}px ${y}px`;
    showDrop(dropAt(x, y));
  });
  on("pointerup", ({ clientX, clientY }) => finish(dropAt(clientX, clientY)));
  on("pointercancel", () => finish(null));
}

/** @param {HTMLElement} area @param {Selection} selection */
export function listenToPointer(area, selection) {
  // A hold or a drag is followed by a click, which must not count as a tap.
  let isHandled = false;
  area.addEventListener("pointerdown", (event) => {
    const card = around(event.target, CARD);
    isHandled = false;
    if (!card || !event.isPrimary || event.button !== 0) return;
    follow(card, event, selection, () => {
      isHandled = true;
    });
  });
  area.addEventListener("click", (event) => {
    const [card, isPointer] = [around(event.target, CARD), event.detail > 0];
    if (isPointer && isHandled) return;
    if (card && event.shiftKey) selection.setFrom(card);
    else if (card) selection.tap(card, isPointer && isLeftOf(card, event.clientX));
    else if (around(event.target, ".new-pile")) selection.put({ pile: null });
    else {
      const drop = isPointer ? dropAt(event.clientX, event.clientY) : null;
      if (drop && around(event.target, ".felt, .rack")) selection.put(drop);
    }
  });
  // Otherwise a quick drag ends as a fling, and the browser takes the next tap as meant to stop it.
  area.addEventListener("touchmove", (event) => document.querySelector(".ghost") && event.preventDefault(), {
    passive: false,
  });
  area.addEventListener("contextmenu", (event) => around(event.target, CARD) && event.preventDefault());
}
