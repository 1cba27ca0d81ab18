//! The melds that a deck, or some of its cards, can make under some rules.

use std::cell::Cell;

use super::definition::Rules;
use super::grammar::{Catalogue, Grammar, Key, Request};
use super::opening::OpeningJokers;
use crate::cards::read::quoted;
use crate::cards::{CardSet, Error, Place, RulesFault, Weights};
use crate::interrupt;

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
    pub(super) fn validate_size(&self, rules: &Rules) -> Result<(), Error> {
        let plain = || rules.cards().only(|card| card.is_natural() || self.is_joker(card));
        if self.shape.melding.kinds.is_empty()
            || self.catalogue(rules).is_some()
            || !self.specials.is_empty() && self.melds_of(rules, plain()).is_some()
        {
            return Ok(());
        }
        let names: Vec<String> = self.shape.melding.kinds.iter().map(|kind| quoted(&kind.name)).collect();
        Err(Error::Rules(RulesFault::KindsTooLarge(names.join(", "))))
    }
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
