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
    pub worth: i32,
}

impl Pattern {
    /// The natural cards of which it has a copy, and two.
    #[inline(always)]
    pub fn needs<const W: usize>(&self) -> [Symbols<W>; 2] {
        let add = |[once, twice]: [Symbols<W>; 2], card| [once | card, twice | once & card];
        self.naturals.iter().map(|&symbol| Symbols::one(symbol.into())).fold([Symbols::EMPTY; 2], add)
    }

    /// Whether it needs at most two copies of each card, so that `needs` says all.
    pub fn is_regular(&self) -> bool {
        self.naturals.windows(3).all(|three| three[0] != three[2])
    }
}
