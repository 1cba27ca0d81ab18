// Cards glide from where they were to where they are. Of two equal cards, the one with the same neighbours is matched.

/** @import {Surface} from "./surface.js" */
import { all } from "./dom.js";
import { bare, without } from "./words.js";

/** @typedef {{element: HTMLElement, word: string, beside: string[], box: DOMRect}} Spot */

const MOVING = ".pile > .card:not(.lifted), .ghost > .card";

/** @returns {Spot[]} */
function spots() {
  /** @param {Element} card */
  const wordOf = (card) => bare(card.getAttribute("data-word") ?? "");
  return all(document, MOVING).map((element) => ({
    element,
    word: wordOf(element),
    beside: [...(element.parentElement?.children ?? [])].map(wordOf),
    box: element.getBoundingClientRect(),
  }));
}

/** @param {Spot} old @param {Spot} now */
function likeness(old, now) {
  const kept = now.beside.length - without(now.beside, old.beside).length;
  return (old.element === now.element ? 1e9 : kept * 1e5) - Math.hypot(old.box.x - now.box.x, old.box.y - now.box.y);
}

/**
 * Makes a `change` to some surfaces, fits them, and animates it. A card that was not in sight comes from `origin`.
 * @param {Surface[]} surfaces
 * @param {() => void} change
 * @param {{milliseconds?: number, origin?: (card: HTMLElement) => Element | undefined}} [options]
 */
export function animated(surfaces, change, { milliseconds = 500, origin } = {}) {
  const before = spots();
  change();
  for (const surface of surfaces) surface.fit();
  if (!before.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = spots();
  const pairs = after.flatMap((now) =>
    before.filter((old) => old.word === now.word).map((old) => ({ old, now, likeness: likeness(old, now) })),
  );
  /** @type {Map<Spot, DOMRect>} */
  const starts = new Map();
  const used = new Set();
  for (const { old, now } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (used.has(old) || starts.has(now)) continue;
    used.add(old);
    starts.set(now, old.box);
  }
  for (const now of after) {
    const start = starts.get(now) ?? origin?.(now.element)?.getBoundingClientRect();
    const [x, y] = start ? [start.x - now.box.x, start.y - now.box.y] : [0, 0];
    if (Math.hypot(x, y) < 1) continue;
    const frames = { transform: [`translate(${x}px, ${y}px)`, "none"], zIndex: [5, 5] };
    now.element.animate(frames, { duration: milliseconds, easing: "cubic-bezier(.3,.7,.2,1)" });
  }
}
