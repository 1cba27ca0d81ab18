import { Journal } from "./journal.js";
import { created, loaded } from "./opening.js";
import { Played } from "./played.js";
import type { ChosenCards, DealEvent, Ending, PublicView, Setup, View } from "./types.js";

/** One deal, played by itself. */
export class Deal extends Played {
  constructor(setup: Setup);
  /** @internal */
  constructor(journal: Journal);
  constructor(source: Setup | Journal) {
    super(source instanceof Journal ? source : created("create", source, false));
  }

  /** A deal of chosen `hands`, one for each seat. The rest of the deck lies in order below the `stock`. */
  static fromCards(cards: ChosenCards): Deal {
    return new Deal(created("from_cards", cards, false));
  }

  /** The deal that a save or a record holds, with every move checked. */
  static load(save: string, options: Pick<Setup, "tiles"> = {}): Deal {
    return new Deal(loaded(save, options, false));
  }

  /** A deal that goes on from here by itself. */
  copy(): Deal {
    return this.withData(new Deal(this.journal.copy()));
  }

  /** How the deal ended, with its scores, or null while it goes on. */
  get ending(): Ending | null {
    return this.journal.ask("result");
  }

  /** What a seat may know. Seat null is an onlooker. */
  view(seat: number): View;
  view(seat: number | null): PublicView;
  view(seat: number | null): PublicView {
    return this.journal.ask("view", { seat });
  }

  /** What a seat saw, from move `since` on. Moves count from 1. */
  events(seat: number | null, since?: number): DealEvent[] {
    return this.journal.ask("events", { seat, since });
  }
}
