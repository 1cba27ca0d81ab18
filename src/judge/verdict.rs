//! Whether a proposed table is a legal play.

use rustc_hash::FxHashMap;

use super::check::SearchFacts;
use super::melds::check_meld;
use super::position::Position;
use crate::cards::{Breach, CardSet, Error, Meld, Play, meld};
use crate::rules::{Opening, Step, StepLimits};

/// The limit on the ways to share a first play's melds between the hand and the heap.
const MOST_READINGS: usize = 1 << 16;

impl<'a> Position<'a> {
    /// The play that leaves `table` and `loose`, or the rule that it breaks. `fewest` is the least that it may lay.
    pub(super) fn judge(&self, table: Vec<Meld>, loose: CardSet, fewest: usize) -> Result<Play, Error> {
        table.iter().try_for_each(|meld| check_meld(self.rules, meld))?;
        let melded = meld::checked_cards_of(&table)
            .ok_or_else(|| Error::TableBeyondAnyDeck { noun: self.rules.notation().noun() })?;
        Breach::CardsMissing.unless_empty((self.melded - melded) | (loose - self.loose))?;
        let (added, loose_taken) = (melded - self.melded, self.loose - loose);
        Breach::CardsMissing.unless_empty(loose_taken - added)?;
        let play = Play { cards: added - loose_taken, table, loose };
        Breach::NotInHand.unless_empty(play.cards - self.hand)?;
        self.check_limits(play.cards, fewest)?;
        self.step_of(&play)?;
        if let Some(opening) = self.opening() {
            self.check_opening(opening, &play)?;
        }
        self.check_jokers(&play, melded)?;
        Ok(play)
    }

    fn check_limits(&self, laid: CardSet, fewest: usize) -> Result<(), Error> {
        let limits = &self.rules.limits;
        let most = limits.most.map_or(usize::MAX, usize::from);
        match laid.len() {
            0 => return Err(Breach::NothingLaid.by(laid)),
            count if count < fewest => return Err(Breach::TooFewCards(fewest).by(laid)),
            count if count > most => return Err(Breach::TooManyCards(most).by(laid)),
            _ => {}
        }
        let left = limits.most_after(self.situation.laid);
        if let Some(most) = limits.most_per_turn.filter(|_| laid.len() > left) {
            return Err(Breach::TooManyInTurn { most: most.into(), left }.by(laid));
        }
        Breach::RequiredCards.unless_empty(limits.required - laid)?;
        Breach::BarredCards.unless_empty(laid - laid.without_any(limits.barred))
    }

