//! Patterns stored by card, one bit each, so that one operation tests 64 of them.

use super::pattern::Pattern;
use super::symbols::Symbols;

/// Up to 64 patterns of a section. A set of them is a `u64`.
pub struct PatternBatch {
    /// Their places in the section.
    places: Vec<u32>,
    /// The cards of which any of them needs a copy, and two.
    pub near: [Symbols; 2],
    /// For each card, those that need a copy, and two.
    columns: Vec<[u64; 2]>,
    /// Those that are not regular.
    pub irregular: u64,
    /// The most natural cards in one of them.
    pub longest: usize,
}

/// How many of something each pattern of a batch has: the patterns with at least one, two, three and four.
#[derive(Clone, Copy, Default)]
pub struct Tally([u64; 4]);

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, patterns: u64) {
        let [one, two, three, four] = self.0;
        self.0 = [one | patterns, two | one & patterns, three | two & patterns, four | three & patterns];
    }

    /// The patterns that are known to have at least `count`.
    #[inline(always)]
    pub fn at_least(&self, count: u8) -> u64 {
        count.checked_sub(1).map_or(u64::MAX, |below| self.0.get(usize::from(below)).copied().unwrap_or(0))
    }
}

impl PatternBatch {
    /// The patterns at `places`, in order, 64 to a batch.
    pub(super) fn split(patterns: &[Pattern], places: &[u32]) -> Vec<PatternBatch> {
        let batch = |places: &[u32]| {
            let near = [Symbols::EMPTY; 2];
            let mut batch = PatternBatch { places: places.into(), near, columns: Vec::new(), irregular: 0, longest: 0 };
            for (bit, pattern) in places.iter().map(|&at| &patterns[at as usize]).enumerate() {
                batch.irregular |= u64::from(!pattern.is_regular()) << bit;
                batch.longest = batch.longest.max(pattern.naturals.len());
                for (layer, needs) in pattern.needs().into_iter().enumerate() {
                    batch.near[layer] |= needs;
                    for card in needs.iter() {
                        batch.columns.resize(batch.columns.len().max(card + 1), [0; 2]);
                        batch.columns[card][layer] |= 1 << bit;
                    }
                }
            }
            batch.columns.shrink_to_fit();
            batch
        };
        places.chunks(64).map(batch).collect()
    }

    #[inline(always)]
    pub fn all(&self) -> u64 {
        u64::MAX >> (64 - self.places.len())
    }

    /// The place in the section of the first of `patterns`.
    #[inline(always)]
    pub fn first(&self, patterns: u64) -> usize {
        self.places[patterns.trailing_zeros() as usize] as usize
    }

    /// The place in the section of each of `patterns`.
    pub fn each(&self, patterns: u64) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(patterns), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| self.first(rest))
    }

    /// For each of `cards` that any needs, the patterns that need more than `layer` copies of it.
    #[inline(always)]
    pub fn needing<const W: usize>(&self, cards: Symbols<W>, layer: usize) -> impl Iterator<Item = u64> {
        (cards & self.near[layer].resized()).iter().map(move |card| self.columns[card][layer])
    }

    /// How many cards each lacks, at least, if there is a copy of the first cards of `supply` and two of the second.
    #[inline(always)]
    pub fn lacks<const W: usize>(&self, supply: [Symbols<W>; 2]) -> Tally {
        let mut tally = Tally::default();
        self.needing(!supply[0], 0).for_each(|patterns| tally.add(patterns));
        self.needing(!supply[1], 1).for_each(|patterns| tally.add(patterns));
        tally
    }
}
