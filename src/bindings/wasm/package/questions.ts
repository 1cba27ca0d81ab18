// What can be asked without a deal.

import { call } from "./host.js";
import type * as types from "./types.js";

/** The package's version, its bots and its limits. */
export function about(): types.About {
  return call("about");
}

/** The bots and the ladder's levels, in words for players. */
export function bots(): types.BotInfo[] {
  return call("bots");
}

/** The built-in variants, and any that have been loaded. */
export function variants(): types.Variant[] {
  return call("variants");
}

/** A variant's rules as data, which can stand as the `variant` of any other call. */
export function rules(choice: types.Choice): types.Rules {
  return call("rules", choice);
}

/** Every card of a variant's deck. */
export function deck(choice: types.Choice): types.Deck {
  return call("deck", choice);
}

/** A variant's rules in words for players, and how its cards look. */
export function describe(choice: types.DescribeParams): types.Handbook {
  return call("describe", choice);
}

/** What some cards count in a variant. */
export function points(question: types.PointsParams): number {
  return call("points", question);
}

/** A position in any notation, checked, and written plainly. */
export function read(position: types.ReadParams): types.Layout {
  return call("read", position);
}

/** The best play. With no play, `cards` is empty. */
export function solve(search: types.Search): types.Answer {
  return call("solve", search);
}

/** The best play, or a play of the given `cards`, laid as tidily as it can be and told in steps. */
export function hint(search: types.HintParams): types.Hint {
  return call("hint", search);
}

/** The play that leaves `table`, and any `loose` cards. If there is none, the error says which rule it breaks. */
export function check(position: types.Position, table: types.TableText, loose?: types.CardsText): types.Answer {
  return call("check", position, { new_table: table, new_loose: loose });
}

export function canPlay(question: types.Question): boolean {
  return call("can_play", question);
}

/** Whether one play lays the whole hand. */
export function canGoOut(question: types.CanGoOutParams): boolean {
  return call("can_go_out", question);
}

/** The cards that are in some play: of each, as many copies as one play can lay. */
export function playableCards(question: types.Question): types.Card[] {
  return call("playable_cards", question);
}

/** One play for each choice of cards that can be laid, up to a `limit`. `exact` says whether that is all of them. */
export function plays(question: types.PlaysParams): types.PlayList {
  return call("plays", question);
}

/** How some cards make melds. With a `limit`, the arrangements are counted, and at most so many are listed. */
export function arrange(question: types.Arranging): types.Arranged {
  return call("arrange", question);
}

/** The sensible moves of a position, best first, if the `others` hold so many cards. Show the `assumption` with them. */
export function advise(position: types.AdviseParams): types.Advice {
  return call("advise", position);
}
