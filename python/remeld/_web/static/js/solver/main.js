// The solver page: a real table and hand go in, by tapping or pasting, and the best play comes out in steps.

/** @import {Deck} from "../deck.js" */
/** @import {Place} from "../types.js" */
/** @import {Stage} from "../walkthrough.js" */
import * as backend from "../backend.js";
import { all, around, button, dialog, field, fill, find, make, reason } from "../dom.js";
import { animated } from "../motion.js";
import { listenToArrows, setTabStop } from "../roving.js";
import { menu, RulesForm } from "../rules-form.js";
import { keepAddress } from "../storage.js";
import { placeOf, Surface } from "../surface.js";
import { walkThrough } from "../walkthrough.js";
import { bare, without } from "../words.js";
import { addressOf, posed } from "./address.js";
import { Entry } from "./entry.js";

const [felt, rack] = [new Surface(find("felt"), 48), new Surface(find("rack"), 48)];
const [palette, status, steps] = [find("palette"), find("status"), find("steps")];
const openedBox = find("opened", HTMLInputElement);
const goal = find("goal", HTMLSelectElement);
const given = posed();
let entry = new Entry();
/** @type {Deck} */
let deck;

goal.value = given.goal;
const form = new RulesForm(menu, (chosen) => {
  const isFirst = !deck;
  deck = chosen;
  document.body.classList.add("loaded");
  showPalette();
  if (isFirst) return showGiven();
  if (!isOfDeck(entry)) entry = new Entry();
  showEntry();
});

/** @param {Entry} position */
function isOfDeck(position) {
  return position.cards.every((word) => deck.faces.has(bare(word)) && position.spare(deck, bare(word)) >= 0);
}

/** The address may hold melds that are still being tapped in, so the engine reads it only if it is in other words. */
async function showGiven() {
  try {
    const asGiven = Entry.of(given.layout);
    entry = isOfDeck(asGiven) ? asGiven : Entry.of(await backend.read({ ...form.choice, ...given.layout }));
    entry.statedOpened = given.opened;
    showEntry();
    if (entry.cards.length) find("board").scrollIntoView({ block: "end" });
  } catch (error) {
    showEntry();
    say(`the position in the address cannot be read: ${error instanceof Error ? error.message : error}`, true);
  }
}

function keepPosition() {
  keepAddress(addressOf({ choice: form.choice, layout: entry.layout, opened: entry.statedOpened, goal: goal.value }));
}

function showPalette() {
  const words = deck.sorted([...deck.faces.keys()], "suit");
  const suits = [...new Set(words.map((word) => deck.face(word).suit))];
  const rows = suits.map((suit) => words.filter((word) => deck.face(word).suit === suit));
  fill(palette, ...rows.map((row) => make("div", {}, ...row.map((word) => deck.card(word, true)))));
  setTabStop(palette);
}

/** @param {boolean} isSolved */
function showMode(isSolved) {
  steps.hidden = !isSolved;
  find("entering").hidden = isSolved;
}

function showEntry() {
  showMode(false);
  openedBox.checked = entry.opened;
  keepPosition();
  const focused = [felt, rack].find((surface) => surface.element.contains(document.activeElement));
  felt.show(deck, entry.piles, true);
  rack.show(deck, [entry.pile("hand")], true);
  for (const surface of [felt, rack]) {
    surface.fit();
    const stop = setTabStop(surface.element);
    if (surface === focused) (stop ?? setTabStop(palette)).focus();
  }
  for (const card of all(palette, ".card")) card.ariaDisabled = String(entry.spare(deck, card.dataset.word ?? "") <= 0);
  for (const one of all(find("targets"), "button")) {
    one.ariaPressed = String(one.dataset.target === (typeof entry.target === "number" ? "meld" : entry.target));
  }
  const where =
    { hand: "your hand", loose: "the loose ones", heap: "the heap: the table in any order" }[entry.target] ??
    "the marked meld";
  say(`Tap ${deck.noun}s below to add them to ${where}. Tap one there to take it out.`);
}

/** @param {string} text @param {boolean} [isTrouble] */
function say(text, isTrouble = false) {
  status.classList.toggle("trouble", isTrouble);
  fill(status, ...deck.prose(text));
}

