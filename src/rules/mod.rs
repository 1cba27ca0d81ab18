//! A variant's rules, as data.

mod ace;
mod bounds;
mod catalogues;
mod condition;
mod dealing;
mod deck;
mod definition;
mod description;
mod format;
mod grammar;
mod jokers;
mod kinds;
mod limits;
mod melding;
mod melds;
mod memo;
mod opening;
mod opening_worth;
pub(crate) mod options;
mod reading;
mod splitting;
mod turn;
mod turn_faults;
mod validation;
mod wilds;

pub use ace::Ace;
pub use bounds::MAX_PLAYERS;
pub(crate) use bounds::MOST_LOOSE;
pub use condition::Condition;
pub(crate) use condition::Measure;
pub use deck::Deck;
pub use definition::Rules;
pub(crate) use description::Description;
pub(crate) use format::with_whole_numbers;
pub(crate) use grammar::{Catalogue, Grammar, Pattern, PatternBatch, Section, Symbols, Tally, Word};
pub(crate) use jokers::{Bond, Release};
pub use limits::Limits;
pub use melding::{GroupJoker, JokerRule, Melding};
pub use opening::{Opening, OpeningJokers};
pub(crate) use reading::Dialect;
pub use turn::{EmptyStock, Phase, Step, Turn, Verb};
#[cfg(feature = "python")]
pub(crate) use wilds::tile_named;
