//! Why tiles make no meld.

use super::automaton::Grammar;
use crate::cards::{Breach, Card, Error, Flaw, Place, place};
use crate::rules::ace::Ace;
use crate::rules::melding::Melding;
use crate::sorting::SmallSort;

impl Grammar {
    /// The refusal of `places`, which are known to be no meld.
    pub fn refusal(&self, places: &[Place]) -> Error {
        Breach::InvalidMeld(self.flaw(places)).by(places.iter().map(|place| place.tile).collect())
    }

    fn flaw(&self, places: &[Place]) -> Flaw {
        let (Melding { min_run, min_group, runs, groups, repeat_suits, .. }, size) =
            (self.shape.melding.clone(), places.len());
        let (suits, ranks) = (usize::from(self.shape.suits), usize::from(self.shape.ranks));
        let is_open = |place: &&Place| place.stands_for().is_none() && self.is_joker(place.tile);
        let mut faces: Vec<Place> =
            places.iter().filter(|place| !is_open(place)).map(|place| Place::of(place.face)).collect();
        faces.small_sort();
        let one_rank = faces.is_empty() || place::one_rank(&faces);
        let one_suit = faces.windows(2).all(|pair| pair[0].face.suit() == pair[1].face.suit());
        let is_group = one_rank && (faces.len() > 1 || size > ranks || !runs || groups && min_group < min_run);
        match () {
            _ if faces.iter().any(|place| self.symbol(place.face).is_none()) => Flaw::NotInDeck,
            _ if places
                .iter()
                .any(|place| place.tile.is_natural() && place.stands_for().is_some() && !self.is_joker(place.tile)) =>
            {
                Flaw::NotAJoker
            }
            _ if size < 3 && self.shape.melding.smallest() == 3 && (min_run, min_group) == (3, 3) => Flaw::ShortMeld(3),
            _ if self.has_special(places)
                || !(self.shape.melding.kinds.is_empty() || one_rank && groups || one_suit && runs) =>
            {
                Flaw::NoKind(self.starts.iter().map(|start| start.name.clone()).collect())
            }
            _ if size > ranks && ranks == 13 && !repeat_suits => Flaw::LongMeld(ranks),
            _ if is_group && !groups => Flaw::NoGroups,
            _ if is_group && size < min_group.into() => Flaw::ShortGroup(min_group.into()),
            _ if is_group && size > suits => Flaw::LongGroup(suits),
            _ if is_group => Flaw::RepeatedSuit,
            _ if !runs => Flaw::NoRuns,
            _ if !one_suit && groups => Flaw::Mixed,
            _ if !one_suit => Flaw::MixedRun,
            _ if size < min_run.into() => Flaw::ShortRun(min_run.into()),
            _ if size > ranks || faces.windows(2).any(|pair| pair[0] == pair[1]) => Flaw::RepeatedRank,
            _ if span(faces.iter().map(|place| place.face), ranks) > size => Flaw::Gap,
            _ => match self.shape.ace {
                Ace::Low => Flaw::AceIsLow,
                Ace::High => Flaw::AceIsHigh,
                _ => Flaw::TurnsCorner,
            },
        }
    }
}

/// The length of the shortest run that has all of `cards`, which are in order, if it may turn the corner.
fn span(cards: impl Iterator<Item = Card>, ranks: usize) -> usize {
    let numbers: Vec<usize> = cards.filter_map(Card::rank).map(usize::from).collect();
    let round_the_corner = numbers.first().zip(numbers.last()).map(|(first, last)| first + ranks - last);
    let widest_gap = numbers.windows(2).map(|pair| pair[1] - pair[0]).chain(round_the_corner).max();
    widest_gap.map_or(0, |gap| ranks + 1 - gap)
}
