import type { Answer, Card, ErrorData, Meld } from "./shapes.js";

/** Every error that this package throws. The call has changed nothing, and the package can go on being used. */
export class RemeldError extends Error {
  override readonly name = "RemeldError";
  /** What went wrong, such as `bad_params`, `bad_card`, `search_limit` or `invalid_meld`. A code never changes. */
  readonly code: string;
  /** For a move or a meld that breaks a rule, the cards at fault. */
  readonly cards: Card[];
  /** For `ambiguous_joker`, each way to write the meld. */
  readonly choices: Meld[];
  /** What a programmer could set to mend it, if anything. Unlike the `message`, it is not for a player. */
  readonly advice: string | null;
  /** For `search_limit`, the best answer found, if there was one. */
  readonly best: Answer | null;

  /** The `cause` is whatever JavaScript threw, and otherwise the same facts as plain data. */
  constructor(data: ErrorData, cause: unknown = data) {
    super(data.message, { cause });
    this.code = data.code;
    this.cards = data.cards ?? [];
    this.choices = data.choices ?? [];
    this.advice = data.advice ?? null;
    this.best = data.best ?? null;
  }
}

export function badParams(message: string): RemeldError {
  return new RemeldError({ code: "bad_params", message });
}

/** `thrown`, as one of this package's errors. */
export function wrapped(thrown: unknown, code: string, context: string): RemeldError {
  if (thrown instanceof RemeldError) return thrown;
  const message = thrown instanceof Error ? `${context}: ${thrown.message}` : context;
  return new RemeldError({ code, message }, thrown);
}
