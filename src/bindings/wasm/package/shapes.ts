// Generated from the core's types; do not edit. `src/json/shapes.rs` says how to write it anew.

export interface About {
  bots: string[];
  format: number;
  limits: EngineLimits;
  version: string;
}

/** A move, in full. Only a play has `cards`, `table` and `loose`, and only a plugin's action has `arguments`. */
export interface Action {
  /** draw, play, pass, knock, forfeit, or the name of a plugin's action. */
  action: string;
  arguments?: Options | null;
  /** The cards laid from the hand. */
  cards?: Card[];
  /** The cards still loose afterwards. */
  loose?: Card[];
  /** Every meld afterwards. */
  table?: Meld[];
}

export interface ActionsParams {
  /** The number that `create` or `load` gave. */
  game: number;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
}

/** The sensible moves of a position. */
export interface Advice {
  /** The bot as which every seat is taken to play on. */
  assume: string;
  /** That as a sentence, to be shown with the figures. */
  assumption: string;
  /** Best first. */
  moves: Appraisal[];
}

export interface AdviseMoveParams {
  /** The bot as which every seat plays on, by default "club". */
  assume?: string | null;
  /** The number that `create` or `load` gave. */
  game: number;
  /** What moves are ranked by: "wins" (the default) or "score". */
  goal?: RankedBy | null;
  /** On how many sampled deals a move is measured. By default 200, and 100 in a review. */
  samples?: number | null;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
  /** The seed of the samples, by default 0. */
  seed?: number | null;
}

