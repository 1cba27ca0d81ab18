// Where a game lives. JavaScript cannot be relied on to say when an object is dropped: no finalizer runs during a
// synchronous loop. So the truth is a journal in JavaScript's own heap, and the core only caches the games used last.

import { encode, withMember } from "./encode.js";
import { call, callText, openGames } from "./host.js";
import type { Action, Status } from "./types.js";

const MOST_OPEN = 64;

/** A method, and its params as JSON. */
type Entry = readonly [method: string, params: string];

function callOn(game: number, method: string, params: string): string {
  return callText(method, withMember(params, "game", String(game)));
}

/** The call that opened a game, and each change since. */
export class Journal {
  status: Status;
  /** It differs after every change. */
  version = 0;
  /** How often the core has opened the game. Whatever else the core kept for it is lost each time. */
  openings = 0;
  /** Whether a game of cards is written as tiles. */
  readonly tiles: boolean;
  readonly #opening: Entry;
  readonly #changes: Entry[];

  constructor(opening: Entry, tiles: boolean, changes: Entry[] = []) {
    this.tiles = tiles;
    this.#opening = opening;
    this.#changes = changes;
    this.status = this.ask("status");
  }

  copy(): Journal {
    return new Journal(this.#opening, this.tiles, [...this.#changes]);
  }

  /** Calls a method of the game, from JSON to JSON. */
  send(method: string, params: string): string {
    return callOn(this.open(), method, params);
  }

  ask<Result>(method: string, params: object = {}): Result {
    return JSON.parse(this.send(method, encode(params)));
  }

  /** Calls a method that makes a move. The journal gets the move itself, so that no search is done twice. */
  move(method: string, params: string): Action {
    const { move, status } = JSON.parse(this.send(method, params));
    this.#changes.push(["apply", JSON.stringify({ move })]);
    this.#reach(status);
    return move;
  }

  /** Calls any other method that changes the game, and gives a status. */
  change(method: string, params: object): void {
    const text = encode(params);
    this.#reach(JSON.parse(this.send(method, text)));
    this.#changes.push([method, text]);
  }

  undo(): void {
    this.#reach(this.ask("undo"));
    if (this.#changes.at(-1)?.[0] === "apply") this.#changes.pop();
    else this.#changes.push(["undo", "{}"]);
  }

  #reach(status: Status): void {
    this.status = status;
    this.version++;
  }

  /** The game's number in the core, where it is played again if it is not there. */
  open(): number {
    const games = openGames();
    const game = games.get(this) ?? this.#reopen();
    games.delete(this);
    games.set(this, game);
    if (games.size > MOST_OPEN) {
      const [[owner, oldest]] = games;
      games.delete(owner);
      call("close", { game: oldest });
    }
    return game;
  }

  #reopen(): number {
    const { game } = JSON.parse(callText(...this.#opening));
    for (const change of this.#changes) callOn(game, ...change);
    this.openings++;
    return game;
  }
}
