import { described, encode } from "./encode.js";
import { badParams, RemeldError } from "./errors.js";
import type { Journal } from "./journal.js";
import { Played } from "./played.js";
import type * as shapes from "./shapes.js";
import type { Action, DraftData, MoveOptions, Zone } from "./types.js";

/** A method, and its params as JSON. */
type Call = readonly [method: string, params: string];

/** A draft at one point of the game: how it lies, and the calls that bring the core's draft to that. */
interface State {
  data: DraftData;
  calls: Call[];
  moves: number;
}

/** The core keeps one draft for each seat, and none once it has closed the game. This says whose calls it last got. */
const inCore = new WeakMap<Journal, Map<number, { calls: Call[]; openings: number }>>();

/**
 * A copy of the table and one seat's hand, in which cards can be moved about. The game changes only on `commit`.
 * Once the game has moved on, the draft starts afresh, and `catchUp` brings back what still fits.
 */
export class Draft {
  /** Whose draft it is. Any seat can plan, but only the seat to move can commit. */
  readonly seat: number;
  readonly #journal: Journal;
  #version: number;
  #state: State;
  /** What it held before the game moved on. */
  #earlier: State | undefined;

  /** By default, it is for the seat to move. */
  constructor(game: Played, seat?: number) {
    if (!(game instanceof Played)) throw badParams(`expected a Match or a Deal, not ${described(game)}`);
    this.#journal = game.journal;
    this.#version = this.#journal.version;
    this.#state = this.#fresh(seat);
    this.seat = this.#state.data.seat;
  }

  /** The cards still in the hand. */
  get hand(): shapes.Card[] {
    return this.toJSON().hand;
  }

  /** The cards that have left the hand. */
  get laid(): shapes.Card[] {
    return this.toJSON().laid;
  }

  /** The cards still loose. */
  get loose(): shapes.Card[] {
    return this.toJSON().loose;
  }

  /** Each has a `number`, which lasts until it is empty, its `cards`, and a `problem` unless it is a meld. */
  get piles(): shapes.Pile[] {
    return this.toJSON().piles;
  }

  /** What stops a commit: the problem of every pile that has one, or else the rule that the play breaks. */
  get problems(): shapes.Refusal[] {
    return this.toJSON().problems;
  }

  /** What the cards laid so far are `worth` to the opening, and what is `needed`. Null if no points are. */
  get opening(): shapes.OpeningTotal | null {
    return this.toJSON().opening ?? null;
  }

  get canUndo(): boolean {
    return this.#history().can_undo;
  }

  get canRedo(): boolean {
    return this.#history().can_redo;
  }

  /** Moves cards to the hand, the loose cards or a pile, by default a new one. It returns where they went. */
  move(cards: shapes.CardsText, source: Zone, target?: Zone | null, options?: MoveOptions): Zone {
    const before = this.piles.map(({ number }) => number);
    this.#change("draft_move", encode(options ?? {}, { seat: this.seat, cards, source, target }));
    // A new pile is numbered before any that split off.
    return target ?? Math.min(...this.piles.map(({ number }) => number).filter((number) => !before.includes(number)));
  }

  /** Says what a pile's jokers stand for: `"JK=7H"`, or one of the `choices` of its problem. */
  declare(pile: number, cards: shapes.CardsText): void {
    this.#change("draft_declare", encode({ seat: this.seat, pile, cards }));
  }

  /** Lays out the whole table at once, valid or not, and numbers its piles from 0. */
  arrange(table: shapes.TableText, loose?: shapes.CardsText): void {
    this.#change("draft_arrange", encode({ seat: this.seat, table, loose }));
  }

  /** Takes back the last change. The last 200 are kept. */
  undo(): void {
    this.#change("draft_undo");
  }

  redo(): void {
    this.#change("draft_redo");
  }

  /** Puts every card back. It can be undone. */
  reset(): void {
    this.#change("draft_reset");
  }

  /** After the game has moved on, brings back as much of the draft as still fits: all of it, if others only drew. */
  catchUp(): void {
    this.#current();
    const earlier = this.#earlier;
    this.#earlier = undefined;
    if (!earlier) return;
    try {
      this.#load(earlier.data, earlier.moves);
    } catch (error) {
      // Moves have been taken back, so the game no longer passes through where the draft was.
      if (error instanceof RemeldError && error.code !== "internal_error") return;
      throw error;
    }
    const cards = ({ hand, laid, piles }: DraftData) => JSON.stringify([hand, laid, piles]);
    const isUntouched = cards(this.#state.data) === cards(earlier.data) && !this.canUndo;
    if (isUntouched) this.#state = { ...this.#state, calls: earlier.calls };
  }

  /** Makes the play and returns it, or throws the first of the `problems`. */
  commit(): Action {
    this.#enter();
    return this.#journal.move("draft_commit", encode({ seat: this.seat }));
  }

  /** What the others may see: the table as it now lies, and nothing of the rest of the hand. */
  public(): shapes.PublicDraft {
    this.#enter();
    return this.#journal.ask("draft", { seat: this.seat, public: true });
  }

  /** The draft as plain data, which shows the hand. */
  toJSON(): DraftData {
    return JSON.parse(JSON.stringify(this.#current().data));
  }

  /** Lays the cards out as `toJSON` had them, in a game that stands as it did. There is then nothing to undo. */
  load(data: DraftData): void {
    if (data?.seat !== this.seat) throw badParams(`expected a draft of seat ${this.seat}`);
    this.#load(data, this.#current().moves);
    this.#earlier = undefined;
  }

  #load(draft: DraftData, moves: number): void {
    const call: Call = ["draft_load", encode({ draft, moves })];
    const data = JSON.parse(this.#journal.send(...call));
    this.#state = { data, calls: [call], moves: this.#journal.status.move_count };
    this.#claim();
  }

  #fresh(seat?: number): State {
    const { table, loose } = this.#journal.ask<shapes.PublicView>("view", { seat: null });
    const [data, moves] = [
      this.#journal.ask<DraftData>("review", { table, loose, seat }),
      this.#journal.status.move_count,
    ];
    return { data, calls: [["draft_load", encode({ draft: data, moves })]], moves };
  }

  #current(): State {
    if (this.#version !== this.#journal.version) {
      [this.#earlier, this.#state] = [this.#state, this.#fresh(this.seat)];
      this.#version = this.#journal.version;
    }
    return this.#state;
  }

  /** Makes this the core's draft for its seat, unless it is already. */
  #enter(): void {
    const { calls } = this.#current();
    this.#journal.open();
    const last = inCore.get(this.#journal)?.get(this.seat);
    if (last?.calls === calls && last.openings === this.#journal.openings) return;
    for (const call of calls) this.#journal.send(...call);
    this.#claim();
  }

  #claim(): void {
    const seats = inCore.get(this.#journal) ?? new Map();
    inCore.set(this.#journal, seats.set(this.seat, { calls: this.#state.calls, openings: this.#journal.openings }));
  }

  #change(method: string, params = encode({ seat: this.seat })): void {
    this.#enter();
    this.#state.data = JSON.parse(this.#journal.send(method, params));
    this.#state.calls.push([method, params]);
    this.#earlier = undefined;
  }

  #history(): shapes.DraftHistory {
    this.#enter();
    return this.#journal.ask("draft_history", { seat: this.seat });
  }
}
