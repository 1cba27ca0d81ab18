// What a player is told to do, and the buttons for the moves other than a play.

/** @import {Deck} from "../deck.js" */
/** @import {Child} from "../dom.js" */
/** @import {Action, Draft, Snapshot, Turn, View} from "../types.js" */
/** @import {Scoreboard} from "./scoreboard.js" */
import { button, choose, make, titled } from "../dom.js";
import { cardsOf, same } from "../words.js";

/** The names under which a plugin's argument is taken to be a seat, and shown as its player. */
const SEAT_ARGUMENTS = ["target", "seat", "to", "player", "opponent"];

/** @param {Snapshot} snapshot @param {Deck} deck @param {Scoreboard} scoreboard @returns {Child[]} */
export function prompt(snapshot, deck, scoreboard) {
  const { turn, view } = snapshot;
  if (snapshot.winners) return [make("strong", {}, scoreboard.winnersText(snapshot))];
  if (snapshot.awaited.length) {
    return [make("strong", {}, `Waiting for ${scoreboard.names(snapshot.awaited)}`), " to see the scores."];
  }
  const round = view.last_round && " This is the last round.";
  // For screens with no room for the log.
  const latest = make(
    "span",
    { class: "latest", "aria-hidden": "true" },
    ...snapshot.log.slice(-1).flatMap((line) => [...deck.sentence(line), ". "]),
  );
  if (!turn) {
    const mover = make("strong", {}, `${scoreboard.name(view.to_move)} is to move.`);
    const draft = snapshot.plan?.draft;
    if (!draft || !hasChanges(draft, view)) return [latest, mover, round];
    return [openingTotal(draft), mover, " Only you see your plan.", round];
  }
  const [{ problems, laid }, total] = [turn.draft, openingTotal(turn.draft)];
  const faults = problems.filter(({ code }) => code !== "nothing_laid");
  if (faults.length && turn.may_play)
    return [
      total,
      ...faults
        .slice(0, 2)
        .map((fault) =>
          make(
            "span",
            { class: "fault" },
            ...deck.prose(fault.choices?.length ? "a joker could be several cards: declare it" : fault.message),
          ),
        ),
    ];
  if (laid.length && turn.may_play)
    return [total, make("strong", {}, "That works."), ` Press ${commitLabel(deck)}, or lay more.`];
  const kinds = [
    ...(turn.may_play ? [`lay ${deck.noun}s`] : []),
    ...kindsOf(turn).map((kind) => kind.replaceAll("_", " ")),
  ];
  const choices = new Intl.ListFormat("en", { type: "disjunction" }).format(kinds);
  const duty = mustPlay(turn) ? "you must " : "";
  return [latest, total, make("strong", {}, "Your turn: "), `${duty}${choices}.`, round];
}

/** Whether the piles are other than the melds on the table. @param {Draft} draft @param {View} view */
export function hasChanges({ piles }, { table }) {
  return !piles.every(({ cards }) => table.some((meld) => same(cardsOf(meld), cards))) || piles.length !== table.length;
}

/** @param {Draft} draft */
function openingTotal({ opening }) {
  return opening && make("span", { class: "opening" }, `Opening: ${opening.worth} of ${opening.needed}`);
}

/** Whether the player can neither draw nor pass in place of a play. @param {Turn} turn */
export function mustPlay(turn) {
  return turn.may_play && !turn.actions.some(({ action }) => action === "draw" || action === "pass");
}

/** Whether the cards laid make a play, once any jokers are declared. @param {Turn} turn */
export function isValidPlay({ draft }) {
  return draft.laid.length > 0 && draft.problems.every(({ choices }) => choices?.length);
}

/** @param {Deck} deck */
export function commitLabel(deck) {
  return deck.handbook.play_ends_turn ? "End turn" : "Play";
}

/** @param {Turn} turn */
function kindsOf(turn) {
  return [...new Set(turn.actions.map(({ action }) => action))];
}

/**
 * One button for each kind of action. Where a kind has arguments, its button asks which.
 * @param {Turn} turn @param {Deck} deck @param {Scoreboard} scoreboard @param {number} players
 * @param {(action: Action) => void} act
 */
export function actionButtons(turn, deck, scoreboard, players, act) {
  /** @param {Action} action */
  const label = (action) =>
    Object.entries(action.arguments ?? {}).flatMap(([name, value]) => {
      const isSeat = SEAT_ARGUMENTS.includes(name) && typeof value === "number" && value >= 0 && value < players;
      return isSeat ? [`${scoreboard.name(value)} `] : deck.prose(`${titled(name)}: ${value} `);
    });
  return kindsOf(turn).map((kind) => {
    const actions = turn.actions.filter(({ action }) => action === kind);
    const asks = actions.some((action) => action.arguments);
    return button(titled(kind) + (asks ? "…" : ""), async () => {
      /** @type {[Child[], Action][]} */
      const choices = actions.map((action) => [action.arguments ? label(action) : [titled(kind)], action]);
      const chosen = asks ? await choose(titled(kind), choices) : actions[0];
      if (chosen) act(chosen);
    });
  });
}
