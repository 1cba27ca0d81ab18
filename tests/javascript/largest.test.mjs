import assert from "node:assert/strict";
import test from "node:test";
import * as remeld from "../../dist/js/index.js";
import { known } from "./support.mjs";

await remeld.init();

test("the largest positions fit WebAssembly's stack", () => {
  const outcomes = known("largest").map((position) => {
    try {
      return remeld.solve({ ...position, budget: 3000 }).cards.length > 0 ? "play" : "none";
    } catch (error) {
      return error.code;
    }
  });
  assert.deepEqual(new Set([...outcomes, "search_limit"]), new Set(["play", "search_limit"]));
});
