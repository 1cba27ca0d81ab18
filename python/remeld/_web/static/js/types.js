// The shapes of what the backend sends. A card is a word, and a meld is its cards' words with spaces between.

/**
 * @typedef {{name: string, label: string, sign: string, ink: string, rank: number | null, suit: number | null}} Face
 * @typedef {boolean | number | string | null} Value
 * @typedef {{variant: string, players: number, options: Record<string, Value>}} Choice
 * @typedef {Choice & {tiles: boolean, faces: Record<string, Face>, copies: Record<string, number>,
 *   play_ends_turn?: boolean, sections: [string, string[]][]}} Handbook
 * @typedef {{name: string, label: string, rare: boolean, default: Value, help: string, low: number | null, high: number | null,
 *   choices: (string | number)[], choice_labels: string[]}} Option
 * @typedef {{name: string, title: string, summary: string, players: number[], options: Option[]}} Variant
 * @typedef {{name: string, help: string, yardstick: boolean, levels?: {spec: string, title: string, help: string}[]}} Bot
 * @typedef {{variants: Variant[], bots: Bot[]}} Catalogue
 * @typedef {{seats: Seat[], rules?: Choice, save?: string, restart?: boolean, turn_seconds?: number | null,
 *   hints?: boolean, keep_cards?: boolean}} NewTable
 *
 * @typedef {{view: View, hands: string[][], log: Line[]}} Frame
 * @typedef {{handbook: Handbook, frames: Frame[], result: {scores: number[], winners: number[]} | null}} Replay
 * @typedef {Action & {cards?: string[], table?: string[], loose?: string[]}} Move
 * @typedef {{mean: number, low: number, high: number}} Estimate
 * @typedef {{move: Move, win: Estimate, behind: Estimate}} Appraisal
 * @typedef {{number: number, seat: number, made: Appraisal, best: Appraisal}} Lapse
 * @typedef {{lapses: Lapse[], assumption: string}} Review
 *
 * @typedef {{table: string[], hand: string[], loose: string[], heap?: string[]}} Layout
 * @typedef {Choice & {table: string | string[], hand: string | string[], loose: string | string[],
 *   heap?: string | string[], opened?: boolean, goal?: "cards" | "points"}} Question
 * @typedef {{meld: string, extends: string | null, taken: {cards: string[], meld: string}[], loose: string[],
 *   laid: string[], heap: string[]}} Instruction
 * @typedef {{cards: string[], table: string[], loose: string[], steps: string[], instructions: Instruction[],
 *   exact: boolean, warnings?: string[]}} Hint
 *
 * @typedef {{code: string, message: string, choices?: string[]}} Refusal
 * @typedef {number | "hand" | "loose" | "heap"} Place
 * @typedef {(string | readonly string[])[]} Line Pieces of text, and lists of cards to draw between them.
 * @typedef {{name: string, bot: string | null}} Seat
 * @typedef {{action: string, arguments?: Record<string, Value> | null}} Action
 * @typedef {{piles: {number: number, cards: string[], problem: Refusal | null, split_from?: number | null}[],
 *   loose: string[]}} PublicDraft
 * @typedef {PublicDraft & {hand: string[], laid: string[], problems: Refusal[],
 *   opening?: {worth: number, needed: number} | null}} Draft
 * @typedef {{actions: Action[], may_play: boolean, draft: Draft, can_undo: boolean, can_redo: boolean}} Turn
 * @typedef {{to_move: number, hand?: string[], table: string[], loose: string[], stock_size: number,
 *   hand_sizes: number[], missed_turns: number[], opened: boolean[], last_round: boolean, is_over: boolean,
 *   state: Record<string, unknown>}} View
 * @typedef {{scores: number[], winners: number[], end: string, hands?: string[][], table: string[]}} Ending
 * @typedef {{type: "hello", seat: number | null, seats: Seat[], free: number[], started: boolean,
 *   variant: string, turn_seconds: number | null, hints: boolean, cards_known: boolean, stand_ins: number[]}} Hello
 * @typedef {{type: "snapshot", at: number, view: View, turn: Turn | null, draft: PublicDraft | null, totals: number[],
 *   playing: number[], winners: number[] | null, scores: number[][], last_deal: Ending | null, log: Line[],
 *   wins: number[] | null, stand_ins: number[], has_rematch: boolean, deals: number | null,
 *   plan: Pick<Turn, "draft" | "can_undo" | "can_redo"> | null, table_last_turn: string[],
 *   is_ending_unseen: boolean, awaited: number[], hints_used: number[], seconds_left: number | null}} Snapshot
 */

export {};
