import { described, encode } from "./encode.js";
import { badParams, RemeldError } from "./errors.js";
import type { Journal } from "./journal.js";
import { LONGEST_SAVE } from "./opening.js";
import { Thinking } from "./thinking.js";
import type {
  Action,
  Advice,
  AdviceOptions,
  BotOptions,
  GameReview,
  Handbook,
  Hint,
  Line,
  Move,
  ReviewOptions,
  WorkerOptions,
} from "./types.js";

/** What a deal and a match share. Neither needs closing: drop it like any other object. */
export abstract class Played {
  readonly #journal: Journal;
  /** The data as a save had it. Parsing would round its large numbers, so it is saved again unless it has changed. */
  readonly #loadedData: string;
  /** An app's own, kept in a save: anything that JSON can hold. */
  // biome-ignore lint/suspicious/noExplicitAny: only the app knows its shape
  data: Record<string, any>;

  /** @internal */
  constructor(journal: Journal) {
    this.#journal = journal;
    this.#loadedData = journal.send("data", "{}");
    this.data = JSON.parse(this.#loadedData);
  }

  /** @internal */
  get journal(): Journal {
    return this.#journal;
  }

  get variant(): string {
    return this.#journal.status.variant;
  }

  get players(): number {
    return this.#journal.status.players;
  }

  /** How many moves have been made, as `events` numbers them. */
  get moveCount(): number {
    return this.#journal.status.move_count;
  }

  /** The seat to move, counted from 0, or null once the game is over. */
  get seat(): number | null {
    return this.#journal.status.to_move;
  }

  get isOver(): boolean {
    return this.#journal.status.is_over;
  }

  /** What a seat saw through the whole game, in words. Without `names`, a seat is "You" or as in "Player 0". */
  narrate(seat: number | null, options?: { since?: number; names?: readonly string[] }): Line[] {
    return JSON.parse(this.#journal.send("narrate", encode(options ?? {}, { seat, whole_match: true })));
  }

  /** The rules of the deal in play in words for players, and how the cards look. */
  describe(): Handbook {
    return this.#journal.ask("describe_game");
  }

  /** The legal actions, by default of the seat to move. One play stands for all, and `forfeit` is not listed. */
  actions(seat?: number): Action[] {
    return this.#journal.ask("actions", { seat });
  }

  /** The best play that the turn allows now, with its steps. With no play, `cards` is empty. */
  hint(seat?: number): Omit<Hint, "id"> {
    return this.#journal.ask("hint_move", { seat });
  }

  /** The sensible moves of the seat to move, best first, each with its chance to win. Show the `assumption` with them. */
  advise(options?: AdviceOptions): Advice {
    return this.#journal.ask("advise_move", options ?? {});
  }

  /** The moves so far that lost the most, each with its position and a better move. It shows those seats' cards. */
  review(options?: ReviewOptions): GameReview {
    return this.#journal.ask("review_game", options ?? {});
  }

  /** The move in full, or the error that `apply` would throw. Nothing changes. */
  check(move: Move, seat?: number): Action {
    return this.#journal.ask("check_move", { move, seat });
  }

  /** Makes a move, and returns it in full. Give `seat` to have a move out of turn refused. */
  apply(move: Move, seat?: number): Action {
    return this.#journal.move("apply", encode({ move, seat }));
  }

  /** Has a bot such as `"club"` or `"ladder:level=3"` make the next move. */
  botMove(bot = "greedy", options?: BotOptions): Action {
    return this.#journal.move("bot_move", encode(options ?? {}, { bot }));
  }

  /** Makes the move of a player whose time is up: a pass, or else a draw, or else what the turn demands. */
  defaultMove(seat?: number): Action {
    return this.#journal.move("default_move", encode({ seat }));
  }

  /** Ends the deal, in anyone's turn, with `seat` holding the worst hand. In a match, that seat drops out. */
  resign(seat: number): void {
    this.#journal.change("resign", { seat });
  }

  /** Takes back the last move. */
  undo(): void {
    this.#journal.undo();
  }

  /** Keeps only the first `moves` moves of the game, or of a match's `deal`, so that it goes on from there. */
  rewind(moves: number, deal?: number): void {
    this.#journal.change("rewind", { moves, deal });
  }

  /** The calls that can take long, as promises that a worker keeps. */
  inWorker(options?: WorkerOptions): Thinking {
    return new Thinking(this.#journal, options);
  }

  /** @internal */
  protected withData<Twin extends Played>(twin: Twin): Twin {
    twin.data = JSON.parse(this.#dataText());
    return twin;
  }

  /** The game as JSON text, for `load` here or in any other language. It reveals every card. */
  save(): string {
    this.#journal.send("data", `{"data":${this.#dataText()}}`);
    const text = this.#journal.send("save", "{}");
    if (text.length <= LONGEST_SAVE) return text;
    throw new RemeldError({ code: "save_too_large", message: `the save is over ${LONGEST_SAVE} characters long` });
  }

  #dataText(): string {
    if (described(this.data) !== "an Object") throw badParams(`data must be an object, not ${described(this.data)}`);
    const text = encode({ data: this.data }).slice('{"data":'.length, -1);
    return text === JSON.stringify(JSON.parse(this.#loadedData)) ? this.#loadedData : text;
  }
}
