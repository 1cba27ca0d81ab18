//! Every meld that some cards can make, with each way to place their jokers.

use rustc_hash::FxHashSet;

use crate::cards::meld::Places;
use crate::cards::{Card, CardSet, Classic, Error, Meld, Place};
use crate::judge::check_meld;
use crate::rules::Rules;
use crate::search::budget::Budget;
use crate::sorting::SmallSort;

/// This limit bounds the memory of a listing.
const MOST_MELDS: usize = 500_000;

/// Each different meld once, sorted by first card, and then longest first.
pub fn every_meld(rules: &Rules, cards: CardSet, budget: &mut Budget) -> Result<Vec<Meld>, Error> {
    let grammar = rules.grammar()?;
    let catalogue = grammar.every_meld(cards).ok_or_else(|| budget.refusal())?;
    let jokers = cards.distinct().filter(|&card| grammar.is_joker(card)).collect();
    let mut filler = Filler { rules, jokers, seen: FxHashSet::default(), melds: Vec::new(), budget };
    for pattern in catalogue.sections.iter().flat_map(|section| &section.patterns) {
        let faces: Vec<Card> = pattern.word.iter().map(|&symbol| grammar.cards()[usize::from(symbol)]).collect();
        filler.fill(&faces, &mut Places::new(), cards)?;
    }
    let mut melds = filler.melds;
    melds.small_sort_by_cached_key(|meld| (first_card(rules, meld.cards()), std::cmp::Reverse(meld.size())));
    Ok(melds)
}

struct Filler<'a, 'b> {
    rules: &'a Rules,
    jokers: Vec<Card>,
    seen: FxHashSet<Meld>,
    melds: Vec<Meld>,
    budget: &'a mut Budget<'b>,
}

impl Filler<'_, '_> {
    /// Fills the remaining `faces`, each with its own card or with a joker, from the cards `left`.
    fn fill(&mut self, faces: &[Card], places: &mut Places, left: CardSet) -> Result<(), Error> {
        if !self.budget.step() || self.melds.len() > MOST_MELDS {
            return Err(self.budget.refusal());
        }
        let Some(&face) = faces.get(places.len()) else {
            self.keep(Meld::of_places(places));
            return Ok(());
        };
        let stand_ins = self.jokers.iter().copied().filter(|&joker| face.is_natural() && joker != face);
        for tile in [face].into_iter().chain(stand_ins).filter(|&tile| left.contains(tile)).collect::<Vec<_>>() {
            places.push(Place { tile, face });
            self.fill(faces, places, left - tile.into())?;
            places.pop();
        }
        Ok(())
    }

    fn keep(&mut self, meld: Meld) {
        let meld = match meld.classic().filter(|_| self.rules.has_classic_melds()) {
            Some(classic) => Classic::of_cells(classic.cells, classic.jokers, self.rules.ace).into(),
            None => meld,
        };
        if self.seen.insert(meld) && check_meld(self.rules, &meld).is_ok() {
            self.melds.push(meld);
        }
    }
}

/// The first of `cards`, with the wild ones last.
pub fn first_card(rules: &Rules, cards: CardSet) -> Option<(bool, Card)> {
    cards.counted().map(|(card, _)| (rules.is_wild(card), card)).min()
}
