//! A meld that stays together, and what may be added to it.

use crate::cards::{Cells, Classic};
use crate::rules::Ace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block {
    pub meld: Classic,
    /// Up to two cells beyond each end. A third is needless, since three cards would make a run of their own.
    /// A group's missing suit counts as above it.
    below: [Cells; 2],
    above: [Cells; 2],
}

impl Block {
    pub fn new(meld: Classic, ace: Ace) -> Block {
        let open = ace.extensions(meld.cells);
        if meld.is_group() {
            return Block { meld, below: [Cells::EMPTY; 2], above: [open, Cells::EMPTY] };
        }
        let side = |step: fn(Cells) -> Cells| {
            let one = step(meld.cells) & open;
            [one, if one.is_empty() { one } else { step(one) & ace.extensions(meld.cells | one) }]
        };
        Block { meld, below: side(Cells::down), above: side(Cells::up) }
    }

    /// Every cell of every addition.
    #[inline(always)]
    pub fn reach(&self) -> Cells {
        self.below[0] | self.below[1] | self.above[0] | self.above[1]
    }

    /// Each set of cells that may be added. Where the two ends meet, one may come twice.
    pub fn additions(&self) -> impl Iterator<Item = Cells> {
        let side = |[one, two]: [Cells; 2]| {
            [Cells::EMPTY, one, one | two].into_iter().take(1 + usize::from(one.any()) + usize::from(two.any()))
        };
        side(self.below).flat_map(move |below| side(self.above).map(move |above| below | above)).skip(1)
    }
}

/// The ends of several blocks at once.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    next: Cells,
    second_below: Cells,
    second_above: Cells,
}

impl Ends {
    #[inline(always)]
    pub fn add(&mut self, block: &Block) {
        self.next |= block.below[0] | block.above[0];
        self.second_below |= block.below[1];
        self.second_above |= block.above[1];
    }

    /// Those of `present` that can be added without a joker.
    #[inline(always)]
    pub fn taking(self, present: Cells) -> Cells {
        (self.next | self.second_below & present.down() | self.second_above & present.up()) & present
    }
}
