// The first page. Every choice has a default, so that one tap starts a game.

/** @import {Deck} from "../deck.js" */
/** @import {NewTable} from "../types.js" */
import * as backend from "../backend.js";
import { all, attempt, fill, find, titled } from "../dom.js";
import { readText } from "../files.js";
import { Opponents } from "../opponents.js";
import { nearest, RulesForm, radios } from "../rules-form.js";
import { Save } from "../saves.js";
import { load, store } from "../storage.js";
import { enter, ownName, setUp } from "../tables.js";
import { showTables } from "./listing.js";
import { Seats } from "./seats.js";

const trouble = find("trouble");
const [saveFile, variantFile, hints, keepCards] = ["save", "variant-file", "hints", "keep-cards"].map((id) =>
  find(id, HTMLInputElement),
);
for (const part of all(document, backend.HAS_SERVER ? ".no-server" : ".server")) part.hidden = true;
const { variants, bots } = await backend.catalogue();
const opponents = new Opponents(bots);
const seats = new Seats(find("seats"), opponents);
let level = opponents.usual;
/** @type {{text: string, variant: string} | undefined} */
let save;
let areHintsChosen = false;
let isStarting = false;

const form = new RulesForm(radios, (deck) => {
  showSample(deck);
  showSeats();
});

/** @param {Deck} deck */
function showSample(deck) {
  const words = deck.sorted([...deck.faces.keys()], "rank");
  const stride = Math.max(1, Math.floor(words.length / 6) | 1);
  fill(find("sample"), ...[5, 4, 3, 2, 1, 0].map((at) => deck.card(words.at(-1 - at * stride) ?? words[0])));
}

/** Where two people play, hints are off unless they are chosen, and a save's cards are not used. */
function showSeats() {
  if (!save) seats.resize(form.choice.players);
  const isShared = seats.seated(level).filter(({ bot }) => !bot).length > 1;
  if (!areHintsChosen) hints.checked = !isShared;
  find("resuming").hidden = !(isShared && save);
  find("start").textContent = isShared ? "Set up the table" : save ? `Go on with ${titled(save.variant)}` : "Play";
  document.body.classList.toggle("from-save", Boolean(save));
}

/** @param {string} bot */
function pickLevel(bot) {
  level = opponents.usual = bot;
  find("level-about").textContent = opponents.find(bot)?.help ?? "";
}

/** @param {string | null} bot Who has the seats that were left to the chosen level. Null is a person. */
async function start(bot) {
  showSeats();
  const seated = seats.seated(bot);
  const [own, ...others] = seated.filter((seat) => !seat.bot);
  if (own && !others.length) own.name = ownName();
  /** @type {NewTable} */
  const table = {
    ...(save ? { save: save.text } : { rules: form.choice }),
    seats: seated,
    turn_seconds: Number(find("clock", HTMLSelectElement).value) || null,
    hints: areHintsChosen ? hints.checked : undefined,
    keep_cards: keepCards.checked,
  };
  if (!save) store("choice", { variant: form.choice.variant, players: form.choice.players });
  enter(await setUp(save ? titled(save.variant) : (form.variant?.title ?? ""), table));
}

async function readSave() {
  save = undefined;
  showSeats();
  if (!saveFile.files?.[0]) return;
  const text = await readText(saveFile.files[0]);
  const found = new Save(text);
  if (!found.match) throw new Error("that file is not a saved match");
  const { variant, players } = found.record(0);
  save = { text, variant };
  if (found.hasSeats) seats.restore(found.seats(players));
  seats.resize(players);
  showSeats();
}

async function readVariant() {
  if (!variantFile.files?.[0]) return;
  const variant = await backend.addVariant?.(await readText(variantFile.files[0]));
  store("choice", { variant, players: form.choice.players });
  location.reload();
}

/** A second tap must not set up a second table. @param {string | null} bot */
async function startOnce(bot) {
  if (isStarting) return;
  isStarting = true;
  await attempt(trouble, () => start(bot));
  isStarting = false;
}

const last = load("choice", { variant: "rummikub", players: 2 });
const first = variants.find(({ name }) => name === last.variant) ?? variants[0];
form.offer(variants, { variant: first.name, players: nearest(first.players, last.players) });
/** @type {[string, string][]} */
const levels = opponents.levels.map(({ bot }, at) => [bot, String(at + 1)]);
fill(find("level"), radios("Bots’ level", levels, level, pickLevel));
pickLevel(level);
find("start").addEventListener("click", () => startOnce(level));
find("invite").addEventListener("click", () => startOnce(null));
find("seats").addEventListener("change", showSeats);
hints.addEventListener("change", () => {
  areHintsChosen = true;
});
saveFile.addEventListener("change", () => attempt(trouble, readSave));
variantFile.addEventListener("change", () => attempt(trouble, readVariant));
// Back may bring this page out of the browser's cache, from before its last table was set up.
addEventListener("pageshow", showTables);
showTables();
document.body.classList.add("loaded");
