// The viewer: steps through a recorded deal, with every hand face up.

/** @import {Handbook, Line} from "./types.js" */
import { call, fetched } from "./api.js";
import { Deck } from "./deck.js";
import { fill, find, make, reason, titled } from "./dom.js";
import { readText } from "./files.js";
import { animated } from "./motion.js";
import { loosePile, pilesOf, Surface, withChanges } from "./surface.js";
import { without } from "./words.js";

/**
 * @typedef {{hands: string[][], table: string[], loose: string[], stock_size: number, to_move: number | null,
 *   log: Line[]}} Frame
 * @typedef {{handbook: Handbook, names: string[], deals: number, frames: Frame[],
 *   result: {scores: number[], winners: number[]} | null}} Replay
 */

const MILLISECONDS_A_MOVE = 1100;
const [felt, hands] = [new Surface(find("felt"), 52), new Surface(find("hands"), 34)];
const [slider, deal, file] = ["slider", "deal", "file"].map((id) => find(id, HTMLInputElement));
const [status, play] = [find("status"), find("play")];
let text = "";
/** @type {{replay: Replay, deck: Deck} | undefined} */
let loaded;
/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;

/** @param {Promise<string> | string} source @param {number} number */
async function open(source, number) {
  setPlaying(false);
  try {
    const given = await source;
    /** @type {Replay} */
    const replay = await call("POST", "replay", { text: given, deal: number - 1 });
    [text, loaded] = [given, { replay, deck: new Deck(replay.handbook) }];
    Object.assign(deal, { max: replay.deals, value: number });
    find("title").textContent = `${titled(replay.handbook.variant)}, deal ${number} of ${replay.deals}`;
    slider.max = String(replay.frames.length - 1);
    find("replay").hidden = false;
    go(0);
  } catch (error) {
    status.classList.add("trouble");
    status.textContent = reason(error);
  }
}

/** @param {number} wanted */
function go(wanted) {
  if (!loaded) return;
  const { replay, deck } = loaded;
  slider.value = String(wanted);
  const at = slider.valueAsNumber;
  const [frame, before] = [replay.frames[at], replay.frames[at - 1] ?? replay.frames[at]];
  const result = at === replay.frames.length - 1 ? replay.result : null;
  const held = frame.hands.map((cards, seat) => ({
    place: seat,
    name:
      replay.names[seat] + (result ? `: ${result.scores[seat]}${result.winners.includes(seat) ? ", winner" : ""}` : ""),
    cards: deck.sorted(cards, "suit"),
    marked: without(cards, before.hands[seat]),
    isMarked: seat === frame.to_move,
  }));
  const told = frame.log.flatMap((line) => [...deck.sentence(line), ". "]);
  animated([felt, hands], () => {
    status.classList.remove("trouble");
    fill(
      status,
      make("strong", {}, at ? `Move ${at} of ${slider.max}: ` : "As dealt. "),
      ...told,
      `Stock: ${frame.stock_size}.`,
    );
    felt.show(deck, [...loosePile(frame.loose), ...withChanges(pilesOf(frame.table), before.table)]);
    hands.show(deck, held);
  });
  if (at === replay.frames.length - 1) setPlaying(false);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => go(slider.valueAsNumber + 1), MILLISECONDS_A_MOVE) : undefined;
  play.textContent = isPlaying ? "Pause" : "Play";
}

file.addEventListener("change", () => file.files?.[0] && open(readText(file.files[0]), 1));
deal.addEventListener("change", () => deal.reportValidity() && open(text, deal.valueAsNumber));
slider.addEventListener("input", () => go(slider.valueAsNumber));
find("back").addEventListener("click", () => go(slider.valueAsNumber - 1));
find("next").addEventListener("click", () => go(slider.valueAsNumber + 1));
play.addEventListener("click", () => setPlaying(timer === undefined));
if (location.hash) open(fetched("GET", `links/${encodeURIComponent(location.hash.slice(1))}/save`), 1);
