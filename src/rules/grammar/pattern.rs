//! A meld as symbols.

use arrayvec::ArrayVec;

use super::symbols::{Symbol, Symbols};
use crate::cards::meld::LONGEST;

pub type Word = ArrayVec<Symbol, LONGEST>;

/// A meld, before it is known which of its natural cards jokers stand in for.
pub struct Pattern {
    /// From left to right.
    pub word: Word,
    /// Its natural cards in order, but for those of a block that it extends.
    pub naturals: Word,
    /// Those of which it has a copy, and two.
    pub needs: [Symbols; 2],
    pub worth: i32,
}

impl Pattern {
    /// Whether it needs at most two copies of each card, so that `needs` says all.
    pub fn is_regular(&self) -> bool {
        self.needs[1].is_empty() || self.naturals.windows(3).all(|three| three[0] != three[2])
    }
}
