// The data that goes in and comes out. Most of it is generated, in shapes.ts; this adds what JavaScript has its own way.

import type * as shapes from "./shapes.js";

export type * from "./shapes.js";

/**
 * The path or URL of `remeld.wasm`, its bytes, or a `WebAssembly.Module`. It names no type of the DOM or of Node, so that
 * it fits a project with either or neither.
 */
export type Source = string | { readonly href: string } | ArrayBuffer | ArrayBufferView | object;

export type Choice = shapes.RulesParams;
export type Position = Omit<shapes.ReadParams, "tiles">;
export type Question = shapes.CanPlayParams;
export type Search = shapes.SolveParams;
export type Arranging = shapes.ArrangeParams;
export type Hint = shapes.HintedAnswer;
export type AdviceOptions = Omit<shapes.AdviseMoveParams, "game">;
export type ReviewOptions = Omit<shapes.ReviewGameParams, "game">;
export type DealEvent = shapes.Event;
export type DraftData = shapes.Draft;
export type MoveOptions = Pick<shapes.DraftMoveParams, "at" | "picked" | "split">;

export interface Setup extends Omit<shapes.CreateParams, "seed" | "match"> {
  /** By default, one picked at random. From 2^53 up it must be a BigInt. */
  seed?: number | bigint | null;
}

export interface ChosenCards extends Omit<shapes.FromCardsParams, "seed" | "match">, Pick<Setup, "seed"> {}

/** The part of an `AbortSignal` that is used. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface WorkerOptions {
  /** Aborting it stops the work at once, and the promise rejects with the code `cancelled`. */
  signal?: Signal;
}

export interface BotOptions {
  /** The seat that the bot plays. A move out of its turn is refused. */
  seat?: number;
  /** False is faster, but may rearrange the table needlessly. */
  tidy?: boolean;
}

export type Verb = "draw" | "pass" | "knock" | "forfeit";
/** A move in full. */
export type Action = { action: Verb } | ({ action: "play" } & shapes.Play);
/** A move as an app may give it. A play needs only its `cards`, or only the `table` that it leaves. */
export type Move = Verb | shapes.Move;
