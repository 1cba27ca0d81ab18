//! An exact, fast engine for manipulation rummy: the games in which a player may rearrange the whole table.
//!
//! Variants are Python plugins. `remeld rules NAME --json` prints one's [`Rules`], and this crate then
//! solves, judges and steps its deals without Python. Scoring and per-move hooks stay in the plugin.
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

mod batch;
mod bots;
mod card;
mod cardset;
mod chance;
mod counts;
mod deal;
mod error;
mod grid;
mod judge;
mod meld;
mod position;
#[cfg(feature = "python")]
mod python;
mod read;
mod rules;
mod search;
mod steps;
mod turn;
mod weights;

pub use batch::play_deals;
pub use bots::{Bot, Strategy};
pub use card::{Card, Notation, Written};
pub use cardset::CardSet;
pub use deal::{Action, Deal, End, Event, Layout, MAX_MOVES, Public, Sink, View};
pub use error::{Breach, Error, Refusal};
pub use meld::{Ace, Meld, Slot};
pub use position::{Play, Position};
pub use read::Reader;
pub use rules::{Deck, JokerRule, Limits, MAX_PLAYERS, Opening, Rules};
pub use search::{Budget, Constraints, Hint, Plays, best_plays};
pub use steps::Instruction;
pub use turn::{Condition, EmptyStock, Phase, Step, Turn, Verb};
pub use weights::Weights;
