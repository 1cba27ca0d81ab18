//! Which counts of cards runs can hold, and which groups can. Both are computed for all cells at once.

use std::array::from_fn;

use super::layers::{Layers, other_aces};
use super::shares::Shares;
use crate::cards::{Cells, Classic};

/// The lowest bit of each of the fourteen ranks.
const RANKS: u64 = 0x11_1111_1111_1111;

/// Where cards can be melded: in new melds, and at these cells beside the blocks. Without `BLOCKS` there are none.
#[derive(Clone, Copy)]
pub struct Capacity<const N: usize, const BLOCKS: bool> {
    over_runs: Layers<N>,
    under_runs: Layers<N>,
    in_groups: Layers<N>,
}

impl<const N: usize, const BLOCKS: bool> Capacity<N, BLOCKS> {
    #[inline(always)]
    pub fn beside(blocks: impl Iterator<Item = Classic>) -> Self {
        let mut capacity = Capacity { over_runs: Layers::EMPTY, under_runs: Layers::EMPTY, in_groups: Layers::EMPTY };
        for block in blocks.filter(|_| BLOCKS) {
            let Shares::<N> { runs, groups } = Shares::of(block);
            let lacking = (block.cells.whole_ranks() & !block.cells).only_if(groups.present().any());
            capacity.over_runs = capacity.over_runs + (runs.below(1) - runs);
            capacity.under_runs = capacity.under_runs + (runs.above(1) - runs);
            capacity.in_groups = capacity.in_groups + Layers::once(lacking | other_aces(lacking));
        }
        capacity
    }

    #[inline(always)]
    fn parts(&self) -> [Layers<N>; 3] {
        if BLOCKS { [self.over_runs, self.under_runs, self.in_groups] } else { [Layers::EMPTY; 3] }
    }

    /// For each cell, how many runs through it `most` can complete from below, and how many from above.
    #[inline(always)]
    fn completed(&self, most: Layers<N>) -> (Layers<N>, Layers<N>) {
        let [over, under, _] = self.parts();
        ((most & (most.below(1) + over)).below(1), (most & (most.above(1) + under)).above(1))
    }

    /// The most of `cards` that runs can hold. A run through a card is complete on one side of it, or has a card
    /// on each. The greatest counts that this allows can all be had at once.
    #[inline(always)]
    pub fn in_runs(&self, cards: Layers<N>) -> Layers<N> {
        let ([over, under, _], (from_below, from_above)) = (self.parts(), self.completed(cards));
        cards & (((from_below + cards.above(1)) & (from_above + cards.below(1))) + over + under)
    }

    /// `least`, and the cards that its runs cannot do without if runs hold at most `most`.
    #[inline(always)]
    pub fn with_run_partners(&self, least: Layers<N>, most: Layers<N>) -> Layers<N> {
        let ([over, under, _], (from_below, from_above)) = (self.parts(), self.completed(most));
        let apart = least - over - under;
        let next = (apart - from_below).below(1) | (apart - from_above).above(1);
        let (starts, ends) = (apart - most.below(1), apart - most.above(1));
        least | next | (starts.below(1) - under).below(1) | (ends.above(1) - over).above(1)
    }

    /// The most of `cards` that groups can hold.
    #[inline(always)]
    pub fn in_groups(&self, cards: Layers<N>) -> Layers<N> {
        let ([.., beside_blocks], spare) = (self.parts(), spare_in_groups(cards));
        cards & (Layers(from_fn(|k| cards.0[k] & spare[k].0)) + beside_blocks)
    }

    /// `least`, and the cards that its groups cannot do without if groups hold at most `most`.
    #[inline(always)]
    pub fn with_group_partners(&self, mut least: Layers<N>, most: Layers<N>) -> Layers<N> {
        let (apart, spare) = (least - self.parts()[2], spare_in_groups(most));
        for (k, (layer, (_, spare))) in apart.0.into_iter().zip(spare).enumerate() {
            let halves = layer.bits() | layer.bits() >> 2;
            for few in 0..=k {
                // The ranks that need over `k` groups, and have at most `few` cards to spare for them.
                let tight = ranks((halves | halves >> 1) & !((spare + RANKS * (7 - few as u64)) >> 3));
                least =
                    least | Layers(from_fn(|at| if at + few <= k { most.0[at + few] & tight } else { Cells::EMPTY }));
            }
        }
        least
    }

    /// Whether all of `shares` can be melded.
    pub fn holds(&self, shares: Shares<N>) -> bool {
        self.in_runs(shares.runs) == shares.runs && self.in_groups(shares.groups) == shares.groups
    }
}

/// Every cell of each rank whose lowest bit is set in `flags`.
#[inline(always)]
fn ranks(flags: u64) -> Cells {
    Cells::from_bits((flags & RANKS) * 0xF)
}

/// For each number of groups from one, the ranks that have cards enough for so many, and a nibble for each of them
/// with the number of cards to spare.
#[inline(always)]
fn spare_in_groups<const N: usize>(cards: Layers<N>) -> [(Cells, u64); N] {
    let mut spare = 0;
    from_fn(|k| {
        let bits = cards.0[k].bits();
        let pairs = bits - (bits >> 1 & (RANKS * 5));
        let eight_more = spare + (pairs & (RANKS * 3)) + (pairs >> 2 & (RANKS * 3)) + RANKS * 5;
        let enough = ranks(eight_more >> 3);
        spare = eight_more & enough.bits() & (RANKS * 7);
        (enough, spare)
    })
}
