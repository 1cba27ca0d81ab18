// All that the solver page asks of Remeld. `read` and `hint` take and give the objects of the engine's methods.
// A refusal is an Error, with the `choices` of an ambiguous joker.

/** @import {Choice, Handbook, Hint, Layout, Question, Variant} from "../types.js" */
import { call } from "../api.js";

/** @returns {Promise<Variant[]>} */
export async function variants() {
  return (await call("GET", "catalogue")).variants;
}

/** @param {Choice} choice @returns {Promise<Handbook>} */
export function handbook(choice) {
  return call("POST", "handbook", choice);
}

/** @param {Question} question @returns {Promise<Layout>} */
export function read(question) {
  return call("POST", "read", question);
}

/** @param {Question} question @returns {Promise<Hint>} */
export function hint(question) {
  return call("POST", "hint", question);
}
