//! An exact, fast engine for manipulation rummy: the games in which a player may rearrange the whole table.
//!
//! Variants are Python plugins. `remeld rules NAME --json` prints one's [`Rules`], and this crate then
//! solves, judges and plays it without Python, with every bot and advice. For whole matches, give [`Engine::new`] the
//! output of `remeld bundle`. Only hooks stay in the plugin.
//!
//! ```
//! use remeld::{Budget, CardSet, Constraints, Notation, Position, Rules, Weights, Written};
//!
//! let rules = Rules::from_json(include_str!("../tests/data/rules/carousel.json"))?;
//! let table = rules.table("8H 9H JK=TH")?;
//! let position = Position::new(&rules, &table, "7H TC TS".parse()?, CardSet::EMPTY, true)?;
//! let play = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?.unwrap();
//! assert_eq!(play.table.text(Notation::Cards), "7H 8H 9H / TC TS JK=TH");
//! # Ok::<(), remeld::Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

mod advice;
mod batch;
mod bindings;
mod bots;
mod cards;
mod chance;
mod deal;
mod draft;
mod game;
mod interrupt;
mod json;
mod judge;
mod rules;
mod score;
mod search;
mod sorting;
#[cfg(feature = "python")]
mod training;
mod words;

pub use advice::{Adviser, Appraisal, Estimate, Lapse};
pub use batch::play_deals;
pub use bots::{Bot, Hoard, Keep, Playouts, Strategy};
pub use cards::{
    Breach, Card, CardSet, Colours, Error, Flaw, MAX_MOVES, Meld, Notation, Place, Play, Reader, Refusal, RulesFault,
    Unknown, Weights, Written,
};
pub use deal::{Action, Deal, End, Event, LastPlay, Layout, Public, Sink, View};
pub use draft::{CardMove, Draft, OpeningTotal, Pile, Zone};
pub use game::{Game, Made, Match, Ruleset};
pub use json::{Engine, Failure};
pub use judge::Position;
pub use rules::{
    Ace, Condition, Deck, EmptyStock, GroupJoker, JokerRule, Limits, MAX_PLAYERS, MatchRule, MatchWinner, Melding,
    MustPlay, Opening, OpeningJokers, Phase, Rules, Scoring, ScoringMethod, Step, StepLimits, TiedWinners, Turn, Verb,
};
pub use score::{Score, Standing};
pub use search::{Arrangements, Budget, Constraints, Hint, Instruction, Plays, Solution, Ties, solve_all};
pub use words::{Face, Section, Sentence, narrate};
