import assert from "node:assert/strict";
import test from "node:test";
import { Deal, Draft, init, Match } from "../../dist/js/index.js";
import { crowdOut, refusal } from "./support.mjs";

await init();

function begun() {
  const hands = ["b5 b8 o9 o10 o11 k1", "r7 k1 k2 k3 o13"];
  return Deal.fromCards({ variant: "rummikub", hands, table: "b3 b4 b5 b6 b7 / r3 r4 r5 r6", opened: true });
}

function tableOf(draft) {
  return draft.piles.map(({ cards, problem }) => cards.join(" ") + (problem ? "?" : "")).join(" / ");
}

test("a run splits, a problem shows, and the play is made", () => {
  const deal = begun();
  const draft = new Draft(deal);
  assert.equal(draft.move("b5", "hand", 0, { split: true }), 0);
  const pile = draft.move(["o9", "o10"], "hand");
  assert.deepEqual([pile, tableOf(draft)], [3, "b3 b4 b5 / b5 b6 b7 / r3 r4 r5 r6 / o9 o10?"]);
  assert.deepEqual(refusal(() => draft.commit(), "invalid_meld").cards, draft.problems[0].cards);
  assert.equal(JSON.stringify(draft.public()).includes("k1"), false);
  draft.undo();
  assert.deepEqual([draft.canUndo, draft.canRedo, draft.problems], [true, true, []]);
  draft.redo();
  draft.move("o11", "hand", pile);
  assert.deepEqual(draft.commit().cards, ["b5", "o9", "o10", "o11"]);
  draft.catchUp();
  assert.deepEqual([deal.seat, draft.laid, draft.canUndo], [1, [], false]);
});

test("the opening's total runs, and a joker is declared", () => {
  const draft = new Draft(Match.fromCards({ variant: "rummikub", hands: ["r9 b9 j k1", "k2"] }));
  assert.deepEqual(draft.opening, { worth: 0, needed: 30 });
  draft.arrange("r9 b9 j");
  draft.declare(0, "j=k9");
  assert.deepEqual([draft.opening.worth, draft.problems[0].code], [27, "opening_points"]);
  draft.reset();
  assert.deepEqual([draft.piles, draft.canUndo, new Draft(begun()).opening], [[], true, null]);
});

test("drafts of one seat go on by themselves, also once the core has dropped the game", () => {
  const deal = begun();
  const [one, other] = [new Draft(deal), new Draft(deal)];
  one.move("b8", "hand", 0);
  other.move("k1", "hand");
  crowdOut();
  one.move("o9", "hand");
  other.load(JSON.parse(JSON.stringify(one)));
  one.undo();
  one.hand.length = 0;
  assert.deepEqual([one.laid, one.hand.length, other.laid, other.canUndo], [["b8"], 5, ["b8", "o9"], false]);
});

test("a plan outlasts a draw with its undos, and a play as far as it fits", () => {
  const deal = begun();
  const plan = new Draft(deal, 1);
  plan.move("k1 k2 k3", "hand");
  plan.move("r7", "hand", 1);
  refusal(() => plan.commit(), "out_of_turn");
  deal.apply("draw");
  assert.deepEqual(plan.laid, []);
  plan.catchUp();
  plan.undo();
  assert.deepEqual([plan.laid, plan.problems], [["k1", "k2", "k3"], []]);
  plan.redo();
  deal.undo();
  plan.catchUp();
  assert.deepEqual(plan.laid, []);
  plan.move("r7", "hand", 1);
  deal.apply({ cards: "b8" });
  plan.catchUp();
  assert.deepEqual(plan.commit().table, ["b3 b4 b5 b6 b7 b8", "r3 r4 r5 r6 r7"]);
});

test("bad arguments are refused, and change nothing", () => {
  const draft = new Draft(begun());
  const before = draft.toJSON();
  refusal(() => new Draft("game"), "bad_params", /a Match or a Deal/);
  refusal(() => new Draft(begun(), 2), "bad_params", /seat/);
  refusal(() => draft.move("b5", "rack"), "bad_params", /"hand", "loose"/);
  refusal(() => draft.move("b5", "hand", 9), "bad_params", /no pile 9/);
  refusal(() => draft.move("b5", "hand", 0, { splits: true }), "bad_params", /split/);
  refusal(() => draft.move("r13", "hand"), "not_in_hand");
  refusal(() => draft.move("x", "hand"), "bad_card");
  refusal(() => draft.undo(), "bad_params", /nothing to undo/);
  refusal(() => draft.load(null), "bad_params");
  refusal(() => draft.load({ ...before, hand: [] }), "stale_draft");
  assert.deepEqual([draft.toJSON(), draft.canUndo], [before, false]);
});
