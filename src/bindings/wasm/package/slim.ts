// The entry `remeld/slim`, for an app that serves `remeld.wasm` as a file of its own.

import { start } from "./host.js";
import { compiled } from "./load.js";
import type { Source } from "./types.js";

export { Deal } from "./deal.js";
export { Draft } from "./draft.js";
export { RemeldError } from "./errors.js";
export { Match } from "./match.js";
export * from "./questions.js";
export { inWorker, type Searching, type Thinking } from "./thinking.js";
export type * from "./types.js";
export { loadVariants } from "./variants.js";

/** Loads the WebAssembly. Await it once in each thread. Once it has succeeded, further calls do nothing. */
export function init(source: Source): Promise<void> {
  return start(() => compiled(source));
}
