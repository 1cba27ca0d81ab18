//! Every kind of meld that some rules have, as one automaton over tiles. It is the only statement of what a meld is,
//! beyond the classic ones: the reader and the judge follow it through given tiles, and the search lists its paths.

mod automaton;
mod catalogue;
mod faults;
mod lister;
mod parser;
mod pattern;
mod pattern_batch;
mod shape;
mod symbols;
mod variations;

pub use automaton::Grammar;
pub(super) use catalogue::Key;
pub use catalogue::{Catalogue, Section};
pub(super) use lister::Request;
pub use parser::Order;
pub use pattern::{Pattern, Word};
pub use pattern_batch::{PatternBatch, Tally};
pub use shape::Shape;
pub use symbols::Symbols;
pub use variations::KindDescription;
