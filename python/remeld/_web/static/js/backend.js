// All that the pages ask of Remeld, answered by the server. `dist/play.html` has another file in this one's place.
// A refusal is a `Refused`. A save travels as text, since parsing it would round a large seed.

/** @import {DealRecord} from "./saves.js" */
/** @import {Connection, Message} from "./table/connection.js" */
/** @import {Catalogue, Choice, Handbook, Hint, Layout, NewTable, Question, Replay, Review} from "./types.js" */
import { call, fetched } from "./api.js";
import { Socket } from "./table/connection.js";

/** Only a server has other people and clocks. @type {boolean} */
export const HAS_SERVER = true;

/** @param {"" | "table" | "replay" | "solver"} page @param {string} [fragment] @returns {string} */
export function address(page, fragment) {
  return fragment ? `/${page}#${fragment}` : `/${page}`;
}

/** The fragment with which `address` made this page's address. */
export function fragment() {
  return location.hash.slice(1);
}

/** @returns {Promise<Catalogue>} */
export function catalogue() {
  return call("GET", "catalogue");
}

/** Adds a file's variants, from the next page on, and gives the first's name. A server has only its host's plugins.
 * @type {((text: string) => Promise<string>) | undefined} */
export const addVariant = undefined;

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

/** @param {DealRecord} record @param {string[]} names @returns {Promise<Replay>} */
export function replay(record, names) {
  return call("POST", "replay", { record, names });
}

/** @param {object} record @param {number} seat @returns {Promise<Review>} */
export function review(record, seat) {
  return call("POST", "review", { record, seat });
}

/** @param {NewTable} table @returns {Promise<{key: string, invitation: string}>} */
export async function createTable({ save, ...others }) {
  const members = JSON.stringify(others);
  return JSON.parse(await fetched("POST", "tables", save ? `{"save":${save},${members.slice(1)}` : members));
}

/** @param {string} key @returns {Promise<void>} */
export function deleteTable(key) {
  return call("DELETE", `tables/${key}`);
}

/** @param {string} invitation @param {object} request @returns {Promise<void>} */
export function takeSeat(invitation, request) {
  return call("POST", `${linked(invitation)}/seats`, request);
}

/** @param {string} token @param {(message: Message) => void} handle @returns {Connection} */
export function connect(token, handle) {
  return new Socket(`${location.origin.replace("http", "ws")}/api/${linked(token)}`, handle);
}

/** The handbook of the deal in play. @param {string} link @returns {Promise<Handbook>} */
export function tableHandbook(link) {
  return call("GET", `${linked(link)}/handbook`);
}

/** A save of the deals that are over, which tells nothing of the rest. @param {string} link */
export function finishedDeals(link) {
  return fetched("GET", `${linked(link)}/deals`);
}

/** The save of a match that is over. @param {string} link */
export function finishedMatch(link) {
  return fetched("GET", `${linked(link)}/save`);
}

/** @param {string} token */
function linked(token) {
  return `links/${encodeURIComponent(token)}`;
}
