import assert from "node:assert/strict";
import test from "node:test";
import { Deal, init, inWorker, Match } from "../../dist/js/index.js";
import { ANSWER, data, POSITION, refusal, stateOf } from "./support.mjs";

await assert.rejects(inWorker().solve(POSITION), { code: "not_ready" });
await init();

const ENDLESSLY = "expert:effort=10000";

/** A match in which the seat to move has something to think about. */
function withAChoice() {
  const match = new Match({ variant: "rummikub", seed: 1 });
  while (!match.hint().cards.length) match.botMove();
  return match;
}

test("a worker gives the answers that this thread does", async () => {
  assert.deepEqual(await inWorker().solve(POSITION), ANSWER);
  for (const setup of [
    { variant: "carousel", seed: 2n ** 64n - 1n, tiles: true },
    { variant: data("rules/twist.json"), seed: 3 },
  ]) {
    for (const Game of [Deal, Match]) {
      const [here, there] = [1, 2].map(() => new Game(setup));
      for (let move = 0; move < 6; move++) {
        assert.deepEqual(await there.inWorker().hint(), here.hint());
        assert.deepEqual(await there.inWorker().botMove("expert:effort=2"), here.botMove("expert:effort=2"));
      }
      assert.deepEqual(stateOf(there), stateOf(here));
    }
  }
});

test("this thread runs on while a bot thinks, and can cancel the thought", async () => {
  const [match, stopper] = [withAChoice(), new AbortController()];
  const before = stateOf(match);
  await match.inWorker().hint();
  const thought = match.inWorker({ signal: stopper.signal }).botMove(ENDLESSLY);
  for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
  stopper.abort("enough");
  await assert.rejects(thought, { name: "RemeldError", code: "cancelled", cause: "enough" });
  await assert.rejects(match.inWorker({ signal: stopper.signal }).hint(), { code: "cancelled" });
  assert.deepEqual(stateOf(match), before);
  assert.deepEqual(await match.inWorker().hint(), match.hint());
});

test("more calls than workers take turns, and those that wait can be cancelled", async () => {
  const [match, stopper] = [withAChoice(), new AbortController()];
  const doomed = Array.from({ length: 6 }, () => match.inWorker({ signal: stopper.signal }).botMove(ENDLESSLY));
  const others = Array.from({ length: 9 }, () => inWorker().solve(POSITION));
  stopper.abort();
  const codes = (await Promise.allSettled(doomed)).map(({ reason }) => reason.code);
  assert.deepEqual([codes, await Promise.all(others)], [Array(6).fill("cancelled"), Array(9).fill(ANSWER)]);
});

test("a move is not made in a game that has changed meanwhile", async () => {
  const match = withAChoice();
  const thought = match.inWorker().botMove();
  match.resign(0);
  const before = stateOf(match);
  await assert.rejects(thought, { code: "game_changed" });
  assert.deepEqual(stateOf(match), before);
});

test("errors keep their codes", async () => {
  const match = new Match({ variant: "carousel", seed: 1 });
  await assert.rejects(match.inWorker().botMove("nobody"), { name: "RemeldError", code: "bad_params" });
  await assert.rejects(match.inWorker().botMove("greedy", { seat: 1 }), { code: "out_of_turn" });
  await assert.rejects(inWorker().solve({ ...POSITION, hand: "7X" }), { code: "bad_card" });
  await assert.rejects(inWorker().solve(7), { code: "bad_params" });
  for (const wrong of [7, null, { signal: 7 }, { Signal: undefined }, new AbortController().signal]) {
    refusal(() => inWorker(wrong), "bad_params");
    refusal(() => match.inWorker(wrong), "bad_params");
  }
});
