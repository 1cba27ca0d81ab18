// Takes the place of the served pages' backend.js, and answers from the JavaScript package.
// Whatever may take long runs in a worker.

/** @import {Frame, Line} from "../../../../python/remeld/_web/static/js/types.js" */
/** @typedef {typeof import("../../../../python/remeld/_web/static/js/backend.js")} Served */
import { Refused } from "../../../../python/remeld/_web/static/js/api.js";
import { newSecret } from "../../../../python/remeld/_web/static/js/storage.js";
import * as remeld from "../package/index.js";
import { FORMAT, writeTable } from "./store.js";
import { LocalTable } from "./table.js";
import { fileOf, openTable, ready } from "./variants.js";

export { address, fragment } from "./address.js";
export { deleteTable } from "./store.js";
export { addVariant } from "./variants.js";

export const HAS_SERVER = false;
const SEARCH_STEPS = 5_000_000;
/** The table of this page, if it is the table's. @type {LocalTable | undefined} */
let table;

/** @type {Served["catalogue"]} */
export async function catalogue() {
  await ready();
  const variants = remeld
    .variants()
    .map((one) => ({ ...one, options: one.options.filter(({ portable }) => portable) }));
  return { variants, bots: remeld.bots() };
}

/** @type {Served["handbook"]} */
export async function handbook(choice) {
  await ready();
  return remeld.describe(choice);
}

/** @type {Served["read"]} */
export async function read(question) {
  await ready();
  return remeld.read(question);
}

/** @type {Served["hint"]} */
export async function hint(question) {
  await ready();
  return remeld.inWorker().hint({ ...question, budget: SEARCH_STEPS });
}

/** @type {Served["replay"]} */
export async function replay(record, names) {
  await ready();
  const deal = remeld.Deal.load(JSON.stringify(record));
  const [handbook, result] = [deal.describe(), deal.ending];
  /** @type {Frame[]} */
  const frames = [];
  for (let since = deal.moveCount; since >= 0; since--) {
    const hands = names.map((_, seat) => deal.view(seat).hand);
    /** @type {Line[]} */
    const log = deal.narrate(record.moves[since - 1]?.seat ?? null, { names, since }).map(({ parts }) => parts);
    frames.unshift({ view: deal.view(null), hands, log });
    if (since) deal.undo();
  }
  return { handbook, frames, result: result && { scores: result.scores ?? [], winners: result.winners ?? [] } };
}

/** @type {Served["review"]} */
export async function review(record, seat) {
  await ready();
  return remeld.Deal.load(JSON.stringify(record))
    .inWorker()
    .review({ seats: [seat] });
}

/** @type {Served["createTable"]} */
export async function createTable({ seats, rules, save, restart, hints = true }) {
  await ready();
  if (seats.filter(({ bot }) => !bot).length !== 1) throw new Error("exactly one seat must be yours");
  const { variant, players, options } = rules ?? JSON.parse(save ?? "");
  const match = save && !restart ? remeld.Match.load(save) : new remeld.Match({ variant, players, options });
  if (match.players !== seats.length) throw new Error(`there are ${seats.length} seats for ${match.players} players`);
  const key = newSecret();
  await writeTable(key, {
    format: FORMAT,
    revision: 1,
    seats,
    hints,
    hints_used: 0,
    is_hinted: false,
    is_ending_unseen: false,
    table_last_turn: match.view(null).table,
    save: match.save(),
    draft: null,
    variant_file: fileOf(variant),
  });
  return { key, invitation: key };
}

/** The one seat for a person is theirs from the start. @type {Served["takeSeat"]} */
export async function takeSeat() {}

/** @type {Served["connect"]} */
export function connect(key, handle) {
  const opening = openTable(key).then(({ stored, match }) => {
    table = new LocalTable(key, stored, match, handle);
    return table;
  });
  opening.catch((error) => handle({ type: "refused", error }));
  return {
    ask: async (request) =>
      (await opening).ask(request).catch((error) => {
        throw new Refused(error);
      }),
  };
}

/** @type {Served["tableHandbook"]} */
export async function tableHandbook(key) {
  return (table?.match ?? (await openTable(key)).match).describe();
}

/** @type {Served["finishedDeals"]} */
export async function finishedDeals(key) {
  const { match, stored } = await openTable(key);
  const save = JSON.parse(stored.save);
  return JSON.stringify({ ...save, deals: save.deals.slice(0, match.results.length), data: { seats: stored.seats } });
}

/** @type {Served["finishedMatch"]} */
export async function finishedMatch(key) {
  const { match, stored } = await openTable(key);
  match.data.seats = stored.seats;
  return match.save();
}
