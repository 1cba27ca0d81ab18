// From a position in the viewer to the solver, or to a new table.

/** @import {Save} from "../saves.js" */
/** @import {Frame, Handbook} from "../types.js" */
import { catalogue, handbook } from "../backend.js";
import { titled } from "../dom.js";
import { Opponents } from "../opponents.js";
import { addressOf } from "../solver/address.js";
import { botName, enter, ownName, setUp } from "../tables.js";

/** The solver's address for the seat to move. @param {Handbook} played @param {Frame} frame */
export async function solverAddress(played, { view, hands }) {
  const { variant, players } = played;
  const [{ variants }, usual] = await Promise.all([catalogue(), handbook({ variant, players, options: {} })]);
  const names = variants.find(({ name }) => name === variant)?.options.map(({ name }) => name) ?? [];
  const changed = names.filter((name) => name in played.options && played.options[name] !== usual.options[name]);
  const choice = { variant, players, options: Object.fromEntries(changed.map((name) => [name, played.options[name]])) };
  if (JSON.stringify((await handbook(choice)).sections) !== JSON.stringify(played.sections)) {
    throw new Error("the solver has only the rules of a match's first deal, and this deal's are different");
  }
  const layout = { table: view.table, loose: view.loose, hand: hands[view.to_move] };
  return addressOf({ choice, layout, opened: view.opened[view.to_move], goal: "cards" });
}

/** Seats the person at `own`, and bots in every other seat.
 * @param {Save} save @param {number} deal @param {number} moves @param {number} own */
export async function playOn(save, deal, moves, own) {
  const [{ variant, players }, opponents] = [save.record(deal), new Opponents((await catalogue()).bots)];
  const seats = save.seats(players).map(({ bot }, seat) => {
    if (seat === own) return { name: ownName(), bot: null };
    return { name: botName(seat), bot: bot && opponents.find(bot) ? bot : opponents.usual };
  });
  enter(await setUp(`${titled(variant)} from move ${moves + 1}`, { save: save.stoppedAt(deal, moves), seats }));
}
