// Shows the page that the address names. build.py has put each in a template.

import { pageName } from "./address.js";

/** @type {Record<string, () => Promise<unknown>>} */
const SCRIPTS = {
  index: () => import("../../../../python/remeld/_web/static/js/lobby/main.js"),
  table: () => import("../../../../python/remeld/_web/static/js/table/main.js"),
  replay: () => import("../../../../python/remeld/_web/static/js/replay/main.js"),
  solver: () => import("../../../../python/remeld/_web/static/js/solver/main.js"),
};

const name = Object.hasOwn(SCRIPTS, pageName()) ? pageName() : "index";
const page = /** @type {HTMLTemplateElement} */ (document.querySelector(`template[data-page="${name}"]`));
document.title = page.dataset.title ?? "";
document.body.className = page.className;
document.head.append(...page.content.querySelectorAll("style"));
document.body.replaceChildren(page.content);
// Each script expects a fresh document, as it gets from the server.
addEventListener("hashchange", () => location.reload());
SCRIPTS[name]().catch((error) => {
  document.body.textContent = `Remeld cannot start in this browser: ${error.message}`;
});
