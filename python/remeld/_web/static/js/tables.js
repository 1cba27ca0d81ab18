// The tables that this browser has set up, and the seats that it holds.

/** @import {NewTable} from "./types.js" */
import * as backend from "./backend.js";
import { load, newSecret, store } from "./storage.js";

/**
 * One from version 0.2.0 has a link for each seat and one to watch, and no invitation.
 * @typedef {{key: string, invitation?: string, seats?: (string | null)[], watch?: string, title: string,
 *   names: string[]}} Hosted
 */

const BOT_NAMES = ["Ash", "Elm", "Fir", "Oak", "Yew", "Ivy", "Bay", "Fig", "Nut"];

/** @returns {Hosted[]} */
export function hosted() {
  return load("tables", []);
}

/** The name last typed, for a table with no other person to ask for one. */
export function ownName() {
  return load("name", "Player");
}

/** @param {number} seat */
export function botName(seat) {
  return BOT_NAMES.filter((name) => name.toLowerCase() !== ownName().toLowerCase())[seat];
}

/** Gives the table's invitation. Someone who plays only bots is seated at once.
 * @param {string} title @param {NewTable} table */
export async function setUp(title, table) {
  const { key, invitation } = await backend.createTable(table);
  const when = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const people = table.seats.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
  const names = table.seats.map(({ name, bot }) => (bot ? name : people.length > 1 ? "a person" : "you"));
  store("tables", [{ key, invitation, title: `${title}, ${when}`, names }, ...hosted()]);
  const [seat, ...others] = people;
  if (seat !== undefined && !others.length) await claimSeat(invitation, seat, table.seats[seat].name);
  return invitation;
}

/** @param {string} invitation */
export function enter(invitation) {
  location.assign(backend.address("table", invitation));
}

/** @param {string} key */
export async function remove(key) {
  await backend.deleteTable(key);
  store(
    "tables",
    hosted().filter((table) => table.key !== key),
  );
}

/** The secret by which this browser holds a seat. It is never in the address, which people share.
 * @param {string} invitation @returns {string | undefined} */
export function seatToken(invitation) {
  return load(`seat:${invitation}`, undefined);
}

/** @param {string} invitation @param {number} seat @param {string} name */
export function claimSeat(invitation, seat, name) {
  return takeSeat(invitation, { type: "claim", seat, name });
}

/** The secret is stored first, so that a lost answer cannot lose the seat.
 * @param {string} invitation @param {object} request */
export async function takeSeat(invitation, request) {
  if (!backend.HAS_SERVER) return;
  store(`seat:${invitation}`, seatToken(invitation) ?? newSecret());
  const token = seatToken(invitation);
  if (!token) throw new Error("this browser cannot hold a seat until it lets this site store data");
  await backend.takeSeat(invitation, { ...request, token });
}