    /// The first open step whose limits `play` meets, or `None` if no step limits it.
    pub(crate) fn step_of(&self, play: &Play) -> Result<Option<&'a Step>, Error> {
        if self.situation.steps == 0 {
            return Ok(None);
        }
        let (steps, count, mut refusal) = (self.situation.steps(self.rules), play.cards.len(), None);
        for step in steps.clone().filter(|step| step.limits().counts().contains(&count)) {
            match self.check_step(step.limits(), play) {
                Err(error @ Error::Illegal(_)) => refusal = refusal.or(Some(error)),
                outcome => return outcome.map(|()| Some(step)),
            }
        }
        let counts = steps.map(|step| step.limits().counts());
        let below = counts.clone().map(|counts| *counts.end()).filter(|&most| most < count).max();
        let above = counts.map(|counts| *counts.start()).filter(|&fewest| fewest > count).min();
        let breach = match (below, above) {
            (Some(most), Some(fewest)) => Breach::BetweenCounts(most, fewest),
            (Some(most), None) => Breach::TooManyCards(most),
            (None, fewest) => Breach::TooFewCards(fewest.unwrap_or(1)),
        };
        Err(refusal.unwrap_or_else(|| breach.by(play.cards)))
    }

    fn check_step(&self, limits: &StepLimits, play: &Play) -> Result<(), Error> {
        Breach::RequiredCards.unless_empty(limits.required - play.cards)?;
        Breach::BarredCards.unless_empty(play.cards - play.cards.without_any(limits.barred))?;
        if !limits.uses_table {
            let new = self.new_melds(play, Breach::UsesTable)?;
            self.worth_beside_heap(&new, play.cards, Breach::UsesTable)?;
        }
        Ok(())
    }

    fn check_opening(&self, opening: &Opening, play: &Play) -> Result<(), Error> {
        let needed = opening.points;
        if opening.then_table && !opening.uses_table {
            let refusal = || Breach::OpeningMelds(needed).by(play.cards);
            let melds = self.opening_among(play.cards)?.ok_or_else(refusal)?;
            melds.iter().try_for_each(|meld| check_meld(self.rules, meld))?;
            if !meld::cards_of(&melds).is_subset(play.cards) || self.opening_worth(&melds)? < needed {
                return Err(refusal());
            }
        } else {
            let own_melds =
                if opening.uses_table { Vec::new() } else { self.new_melds(play, Breach::OpeningUsesTable)? };
            let worth = self.opening_total(play.cards, &own_melds)?;
            if worth < needed {
                return Err(Breach::OpeningPoints { worth, needed }.by(play.cards));
            }
        }
        if opening.run && self.rules.shortest_runs(play.cards).next().is_none() {
            return Err(Breach::OpeningRun.by(play.cards));
        }
        Ok(())
    }

    /// What the cards `laid` count towards the opening. `own_melds` are the melds that hold only laid cards.
    pub(crate) fn opening_total(&self, laid: CardSet, own_melds: &[Meld]) -> Result<i32, Error> {
        let Some(opening) = &self.rules.opening else { return Ok(0) };
        if opening.uses_table {
            return Ok(laid.iter().map(|card| self.rules.card_worth(opening, card)).sum());
        }
        let worth = self.worth_beside_heap(own_melds, laid, Breach::OpeningUsesTable)?;
        let rearranged = if opening.then_table && worth < opening.points { self.opening_among(laid)? } else { None };
        rearranged.map_or(Ok(worth), |melds| self.opening_worth(&melds))
    }

    /// What new `melds` count towards the opening.
    pub(crate) fn opening_worth(&self, melds: &[Meld]) -> Result<i32, Error> {
        let Some(opening) = &self.rules.opening else { return Ok(0) };
        melds.iter().map(|meld| self.rules.meld_worth(opening, meld)).sum()
    }

    /// What the `new` melds of a first play are worth, without those that the heap makes. Where the heap and the hand
    /// have the same card, the reading that is worth more counts.
    fn worth_beside_heap(&self, new: &[Meld], laid: CardSet, breach: Breach) -> Result<i32, Error> {
        if !self.has_heap {
            return self.opening_worth(new);
        }
        let mut worths = FxHashMap::from_iter([(laid, 0)]);
        for meld in new {
            let (cards, worth) = (meld.cards(), self.opening_worth(&[*meld])?);
            for (left, so_far) in worths.clone().into_iter().filter(|&(left, _)| cards.is_subset(left)) {
                let best = worths.entry(left - cards).or_insert(0);
                *best = (so_far + worth).max(*best);
            }
            if worths.len() > MOST_READINGS {
                return Err(Error::HeapLikeHand);
            }
        }
        worths.get(&CardSet::EMPTY).copied().ok_or_else(|| breach.by(self.heap()))
    }

    /// The melds that a play adds to the table, which it must otherwise leave as it is.
    fn new_melds(&self, play: &Play, breach: Breach) -> Result<Vec<Meld>, Error> {
        breach.clone().unless_empty(self.loose - play.loose)?;
        let mut melds = play.table.clone();
        for old in self.table {
            let place = melds.iter().position(|meld| meld == old);
            melds.swap_remove(place.ok_or_else(|| breach.clone().by(old.cards()))?);
        }
        Ok(melds)
    }
}
