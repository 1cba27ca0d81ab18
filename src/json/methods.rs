//! Every method of the engine, with its params and its result.
//!
//! This is the only list of them. Python's engine reads its requests here too, and the JSON Schemas, the TypeScript
//! types and the manual's tables are generated from it. To add a question, add it here and give it its body in
//! `questions.rs`.

use super::advice::{Reviewed, Sampling, Situation};
use super::params::Params;
use super::requests::*;
use crate::cards::{Error, Unknown};

/// Declares an enum with a case for each method. A line gives the method's name, the structs of its params, its result,
/// and the order of its params by position where that is not the order of the structs.
macro_rules! methods {
    ($(#[$meta:meta])* $group:ident; $(
        $(#[doc = $doc:literal])+
        $name:literal $case:ident { $($part:ident: $kind:ty),* } -> $result:ty $(, [$($order:expr),+])?;
    )*) => {
        $(#[$meta])*
        #[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub(crate) enum $group {
            $($case { $($part: $kind),* }),*
        }

        impl $group {
            pub const NAMES: &[&str] = &[$($name),*];

            /// The request of a method of this group, or `None` for any other method.
            pub fn read(method: &str, params: &str) -> Result<Option<$group>, $crate::cards::Error> {
                use $crate::json::decoding::{decode, keys_of};
                Ok(Some(match method {
                    $($name => {
                        let keys: &[&[&str]] = &[$(keys_of::<$kind>()),*];
                        let params = $crate::json::methods::checked(params, &keys.concat(), &[$($($order),+)?])?;
                        $group::$case { $($part: decode(&params)?),* }
                    })*
                    _ => return Ok(None),
                }))
            }

            #[cfg(test)]
            pub fn describe(catalogue: &mut $crate::json::catalogue::Catalogue) {
                use $crate::json::decoding::keys_of;
                #[allow(unused_imports, reason = "each group has other results")]
                use $crate::json::results::*;
                $(
                    let keys: &[&[&str]] = &[$(keys_of::<$kind>()),*];
                    let keys = keys.concat();
                    let order = $crate::json::methods::by_position(&keys, &[$($($order),+)?]);
                    let parts = vec![$(catalogue.params::<$kind>()),*];
                    catalogue.method::<$result>(stringify!($group), $name, concat!($($doc),+), &keys, &order, parts);
                )*
            }
        }
    };
}
#[cfg(any(feature = "python", test))]
pub(super) use methods;

pub(super) const POSITION: &str = "variant hand table loose opened players options id";
const LIMITS: &str = "must_lay must_keep fewest most";

methods! {
    /// The methods that need only rules. Each has one body, in the core.
    Question;

    /// Its `table`, `hand` and `loose` cards as lists, checked, and written as the variant shows them
    "read" Read { choice: Choice, position: GivenPosition, writing: Writing } -> Layout, [POSITION];
    /// The answer for the best play. With no play, `cards` is empty
    "solve" Solve { choice: Choice, position: GivenPosition, aim: Aim, limits: Limits, effort: Effort }
        -> Answer, [POSITION, "goal", LIMITS, "weights budget"];
    /// The answer for the play that leaves that table, or a refusal
    "check" Check { choice: Choice, position: GivenPosition, proposal: Proposal }
        -> Answer, [POSITION, "new_table new_loose"];
    /// The answer for the best play or for `cards`, laid most tidily. It has `steps` and `instructions`, the melds `broken`, and whether that is `exact`
    "hint" Hint { choice: Choice, position: GivenPosition, aim: Aim, limits: Limits, effort: Effort, chosen: ChosenCards }
        -> HintedAnswer, [POSITION, "goal", LIMITS, "weights budget cards"];
    /// Whether there is a play
    "can_play" CanPlay { choice: Choice, position: GivenPosition, limits: Limits, effort: Effort }
        -> bool, [POSITION, LIMITS, "budget"];
    /// Whether one play lays the whole hand
    "can_go_out" CanGoOut { choice: Choice, position: GivenPosition, effort: Effort } -> bool, [POSITION, "budget"];
    /// The cards that are in some play: of each, as many copies as one play can lay
    "playable_cards" PlayableCards { choice: Choice, position: GivenPosition, limits: Limits, effort: Effort }
        -> Vec<CardWord>, [POSITION, LIMITS, "budget"];
    /// The `plays`, one for each choice of cards, up to the `limit` of 1,000 at most; and `exact` if those are all
    "plays" Plays { choice: Choice, position: GivenPosition, limits: Limits, effort: Effort, listing: Listing }
        -> PlayList, [POSITION, LIMITS, "budget limit"];
    /// How the cards make melds, as `remeld arrange --json` says it. With a `limit`, the arrangements are counted and listed
    "arrange" Arrange { choice: Choice, cards: GivenCards, listing: Listing, effort: Effort }
        -> Arranged, ["variant cards players options limit budget colours"];
    /// What the cards count
    "points" Points { choice: Choice, cards: GivenCards } -> i32, ["variant cards players options colours"];
}

methods! {
    /// The methods on variants and open games. Python and the core each carry them out on their own games.
    Command;

    /// The `version`, the JSON's `format`, the `bots` and the `limits`
    "about" About { _none: Nothing } -> About;
    /// Each variant's `name`, `title`, `summary`, `players`, `base`, `aliases`, `tiles` and `options`
    "variants" Variants { _none: Nothing } -> Vec<Variant>;
    /// Each bot's `name`, `help` and `settings`, whether it is a `yardstick` for studies, and the ladder's `levels`
    "bots" Bots { _none: Nothing } -> Vec<BotInfo>;
    /// As `variants`, for those that it adds. Its params are a file that `remeld bundle` wrote. Python's engine refuses it
    "load_variants" LoadVariants { file: BundleFile } -> Vec<Variant>;
    /// The rules, as `remeld rules NAME --json` prints them
    "rules" Rules { choice: Choice } -> Rules;
    /// Every one of the `cards`, whether they are `tiles`, and the `players` and `options` in force
    "deck" Deck { choice: Choice } -> Deck;
    /// The handbook: the rules in `sections` of words for players, and the cards' `faces`
    "describe" Describe { choice: Choice, deal: WhichDeal, writing: Writing } -> Handbook;
    /// The handbook of a deal of an open game
    "describe_game" DescribeGame { game: Game, deal: WhichDeal } -> Handbook;
    /// As `events`, in words: each line has its `text`, and the same in `parts` with lists of cards to draw
    "narrate" Narrate { game: Game, watching: Watching, naming: Naming, span: Span, deal: WhichDeal }
        -> Vec<Line>, ["game seat names since deal whole_match"];
    /// The status of a new deal, or of a match. `number` picks it from the seed's series
    "create" Create { choice: Choice, dealing: Dealing, series: Series, writing: Writing } -> Status;
    /// As `create`, but the first deal has these `hands`, and the rest of the deck lies in order below the `stock`
    "from_cards" FromCards { choice: Choice, cards: ChosenDeal, dealing: Dealing, writing: Writing }
        -> Status, ["variant hands stock loose table opened first whole_stock players options seed match tiles"];
    /// The status of a new game that goes on from the save
    "load" Load { save: Save, writing: Writing } -> Status;
    /// The numbers of the open games
    "games" Games { _none: Nothing } -> Vec<u64>;
    /// The status
    "status" Status { game: Game } -> Status;
    /// The result of the deal or the match, or null
    "result" Outcome { game: Game } -> Option<GameResult>;
    /// For a match: the deals finished as `deal`, their `results`, the seats still `playing`, `totals`, `wins`, `teams`, the plugin's `state`, and the deal's `rules`
    "standing" Standing { game: Game } -> Standing;
    /// That seat's view. Seat null is an onlooker
    "view" View { game: Game, watching: Watching, deal: WhichDeal } -> PublicView;
    /// What that seat saw in one deal from move `since` on, or in the `whole_match`
    "events" Events { game: Game, watching: Watching, span: Span, deal: WhichDeal }
        -> Vec<Event>, ["game seat since deal whole_match"];
    /// The legal actions, with one play standing for all. For `forfeit`, see the view's `may_forfeit`
    "actions" Actions { game: Game, mover: Mover } -> Vec<Action>;
    /// As `hint`, for a play that the turn allows now
    "hint_move" HintMove { game: Game, mover: Mover } -> HintedAnswer;
    /// The move in full, or a refusal. Nothing changes
    "check_move" CheckMove { game: Game, moving: Moving, mover: Mover } -> Action;
    /// The `seat` that moved, its `move` in full, and the new `status`
    "apply" Apply { game: Game, moving: Moving, mover: Mover } -> MoveMade;
    /// As `apply`, for the move of a `bot` such as `"expert:effort=50"`, by default `"greedy"`. With `tidy` false, a play is left as the bot lays it
    "bot_move" BotMove { game: Game, bot: BotChoice, mover: Mover } -> MoveMade, ["game bot seat tidy"];
    /// As `apply`, for the move of a player whose time is up
    "default_move" DefaultMove { game: Game, mover: Mover } -> MoveMade;
    /// The status once that seat has resigned
    "resign" Resign { game: Game, seated: Seated } -> Status;
    /// The `moves`, best first, if every seat then plays as the bot `assume`. Each has a `move` that `apply` takes, and estimates of `win`, `score` and `behind`
    "advise" Advise { choice: Choice, position: GivenPosition, situation: Situation, sampling: Sampling }
        -> Advice, [POSITION, "others stock others_unopened passed retired phase turns_left goal samples seed assume"];
    /// As `advise`, for the seat to move
    "advise_move" AdviseMove { game: Game, mover: Mover, sampling: Sampling } -> Advice;
    /// The `lapses`: each with its `deal`, the move's `number`, the `seat`, its `view`, and what was `made` and `best`. It shows those seats' cards
    "review_game" ReviewGame { game: Game, reviewed: Reviewed, sampling: Sampling }
        -> GameReview, ["game seats goal worst samples seed assume deal"];
    /// The status before the last move
    "undo" Undo { game: Game } -> Status;
    /// The status after the first `moves` moves of the game, or of that `deal`. Every later move is taken back
    "rewind" Rewind { game: Game, rewinding: Rewinding, deal: WhichDeal } -> Status;
    /// The app's own object, which a save keeps. Given `data`, it is first replaced
    "data" Data { game: Game, data: AppData } -> AnyObject;
    /// The draft of a table that may be unfinished: each pile's problem, and what else stops a commit
    "review" Review { game: Game, unfinished: Unfinished, mover: Mover } -> Draft;
    /// That seat's draft, or with `public` what the others may see of it
    "draft" Draft { game: Game, seated: Seated, audience: Audience } -> AnyDraft;
    /// The draft, with the cards moved. With `split`, piles come apart and together again as real ones do
    "draft_move" DraftMove { game: Game, seated: Seated, shift: Shift } -> Draft;
    /// The draft, with the jokers declared
    "draft_declare" DraftDeclare { game: Game, seated: Seated, declaration: Declaration } -> Draft;
    /// The draft, with its whole table laid out anew
    "draft_arrange" DraftArrange { game: Game, seated: Seated, unfinished: Unfinished } -> Draft;
    /// The draft before its last change
    "draft_undo" DraftUndo { game: Game, seated: Seated } -> Draft;
    /// The draft with that change made again
    "draft_redo" DraftRedo { game: Game, seated: Seated } -> Draft;
    /// Whether the draft `can_undo` and `can_redo`
    "draft_history" DraftHistory { game: Game, seated: Seated } -> DraftHistory;
    /// The draft with every card put back
    "draft_reset" DraftReset { game: Game, seated: Seated } -> Draft;
    /// The draft that an earlier result held, which takes the place of its seat's. If it is from when the game's `move_count` was `moves`, as much of it as still fits
    "draft_load" DraftLoad { game: Game, draft: KeptDraft } -> Draft;
    /// As `apply`, for the draft's play
    "draft_commit" DraftCommit { game: Game, seated: Seated } -> MoveMade;
    /// The save, as a JSON object
    "save" Save { game: Game } -> Value;
    /// Null. The game's number is not used again
    "close" Close { game: Game } -> ();
}

impl Question {
    pub fn choice(&self) -> &Choice {
        use Question::*;
        let (Read { choice, .. }
        | Solve { choice, .. }
        | Check { choice, .. }
        | Hint { choice, .. }
        | CanPlay { choice, .. }
        | CanGoOut { choice, .. }
        | PlayableCards { choice, .. }
        | Plays { choice, .. }
        | Arrange { choice, .. }
        | Points { choice, .. }) = self;
        choice
    }
}

/// The order of params that are given as a list.
pub(super) fn by_position<'a>(keys: &[&'a str], order: &[&'a str]) -> Vec<&'a str> {
    if order.is_empty() { keys.into() } else { order.iter().flat_map(|names| names.split(' ')).collect() }
}

/// The members of a request, which are all among `keys`.
pub(super) fn checked<'a>(text: &'a str, keys: &[&str], order: &[&str]) -> Result<Params<'a>, Error> {
    let params = Params::of_request(text, &by_position(keys, order))?;
    params.only(keys).map(|()| params)
}

/// The error for a method that is in none of these groups.
pub(crate) fn unknown_method(method: &str, groups: &[&[&str]]) -> Error {
    Error::UnknownMethod(Unknown::new(method, groups.concat()))
}
