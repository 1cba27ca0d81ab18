// The usual entry. It holds the WebAssembly itself, since bundlers do not agree on how to carry a file along.

import { start } from "./host.js";
import { PACKED_BASE64, SIZE } from "./inline.js";
import { compiled } from "./load.js";
import { unpacked } from "./lzma.js";
import type { Source } from "./types.js";

export * from "./slim.js";

function inlined(): Uint8Array<ArrayBuffer> {
  const text = atob(PACKED_BASE64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return unpacked(packed, SIZE);
}

/**
 * Loads the WebAssembly, by default the copy that is built in. Await it once in each thread, before anything else.
 * Once it has succeeded, further calls do nothing.
 */
export function init(source?: Source): Promise<void> {
  return start(async () => compiled(source === undefined ? inlined() : source));
}
