import assert from "node:assert/strict";
import test from "node:test";
import * as remeld from "../../dist/js/index.js";
import { POSITION, refusal, stateOf, watchCores } from "./support.mjs";

const { Deal, solve } = remeld;
const cores = watchCores();
await remeld.init();

const circle = {};
circle.itself = circle;
const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, "7H");
const NEVER_JSON = [
  ...[Number.NaN, Number.POSITIVE_INFINITY, 4n, Symbol("7H"), () => "7H", new Set(["7H"]), new Date(0)],
  ...[circle, [undefined], Array(1e9), "\ud800", { "\udc00": 1 }, "7H ".repeat(1e6)],
  ...[nested(100_000, (inner) => [inner]), nested(60, (inner) => [inner, inner])],
];
const NEVER_COUNTS = [-1, 1.5, 1e30, "2", true, [2], {}];

test("a member that JSON cannot hold is refused", () => {
  for (const value of NEVER_JSON) {
    for (const name of ["variant", "hand", "players", "id"]) {
      refusal(() => solve({ ...POSITION, [name]: value }), "bad_params");
    }
  }
  refusal(() => solve({ ...POSITION, most: Number.NaN }), "bad_params", /"most" cannot hold NaN/);
  refusal(() => solve({ ...POSITION, id: circle }), "bad_params", /"id" cannot hold a value that contains itself/);
  const unreadable = Object.defineProperty({ ...POSITION }, "hand", { get: () => null.hand });
  assert.ok(refusal(() => solve(unreadable), "bad_params").cause instanceof TypeError);
});

test("a member of the wrong type is refused", () => {
  for (const value of [7, true, {}, [7], nested(50, (inner) => [inner])]) {
    for (const name of ["hand", "table", "loose", "goal"]) {
      refusal(() => solve({ ...POSITION, [name]: value }), "bad_params");
    }
  }
  for (const value of [undefined, null]) refusal(() => solve({ ...POSITION, hand: value }), "bad_params");
  for (const value of NEVER_COUNTS) {
    for (const name of ["budget", "most"]) refusal(() => solve({ ...POSITION, [name]: value }), "bad_params");
  }
});

test("no key is dropped", () => {
  const deal = new Deal({ variant: "carousel", seed: 1 });
  for (const [attempt, nearest] of [
    [() => solve({ ...POSITION, mustKeep: "7H" }), "must_keep"],
    [() => remeld.check({ ...POSITION, Opened: true }, "7H 8H 9H JK=TH"), "opened"],
    [() => remeld.deck({ variant: "carousel", player: 2 }), "players"],
    [() => new Deal({ variant: "carousel", Seed: 1 }), "seed"],
    [() => Deal.load(deal.save(), { tile: true }), "tiles"],
    [() => deal.botMove("greedy", { Seat: 2 }), "seat"],
    [() => deal.apply({ card: "7H" }), "cards"],
  ]) {
    refusal(attempt, "bad_params", new RegExp(`did you mean "${nearest}"`));
  }
  for (const options of [{ bot: "club" }, { game: 1 }, 2]) refusal(() => deal.botMove("greedy", options), "bad_params");
  refusal(() => remeld.check({ ...POSITION, new_loose: "" }, "7H 8H 9H JK=TH"), "bad_params", /new_loose/);
  assert.equal(deal.moveCount, 0);
});

test("every function wants an object", () => {
  const others = /^([A-Z].*|init|about|variants|bots|inWorker|loadVariants)$/;
  const functions = Object.entries(remeld).flatMap(([name, one]) => (others.test(name) ? [] : [one]));
  for (const ask of [...functions, (setup) => new Deal(setup), (setup) => new remeld.Match(setup)]) {
    for (const value of [null, 7, "carousel", [POSITION], Promise.resolve(POSITION)]) {
      refusal(() => ask(value), "bad_params", /expected an object/);
    }
    refusal(() => ask(), "bad_params");
  }
});

test("a seed is a whole number that is held exactly", () => {
  for (const seed of [...NEVER_COUNTS, Number.NaN, 2 ** 53, -1n, 2n ** 64n]) {
    refusal(() => new Deal({ variant: "carousel", seed }), "bad_params", /seed/);
  }
});

test("a deal's methods refuse wrong arguments, and it stays as it was", () => {
  const deal = new Deal({ variant: "carousel", seed: 1 });
  const before = stateOf(deal);
  for (const seat of [...NEVER_COUNTS, ...NEVER_JSON, 4, 2 ** 32]) {
    for (const method of ["view", "events", "actions", "hint"]) {
      refusal(() => deal[method](seat), "bad_params");
    }
  }
  for (const value of [7, true, [7], ...NEVER_JSON]) {
    for (const method of ["apply", "check", "botMove"]) refusal(() => deal[method](value), "bad_params");
  }
  assert.deepEqual(stateOf(deal), before);
});

test("only a save is loaded", () => {
  for (const value of [{}, " ".repeat(1e8)]) refusal(() => Deal.load(value), "bad_params");
  for (const text of ["", "{}", '{}, "tiles": true']) refusal(() => Deal.load(text), "bad_save");
});

test("none of that has stopped the core", () => {
  assert.equal(cores.length, 1);
});
