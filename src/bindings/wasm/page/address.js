// All the pages are in one file, so the fragment names the page: play.html#solver/hand=r3+r4+r5

/** @typedef {typeof import("../../../../python/remeld/_web/static/js/backend.js")} Served */

/** @type {Served["address"]} */
export const address = (page, fragment) => `#${page || "index"}${fragment ? `/${fragment}` : ""}`;

/** @type {Served["fragment"]} */
export const fragment = () => location.hash.replace(/^[^/]*\/?/, "");

export function pageName() {
  return location.hash.slice(1).split("/")[0] || (document.documentElement.dataset.first ?? "");
}
