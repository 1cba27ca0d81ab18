// The calls that can take long, made in a worker.

import { encode, withMember } from "./encode.js";
import { RemeldError } from "./errors.js";
import type { Journal } from "./journal.js";
import { cancelled, signalOf, withThread } from "./pool.js";
import type * as types from "./types.js";

/** A game's long calls, each as the game has it but made in a worker, on the game as it stands when the call is made. */
export class Thinking {
  readonly #journal: Journal;
  readonly #signal: types.Signal | undefined;

  /** @internal */
  constructor(journal: Journal, options?: types.WorkerOptions) {
    this.#journal = journal;
    this.#signal = signalOf(options);
  }

  /** If the game changes meanwhile, no move is made, and the promise rejects with the code `game_changed`. */
  async botMove(bot = "greedy", options?: types.BotOptions): Promise<types.Action> {
    const { version } = this.#journal;
    const { move } = await this.#ask<types.MoveMade>("bot_move", encode(options ?? {}, { bot }));
    if (this.#signal?.aborted) throw cancelled(this.#signal);
    if (this.#journal.version === version) return this.#journal.move("apply", encode({ move }));
    throw new RemeldError({ code: "game_changed", message: "the game changed while the bot was thinking" });
  }

  async hint(seat?: number): Promise<Omit<types.Hint, "id">> {
    return this.#ask("hint_move", encode({ seat }));
  }

  async advise(options?: types.AdviceOptions): Promise<types.Advice> {
    return this.#ask("advise_move", encode(options ?? {}));
  }

  async review(options?: types.ReviewOptions): Promise<types.GameReview> {
    return this.#ask("review_game", encode(options ?? {}));
  }

  #ask<Result>(method: string, params: string): Promise<Result> {
    const save = `{"tiles":${this.#journal.tiles},"save":${this.#journal.send("save", "{}")}}`;
    return withThread(async (thread) => {
      const game = String(JSON.parse(await thread.call("load", save)).game);
      try {
        return JSON.parse(await thread.call(method, withMember(params, "game", game)));
      } finally {
        await thread.call("close", `{"game":${game}}`);
      }
    }, this.#signal);
  }
}

/** The searches of a position, each as the function of its name but made in a worker. */
export interface Searching {
  solve(search: types.Search): Promise<types.Answer>;
  hint(search: types.HintParams): Promise<types.Hint>;
  canPlay(question: types.Question): Promise<boolean>;
  canGoOut(question: types.CanGoOutParams): Promise<boolean>;
  playableCards(question: types.Question): Promise<types.Card[]>;
  plays(question: types.PlaysParams): Promise<types.PlayList>;
  arrange(question: types.Arranging): Promise<types.Arranged>;
  advise(position: types.AdviseParams): Promise<types.Advice>;
}

/** The searches that can take long, as promises that a worker keeps. */
export function inWorker(options?: types.WorkerOptions): Searching {
  const signal = signalOf(options);
  const asking = (method: string) => async (params: object) => {
    const text = encode(params);
    return JSON.parse(await withThread((thread) => thread.call(method, text), signal));
  };
  return {
    solve: asking("solve"),
    hint: asking("hint"),
    canPlay: asking("can_play"),
    canGoOut: asking("can_go_out"),
    playableCards: asking("playable_cards"),
    plays: asking("plays"),
    arrange: asking("arrange"),
    advise: asking("advise"),
  };
}
