// The usual entry. It holds the WebAssembly itself, since bundlers do not agree on how to carry a file along.

import { start } from "./host.js";
import { GZIPPED_BASE64 } from "./inline.js";
import { compiled } from "./load.js";
import type { Source } from "./types.js";

export * from "./slim.js";

function inlined(): Promise<ArrayBuffer> {
  const text = atob(GZIPPED_BASE64);
  const gzipped = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) gzipped[at] = text.charCodeAt(at);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Loads the WebAssembly, by default the copy that is built in. Await it once in each thread, before anything else.
 * Once it has succeeded, further calls do nothing.
 */
export function init(source?: Source): Promise<void> {
  return start(async () => compiled(source === undefined ? await inlined() : source));
}
