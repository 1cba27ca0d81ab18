// Each region of cards is one tab stop, with the arrow keys to move within it.

import { all, around } from "./dom.js";

const STOPS = "button:not([hidden])";

/** Makes `stop`, by default the one so far or else the first, the region's tab stop.
 * @param {HTMLElement} region @param {HTMLElement} [stop] */
export function setTabStop(region, stop) {
  const stops = all(region, STOPS);
  const chosen = stop ?? stops.find((one) => one.getAttribute("tabindex") === "0") ?? stops[0];
  for (const one of stops) one.tabIndex = one === chosen ? 0 : -1;
  return chosen;
}

/** Up and down go to the next pile or row. @param {HTMLElement} region */
export function listenToArrows(region) {
  region.addEventListener("focusin", ({ target }) => setTabStop(region, around(target, STOPS) ?? undefined));
  region.addEventListener("keydown", (event) => {
    const [stops, now] = [all(region, STOPS), around(event.target, STOPS)];
    if (!now) return;
    const at = stops.indexOf(now);
    /** @param {HTMLElement} stop */
    const isElsewhere = (stop) => stop.parentElement !== now.parentElement;
    /** @type {Record<string, HTMLElement | undefined>} */
    const targets = {
      ArrowLeft: stops[at - 1],
      ArrowRight: stops[at + 1],
      ArrowUp: stops.slice(0, at).findLast(isElsewhere),
      ArrowDown: stops.slice(at).find(isElsewhere),
      Home: stops[0],
      End: stops.at(-1),
    };
    if (!Object.hasOwn(targets, event.key)) return;
    event.preventDefault();
    targets[event.key]?.focus();
  });
}