export interface AdviseParams {
  /** The bot as which every seat plays on, by default "club". */
  assume?: string | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** What moves are ranked by: "wins" (the default) or "score". */
  goal?: RankedBy | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many cards each other player holds, in the order of play. */
  others: Numbers;
  /** The other seats that have made no play. By default all on an empty table, and otherwise none. */
  others_unopened?: Numbers | null;
  /** The seats that have passed on an empty stock since the last play. */
  passed?: Numbers | null;
  /** Where the turn is. By default, where cards can first be laid. */
  phase?: string | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** Cards that have left the game. */
  retired?: CardsText | null;
  /** On how many sampled deals a move is measured. By default 200, and 100 in a review. */
  samples?: number | null;
  /** The seed of the samples, by default 0. */
  seed?: number | null;
  /** The size of the stock, as a check. By default, all the rest. */
  stock?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** In a last round, how many turns follow this one. */
  turns_left?: number | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** A position's play, as `remeld solve --batch` gives it. With no play, `cards` is empty. */
export interface Answer {
  /** The cards laid from the hand. */
  cards: Card[];
  /** False if the play is the best for the goal, but another might win the tie. */
  exact?: boolean;
  /** For a position with a heap, the cards that are still in no meld. */
  heap?: Card[];
  /** The position's own, or null. A hint in a game has none. */
  id?: unknown;
  /** The cards still loose afterwards. */
  loose: Card[];
  /** Every meld afterwards. */
  table: Meld[];
  /** For a hint in a game, that a veto left too many plays to try. */
  warnings?: string[];
}

/** A seat's own draft, or what the others see of it. */
export type AnyDraft = Draft | PublicDraft;

export type AnyJson = unknown;

export type AnyObject = Record<string, unknown>;

export interface ApplyParams {
  /** The number that `create` or `load` gave. */
  game: number;
  /** A word such as "draw", or an object of the `move` schema. */
  move: AnyJson;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
}

/** A move, and what to expect after it. */
export interface Appraisal {
  /** How much worse it does for the goal than the best move. If `low` is not above 0, that may be luck. */
  behind: Estimate;
  move: Action;
  /** The score of the deal. */
  score: Estimate;
  /** The chance to win the deal, from 0 to 1. */
  win: Estimate;
}

export interface ArrangeParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  cards: CardsText;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** How many to list at most. */
  limit?: number | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** How some cards make melds. */
export interface Arranged {
  arrangements?: Meld[][];
  /** Digits in a string if it is over 2^53. */
  count?: number | string;
  /** Whether `count` is the number of arrangements, as opposed to the least that it can be. */
  exact?: boolean;
  /** Whether all the cards split into melds. */
  melds: boolean;
  /** The fewest cards to take away so that the rest meld. */
  remove: Card[];
  /** One way to meld all the cards but those to `remove`. */
  table: Meld[];
}

/** A bot, in words that are fit to show a player. */
export interface BotInfo {
  help: string;
  /** The ladder's levels, weakest first. Other bots have none. */
  levels: BotLevel[];
  name: string;
  /** What it takes besides `seed`. */
  settings: BotSetting[];
  /** Whether it is a baseline for studies, as opposed to an opponent for people. */
  yardstick: boolean;
}

export interface BotLevel {
  help: string;
  /** What to give as the bot, such as "ladder:level=3". */
  spec: string;
  title: string;
}

export interface BotMoveParams {
  /** A name such as "club" or "expert:effort=50". */
  bot?: string;
  /** The number that `create` or `load` gave. */
  game: number;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
  /** Whether a play is laid as tidily as a hint, or else as the bot lays it, which is faster for a yardstick. */
  tidy?: boolean;
}

export interface BotSetting {
  choices: OptionChoice[];
  default: OptionValue;
  help: string;
  high: number | null;
  low: number | null;
  name: string;
}

export interface CanGoOutParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface CanPlayParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The fewest cards to lay. */
  fewest?: number | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The most cards to lay. */
  most?: number | null;
  /** Cards that must stay in the hand. */
  must_keep?: CardsText | null;
  /** Cards that must be laid. */
  must_lay?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** One card or tile, such as "7H", "r12" or "JK". */
export type Card = string;

export type CardWeights = Record<string, number>;

/** Cards in any notation, in one string or in a list. A tile may be a [number, colour] pair or an object. */
export type CardsText = string | readonly (string | readonly (number | string)[] | Record<string, unknown>)[];

export interface CheckMoveParams {
  /** The number that `create` or `load` gave. */
  game: number;
  /** A word such as "draw", or an object of the `move` schema. */
  move: AnyJson;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
}

export interface CheckParams {
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The cards still loose after it. */
  new_loose?: CardsText | null;
  /** The melds after the play. */
  new_table: TableText;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface CloseParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

export type Colours = string | readonly string[];

export interface CreateParams {
  /** Whether to play a whole match. */
  match?: boolean | null;
  /** Which deal or match of the seed's series, counted from 0. */
  number?: number | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** By default, one picked at random. */
  seed?: number | null;
  /** Whether to write the cards as tiles. */
  tiles?: boolean | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface DataParams {
  data?: AnyObject | null;
  /** The number that `create` or `load` gave. */
  game: number;
}

/** A finished deal. */
export interface DealResult {
  /** out, knock, stock, blocked, resigned, or a plugin's own. */
  end: string;
  /** The cards that each seat was left with. */
  hands?: Card[][];
  scores: number[];
  turns: number;
  winners: number[];
}

export interface Deck {
  cards: Card[];
  /** The value of every option. */
  options: Options;
  players: number;
  /** Whether the variant is shown as tiles. */
  tiles: boolean;
}

export interface DeckParams {
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface DefaultMoveParams {
  /** The number that `create` or `load` gave. */
  game: number;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
}

export interface DescribeGameParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
}

export interface DescribeParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** Whether to write the cards as tiles. */
  tiles?: boolean | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** A turn in the making. It can be committed when there are no `problems`. */
export interface Draft {
  hand: Card[];
  /** The cards that have left the hand. */
  laid: Card[];
  loose: Card[];
  /** Only while an opening's points are needed. */
  opening?: OpeningTotal | null;
  piles: Pile[];
  problems: Refusal[];
  seat: number;
}

export interface DraftArrangeParams {
  /** The number that `create` or `load` gave. */
  game: number;
  loose?: CardsText | null;
  seat: number;
  table: TableText;
}

export interface DraftCommitParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

export interface DraftDeclareParams {
  cards: CardsText;
  /** The number that `create` or `load` gave. */
  game: number;
  pile: number;
  seat: number;
}

/** Whether a draft has a change to take back, and one to make again. */
export interface DraftHistory {
  can_redo: boolean;
  can_undo: boolean;
}

export interface DraftHistoryParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

export interface DraftLoadParams {
  draft: AnyObject;
  /** The number that `create` or `load` gave. */
  game: number;
  moves?: number | null;
}

export interface DraftMoveParams {
  /** The place in the target at which the cards go in, by default its end. */
  at?: number | null;
  cards: CardsText;
  /** The number that `create` or `load` gave. */
  game: number;
  /** Where a pile holds a card twice, the place there of each of the cards. */
  picked?: Numbers | null;
  seat: number;
  source: Zone;
  /** Whether piles come apart and together again as real ones do: a 5 dropped on 3 to 7 makes two runs. */
  split?: boolean | null;
  /** By default, a new pile. */
  target?: Zone | null;
}

export interface DraftParams {
  /** The number that `create` or `load` gave. */
  game: number;
  public?: boolean | null;
  seat: number;
}

export interface DraftRedoParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

export interface DraftResetParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

export interface DraftUndoParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

/** A finished deal that was played by itself. The lists go by seat, but for `winners`. */
export interface Ending {
  end: "out" | "knock" | "stock" | "blocked" | "resigned";
  hands: Card[][];
  last_play: LastPlay | null;
  opened: boolean[];
  /** What each hand counts. */
  points: number[];
  /** Null, as `winners` is, where only a Python hook can score the deal. */
  scores: number[] | null;
  /** Who ended it, if anyone did. */
  seat: number | null;
  turns: number;
  winners: number[] | null;
}

export interface EngineLimits {
  /** The most steps that one search may be given. */
  budget: number;
  /** The most games that can be open at once. */
  games: number;
}

/** What an error says besides its number. */
export interface ErrorData {
  /** What a programmer could set to mend it. It is not for a player. */
  advice?: string;
  /** For `search_limit`, the best answer found, if any. */
  best?: Answer | null;
  /** The cards at fault. */
  cards?: Card[];
  /** For an ambiguous joker, each way to write its meld. */
  choices?: Meld[];
  /** Exactly what went wrong, such as `bad_card` or `invalid_meld`. */
  code: string;
  /** The reason in words, for a player. */
  message?: string;
}

/** A mean, and its 95% interval. */
export interface Estimate {
  /** The upper end. */
  high: number;
  /** The lower end of the interval. */
  low: number;
  /** The mean of the samples. */
  mean: number;
}

/** Something that happened, as one seat saw it. */
export interface Event {
  /** Null where there are none, or they are hidden. */
  cards: Card[] | null;
  /** How many cards there were, hidden or not. */
  count: number;
  /** In a whole match's events: the deal's place in it. */
  deal?: number;
  /** A plugin's action or words, or the way that the deal ended. */
  detail: string | null;
  kind: "drew" | "played" | "passed" | "knocked" | "forfeited" | "one_card" | "missed" | "gave" | "retired" | "acted" | "announced" | "last_round" | "ended" | "recovered";
  /** For a play: the cards still loose. */
  loose?: Card[];
  /** The move that caused it, counted from 1; 0 is before the first. */
  move: number;
  seat: number | null;
  /** For a play: every meld afterwards. */
  table?: Meld[];
  /** The seat that was given a card. */
  to: number | null;
}

export interface EventsParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
  seat: Watcher;
  /** The first move to tell of. Moves count from 1. */
  since?: number | null;
  /** Whether to tell of every deal, with moves numbered through the match. */
  whole_match?: boolean | null;
}

/** How a card looks: a large `label` over a small `sign`, in `ink`. */
export interface Face {
  /** A CSS colour. */
  ink: string;
  /** Its number or letter. */
  label: string;
  /** What it is called, as in "red 7" or "queen of spades". */
  name: string;
  /** For sorting a hand. A wild card has none. */
  rank: number | null;
  /** Its suit's symbol, or a wild tile's name. */
  sign: string;
  /** Likewise. */
  suit: number | null;
}

export interface FromCardsParams {
  /** The seat that starts. */
  first?: number | null;
  /** The cards of each seat. */
  hands: Hands;
  /** Face-up cards that a play may meld. */
  loose?: CardsText | null;
  /** Whether to play a whole match. */
  match?: boolean | null;
  /** The seats that have made a first play, or true for all. */
  opened?: OpenedSeats | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** By default, one picked at random. */
  seed?: number | null;
  /** The top of the stock, top card first. The rest of the deck lies in order below it. */
  stock?: CardsText | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** Whether to write the cards as tiles. */
  tiles?: boolean | null;
  /** The variant's name. */
  variant: VariantChoice;
  /** Whether `stock` is all of it, with the rest of the deck out of the game. */
  whole_stock?: boolean | null;
}

export type GameResult = Ending | MatchResult;

/** The moves of a game that lost the most. */
export interface GameReview {
  /** The bot as which every seat is taken to play on. */
  assume: string;
  /** That as a sentence, to be shown with the figures. */
  assumption: string;
  /** Costliest first. */
  lapses: Lapse[];
}

export type Goal = "cards" | "points";

/** All that an app needs to draw a variant's cards and to explain its rules. */
export interface Handbook {
  /** How many of each the deck has. */
  copies: Record<string, number>;
  /** How each different card looks. */
  faces: Record<string, Face>;
  /** When the match ends, for a match in play. */
  match_end: string;
  /** What a first play must do, for a player who has yet to make it. */
  opening: string | null;
  /** The value of every option. */
  options: Options;
  /** Whether every play ends the turn. */
  play_ends_turn: boolean;
  players: number;
  /** The rules: each heading with its paragraphs. A paragraph that starts with "- " is an item of a list. */
  sections: ([string, string[]])[];
  /** Whether the cards are tiles. */
  tiles: boolean;
  /** The variant's name as a player reads it. */
  title: string;
  variant: string;
}

export type Hands = CardsText[];

export interface HintMoveParams {
  /** The number that `create` or `load` gave. */
  game: number;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
}

export interface HintParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The cards to lay, in place of the best play. */
  cards?: CardsText | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The fewest cards to lay. */
  fewest?: number | null;
  /** What to lay the most of: "cards" (the default) or "points". */
  goal?: Goal | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The most cards to lay. */
  most?: number | null;
  /** Cards that must stay in the hand. */
  must_keep?: CardsText | null;
  /** Cards that must be laid. */
  must_lay?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** How to choose among equally good plays: "all" (the default), "quick", "points" or "none". */
  ties?: TieRule | null;
  /** The variant's name. */
  variant: VariantChoice;
  /** What chosen cards are worth, in place of the goal's values. */
  weights?: CardWeights | null;
}

/** A play, and how to make it. */
export interface HintedAnswer {
  /** How many melds are neither intact nor merely extended. */
  broken: number;
  /** The cards laid from the hand. */
  cards: Card[];
  /** Whether no arrangement breaks fewer. */
  exact: boolean;
  /** For a position with a heap, the cards that are still in no meld. */
  heap?: Card[];
  /** The position's own, or null. A hint in a game has none. */
  id?: unknown;
  /** The same steps, as data. */
  instructions: Instruction[];
  /** The cards still loose afterwards. */
  loose: Card[];
  /** What to do, in words. */
  steps: string[];
  /** Every meld afterwards. */
  table: Meld[];
  /** For a hint in a game, that a veto left too many plays to try. */
  warnings?: string[];
}

/** Where the cards of one meld come from. */
export interface Instruction {
  /** The old meld that it extends, if any. */
  extends: Meld | null;
  /** The cards from the heap, if the position has one. */
  heap: Card[];
  /** The cards from the hand. */
  laid: Card[];
  loose: Card[];
  /** The meld as it ends up. */
  meld: Meld;
  taken: Taking[];
}

/** A move that lost ground. What it lost is the `behind` of `made`. */
export interface Lapse {
  best: Appraisal;
  /** The deal's place in its match. */
  deal: number;
  made: Appraisal;
  /** The move's number in the deal, counted from 1. */
  number: number;
  seat: number;
  /** What that seat knew before the move. */
  view: View;
}

export interface LastPlay {
  cards: Card[];
  /** Whether it was that seat's first play. */
  is_first: boolean;
  seat: number;
}

/** A position, checked and written plainly. */
export interface Layout {
  hand: Card[];
  heap?: Card[];
  loose: Card[];
  table: Meld[];
}

/** One thing that happened, in words. It has no full stop. */
export interface Line {
  /** In a whole match's lines: the deal's place in it. */
  deal?: number;
  /** The move that it tells of, or the first of several draws. */
  move: number;
  /** Pieces of text, and lists of cards to draw between them. */
  parts: LinePart[];
  /** The same, with the cards written out. */
  text: string;
}

export type LinePart = string | readonly string[];

export interface LoadParams {
  save: AnyJson;
  /** Whether to write the cards as tiles. */
  tiles?: boolean | null;
}

export interface LoadVariantsParams {
  format: number;
  variants: AnyJson;
}

/** A finished match. Its `scores` include any bonuses. */
export interface MatchResult {
  deals: DealResult[];
  scores: number[];
  winners: number[];
}

/** A meld's cards with spaces between, and its jokers declared: "8H 9H JK=TH". */
export type Meld = string;

/** The result of each of the core's methods. */
export interface Methods {
  read: Layout;
  solve: Answer;
  check: Answer;
  hint: HintedAnswer;
  can_play: boolean;
  can_go_out: boolean;
  playable_cards: Card[];
  plays: PlayList;
  arrange: Arranged;
  points: number;
  about: About;
  variants: Variant[];
  bots: BotInfo[];
  load_variants: Variant[];
  rules: Rules;
  deck: Deck;
  describe: Handbook;
  describe_game: Handbook;
  narrate: Line[];
  create: Status;
  from_cards: Status;
  load: Status;
  games: number[];
  status: Status;
  result: GameResult | null;
  standing: Standing;
  view: PublicView;
  events: Event[];
  actions: Action[];
  hint_move: HintedAnswer;
  check_move: Action;
  apply: MoveMade;
  bot_move: MoveMade;
  default_move: MoveMade;
  resign: Status;
  advise: Advice;
  advise_move: Advice;
  review_game: GameReview;
  undo: Status;
  rewind: Status;
  data: AnyObject;
  review: Draft;
  draft: AnyDraft;
  draft_move: Draft;
  draft_declare: Draft;
  draft_arrange: Draft;
  draft_undo: Draft;
  draft_redo: Draft;
  draft_history: DraftHistory;
  draft_reset: Draft;
  draft_load: Draft;
  draft_commit: MoveMade;
  save: unknown;
  close: null;
}

/** A move as a client may give it, with cards in any notation. A play needs only its `cards` or its `table`. */
export interface Move {
  action?: string;
  /** Those of a plugin's action. */
  arguments?: Options | null;
  cards?: CardsText | null;
  loose?: CardsText | null;
  table?: TableText | null;
}

/** A move that has been made. */
export interface MoveMade {
  move: Action;
  seat: number;
  status: Status;
}

export type Names = string[];

export interface NarrateParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
  /** What to call each seat. By default "You", or as in "Player 0". */
  names?: Names | null;
  seat: Watcher;
  /** The first move to tell of. Moves count from 1. */
  since?: number | null;
  /** Whether to tell of every deal, with moves numbered through the match. */
  whole_match?: boolean | null;
}