/** @param {Stage} stage */
function showStage({ piles, hand }) {
  animated([felt, rack], () => {
    felt.show(deck, piles);
    rack.show(deck, [hand]);
  });
}

async function solve() {
  const question = { ...form.choice, ...entry.layout, opened: entry.opened };
  try {
    const start = await backend.read(question);
    const hint = await backend.hint({ ...question, ...start, goal: goal.value === "points" ? "points" : "cards" });
    if (!hint.cards.length) return say(`There is no play: no ${deck.noun} of this hand can be laid.`);
    const keep = () => {
      entry = Entry.of({ ...hint, hand: without(start.hand, hint.cards) });
      showEntry();
    };
    showMode(true);
    say(hint.exact ? "" : "A play that is as good may disturb the table less.");
    walkThrough(deck, start, hint, showStage, steps, button("Go on from there", keep), button("Edit", showEntry));
  } catch (error) {
    const { choices } = /** @type {{choices?: string[]}} */ (error);
    const meld = choices?.length ? await deck.chooseMeld(choices) : undefined;
    if (!meld || !entry.declare(meld)) return say(reason(error), true);
    showEntry();
    await solve();
  }
}

function paste() {
  const { table, hand, loose, heap = [] } = entry.layout;
  const boxes = [table.join("\n"), hand.join(" "), loose.join(" "), heap.join(" ")].map((text, at) =>
    make("textarea", { rows: at ? 2 : 5, spellcheck: "false", autocapitalize: "off" }, text),
  );
  const trouble = make("p", { class: "trouble", role: "alert" });
  const use = async () => {
    const [table, hand, loose, heap] = boxes.map((box) => box.value);
    try {
      const layout = await backend.read({ ...form.choice, table, hand, loose, heap });
      entry = Object.assign(Entry.of(layout), { statedOpened: entry.statedOpened });
      opened.close();
      showEntry();
    } catch (error) {
      trouble.textContent = reason(error);
    }
  };
  const example = deck.sorted([...deck.faces.keys()], "suit").slice(2, 5);
  const opened = dialog(
    "Type or paste a position",
    field("Table", boxes[0], `One meld a line, or with / between, such as ${example.join(" ")}`),
    field("Hand", boxes[1]),
    field("Heap", boxes[3], "The table, or some of it, in any order and with no melds marked."),
    field("Loose", boxes[2], "Face up but in no meld. Most games have none."),
    trouble,
    button("Use it", use, "primary"),
  );
}

/** @param {string} id @param {(event: Event) => void} change */
function editOnClick(id, change) {
  find(id).addEventListener("click", (event) => {
    if (!steps.hidden) return;
    change(event);
    showEntry();
  });
}

/** A tap picks a pile, and a tap on a card of the picked pile takes that card out. @param {Event} event */
function tapPile({ target }) {
  const [pile, card] = [around(target, ".pile"), around(target, ".card")];
  if (pile && card && placeOf(pile) === entry.target) entry.remove(entry.target, [...pile.children].indexOf(card));
  else entry.target = pile ? placeOf(pile) : around(target, "#rack") ? "hand" : entry.melds.length;
}

editOnClick("felt", tapPile);
editOnClick("rack", tapPile);
editOnClick("palette", ({ target }) => {
  const word = around(target, ".card")?.dataset.word;
  if (word && entry.spare(deck, word) > 0) entry.add(word);
});
editOnClick("targets", ({ target }) => {
  const wanted = around(target, "button")?.dataset.target;
  if (wanted) entry.target = wanted === "meld" ? entry.melds.length : /** @type {Place} */ (wanted);
});
editOnClick("clear", () => {
  entry = new Entry();
});
openedBox.addEventListener("change", () => {
  entry.statedOpened = openedBox.checked;
  showEntry();
});
goal.addEventListener("change", showEntry);
addEventListener("hashchange", () => location.reload());
find("paste").addEventListener("click", paste);
find("solve").addEventListener("click", solve);
for (const region of [felt.element, rack.element, palette]) listenToArrows(region);
form.offer((await backend.catalogue()).variants, given.choice);
