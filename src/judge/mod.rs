//! A position, and why a table is not a legal play from it. It shares no logic with the search, so each can check the other.

mod check;
mod jokers;
mod matching;
mod melds;
mod position;
mod verdict;

pub(crate) use check::SearchFacts;
pub(crate) use matching::matching;
pub(crate) use melds::check_meld;
pub use position::Position;
