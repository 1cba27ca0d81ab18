//! A summary of the restrictions that a state has yet to deal with.

use super::block::Ends;
use super::puzzle::{Puzzle, Restriction};
use super::support::Supply;
use crate::cards::Cells;

#[derive(Clone, Copy, Default)]
pub struct Pending {
    pub restrictions: u64,
    /// The cells that are anchored in runs, and in groups.
    in_runs: Cells,
    in_groups: Cells,
    ends: Ends,
    /// The reach of the blocks that may take a joker.
    wild: Cells,
}

impl Pending {
    pub fn of(puzzle: &Puzzle, restrictions: u64) -> Pending {
        let mut pending = Pending { restrictions, ..Pending::default() };
        for (_, restriction) in puzzle.pending(restrictions) {
            match *restriction {
                Restriction::Anchor { cell, group: true } => pending.in_groups |= cell,
                Restriction::Anchor { cell, group: false } => pending.in_runs |= cell,
                Restriction::Block(ref block) => {
                    pending.ends.add(block);
                    pending.wild |= block.reach().only_if(puzzle.jokers_allowed(block.meld) > 0);
                }
            }
        }
        pending
    }

    /// What runs and groups can draw on, of `cells`.
    #[inline(always)]
    pub fn supply(&self, cells: Cells) -> Supply {
        let unbound = cells & !(self.in_runs | self.in_groups);
        Supply { runs: unbound | self.in_runs, groups: unbound | self.in_groups }
    }

    /// Those of `present` that could be added to a block: without a joker, and with one.
    #[inline(always)]
    pub fn beside_blocks(&self, present: Cells) -> (Cells, Cells) {
        (self.ends.taking(present), self.wild & present)
    }
}
