// The solver's position in its address, as in #variant=rummikub&o.min_run=4&table=r3+r4+r5+r6/b7+o7+k7&hand=r7

/** @import {Choice, Layout, Value} from "../types.js" */
import { address, fragment } from "../backend.js";

/** @typedef {{choice: Choice, layout: Layout, opened?: boolean, goal: string}} Posed */

const OPTION = "o.";

/** @param {Posed} posed */
export function addressOf({ choice, layout, opened, goal }) {
  const { table, hand, loose, heap = [] } = layout;
  const members = {
    variant: choice.variant,
    players: String(choice.players),
    ...Object.fromEntries(Object.entries(choice.options).map(([name, one]) => [OPTION + name, JSON.stringify(one)])),
    table: table.join("/"),
    hand: hand.join(" "),
    loose: loose.join(" "),
    heap: heap.join(" "),
    opened: String(opened ?? ""),
    goal: goal === "cards" ? "" : goal,
  };
  const query = new URLSearchParams(Object.entries(members).filter(([, value]) => value));
  return address("solver", String(query).replaceAll("%2F", "/").replaceAll("%3D", "="));
}

/** What this page's address holds. The cards are not yet checked.
 * @returns {Omit<Posed, "choice"> & {choice: Partial<Choice>}} */
export function posed() {
  const query = new URLSearchParams(fragment());
  /** @param {string | null} text */
  const words = (text) => text?.match(/\S+/g) ?? [];
  const options = [...query].filter(([key]) => key.startsWith(OPTION));
  const melds = (query.get("table") ?? "").split("/").map((meld) => words(meld).join(" "));
  const [hand, loose, heap] = ["hand", "loose", "heap"].map((key) => words(query.get(key)));
  return {
    choice: {
      variant: query.get("variant") ?? undefined,
      players: Number(query.get("players")) || undefined,
      options: Object.fromEntries(options.map(([key, text]) => [key.slice(OPTION.length), optionValue(text)])),
    },
    layout: { table: melds.filter(Boolean), hand, loose, heap },
    opened: query.has("opened") ? !["false", "0", "no"].includes(query.get("opened")?.toLowerCase() ?? "") : undefined,
    goal: query.get("goal") === "points" ? "points" : "cards",
  };
}

/** A word needs no quotes. @param {string} text @returns {Value} */
function optionValue(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
