import assert from "node:assert/strict";
import test from "node:test";
import { Deal, init, Match } from "../../dist/js/index.js";
import { crowdOut, data, finish, refusal, stateOf, watchCores } from "./support.mjs";

const cores = watchCores();
await init();

test("a match deals again until it is over, and adds up its scores", () => {
  const match = new Match({ variant: "carousel", players: 2, options: { match_deals: 3 }, seed: 7 });
  assert.deepEqual([match.deal, match.totals, match.results, match.result], [0, [0, 0], [], null]);
  const { scores, winners, deals } = finish(match).result;
  const totals = [0, 1].map((seat) => deals.reduce((sum, deal) => sum + deal.scores[seat], 0));
  assert.deepEqual([match.deal, match.seat, match.totals, match.results], [2, null, totals, deals]);
  assert.equal(scores[winners[0]], Math.max(...totals) + 100);
  assert.deepEqual(match.view(1, 0).hand, deals[0].hands[1]);
  const { kind, move, deal } = match.events(null, match.moveCount).at(-1);
  assert.deepEqual([kind, move, deal], ["ended", match.moveCount, 2]);
  refusal(() => match.defaultMove(), "deal_over");
});

test("every kind of change outlives the core's copy of the match", () => {
  const [kept, dropped] = [1, 2].map(() => new Match({ variant: "tahiti", players: 4, seed: 2 }));
  for (const change of [
    (match) => match.defaultMove(0),
    (match) => match.resign(2),
    (match) => match.undo(),
    (match) => match.resign(1),
    (match) => match.botMove("club"),
    (match) => match.botMove(),
    (match) => match.rewind(1, 1),
    (match) => match.undo(),
    (match) => Object.assign(match.data, { names: ["Ada"] }),
    (match) => match.botMove(),
  ]) {
    change(dropped);
    crowdOut();
    stateOf(dropped);
    change(kept);
    assert.deepEqual(stateOf(dropped), stateOf(kept));
  }
  assert.deepEqual([kept.standing.playing, kept.moveCount], [[0, 2, 3], 3]);
});

test("an app's data goes with saves and copies, each its own", () => {
  const match = new Match({ variant: "tahiti", seed: 1 });
  assert.equal(JSON.parse(match.save()).data, undefined);
  match.data.names = ["Ada", "Łukasz"];
  const [copy, loaded] = [match.copy(), Match.load(match.save())];
  copy.data.names.pop();
  assert.deepEqual([copy instanceof Match, copy.data, loaded.data], [true, { names: ["Ada"] }, match.data]);
  const large = match.save().replace('"names"', '"id":9007199254740993,"names"');
  assert.equal(Match.load(large).copy().save(), large);
  for (const wrong of [null, [], { when: new Date(0) }, { text: "x".repeat(2 ** 20) }]) {
    match.data = wrong;
    refusal(() => match.save(), "bad_params");
  }
});

test("a copy of an app's own kind of match is where the match is", () => {
  const match = new (class extends Match {
    constructor() {
      super({ variant: "tahiti" });
    }
  })();
  match.botMove();
  assert.deepEqual(stateOf(match.copy()), stateOf(match));
});

test("a game goes on from chosen cards, and from any move of a save", () => {
  const cards = { variant: "rummikub", hands: ["r4", "b5 b6"], table: "r1 r2 r3", opened: true };
  assert.deepEqual(finish(Deal.fromCards(cards)).ending.scores, [11, -11]);
  const match = Match.fromCards(cards);
  match.apply({ cards: "r4" });
  assert.deepEqual([match.deal, match.totals, match.view(0).hand.length], [1, [11, -11], 14]);
  const old = Match.load(data("formats/0.2.0/match.json"));
  old.rewind(3);
  assert.deepEqual([old.moveCount, finish(old).isOver], [3, true]);
});

test("wrong arguments are refused, and the match stays as it was", () => {
  const match = new Match({ variant: "carousel", seed: 1 });
  const before = stateOf(match);
  for (const wrong of [-1, 9, 1.5, "1", {}, Number.NaN, 1n]) {
    for (const method of ["resign", "rewind", "defaultMove", "view"]) refusal(() => match[method](wrong), "bad_params");
    refusal(() => match.view(0, wrong), "bad_params");
  }
  for (const method of ["resign", "rewind", "undo"]) refusal(() => match[method](), "bad_params");
  for (const wrong of [undefined, null, "carousel", { variant: "carousel", match: false }]) {
    refusal(() => new Match(wrong), "bad_params");
    refusal(() => Match.fromCards(wrong), "bad_params");
  }
  refusal(() => new Match({ variant: "zap" }), "bad_rules", /hook/);
  refusal(() => Deal.load(match.save()), "bad_save", /Match\.load/);
  refusal(() => Match.load(new Deal({ variant: "carousel" }).save()), "bad_save", /Deal\.load/);
  assert.deepEqual([stateOf(match), cores.length], [before, 1]);
});

test("the core's memory is flat over many matches", () => {
  const bytesAfter = (first, last) => {
    for (let number = first; number < last; number++) {
      const match = new Match({ variant: "machiavelli", players: 3, seed: 1, number });
      for (const seat of [0, 1]) {
        match.defaultMove();
        match.resign(seat);
      }
    }
    return cores[0].memory.buffer.byteLength;
  };
  assert.equal(bytesAfter(0, 300), bytesAfter(300, 3000));
});
