import assert from "node:assert/strict";
import test from "node:test";
import { about, Deal, init, points, variants } from "../../dist/js/index.js";
import { crowdOut, finish, refusal, stateOf, watchCores } from "./support.mjs";

const cores = watchCores();
await init();

test("an app can play a deal from its actions", () => {
  const deal = new Deal({ variant: "rummikub", players: 3, seed: 7, tiles: true });
  assert.deepEqual([deal.variant, deal.players, deal.ending], ["rummikub", 3, null]);
  while (!deal.isOver) {
    const { cards } = deal.hint();
    const move = cards.length ? { cards } : deal.actions().find(({ action }) => action !== "play");
    assert.deepEqual(deal.check(move), deal.apply(move, deal.seat));
  }
  const { hands, points: counted } = deal.ending;
  assert.deepEqual(hands[1], deal.view(1).hand);
  assert.deepEqual(
    counted,
    hands.map((cards) => points({ variant: "rummikub", cards })),
  );
  assert.deepEqual([deal.seat, deal.events(null).at(-1).kind], [null, "ended"]);
  refusal(() => deal.apply("draw"), "deal_over");
});

test("a seat sees only its own cards", () => {
  const deal = new Deal({ variant: "machiavelli", seed: 1 });
  const seat = deal.seat;
  deal.apply("draw");
  const drawn = [seat, (seat + 1) % 4, null].map((viewer) => deal.events(viewer, 1)[0].cards?.length);
  assert.deepEqual(drawn, [1, undefined, undefined]);
  assert.equal("hand" in deal.view(null), false);
});

test("a refused move changes nothing", () => {
  const deal = new Deal({ variant: "machiavelli", seed: 1 });
  const before = stateOf(deal);
  refusal(() => deal.apply("draw", (deal.seat + 1) % 4), "out_of_turn");
  refusal(() => deal.apply({ table: "7H 8H TH" }), "invalid_meld");
  refusal(() => deal.undo(), "bad_params");
  crowdOut();
  assert.deepEqual(stateOf(deal), before);
});

test("every bit of a seed counts, and survives a save", () => {
  const hand = (seed) => new Deal({ variant: "machiavelli", seed }).view(0).hand;
  assert.deepEqual(hand(7n), hand(7));
  assert.notDeepEqual(hand(2n ** 53n), hand(2n ** 53n + 1n));
  const deal = finish(new Deal({ variant: "tahiti", seed: 2n ** 64n - 1n }));
  assert.match(deal.save(), /18446744073709551615/);
  assert.deepEqual(stateOf(Deal.load(`\ufeff${deal.save()}\n`)), stateOf(deal));
});

test("without a seed, the deal is new each time and stays what it is", () => {
  const [one, other] = [1, 2].map(() => new Deal({ variant: "machiavelli" }));
  const before = stateOf(one);
  crowdOut();
  assert.deepEqual(stateOf(one), before);
  assert.notEqual(other.save(), one.save());
});

test("a deal that the core has dropped goes on as if it had not", () => {
  const { bots } = about();
  for (const [at, { name, tiles }] of variants().entries()) {
    const bot = bots[at % bots.length].replace(/^expert$/, "expert:effort=1");
    const [kept, dropped] = [1, 2].map(() => new Deal({ variant: name, seed: at, tiles }));
    finish(kept, bot);
    while (!dropped.isOver) {
      dropped.botMove(bot);
      if (dropped.moveCount % 15 === 0) crowdOut();
    }
    crowdOut();
    assert.deepEqual(stateOf(dropped), stateOf(kept), `${name} with ${bot}`);
  }
});

test("copies, loaded saves and undone moves are kept apart", () => {
  const deal = new Deal({ variant: "carousel", seed: 3 });
  const states = [stateOf(deal)];
  for (let move = 0; move < 3; move++) {
    deal.botMove().action = "what the app does with a move is its own affair";
    states.push(stateOf(deal));
  }
  const [copy, loaded] = [deal.copy(), Deal.load(deal.save())];
  copy.undo();
  loaded.undo();
  loaded.undo();
  loaded.botMove();
  loaded.undo();
  crowdOut();
  assert.deepEqual([loaded, copy, deal].map(stateOf), states.slice(1));
});

test("the core's memory is flat in a loop that never yields", () => {
  const bytesAfter = (first, last) => {
    for (let number = first; number < last; number++) {
      const deal = new Deal({ variant: "machiavelli", seed: 1, number });
      for (let move = 0; move < 3; move++) deal.apply("draw");
    }
    return cores[0].memory.buffer.byteLength;
  };
  assert.equal(bytesAfter(0, 500), bytesAfter(500, 10_000));
  assert.equal(cores.length, 1);
});
