//! The melds that the general search chooses from.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::pattern::{Pattern, Word};
use super::pattern_batch::PatternBatch;
use crate::cards::Weights;
use crate::sorting::SmallSort;

/// The best order found for a multiset of symbols, and what it counts.
pub(super) type Found = FxHashMap<Word, (Word, i32)>;

/// Melds, apart by the special tiles that they need, those of fewest first.
pub struct Catalogue {
    pub sections: Vec<Section>,
}

/// The melds that need the same special tiles, smallest first.
pub struct Section {
    pub specials: Word,
    pub patterns: Vec<Pattern>,
    /// For each natural card, the patterns that need it, and last all of them. Each is made when it is first asked for.
    batches: Vec<OnceLock<Vec<PatternBatch>>>,
}

/// What the catalogue of a whole deck depends on, beyond the grammar.
pub type Key = (u8, u8, Weights, bool);

impl Catalogue {
    pub(super) fn new(natural_count: usize, found: Found, block: &Word) -> Catalogue {
        let mut by_specials = BTreeMap::<(usize, Word), Vec<Pattern>>::new();
        for (mut naturals, (word, worth)) in found {
            for symbol in block {
                naturals.remove(naturals.partition_point(|other| other < symbol));
            }
            let specials: Word =
                naturals.drain(naturals.partition_point(|&one| usize::from(one) < natural_count)..).collect();
            let twice = naturals.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].into()).collect();
            let needs = [naturals.iter().map(|&symbol| symbol.into()).collect(), twice];
            by_specials.entry((specials.len(), specials)).or_default().push(Pattern { word, naturals, needs, worth });
        }
        let section = |((_, specials), mut patterns): ((usize, Word), Vec<Pattern>)| {
            patterns.small_sort_by(|a, b| order(&a.naturals, &b.naturals));
            patterns.shrink_to_fit();
            Section { specials, patterns, batches: (0..=natural_count).map(|_| OnceLock::new()).collect() }
        };
        Catalogue { sections: by_specials.into_iter().map(section).collect() }
    }
}

impl Section {
    /// The place of the pattern that has just these natural cards.
    pub fn with_naturals(&self, naturals: &Word) -> Option<usize> {
        self.patterns.binary_search_by(|pattern| order(&pattern.naturals, naturals)).ok()
    }

    /// The patterns that need a natural card.
    #[inline]
    pub fn through(&self, natural: usize) -> &[PatternBatch] {
        self.batches_where(natural, |pattern| pattern.needs[0].has(natural))
    }

    /// All the patterns.
    pub fn batches(&self) -> &[PatternBatch] {
        self.batches_where(self.batches.len() - 1, |_| true)
    }

    #[inline]
    fn batches_where(&self, slot: usize, wanted: impl Fn(&Pattern) -> bool) -> &[PatternBatch] {
        self.batches[slot].get_or_init(|| {
            let places: Vec<u32> = (0..).zip(&self.patterns).filter(|(_, one)| wanted(one)).map(|(at, _)| at).collect();
            PatternBatch::split(&self.patterns, &places)
        })
    }
}

fn order(a: &Word, b: &Word) -> Ordering {
    (a.len(), a).cmp(&(b.len(), b))
}
