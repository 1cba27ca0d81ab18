//! The values that everything else is made of, how they are read and written, and the errors that name them.

mod card;
mod cardset;
mod cells;
mod classic;
mod counts;
mod error;
mod error_kind;
mod flaw;
pub(crate) mod meld;
mod notation;
#[cfg(feature = "python")]
mod pickled;
pub(crate) mod place;
mod play;
pub(crate) mod read;
mod refusal;
mod rules_fault;
mod unknown;
mod weights;

pub use card::Card;
#[cfg(feature = "python")]
pub(crate) use card::SUIT_LETTERS;
pub use cardset::CardSet;
pub(crate) use cells::Cells;
pub(crate) use classic::Classic;
pub(crate) use counts::Counts;
pub use error::{Error, MAX_MOVES};
#[cfg(feature = "python")]
pub(crate) use error_kind::ErrorKind;
pub use flaw::Flaw;
pub use meld::Meld;
pub(crate) use notation::write_joined;
pub use notation::{Colours, Notation, Written};
pub use place::Place;
pub use play::Play;
pub use read::Reader;
pub use refusal::{Breach, Refusal};
pub use rules_fault::RulesFault;
pub use unknown::Unknown;
pub use weights::Weights;
