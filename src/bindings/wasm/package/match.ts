import { Journal } from "./journal.js";
import { created, loaded } from "./opening.js";
import { Played } from "./played.js";
import type { ChosenCards, DealEvent, DealResult, MatchResult, PublicView, Setup, Standing, View } from "./types.js";

/** A series of deals, to the variant's end. When a deal ends the next is dealt, until the match is over. */
export class Match extends Played {
  constructor(setup: Setup);
  /** @internal */
  constructor(journal: Journal);
  constructor(source: Setup | Journal) {
    super(source instanceof Journal ? source : created("create", source, true));
  }

  /** A match whose first deal is that of `Deal.fromCards`. The others are shuffled from the `seed`. */
  static fromCards(cards: ChosenCards): Match {
    return new Match(created("from_cards", cards, true));
  }

  /** The match that a save holds, with every move checked. */
  static load(save: string, options: Pick<Setup, "tiles"> = {}): Match {
    return new Match(loaded(save, options, true));
  }

  /** A match that goes on from here by itself. */
  copy(): Match {
    return this.withData(new Match(this.journal.copy()));
  }

  /** The place of the deal in play, or of the last one, counted from 0. */
  get deal(): number {
    return this.journal.status.deal;
  }

  /** Each seat's sum of scores, without the bonuses of `result`. */
  get totals(): number[] {
    return [...this.journal.status.totals];
  }

  /** Where the match stands: who is still playing, the deals won, and the rules of the deal in play. */
  get standing(): Standing {
    return this.journal.ask("standing");
  }

  /** The result of each finished deal. */
  get results(): DealResult[] {
    return this.standing.results;
  }

  /** The final scores and winners, or null while the match goes on. */
  get result(): MatchResult | null {
    return this.journal.ask("result");
  }

  /** What a seat may know of the deal in play, or of an earlier `deal` as it ended. Seat null is an onlooker. */
  view(seat: number, deal?: number): View;
  view(seat: number | null, deal?: number): PublicView;
  view(seat: number | null, deal?: number): PublicView {
    return this.journal.ask("view", { seat, deal });
  }

  /** What a seat saw, from move `since` on. Moves count from 1 through the whole match, and each event has its `deal`. */
  events(seat: number | null, since?: number): DealEvent[] {
    return this.journal.ask("events", { seat, since, whole_match: true });
  }
}
