//! The melds that the general search chooses from.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::lister::{Found, Request};
use super::{Grammar, Sheaf, Symbol, Symbols};
use crate::cards::meld::LONGEST;
use crate::cards::read::quoted;
use crate::cards::{CardSet, Error, Place, Weights};
use crate::interrupt;
use crate::rules::{OpeningJokers, Rules};

pub type Word = ArrayVec<Symbol, LONGEST>;

/// Melds, apart by the special tiles that they need, those of fewest first.
pub struct Catalogue {
    pub sections: Vec<Section>,
}

/// The melds that need the same special tiles, smallest first.
pub struct Section {
    pub specials: Word,
    pub patterns: Vec<Pattern>,
    /// For each natural card, the patterns that need it, and last all of them. Each is bound when it is first asked for.
    sheaves: Vec<OnceLock<Vec<Sheaf>>>,
}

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

/// What the catalogue of a whole deck depends on, beyond the grammar.
pub(super) type Key = (u8, u8, Weights, bool);

impl Catalogue {
    pub(super) fn new(grammar: &Grammar, found: Found, block: &Word) -> Catalogue {
        let mut by_specials = BTreeMap::<(usize, Word), Vec<Pattern>>::new();
        for (mut naturals, (word, worth)) in found {
            for symbol in block {
                naturals.remove(naturals.partition_point(|other| other < symbol));
            }
            let specials: Word =
                naturals.drain(naturals.partition_point(|&one| usize::from(one) < grammar.naturals())..).collect();
            let twice = naturals.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].into()).collect();
            let needs = [naturals.iter().map(|&symbol| symbol.into()).collect(), twice];
            by_specials.entry((specials.len(), specials)).or_default().push(Pattern { word, naturals, needs, worth });
        }
        let section = |((_, specials), mut patterns): ((usize, Word), Vec<Pattern>)| {
            patterns.sort_unstable_by(|a, b| order(&a.naturals, &b.naturals));
            patterns.shrink_to_fit();
            Section { specials, patterns, sheaves: (0..=grammar.naturals()).map(|_| OnceLock::new()).collect() }
        };
        Catalogue { sections: by_specials.into_iter().map(section).collect() }
    }
}

impl Pattern {
    /// Whether it needs at most two copies of each card, so that `needs` says all.
    pub fn is_regular(&self) -> bool {
        self.needs[1].is_empty() || self.naturals.windows(3).all(|three| three[0] != three[2])
    }
}

impl Section {
    /// The place of the pattern that has just these natural cards.
    pub fn with_naturals(&self, naturals: &Word) -> Option<usize> {
        self.patterns.binary_search_by(|pattern| order(&pattern.naturals, naturals)).ok()
    }

    /// The patterns that need a natural card.
    #[inline]
    pub fn through(&self, natural: usize) -> &[Sheaf] {
        self.bound(natural, |pattern| pattern.needs[0].has(natural))
    }

    /// All the patterns.
    pub fn sheaves(&self) -> &[Sheaf] {
        self.bound(self.sheaves.len() - 1, |_| true)
    }

    #[inline]
    fn bound(&self, slot: usize, wanted: impl Fn(&Pattern) -> bool) -> &[Sheaf] {
        self.sheaves[slot].get_or_init(|| {
            let places: Vec<u32> = (0..).zip(&self.patterns).filter(|(_, one)| wanted(one)).map(|(at, _)| at).collect();
            Sheaf::bind(&self.patterns, &places)
        })
    }
}

impl Grammar {
    /// The melds of the whole deck, unless they are too many. It is made once.
    pub fn catalogue(&self, rules: &Rules) -> Option<&Catalogue> {
        let (Request { values, specials_count, .. }, deck) = (request(rules), &rules.deck);
        let fits = |key: &Key| (key.0, key.1, &key.2, key.3) == (deck.packs, deck.jokers, values, specials_count);
        if let Some(known) = self.catalogues.find(fits) {
            return known.as_ref();
        }
        let listed = Cell::new(self.melds_of(rules, rules.cards()));
        // An interrupted listing must not be remembered as too large.
        if interrupt::is_stopped() {
            return None;
        }
        let make = || ((deck.packs, deck.jokers, values.clone(), specials_count), listed.take());
        self.catalogues.get(fits, make).as_ref()
    }

    /// The melds that `cards` can make, unless they are too many.
    pub fn melds_of(&self, rules: &Rules, cards: CardSet) -> Option<Catalogue> {
        self.list(self.supply(cards), request(rules))
    }

    /// The melds that `block` is a part of and `cards` can complete, unless they are too many.
    pub fn extensions(&self, block: &[Place], cards: CardSet) -> Option<Catalogue> {
        self.list(self.supply(cards), Request { block, values: Weights::zeros(), specials_count: false, every: false })
    }

    /// Every meld that `cards` can make, even one that splits, unless they are too many.
    pub fn every_meld(&self, cards: CardSet) -> Option<Catalogue> {
        let request = Request { block: &[], values: Weights::zeros(), specials_count: false, every: true };
        self.list(self.supply(cards), request)
    }

    /// Refuses kinds of meld that have too many melds even without special tiles. With those, or under built-in
    /// kinds alone, the melds can be listed for each position instead.
    pub(in crate::rules) fn validate_size(&self, rules: &Rules) -> Result<(), Error> {
        let plain = || rules.cards().only(|card| card.is_natural() || self.is_joker(card));
        if self.shape.melding.kinds.is_empty()
            || self.catalogue(rules).is_some()
            || !self.specials.is_empty() && self.melds_of(rules, plain()).is_some()
        {
            return Ok(());
        }
        let names: Vec<String> = self.shape.melding.kinds.iter().map(|kind| quoted(&kind.name)).collect();
        Err(Error::Rules(format!(
            "the kinds of meld ({}) are too large: too many of their melds do not split into smaller ones",
            names.join(", ")
        )))
    }
}

fn order(a: &Word, b: &Word) -> Ordering {
    (a.len(), a).cmp(&(b.len(), b))
}

fn request(rules: &Rules) -> Request<'_> {
    let opening = rules.opening.as_ref();
    let specials_count = opening.is_some_and(|opening| opening.jokers == OpeningJokers::Count);
    Request {
        block: &[],
        values: opening.map_or(Weights::zeros(), |opening| &opening.values),
        specials_count,
        every: false,
    }
}
