// The viewer: steps through a deal with every hand face up, and shows where a player lost most.
// For a table's deal, the address keeps the place.

/** @import {Lapse, Replay, Seat} from "../types.js" */
import * as backend from "../backend.js";
import { Deck } from "../deck.js";
import { attempt, fill, find, make, titled } from "../dom.js";
import { readText } from "../files.js";
import { animated } from "../motion.js";
import { Save } from "../saves.js";
import { keepAddress } from "../storage.js";
import { loosePile, pilesOf, Surface, withChanges } from "../surface.js";
import { without } from "../words.js";
import { explained, Lessons } from "./lessons.js";
import { playOn, solverAddress } from "./onward.js";

const MILLISECONDS_A_MOVE = 1100;
const [felt, hands] = [new Surface(find("felt"), 52), new Surface(find("hands"), 34)];
const [slider, dealBox, file] = ["slider", "deal", "file"].map((id) => find(id, HTMLInputElement));
const [status, play, trouble, better] = ["status", "play", "trouble", "better"].map((id) => find(id));
const place = new URLSearchParams(backend.fragment());
const lessons = new Lessons((move) => {
  if (move === undefined) return go(slider.valueAsNumber);
  setPlaying(false);
  go(move);
  find("board").scrollIntoView({ block: "end" });
});
/** @type {{save: Save, deal: number, seats: Seat[], replay: Replay, deck: Deck} | undefined} */
let loaded;
/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;

/** @param {Save} save @param {number} deal Counted from 0. @param {number} [move] @param {number} [seat] */
async function open(save, deal, move = 0, seat = undefined) {
  setPlaying(false);
  const record = save.record(deal);
  const seats = save.seats(record.players);
  const names = seats.map(({ name }) => name);
  const replay = await backend.replay(record, names);
  loaded = { save, deal, seats, replay, deck: new Deck(replay.handbook) };
  Object.assign(dealBox, { max: save.length, value: deal + 1 });
  find("deals").hidden = save.length === 1;
  find("title").textContent = `${titled(replay.handbook.variant)}, deal ${deal + 1}`;
  slider.max = String(replay.frames.length - 1);
  document.body.classList.add("loaded");
  lessons.open(record, names, loaded.deck, seat);
  go(move);
}

/** Shows the deal after so many moves, or with `isBetter` what the better move would then have left.
 * @param {number} wanted @param {boolean} [isBetter] */
function go(wanted, isBetter = false) {
  if (!loaded) return;
  const { replay, deck, seats, deal } = loaded;
  slider.value = String(wanted);
  const at = slider.valueAsNumber;
  const [frame, before] = [replay.frames[at], replay.frames[at - 1] ?? replay.frames[at]];
  const { view } = frame;
  const lapse = lessons.after(at);
  const best = isBetter ? lapse?.best.move : undefined;
  const result = view.is_over ? replay.result : null;
  const held = frame.hands.map((cards, seat) => {
    const score = result ? `: ${result.scores[seat]}${result.winners.includes(seat) ? ", winner" : ""}` : "";
    const isMoving = !view.is_over && seat === view.to_move;
    const toLay = isMoving ? lapse?.best.move.cards : [];
    return {
      place: seat,
      name: seats[seat].name + score,
      cards: deck.sorted(without(cards, (isMoving && best?.cards) || []), "suit"),
      marked: best ? [] : lapse ? toLay : without(cards, before.hands[seat]),
      isMarked: isMoving,
    };
  });
  const table = withChanges(pilesOf(best?.table ?? view.table), (lapse ? view : before.view).table);
  const told = frame.log.flatMap((line) => [...deck.sentence(line), ". "]);
  const heading = make("strong", {}, at ? `Move ${at} of ${slider.max}: ` : "As dealt. ");
  animated([felt, hands], () => {
    trouble.textContent = "";
    if (lapse) fill(status, ...explained(lapse, seats[lapse.seat].name, deck));
    else fill(status, heading, ...told, `Stock: ${view.stock_size}.`);
    showBetter(lapse, isBetter);
    for (const id of ["solve", "play-on"]) find(id).ariaDisabled = String(view.is_over);
    felt.show(deck, [...loosePile(best?.loose ?? view.loose), ...table]);
    hands.show(deck, held);
  });
  if (at === replay.frames.length - 1) setPlaying(false);
  if (place.has("table")) keepPlace(deal, at);
}

/** @param {Lapse | undefined} lapse @param {boolean} isShown */
function showBetter(lapse, isShown) {
  better.hidden = !lapse?.best.move.table;
  better.ariaPressed = String(isShown);
}

/** @param {number} deal @param {number} move */
function keepPlace(deal, move) {
  place.set("deal", String(deal + 1));
  place.set("move", String(move));
  if (lessons.seat !== undefined) place.set("seat", String(lessons.seat + 1));
  keepAddress(backend.address("replay", String(place)));
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => go(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE) : undefined;
  play.textContent = isPlaying ? "Pause" : "Autoplay";
}

/** @param {string} link */
async function openTable(link) {
  Object.assign(find("table", HTMLAnchorElement), { hidden: false, href: backend.address("table", link) });
  const save = new Save(await backend.finishedDeals(link));
  const [deal, move, seat] = ["deal", "move", "seat"].map((key) => Number.parseInt(place.get(key) ?? "", 10));
  await open(save, (deal || 1) - 1, move || 0, seat ? seat - 1 : undefined);
}

/** @param {File} chosen */
async function openFile(chosen) {
  const save = new Save(await readText(chosen));
  place.delete("table");
  keepAddress(backend.address("replay"));
  await open(save, 0);
}

async function solve() {
  if (loaded) location.assign(await solverAddress(loaded.replay.handbook, loaded.replay.frames[slider.valueAsNumber]));
}

async function playFromHere() {
  if (!loaded) return;
  const { view } = loaded.replay.frames[slider.valueAsNumber];
  const seat = lessons.seat !== undefined && view.hand_sizes[lessons.seat] ? lessons.seat : view.to_move;
  await playOn(loaded.save, loaded.deal, slider.valueAsNumber, seat);
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  back: () => go(slider.valueAsNumber - 1),
  next: () => go(slider.valueAsNumber + 1),
  play: () => setPlaying(timer === undefined),
  better: () => go(slider.valueAsNumber, better.ariaPressed !== "true"),
  solve,
  "play-on": playFromHere,
};
for (const [id, action] of Object.entries(buttons)) {
  find(id).addEventListener("click", () => find(id).ariaDisabled !== "true" && attempt(trouble, action));
}
file.addEventListener("change", () => attempt(trouble, () => file.files?.[0] && openFile(file.files[0])));
dealBox.addEventListener("change", () => {
  const save = dealBox.reportValidity() && loaded?.save;
  if (save) attempt(trouble, () => open(save, dealBox.valueAsNumber - 1, 0, lessons.seat));
});
slider.addEventListener("input", () => go(slider.valueAsNumber));
addEventListener("hashchange", () => location.reload());
const link = place.get("table");
if (link) attempt(trouble, () => openTable(link));
