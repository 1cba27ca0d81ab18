import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Deal, RemeldError, solve } from "../../dist/js/index.js";

export const POSITION = { variant: "carousel", table: ["8H 9H JK=TH"], hand: "7H TC TS" };
export const ANSWER = { id: null, cards: ["7H", "TC", "TS"], table: ["7H 8H 9H", "TC TS JK=TH"], loose: [] };

export function data(path) {
  return readFileSync(new URL(`../data/${path}`, import.meta.url), "utf8");
}

export function known(style) {
  return data(`positions/${style}.jsonl`).trim().split("\n").map(JSON.parse);
}

/** The error of `attempt`, which must have the code and the words, and leave the package usable. */
export function refusal(attempt, code, words = /./) {
  let found;
  assert.throws(attempt, (error) => {
    found = error;
    return error instanceof RemeldError;
  });
  assert.equal(found.code, code, found.message);
  assert.match(found.message, words);
  assert.notEqual(found.cause, undefined);
  assert.deepEqual(solve(POSITION), ANSWER);
  return found;
}

export function finish(deal, bot = "greedy") {
  while (!deal.isOver) deal.botMove(bot);
  return deal;
}

/** Makes the core drop every game that it holds. */
export function crowdOut() {
  for (let seed = 0; seed < 100; seed++) new Deal({ variant: "machiavelli", seed });
}

/** All that a deal or a match shows. */
export function stateOf(deal) {
  const seats = [null, ...Array(deal.players).keys()];
  const seen = seats.map((seat) => [deal.view(seat), deal.events(seat)]);
  return [deal.seat, deal.moveCount, deal.isOver, deal.ending, deal.standing, deal.save(), seen];
}

/** Records the exports of each core that starts from now on, and lets a test change them. */
export function watchCores(change = (exports) => exports) {
  const started = [];
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
  Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
    get() {
      started.push(get.call(this));
      return change(started.at(-1));
    },
  });
  return started;
}
