// The requests that open a game.

import { described, encode, withMember } from "./encode.js";
import { badParams, RemeldError, wrapped } from "./errors.js";
import { Journal } from "./journal.js";
import type { ChosenCards, Setup } from "./types.js";

export const LONGEST_SAVE = 2 ** 26;

/** A seed as JSON. One that is picked here is small enough for a save to survive JSON.parse. */
function seedText(seed: unknown): string {
  if (seed === undefined || seed === null) return String(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
  const whole = Number.isSafeInteger(seed) ? BigInt(seed as number) : seed;
  if (typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole) return String(whole);
  const wanted = "a whole number from 0 to 2^53 - 1, or a BigInt from 0 to 2^64 - 1";
  throw badParams(`a seed is ${wanted}${typeof seed === "bigint" ? "" : `, not ${described(seed)}`}`);
}

/** A new deal or match. Its seed may be a BigInt, which JSON.stringify refuses. */
export function created(method: "create" | "from_cards", setup: Setup | ChosenCards, match: boolean): Journal {
  const text = encode(described(setup) === "an Object" ? { ...setup, seed: undefined } : setup, { match });
  return new Journal([method, withMember(text, "seed", seedText(setup.seed))], Boolean(setup.tiles));
}

export function loaded(save: string, options: Pick<Setup, "tiles">, match: boolean): Journal {
  if (typeof save !== "string") throw badParams(`expected the text of a save, not ${described(save)}`);
  if (save.length > LONGEST_SAVE) throw badParams(`the save is over ${LONGEST_SAVE} characters long`);
  // This also drops a byte-order mark.
  const text = save.trim();
  try {
    JSON.parse(text);
  } catch (thrown) {
    throw wrapped(thrown, "bad_save", "the save is not JSON");
  }
  // It goes on as text, since parsing would round a large seed.
  const journal = new Journal(["load", withMember(encode(options), "save", text)], Boolean(options.tiles));
  if (journal.status.match === match) return journal;
  const message = match ? "it holds one deal; open it with Deal.load" : "it holds a match; open it with Match.load";
  throw new RemeldError({ code: "bad_save", message });
}
