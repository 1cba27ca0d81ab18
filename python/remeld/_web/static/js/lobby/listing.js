// The tables that were set up from this browser.

/** @import {Hosted} from "../tables.js" */
import { address, HAS_SERVER } from "../backend.js";
import { attempt, button, choose, fill, find, make } from "../dom.js";
import { hosted, remove } from "../tables.js";

export function showTables() {
  const tables = hosted();
  const latest = tables[0]?.invitation;
  find("hosted").hidden = !tables.length;
  Object.assign(find("latest"), { hidden: !latest, href: address("table", latest) });
  fill(find("tables"), ...tables.map(item));
}

/** @param {Hosted} table */
function item(table) {
  const about = make("p", {}, make("strong", {}, table.title), make("small", {}, table.names.join(", ")));
  const discard = button("Delete", () => attempt(find("trouble"), () => confirmDeletion(table)), "quiet");
  /** @param {string} label @param {string | null | undefined} token */
  const link = (label, token) => token && make("a", { class: "button", href: address("table", token) }, label);
  const seatLinks = table.seats?.map((token, seat) => link(table.names[seat], token)) ?? [];
  return make("li", {}, about, link("Open", table.invitation), ...seatLinks, link("Watch", table.watch), discard);
}

/** @param {Hosted} table */
async function confirmDeletion({ key }) {
  const warning = HAS_SERVER ? "Its match is lost, for everyone." : "Its match is lost.";
  if (!(await choose("Delete this table?", [["Delete it", true]], warning))) return;
  await remove(key);
  showTables();
}
