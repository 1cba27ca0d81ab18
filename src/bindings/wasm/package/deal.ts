import { described, encode, withMember } from "./encode.js";
import { badParams, wrapped } from "./errors.js";
import { Journal } from "./journal.js";
import type { Action, DealEvent, Ending, Hint, Move, PublicView, Setup, View } from "./types.js";

const LONGEST_SAVE = 2 ** 23;

/** A seed as JSON. One that is picked here is small enough for a save to survive JSON.parse. */
function seedText(seed: unknown): string {
  if (seed === undefined || seed === null) return String(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
  const whole = Number.isSafeInteger(seed) ? BigInt(seed as number) : seed;
  if (typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole) return String(whole);
  const wanted = "a whole number from 0 to 2^53 - 1, or a BigInt from 0 to 2^64 - 1";
  throw badParams(`a seed is ${wanted}${typeof seed === "bigint" ? "" : `, not ${described(seed)}`}`);
}

/** A seed may be a BigInt, which JSON.stringify refuses. */
function setupText(setup: Setup): string {
  const others = described(setup) === "an Object" ? { ...setup, seed: undefined } : setup;
  const text = encode(others);
  return withMember(text, "seed", seedText(setup.seed));
}

/** One deal. It needs no closing: drop it like any other object. */
export class Deal {
  readonly #journal: Journal;

  constructor(setup: Setup);
  /** @internal */
  constructor(journal: Journal);
  constructor(source: Setup | Journal) {
    this.#journal = source instanceof Journal ? source : new Journal(["create", setupText(source)]);
  }

  /** The deal that `save()` wrote. */
  static load(save: string, options: Pick<Setup, "tiles"> = {}): Deal {
    if (typeof save !== "string") throw badParams(`expected the text of a save, not ${described(save)}`);
    if (save.length > LONGEST_SAVE) throw badParams(`the save is over ${LONGEST_SAVE} characters long`);
    // This also drops a byte-order mark.
    const text = save.trim();
    try {
      JSON.parse(text);
    } catch (thrown) {
      throw wrapped(thrown, "bad_save", "the save is not JSON");
    }
    // It goes on as text, since parsing would round a large seed.
    return new Deal(new Journal(["load", withMember(encode(options), "save", text)]));
  }

  get variant(): string {
    return this.#journal.status.variant;
  }

  get players(): number {
    return this.#journal.status.players;
  }

  /** How many moves have been made. */
  get moveCount(): number {
    return this.#journal.status.moves;
  }

  /** The seat to move, counted from 0, or null once the deal is over. */
  get seat(): number | null {
    return this.#journal.status.to_move;
  }

  get isOver(): boolean {
    return this.#journal.status.is_over;
  }

  /** How the deal ended, with its scores, or null while it goes on. */
  get ending(): Ending | null {
    return this.#journal.ask("result");
  }

  /** What a seat may know. Seat null is an onlooker. */
  view(seat: number): View;
  view(seat: number | null): PublicView;
  view(seat: number | null): PublicView {
    return this.#journal.ask("view", { seat });
  }

  /** What a seat saw, from move `since` on. Moves count from 1. */
  events(seat: number | null, since?: number): DealEvent[] {
    return this.#journal.ask("events", { seat, since });
  }

  /** The legal actions, by default of the seat to move. One play stands for all, and `forfeit` is not listed. */
  actions(seat?: number): Action[] {
    return this.#journal.ask("actions", { seat });
  }

  /** The best play that the turn allows now, with its steps. With no play, `cards` is empty. */
  hint(seat?: number): Omit<Hint, "id"> {
    return this.#journal.ask("hint_move", { seat });
  }

  /** The move in full, or the error that `apply` would throw. Nothing changes. */
  check(move: Move, seat?: number): Action {
    return this.#journal.ask("check_move", { move, seat });
  }

  /** Makes a move, and returns it in full. Give `seat` to have a move out of turn refused. */
  apply(move: Move, seat?: number): Action {
    return this.#journal.move("apply", encode({ move, seat }));
  }

  /** Has a bot such as `"club"` or `"expert:effort=50"` make the next move. With `tidy` false it is faster. */
  botMove(bot = "greedy", options?: { seat?: number; tidy?: boolean }): Action {
    return this.#journal.move("bot_move", encode(options ?? {}, { bot }));
  }

  /** Takes back the last move. */
  undo(): void {
    this.#journal.undo();
  }

  copy(): Deal {
    return new Deal(this.#journal.copy());
  }

  /** The deal as JSON text, for `Deal.load`. It reveals every card. */
  save(): string {
    return this.#journal.send("save", "{}");
  }
}
