// A user's own variants, from the file that `remeld bundle` writes.

import { described, encode } from "./encode.js";
import { badParams, RemeldError, wrapped } from "./errors.js";
import { prepare } from "./host.js";
import type { Variant } from "./types.js";

/** Each variant that has been loaded, as JSON, by its names. */
const loaded = new Map<string, string>();

/** PowerShell saves what a command prints as UTF-16. */
function decoded(bytes: Uint8Array): string {
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  return new TextDecoder(bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : isLittle ? "utf-16le" : "utf-8").decode(
    bytes,
  );
}

function textOf(file: unknown): string {
  if (file instanceof ArrayBuffer) return decoded(new Uint8Array(file));
  if (ArrayBuffer.isView(file)) return decoded(new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
  if (typeof file === "string") return file;
  if (described(file) === "an Object") return encode(file as object);
  throw badParams(`expected the text or the bytes of a file of variants, not ${described(file)}`);
}

function variantsIn(text: string): { names?: string[] }[] {
  try {
    const { variants } = JSON.parse(text);
    if (Array.isArray(variants)) return variants;
  } catch (thrown) {
    throw wrapped(thrown, "bad_rules", "the file of variants is not whole, valid JSON");
  }
  throw new RemeldError({ code: "bad_rules", message: "this is not a file of variants; `remeld bundle` writes one" });
}

/**
 * Adds the variants of a file that `remeld bundle` wrote, given as its text, its bytes or parsed, and lists them.
 * Their names then work wherever a built-in's does, and their saves open.
 */
export function loadVariants(file: string | ArrayBuffer | ArrayBufferView | object): Variant[] {
  // Trimming also drops a byte-order mark.
  const text = textOf(file).trim();
  const entries = variantsIn(text).flatMap((one) =>
    [one?.names].flat().map((name) => [String(name), JSON.stringify(one)] as const),
  );
  // A game is replayed by its variant's name, so that must go on meaning the same rules.
  const [taken] = entries.find(([name, json]) => (loaded.get(name) ?? json) !== json) ?? [];
  if (taken) throw new RemeldError({ code: "bad_rules", message: `another variant named ${taken} is loaded already` });
  const listed = JSON.parse(prepare("load_variants", text));
  for (const [name, json] of entries) loaded.set(name, json);
  return listed;
}
