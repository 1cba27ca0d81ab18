//! Explaining failures: which other melds would fail as one has, and which missing items are the cause.

use super::nogoods::Refutation;
use super::puzzle::{Counters, Move, Puzzle, Source, State};
use crate::rules::{PatternBatch, Symbols};

/// A move that has failed, and the counters that it left.
pub struct Failed<const W: usize> {
    pub failure: Refutation<W>,
    pub made: Move<W>,
    pub counters: Counters,
}

impl<const W: usize> Failed<W> {
    /// The regular patterns that would fail as this move did, if filled from `supply` with at least as many jokers.
    /// They take every scarce item that it took, and no awkward item that it did not.
    #[inline(always)]
    pub fn rules_out(
        &self,
        batch: &PatternBatch,
        source: &Source<W>,
        supply: [Symbols<W>; 2],
        naturals: Symbols<W>,
    ) -> u64 {
        let (Refutation { scarce, awkward, .. }, tried) = (self.failure, &self.made.used);
        let differs = tried.exceeds(&source.takes) & scarce & !naturals | source.takes.exceeds(tried) & awkward;
        if !(differs | tried.above(2) & scarce).is_empty() {
            return 0;
        }
        let mut excluded = !batch.irregular;
        for (layer, supply) in supply.into_iter().enumerate() {
            let taken = tried.above(layer) & scarce & naturals;
            if taken.meets(!batch.near[layer].resized()) {
                return 0;
            }
            excluded = batch.needing(taken, layer).fold(excluded, |excluded, needing| excluded & needing);
            let others = awkward & supply & !tried.above(layer);
            excluded = batch.needing(others, layer).fold(excluded, |excluded, needing| excluded & !needing);
        }
        excluded
    }
}

impl<const W: usize> Puzzle<'_, W> {
    /// Adds to `scarce` the missing items that would give `item` another meld to try. A meld does not count if it
    /// would fail in the same way as one that has `failed`.
    pub fn blame_shortages(
        &self,
        state: &State<W>,
        item: usize,
        mut scarce: Symbols<W>,
        failed: &[Failed<W>],
    ) -> Symbols<W> {
        let (root, items) = (&self.root.items, &state.items);
        let (depleted, at_most, at_least) = (root.exceeds(items), self.supply(root), self.supply(items));
        scarce |= self.pins().map(|pin| pin.0).collect::<Symbols<W>>() & depleted;
        for source in &self.sources {
            let (lacking, jokers) = (source.takes.exceeds(items), state.counters.jokers.min(source.room));
            for batch in self.candidates(source, item) {
                let suspects = depleted & !scarce & batch.near[0].resized();
                if lacking.meets(scarce) || (lacking | suspects).is_empty() {
                    continue;
                }
                let supply = [0, 1].map(|layer| at_least[layer] | at_most[layer] & !scarce);
                let mut lacks = batch.lacks(supply);
                let mut open = batch.all() & !lacks.at_least(jokers + 1);
                for failed in failed.iter().filter(|_| self.is_plain()) {
                    if open != 0 {
                        open &= !(failed.rules_out(batch, source, supply, self.naturals)
                            & lacks.at_least(failed.made.jokers));
                    }
                }
                if open == 0 || !lacking.is_empty() {
                    scarce |= lacking.first().filter(|_| open != 0).into_iter().collect();
                    continue;
                }
                for suspect in suspects.iter().map(Symbols::one) {
                    let short = |layer| suspect & root.above(layer) & !items.above(layer);
                    let needing = |layer| batch.needing(short(layer), layer).sum::<u64>();
                    let (once, twice) = (needing(0), needing(1));
                    if open & (once | twice | batch.irregular & batch.needing(suspect, 1).sum::<u64>()) != 0 {
                        scarce |= suspect;
                        // A pattern that now lacks more cards than there are jokers needs no further explanation.
                        if self.case.pins.is_empty() {
                            lacks.add(once);
                            lacks.add(twice);
                            open &= !lacks.at_least(jokers + 1);
                        }
                    }
                }
            }
        }
        scarce
    }
}