export type Numbers = number[];

export type OpenedSeats = boolean | readonly (number | boolean)[];

/** What the cards laid so far are worth to the opening, and what it needs. */
export interface OpeningTotal {
  needed: number;
  worth: number;
}

export type OptionChoice = number | string;

export type OptionValue = boolean | number | string | null;

export type Options = Record<string, boolean | number | string | null>;

/** Cards that lie together in a draft. They are a meld unless there is a `problem`. */
export interface Pile {
  cards: PiledCard[];
  number: number;
  problem: Refusal | null;
  /** The pile that this one was part of, if it split off by itself. */
  split_from?: number;
}

export type PiledCard = string;

/** The cards that a play lays, and what it leaves. */
export interface Play {
  /** The cards laid from the hand. */
  cards: Card[];
  /** The cards still loose afterwards. */
  loose: Card[];
  /** Every meld afterwards. */
  table: Meld[];
}

/** One play for each choice of cards that can be laid. */
export interface PlayList {
  /** Whether those are all. */
  exact: boolean;
  plays: Play[];
}

export interface PlayableCardsParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The fewest cards to lay. */
  fewest?: number | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The most cards to lay. */
  most?: number | null;
  /** Cards that must stay in the hand. */
  must_keep?: CardsText | null;
  /** Cards that must be laid. */
  must_lay?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface PlaysParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The fewest cards to lay. */
  fewest?: number | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** How many to list at most. */
  limit?: number | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The most cards to lay. */
  most?: number | null;
  /** Cards that must stay in the hand. */
  must_keep?: CardsText | null;
  /** Cards that must be laid. */
  must_lay?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface PointsParams {
  cards: CardsText;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** What the others see of a turn in the making. */
export interface PublicDraft {
  hand_size: number;
  loose: Card[];
  piles: Pile[];
  seat: number;
}

/** What an onlooker may know of a deal. `hand_sizes`, `opened`, `passed` and `missed_turns` go by seat. */
export interface PublicView {
  format: number;
  hand_sizes: number[];
  is_over: boolean;
  last_round: boolean;
  /** Face-up cards that any play may meld. */
  loose: Card[];
  /** How many turns each seat has yet to miss. */
  missed_turns: number[];
  /** How many moves have been made. */
  moves: number;
  /** Who has made a first play. */
  opened: boolean[];
  /** Who has passed, with no stock, since the last play. */
  passed: boolean[];
  /** The phase that the turn is in. */
  phase: string;
  players: number;
  /** Cards that have left the game. */
  retired: Card[];
  /** As much of the plugin's state as may be seen. */
  state: Record<string, unknown>;
  stock_size: number;
  table: Meld[];
  /** Whose turn it is. */
  to_move: number;
  /** How many turns have been started. */
  turns: number;
  variant: string;
}

export type RankedBy = "wins" | "score";

export interface ReadParams {
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** Whether to write the cards as tiles. */
  tiles?: boolean | null;
  /** The variant's name. */
  variant: VariantChoice;
}

/** Why a meld or a move is not allowed. */
export interface Refusal {
  /** The cards at fault. */
  cards: Card[];
  /** For an ambiguous joker, each way to write its meld. */
  choices: Meld[];
  /** The rule that it breaks. A code never changes; more may be added. */
  code: string;
  /** The reason in words, for a player. */
  message: string;
}

export interface ResignParams {
  /** The number that `create` or `load` gave. */
  game: number;
  seat: number;
}

export interface ResultParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

export interface ReviewGameParams {
  /** The bot as which every seat plays on, by default "club". */
  assume?: string | null;
  /** One deal's place in its match. By default, every deal. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
  /** What moves are ranked by: "wins" (the default) or "score". */
  goal?: RankedBy | null;
  /** On how many sampled deals a move is measured. By default 200, and 100 in a review. */
  samples?: number | null;
  /** The seats whose moves are judged. By default, all. */
  seats?: Numbers | null;
  /** The seed of the samples, by default 0. */
  seed?: number | null;
  /** How many lapses to give at most, by default 5. */
  worst?: number | null;
}

export interface ReviewParams {
  /** The number that `create` or `load` gave. */
  game: number;
  loose?: CardsText | null;
  /** The seat that asks. By default, the seat to move. */
  seat?: number | null;
  table: TableText;
}

export interface RewindParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
  /** How many moves to keep: of the `deal` if one is given, or else of the whole game. */
  moves: number;
}

