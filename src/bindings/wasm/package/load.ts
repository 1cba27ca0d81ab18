// Compiling remeld.wasm from wherever it is, in Node or in a browser.

import { badParams } from "./errors.js";
import type { Source } from "./types.js";

// In a variable, so that a bundler for browsers does not go looking for it.
const NODE_FILES = "node:fs/promises";

async function bytesAt(address: string): Promise<BufferSource> {
  const isNode = (globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node;
  // Node's fetch reads no files.
  if (isNode && !/^(https?|data|blob):/i.test(address)) {
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_FILES);
    return files.readFile(/^file:/i.test(address) ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answers with status ${response.status}`);
  return response.arrayBuffer();
}

export async function compiled(source: Source): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return WebAssembly.compile(await bytesAt(String(source)));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source as BufferSource);
  if (source instanceof WebAssembly.Module) return source;
  throw badParams("init takes a path, a URL, bytes or a WebAssembly.Module");
}
