// The first page: sets up a table, and lists those set up from this browser.

/** @import {Deck} from "./deck.js" */
/** @import {Seat, Variant} from "./types.js" */
import { call, fetched } from "./api.js";
import { button, choose, field, fill, find, make, reason, select, titled } from "./dom.js";
import { readText } from "./files.js";
import { RulesForm } from "./rules-form.js";
import { load, store } from "./storage.js";

/**
 * A table that this browser set up. One from version 0.2.0 has a link for each seat and one to watch, and no invitation.
 * @typedef {{key: string, invitation?: string, seats?: (string | null)[], watch?: string, title: string,
 *   names: string[]}} Hosted
 */

const trouble = find("trouble");
const [saveFile, hints, keepCards] = ["save", "hints", "keep-cards"].map((id) => find(id, HTMLInputElement));
/** @type {{variants: Variant[], bots: string[]}} */
const { variants, bots } = await call("GET", "catalogue");
/** @type {{name: HTMLInputElement, who: HTMLSelectElement, row: HTMLElement}[]} */
const seats = [];
let seatCount = 0;
let save = "";
/** Who sat where in the save. @type {string[]} */
let savedNames = [];
let areHintsChosen = false;

const form = new RulesForm(
  find("rules"),
  variants,
  (choice) => call("POST", "handbook", choice),
  (deck) => {
    showSeats(deck.handbook.players);
    showSample(deck);
  },
  load("variant", undefined),
);

/** @param {Deck} deck */
function showSample(deck) {
  const words = deck.sorted([...deck.faces.keys()], "rank");
  const stride = Math.max(1, Math.floor(words.length / 6) | 1);
  fill(find("sample"), ...[5, 4, 3, 2, 1, 0].map((at) => deck.card(words.at(-1 - at * stride) ?? words[0])));
}

/** @param {number} count */
function showSeats(count) {
  while (seats.length < count) seats.push(newSeat(seats.length));
  if (count !== seatCount) fill(find("seats"), ...seats.slice(0, count).map((seat) => seat.row));
  seatCount = count;
  showSharing();
}

/** Where two people play, hints are off unless they are chosen, and a save's cards are not used. */
function showSharing() {
  const isShared = seats.slice(0, seatCount).filter(({ who }) => !who.value).length > 1;
  if (!areHintsChosen) hints.checked = !isShared;
  find("resuming").hidden = !(isShared && save);
}

/** @param {number} place */
function newSeat(place) {
  /** @type {[string, string][]} */
  const kinds = bots.map((bot) => [bot, `Bot: ${bot}`]);
  const usualBot = ["casual", "greedy"].find((bot) => bots.includes(bot));
  const who = select([["", "A person"], ...kinds], place ? usualBot : "");
  const name = make("input", { maxlength: 30, autocomplete: "off" });
  const nameField = field(`Name ${place + 1}`, name);
  // People type their own names when they sit down.
  const showName = () => {
    nameField.hidden = !who.value;
    name.placeholder = `${titled(who.value)} ${place + 1}`;
  };
  who.addEventListener("change", showName);
  showName();
  const row = make("div", { class: "fields" }, field(`Seat ${place + 1}`, who), nameField);
  return { name, who, row };
}

async function create() {
  /** @type {Seat[]} */
  const seated = seats.slice(0, seatCount).map(({ name, who }, place) => {
    if (who.value) return { name: name.value.trim() || name.placeholder, bot: who.value };
    return { name: savedNames[place] ?? `Seat ${place + 1}`, bot: null };
  });
  const setup = JSON.stringify({
    seats: seated,
    turn_seconds: Number(find("clock", HTMLSelectElement).value) || null,
    hints: hints.checked,
    keep_cards: keepCards.checked,
  });
  // A save goes as it is, since parsing it here would round a large seed.
  const match = save ? `"save":${save}` : `"rules":${JSON.stringify(form.choice)}`;
  const { key, invitation } = JSON.parse(await fetched("POST", "tables", `{${match},${setup.slice(1)}`));
  const variant = save ? JSON.parse(save).variant : form.choice.variant;
  const title = `${titled(variant)}, ${new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
  const names = seated.map(({ name, bot }) => (bot ? name : "a person"));
  store("variant", variant);
  showTables([{ key, invitation, title, names }, ...load("tables", [])]);
  location.assign(`/table#${invitation}`);
}

async function readSave() {
  save = "";
  find("rules").hidden = false;
  showSeats(form.choice.players);
  const text = saveFile.files?.[0] ? await readText(saveFile.files[0]) : "";
  const parsed = text ? JSON.parse(text) : form.choice;
  const [players, saved] = [parsed?.players, parsed?.data?.seats ?? parsed?.seats];
  if (!(Number.isInteger(players) && players >= 2 && players <= 8)) throw new Error("that file is not a saved match");
  save = text;
  find("rules").hidden = Boolean(save);
  /** @type {Seat[]} */
  const seated = Array.isArray(saved) && saved.length === players ? saved : [];
  savedNames = seated.map((seat) => seat.name);
  showSeats(players);
  for (const [place, { name, bot }] of seated.entries()) {
    if (bot && !bots.includes(bot)) continue;
    seats[place].who.value = bot ?? "";
    seats[place].name.value = bot ? name : "";
    seats[place].who.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** @param {Hosted[]} tables */
function showTables(tables) {
  store("tables", tables);
  find("hosted").hidden = !tables.length;
  const items = tables.map((table) => {
    const about = make("p", {}, make("strong", {}, table.title), make("small", {}, table.names.join(", ")));
    const remove = button("Delete", () => attempt(() => deleteTable(table)), "quiet");
    /** @param {string} label @param {string | null | undefined} token */
    const link = (label, token) => token && make("a", { class: "button", href: `/table#${token}` }, label);
    const seatLinks = table.seats?.map((token, seat) => link(table.names[seat], token)) ?? [];
    return make("li", {}, about, link("Open", table.invitation), ...seatLinks, link("Watch", table.watch), remove);
  });
  fill(find("tables"), ...items);
}

/** @param {Hosted} table */
async function deleteTable(table) {
  if (!(await choose("Delete this table?", [["Delete it", true]], "Its match is lost, for everyone."))) return;
  await call("DELETE", `tables/${table.key}`);
  showTables(load("tables", [table]).filter((other) => other.key !== table.key));
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  trouble.textContent = "";
  await work().catch((error) => {
    trouble.textContent = reason(error);
  });
}

find("create").addEventListener("click", () => attempt(create));
find("seats").addEventListener("change", showSharing);
hints.addEventListener("change", () => {
  areHintsChosen = true;
});
saveFile.addEventListener("change", () => attempt(readSave));
showTables(load("tables", []));