/** What `remeld rules NAME --json` prints. */
export interface Rules {
  format: number;
  options: Options;
  players: number;
  variant: string;
  [member: string]: unknown;
}

export interface RulesParams {
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The variant's name. */
  variant: VariantChoice;
}

export interface SaveParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

export interface SolveParams {
  /** The steps that a search may take before it gives `search_limit`. */
  budget?: number | null;
  /** The letters of another set's colours. */
  colours?: Colours | null;
  /** The fewest cards to lay. */
  fewest?: number | null;
  /** What to lay the most of: "cards" (the default) or "points". */
  goal?: Goal | null;
  /** The player's cards. */
  hand: CardsText;
  /** Cards on the table in no known meld, all of which a play must leave melded. */
  heap?: CardsText | null;
  /** Any JSON, which comes back in the answer. */
  id?: AnyJson | null;
  /** Face-up cards that a play may meld or leave. */
  loose?: CardsText | null;
  /** The most cards to lay. */
  most?: number | null;
  /** Cards that must stay in the hand. */
  must_keep?: CardsText | null;
  /** Cards that must be laid. */
  must_lay?: CardsText | null;
  /** Whether the player has made a first play. By default true, unless the table and the heap are empty. */
  opened?: boolean | null;
  /** The variant's options, by name. */
  options?: Options | null;
  /** How many play. By default four, or the nearest number that can play. */
  players?: number | null;
  /** The melds on the table. */
  table?: TableText | null;
  /** How to choose among equally good plays: "all" (the default), "quick", "points" or "none". */
  ties?: TieRule | null;
  /** The variant's name. */
  variant: VariantChoice;
  /** What chosen cards are worth, in place of the goal's values. */
  weights?: CardWeights | null;
}

