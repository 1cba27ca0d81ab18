// What the page keeps, in IndexedDB: each table by its key, and each variant's file by the variant's name.

/** @import {Seat} from "../../../../python/remeld/_web/static/js/types.js" */
import { Refused } from "../../../../python/remeld/_web/static/js/api.js";

/**
 * @typedef {object} StoredTable
 * @property {number} format
 * @property {number} revision How often it has been written.
 * @property {Seat[]} seats
 * @property {boolean} hints
 * @property {number} hints_used
 * @property {boolean} is_hinted Whether a hint has been counted since the last move.
 * @property {boolean} is_ending_unseen Whether the next deal waits for the player to close the scores.
 * @property {string[]} table_last_turn The melds as the player's last turn left them.
 * @property {string} save
 * @property {any} draft The player's unfinished turn, or null.
 * @property {string | null} variant_file A user's variant as it was at the start, which a newer file does not change.
 */

export const FORMAT = 1;
/** @type {Promise<IDBDatabase> | undefined} */
let opening;

function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("remeld", 1);
    request.onupgradeneeded = () => {
      for (const name of ["tables", "variants"]) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/** The result of a request, once its transaction is done.
 * @param {"tables" | "variants"} name @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} work @returns {Promise<any>} */
async function transact(name, mode, work) {
  try {
    const transaction = (await database()).transaction(name, mode);
    const request = work(transaction.objectStore(name));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch {
    const message = "this browser does not let the page store its games: its storage is full, or turned off";
    throw new Refused({ code: "storage_failed", message });
  }
}

/** @param {string} key @returns {Promise<StoredTable>} */
export async function readTable(key) {
  const table = await transact("tables", "readonly", (store) => store.get(key));
  if (!table) {
    const message = "there is no such table: it was deleted, or is kept in another browser";
    throw new Refused({ code: "unknown_link", message });
  }
  if (table.format > FORMAT) {
    const message = `this game is in format ${table.format}, which needs a newer version of Remeld`;
    throw new Refused({ code: "bad_save", message });
  }
  return table;
}

/** Writes only the next revision, so that a tab which has fallen behind cannot undo another's moves.
 * @param {string} key @param {StoredTable} table */
export async function writeTable(key, table) {
  /** @param {StoredTable | undefined} before */
  const follows = (before) => (before?.revision ?? 0) + 1 === table.revision;
  const before = await transact("tables", "readwrite", (store) => {
    const request = store.get(key);
    request.onsuccess = () => follows(request.result) && store.put(table, key);
    return request;
  });
  if (follows(before)) return;
  throw new Refused({ code: "seat_moved", message: "this game was changed in another tab; reload to go on here" });
}

/** @param {string} key @returns {Promise<void>} */
export function deleteTable(key) {
  return transact("tables", "readwrite", (store) => store.delete(key));
}

/** The files, the newest first. @returns {Promise<string[]>} */
export async function readVariants() {
  /** @type {{added: number, file: string}[]} */
  const stored = await transact("variants", "readonly", (store) => store.getAll());
  return [...new Set(stored.sort((one, other) => other.added - one.added).map(({ file }) => file))];
}

/** @param {string} name @param {string} file @returns {Promise<void>} */
export function writeVariant(name, file) {
  return transact("variants", "readwrite", (store) => store.put({ added: Date.now(), file }, name));
}
