// Arguments as JSON. Left to itself, JSON.stringify would turn NaN into null and a Set into {}, and say nothing.

import { badParams, wrapped } from "./errors.js";

const MOST_CHARACTERS = 2 ** 21;
const DEEPEST = 100;
const LONE_SURROGATE = /\p{Surrogate}/u;

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** A value that was not wanted, in a word or two. */
export function described(value: unknown): string {
  if (value === null || value === undefined || typeof value === "number") return String(value);
  return `${/^[AEIO]/.test(kindOf(value)) ? "an" : "a"} ${kindOf(value)}`;
}

/** Rules may come as the text that Python printed. No name starts with a brace. */
function parsedIfRules(variant: unknown): unknown {
  if (typeof variant !== "string" || !/^\s*\{/.test(variant)) return variant;
  try {
    return JSON.parse(variant.trim());
  } catch (thrown) {
    throw wrapped(thrown, "bad_rules", "the rules are not JSON");
  }
}

/** Refuses what JSON cannot hold. An undefined member of an object is one that is left out. */
function requireData(members: Record<string, unknown>): void {
  let [name, characters] = ["", 0];
  const refusal = (fault: string) => badParams(`${JSON.stringify(name.slice(0, 40))} cannot hold ${fault}`);
  function visit(value: unknown, depth: number) {
    // Counting as it goes stops at a value that is small in memory and vast as text.
    characters += 2 + (typeof value === "string" ? value.length : 0);
    if (characters > MOST_CHARACTERS) throw badParams(`the arguments are over ${MOST_CHARACTERS} characters long`);
    if (depth > DEEPEST) throw refusal(`a value that contains itself, or is over ${DEEPEST} deep`);
    if (typeof value === "string") {
      if (LONE_SURROGATE.test(value)) throw refusal("text with half a surrogate pair");
    } else if (Array.isArray(value)) {
      for (const item of value) visit(item, depth + 1);
    } else if (value !== null && typeof value !== "boolean" && !Number.isFinite(value)) {
      if (kindOf(value) !== "Object") throw refusal(described(value));
      for (const [key, member] of Object.entries(value as object)) {
        if (depth === 0) name = key;
        visit(key, depth);
        if (member !== undefined) visit(member, depth + 1);
      }
    }
  }
  visit(members, 0);
}

/** The members of `params` and of `more`, as the text of one object. */
export function encode(params: object, more: object = {}): string {
  try {
    if (kindOf(params) !== "Object") throw badParams(`expected an object, not ${described(params)}`);
    const repeated = Object.keys(more).find((key) => Object.hasOwn(params, key));
    if (repeated) throw badParams(`"${repeated}" is an argument of its own here, and cannot be a key`);
    const members: Record<string, unknown> = { ...params, ...more };
    members.variant = parsedIfRules(members.variant);
    requireData(members);
    return JSON.stringify(members);
  } catch (thrown) {
    throw wrapped(thrown, "bad_params", "the arguments cannot be written as JSON");
  }
}

/** The text of an object with one more member, whose value is already JSON. */
export function withMember(object: string, name: string, value: string): string {
  return `{"${name}":${value}${object === "{}" ? "" : ","}${object.slice(1)}`;
}
