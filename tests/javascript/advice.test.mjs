import assert from "node:assert/strict";
import test from "node:test";
import { advise, Deal, init, inWorker, Match } from "../../dist/js/index.js";

await init();

const CARDS = { variant: "rummikub", hands: ["r6 r7", "k1"], table: "r3 r4 r5", opened: true };

test("advice gives a move that can be made, and says what it assumes", async () => {
  const deal = Deal.fromCards(CARDS);
  const advice = deal.advise({ samples: 10, assume: "greedy" });
  assert.deepEqual([advice.moves[0].win.mean, advice.assume], [1, "greedy"]);
  assert.match(advice.assumption, /plays on as the bot greedy/);
  assert.deepEqual(await deal.inWorker().advise({ samples: 10, assume: "greedy" }), advice);
  assert.throws(() => deal.advise({ asume: "greedy" }), { code: "bad_params" });
  deal.apply(advice.moves[0].move);
  assert.ok(deal.isOver);
});

test("a typed position is advised on", async () => {
  const position = { variant: "rummikub", table: "r3 r4 r5", hand: "r6 r7", others: [5], samples: 10 };
  assert.deepEqual(advise(position).moves[0].move.cards, ["r6", "r7"]);
  assert.deepEqual(await inWorker().advise(position), advise(position));
});

test("a review gives the position, from which the better move can be made", async () => {
  const match = Match.fromCards(CARDS);
  match.apply("draw");
  const review = match.review({ seats: [0], deal: 0, samples: 20 });
  assert.deepEqual(await match.inWorker().review({ seats: [0], deal: 0, samples: 20 }), review);
  const [lapse] = review.lapses;
  match.rewind(lapse.number - 1, lapse.deal);
  assert.deepEqual(match.view(lapse.seat), lapse.view);
  match.apply(lapse.best.move);
  assert.deepEqual(match.results[0].winners, [0]);
});
