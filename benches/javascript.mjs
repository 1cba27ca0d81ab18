// The JavaScript side of javascript.py. It answers each line of JSON, a task's name and its arguments, with another.

import { createInterface } from "node:readline";
import { init, Match, read, solve } from "../dist/js/index.js";
import { watchCores } from "../tests/javascript/support.mjs";

let inCore = 0;
const cores = watchCores((exports) => ({
  ...exports,
  call(written) {
    const start = performance.now();
    const isResult = exports.call(written);
    inCore = performance.now() - start;
    return isResult;
  },
}));
const started = performance.now();
await init();
solve({ variant: "rummikub", hand: "r1 r2 r3" });
const startUp = performance.now() - started;

/** The microseconds that each call takes in all, and those that it takes within the core. */
function timed(ask, positions) {
  const [whole, within] = [[], []];
  for (const position of positions) {
    const start = performance.now();
    ask(position);
    whole.push((performance.now() - start) * 1000);
    within.push(inCore * 1000);
  }
  return [whole, within];
}

const TASKS = {
  startUp: () => startUp,
  times: (positions) => [
    ...timed(
      solve,
      positions.map((one) => ({ ...one, ties: "none" })),
    ),
    timed(read, positions)[1],
  ],
  /** Whole matches in one synchronous loop, each saved and loaded, with the seconds and the megabytes at each of `marks`. */
  matches(marks) {
    const [start, rows] = [performance.now(), []];
    for (let number = 1; number <= marks.at(-1); number++) {
      const match = new Match({ variant: "machiavelli", players: 2, seed: 1, number });
      while (!match.isOver) match.botMove("greedy", { tidy: false });
      Match.load(match.save());
      if (!marks.includes(number)) continue;
      const bytes = [cores[0].memory.buffer.byteLength, process.memoryUsage.rss()];
      rows.push([(performance.now() - start) / 1000, ...bytes.map((count) => count / 1e6)]);
    }
    return rows;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [task, ...given] = JSON.parse(line);
  console.log(JSON.stringify(TASKS[task](...given)));
}
