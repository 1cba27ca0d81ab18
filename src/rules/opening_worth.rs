//! What cards and melds count towards an opening.

use super::bounds::within;
use super::definition::Rules;
use super::opening::{Opening, OpeningJokers};
use crate::cards::{Card, Error, Meld, Place, RulesFault};
use crate::sorting::SmallSort;

impl Rules {
    /// What a new meld counts towards `opening`.
    pub(crate) fn meld_worth(&self, opening: &Opening, meld: &Meld) -> Result<i32, Error> {
        let places = meld.listed();
        let is_wild = |place: &Place| self.is_wild(place.tile);
        let counts = |place: &&Place| opening.jokers == OpeningJokers::Count || !is_wild(place);
        Ok(match opening.jokers {
            OpeningJokers::Barred if places.iter().any(is_wild) => 0,
            OpeningJokers::Count if places.iter().any(|place| !place.face.is_natural()) => {
                self.grammar()?.worth_as_laid(&places, &opening.values).unwrap_or(0)
            }
            _ => places.iter().filter(counts).map(|place| opening.values.of(place.face)).sum(),
        })
    }

    /// What a card from the hand counts towards an `opening` that uses the table.
    pub(crate) fn card_worth(&self, opening: &Opening, card: Card) -> i32 {
        if opening.jokers != OpeningJokers::Count && self.is_wild(card) {
            return 0;
        }
        let stated = self.deck.wilds.iter().find(|wild| wild.tile == card).and_then(|wild| wild.counts);
        stated.unwrap_or_else(|| opening.values.of(card))
    }

    /// The most that a card can add to `opening`, wherever it lies.
    pub(crate) fn greatest_worth(&self, opening: &Opening, card: Card, greatest_value: i32) -> i32 {
        match self.deck.wilds.iter().find(|wild| wild.tile == card) {
            _ if opening.uses_table || opening.jokers != OpeningJokers::Count || !self.is_wild(card) => {
                self.card_worth(opening, card)
            }
            Some(wild) => wild.counts.unwrap_or(greatest_value * i32::from(wild.fills.max(1))),
            None => greatest_value,
        }
    }

    pub(super) fn validate_opening(&self, opening: &Opening) -> Result<(), Error> {
        let (points, (least, greatest)) = (opening.points, opening.values.range());
        within("opening_points", points, 0..=10_000)?;
        if least < 0 {
            return Err(Error::Rules(RulesFault::NegativeOpening));
        }
        let mut worths: Vec<i32> =
            self.cards().iter().map(|card| self.greatest_worth(opening, card, greatest)).collect();
        worths.small_sort();
        let cap = self.first_cap();
        let most: i32 = worths.iter().rev().take(cap.map_or(usize::MAX, |(_, most)| most)).sum();
        if points <= most {
            return Ok(());
        }
        Err(Error::Rules(RulesFault::OpeningOutOfReach { points, cap, most }))
    }
}