/** Where a match stands after its finished deals. `totals` and `wins` go by seat. */
export interface Standing {
  /** How many deals are finished. */
  deal: number;
  /** The seats that have not dropped out. */
  playing: number[];
  /** The result of each finished deal. */
  results: DealResult[];
  /** The rules of the deal in play. */
  rules: Rules;
  /** A plugin's memory of the match. */
  state: AnyObject;
  /** The seats of each team. */
  teams: number[][];
  totals: number[];
  /** How many deals each seat has won. */
  wins: number[];
}

export interface StandingParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

/** What every seat may know of an open game. */
export interface Status {
  /** The place in its match of the deal in play, from 0. */
  deal: number;
  game: number;
  is_over: boolean;
  match: boolean;
  /** How many the whole game has had, counting resignations, as its events number them. */
  move_count: number;
  /** How many moves that deal has had. */
  moves: number;
  players: number;
  result: GameResult | null;
  to_move: number | null;
  /** Each seat's sum of scores, without the bonuses of a match's result. */
  totals: number[];
  variant: string;
}

export interface StatusParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

/** Melds in any notation: a list of them, or one string with `/` between. */
export type TableText = string | readonly CardsText[];

/** Cards taken from a meld, which is written as it lay before the play. */
export interface Taking {
  cards: Card[];
  meld: Meld;
}

