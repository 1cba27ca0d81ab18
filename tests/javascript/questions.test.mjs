import assert from "node:assert/strict";
import test from "node:test";
import * as remeld from "../../dist/js/index.js";
import { ANSWER, data, known, POSITION, refusal } from "./support.mjs";

await remeld.init();

test("solve takes and gives the objects of a batch", () => {
  assert.deepEqual(remeld.solve({ ...POSITION, id: { any: [1] } }), { ...ANSWER, id: { any: [1] } });
  const stuck = remeld.solve({ ...POSITION, hand: ["6H"], loose: undefined, opened: null });
  assert.deepEqual(stuck, { id: null, cards: [], table: POSITION.table, loose: [] });
});

test("each question has its answer", () => {
  const position = { ...POSITION, hand: "7H TC TS KD" };
  assert.deepEqual([position, { ...position, must_lay: "KD" }].map(remeld.canPlay), [true, false]);
  assert.deepEqual([position, POSITION].map(remeld.canGoOut), [false, true]);
  assert.deepEqual(remeld.playableCards(position), ANSWER.cards);
  const { plays, exact } = remeld.plays(position);
  assert.deepEqual([plays.map((play) => play.cards.join(" ")).sort(), exact], [["7H", "7H TC TS"], true]);
  assert.equal(remeld.plays({ ...position, limit: 1 }).exact, false);
  assert.deepEqual(remeld.hint({ ...position, cards: "7H" }).steps, ["Add 7H to 8H 9H JK=TH"]);
  assert.deepEqual(remeld.check(position, ANSWER.table), ANSWER);
  assert.deepEqual(remeld.arrange({ variant: "rummikub", cards: "r1 r2 r3 k9" }).remove, ["k9"]);
  assert.equal(remeld.points({ variant: "rummikub", cards: "r5 j" }), 35);
});

test("cards are read in any notation and written in either", () => {
  const position = { variant: "rummikub", table: "Red 4, Red 5, Red 6", hand: "7R" };
  assert.deepEqual(remeld.read(position), { table: ["r4 r5 r6"], hand: ["r7"], loose: [] });
  assert.deepEqual(remeld.read({ ...position, tiles: false }).table, ["4H 5H 6H"]);
});

test("the variants, their rules and their decks are there", () => {
  assert.ok(remeld.variants().some(({ name, tiles }) => name === "twist" && tiles));
  assert.equal(remeld.deck({ variant: "rummikub", players: 6 }).cards.length, 160);
  const printed = data("rules/carousel.json");
  for (const variant of [remeld.rules({ variant: "carousel" }), JSON.parse(printed), `\ufeff${printed}`]) {
    assert.deepEqual(remeld.solve({ ...POSITION, variant }), ANSWER);
  }
  refusal(() => remeld.solve({ ...POSITION, variant: printed.slice(0, 99) }), "bad_rules", /not JSON/);
});

test("a broken rule comes with the cards at fault", () => {
  assert.deepEqual(refusal(() => remeld.check(POSITION, "7H 8H 9H / TC TS JK=TD"), "joker_redeclared").cards, ["TH"]);
  const { choices } = refusal(() => remeld.read({ ...POSITION, table: "2C 2D JK" }), "ambiguous_joker");
  assert.deepEqual(choices, ["2C 2D JK=2H", "2C 2D JK=2S"]);
  refusal(() => remeld.solve({ ...POSITION, hand: "7H 7X" }), "bad_card", /7X/);
});

test("a spent budget is never taken for no play", () => {
  const spent = known("dense")
    .filter(({ most_cards }) => most_cards > 10)
    .slice(0, 20)
    .map(({ variant, table, hand, opened }) => ({ variant, table, hand, opened, budget: 1 }))
    .map((position) => refusal(() => remeld.solve(position), "search_limit"));
  assert.equal(spent.length, 20);
});

test("what needs Python is refused by name", () => {
  refusal(() => remeld.solve({ ...POSITION, variant: "zap" }), "bad_rules", /zap/);
  refusal(() => new remeld.Deal({ variant: JSON.parse(data("rules/zap.json")) }), "bad_rules", /zap/);
});
