//! The melds that the general search chooses from.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::pattern::{Pattern, Word};
use super::pattern_batch::PatternBatch;
use crate::cards::Weights;
use crate::sorting::SmallSort;

/// A catalogue in the making.
pub(super) struct Found {
    natural_count: usize,
    /// The best order found for each multiset of symbols, and what it counts. One table for all the sections would
    /// need far more memory, since a table is copied whenever it grows.
    by_specials: FxHashMap<Word, FxHashMap<Word, (Word, i32)>>,
    pub count: usize,
}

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

impl Found {
    pub fn new(natural_count: usize) -> Found {
        Found { natural_count, by_specials: FxHashMap::default(), count: 0 }
    }

    /// Notes a meld of the `sorted` symbols, unless another order of them counts as much.
    pub fn add(&mut self, sorted: &Word, word: Word, worth: i32) {
        let melds = self.by_specials.entry(self.specials(sorted)).or_default();
        let best = melds.entry(sorted.clone()).or_insert((Word::new(), -1));
        self.count += usize::from(best.0.is_empty());
        if worth > best.1 {
            *best = (word, worth);
        }
    }

    pub fn worth(&self, sorted: &Word) -> Option<i32> {
        self.by_specials.get(&self.specials(sorted))?.get(sorted).map(|&(_, worth)| worth)
    }

    fn specials(&self, sorted: &Word) -> Word {
        sorted.iter().copied().filter(|&one| usize::from(one) >= self.natural_count).collect()
    }

    /// The catalogue of what each meld takes beyond the `block`, which they all have.
    pub fn into_catalogue(self, block: &Word) -> Catalogue {
        let beyond_block = |mut symbols: Word| {
            for symbol in block {
                if let Ok(at) = symbols.binary_search(symbol) {
                    symbols.remove(at);
                }
            }
            symbols
        };
        let section = |(specials, melds): (Word, FxHashMap<Word, (Word, i32)>)| {
            let specials = beyond_block(specials);
            let pattern = |(sorted, (word, worth))| {
                let mut naturals = beyond_block(sorted);
                naturals.truncate(naturals.len() - specials.len());
                Pattern { word, naturals, worth }
            };
            let mut patterns: Vec<Pattern> = melds.into_iter().map(pattern).collect();
            patterns.small_sort_by(|a, b| order(&a.naturals, &b.naturals));
            Section { specials, patterns, batches: (0..=self.natural_count).map(|_| OnceLock::new()).collect() }
        };
        let mut sections: Vec<Section> = self.by_specials.into_iter().map(section).collect();
        sections.small_sort_by(|a, b| order(&a.specials, &b.specials));
        Catalogue { sections }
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
        self.batches_where(natural, |pattern| pattern.naturals.contains(&(natural as u8)))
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
