import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, init, loadVariants, Match, variants } from "../../dist/js/index.js";
import { crowdOut, data, refusal } from "./support.mjs";

await init();
const text = data("formats/variants-3.json");

test("a file of variants loads as text, as bytes in any Unicode form, and parsed", () => {
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const file of [
    text,
    `\ufeff${text}\r\n`,
    Buffer.from(text),
    wide,
    Buffer.from(wide).swap16(),
    JSON.parse(text),
  ]) {
    assert.equal(loadVariants(file)[0].title, "High opening");
  }
  assert.equal(variants().filter(({ name }) => name === "high-opening").length, 1);
});

test("its matches are replayed, thought about in a worker, saved and told", async () => {
  loadVariants(text);
  const match = new Match({ variant: "high-opening", players: 2, seed: 1 });
  await match.inWorker().botMove("greedy");
  crowdOut();
  assert.equal(Match.load(match.save()).save(), match.save());
  assert.match(match.narrate(null, { names: ["Ann", "Bo"] })[0].text, /^Ann drew 1 card$/);
  assert.deepEqual(match.describe(), describe({ variant: "high-opening", players: 2 }));
});

test("what is no such file is refused, and so are other rules under a loaded name", () => {
  loadVariants(text);
  refusal(() => loadVariants(7), "bad_params");
  refusal(() => loadVariants(text.slice(0, 99)), "bad_rules", /not whole/);
  refusal(() => loadVariants(data("rules/tahiti.json")), "bad_rules", /remeld bundle/);
  refusal(() => loadVariants(text.replace('"points":36', '"points":20')), "bad_rules", /loaded already/);
  refusal(() => new Match({ variant: text }), "bad_rules", /loadVariants/);
});
