// Starts the package, with the variants that the user has added. In one page, a name keeps its first meaning.

import { callText } from "../package/host.js";
import { init, loadVariants, Match } from "../package/index.js";
import { readTable, readVariants, writeVariant } from "./store.js";

/** The file from which each of the user's variants has come. @type {Map<string, string>} */
const files = new Map();
/** @type {Promise<void> | undefined} */
let starting;

/** @param {string | null} [own] A table's file, which comes before any newer one. */
export function ready(own) {
  starting ??= start(own);
  return starting;
}

/** The built-in variants work even where nothing can be stored, or where a stored file no longer loads.
 * @param {string | null} [own] */
async function start(own) {
  const [stored] = await Promise.all([readVariants().catch(() => []), init()]);
  if (own) load(own);
  await Promise.allSettled(stored.map(async (file) => load(file)));
}

/** @param {string} file */
function load(file) {
  for (const { name } of loadVariants(file)) files.set(name, file);
}

/** Checks a file, and keeps it for the pages that are opened from now on. Gives its first variant's name.
 * @param {string} file */
export async function addVariant(file) {
  await ready();
  // Unlike `loadVariants`, the core takes a new version of a variant that it has.
  /** @type {{name: string}[]} */
  const added = JSON.parse(callText("load_variants", file));
  if (!added.length) throw new Error("that file has no variant");
  for (const { name } of added) await writeVariant(name, file);
  return added[0].name;
}

/** @param {string} variant */
export function fileOf(variant) {
  return files.get(variant) ?? null;
}

/** A stored table and its match, under the variant with which it began. @param {string} key */
export async function openTable(key) {
  const stored = await readTable(key);
  await ready(stored.variant_file);
  return { stored, match: Match.load(stored.save) };
}