export type TieRule = "all" | "quick" | "points" | "none";

export interface UndoParams {
  /** The number that `create` or `load` gave. */
  game: number;
}

export interface Variant {
  aliases: string[];
  base: string | null;
  name: string;
  options: VariantOption[];
  players: number[];
  summary: string;
  tiles: boolean;
  /** The name as a player reads it. */
  title: string;
}

/** A variant's name. In C and JavaScript, also any variant's rules. */
export type VariantChoice = string | Rules;

export interface VariantOption {
  /** Each of the `choices` as a player reads it. */
  choice_labels: string[];
  choices: OptionChoice[];
  default: OptionValue;
  help: string;
  high: number | null;
  /** The name as a player reads it. */
  label: string;
  low: number | null;
  name: string;
  /** False if only Python can give it another value. */
  portable: boolean;
  /** Whether few players would set it, so that a form may fold it away. */
  rare: boolean;
}

/** What one seat may know of a deal. `hand_sizes`, `opened`, `passed` and `missed_turns` go by seat. */
export interface View {
  format: number;
  hand: Card[];
  hand_sizes: number[];
  is_over: boolean;
  last_round: boolean;
  /** Face-up cards that any play may meld. */
  loose: Card[];
  may_forfeit: boolean;
  /** How many turns each seat has yet to miss. */
  missed_turns: number[];
  /** How many moves have been made. */
  moves: number;
  /** Who has made a first play. */
  opened: boolean[];
  /** Who has passed, with no stock, since the last play. */
  passed: boolean[];
  /** The phase that the turn is in. */
  phase: string;
  players: number;
  /** Cards that have left the game. */
  retired: Card[];
  /** Whose view it is. */
  seat: number;
  /** As much of the plugin's state as may be seen. */
  state: Record<string, unknown>;
  stock_size: number;
  table: Meld[];
  /** Whose turn it is. */
  to_move: number;
  /** How many turns have been started. */
  turns: number;
  variant: string;
}

export interface ViewParams {
  /** A deal's place in its match. By default, the deal in play. */
  deal?: number | null;
  /** The number that `create` or `load` gave. */
  game: number;
  seat: Watcher;
}

/** A seat, or null for an onlooker. */
export type Watcher = number | null;

export type Zone = "hand" | "loose" | number;
