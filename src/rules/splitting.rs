//! Finding the melds of a table that was typed without separators.

use super::definition::Rules;
use super::melding::{GroupJoker, JokerRule};
use super::reading::Dialect;
use crate::cards::meld::LONGEST;
use crate::cards::read::Scanner;
use crate::cards::{Error, Meld, Place, Written};
use crate::sorting::SmallSort;

/// One way to cut cards into melds, and all in it that can matter to a later play.
#[derive(Clone, Default)]
struct Split {
    melds: Vec<Meld>,
    bonds: Vec<(bool, Vec<Place>)>,
}

impl Split {
    fn then(&self, meld: Meld, rules: &Rules) -> Split {
        let mut longer = self.clone();
        longer.melds.push(meld);
        let (rule, is_group) = (rules.joker_rule, meld.is_group());
        let jokers = meld.places().filter(|place| place.stands_for().is_some());
        if rule == JokerRule::Free || !meld.has_stand_in() {
            return longer;
        }
        if rule == JokerRule::Frozen || is_group && rules.melding.group_joker != GroupJoker::Declared {
            let mut places: Vec<Place> = meld.places().collect();
            places.small_sort();
            longer.bonds.push((is_group, places));
        } else {
            longer.bonds.extend(jokers.map(|joker| (is_group && rule == JokerRule::Anchored, vec![joker])));
        }
        longer.bonds.small_sort();
        longer
    }
}

impl Scanner {
    /// The melds that `places` make in the order given, if they make any. Several ways are as good as one
    /// unless they bind the jokers differently.
    pub(super) fn split(&self, places: &[Place], rules: &Rules) -> Result<Option<Vec<Meld>>, Error> {
        if !self.set_of(places)?.is_subset(rules.cards()) {
            return Ok(None);
        }
        // For each count of cards from the start, up to two ways that differ. Longer melds are found first.
        let mut ways: Vec<Vec<Split>> = vec![Vec::new(); places.len() + 1];
        ways[0].push(Split::default());
        for start in 0..places.len() {
            let before = std::mem::take(&mut ways[start]);
            let ends = start + rules.melding.smallest()..=places.len().min(start + LONGEST);
            for end in ends.filter(|&end| !before.is_empty() && may_meld(&places[start..end], rules)) {
                for meld in Dialect::Of(rules).choices(&places[start..end]).unwrap_or_default() {
                    for way in before.iter().map(|way| way.then(meld, rules)) {
                        if ways[end].len() < 2 && ways[end].iter().all(|known| known.bonds != way.bonds) {
                            ways[end].push(way);
                        }
                    }
                }
            }
        }
        match &ways[places.len()][..] {
            [one, other] => {
                let [one, other] = [one, other].map(|way| way.melds.text(self.notation()));
                Err(Error::Unreadable(format!("the table's jokers could lie in several ways; write {one} or {other}")))
            }
            ways => Ok(ways.first().map(|way| way.melds.clone())),
        }
    }
}

/// Whether the cards are worth parsing: a run or a group has one suit or one rank.
fn may_meld(places: &[Place], rules: &Rules) -> bool {
    let naturals = || places.iter().filter(|place| !rules.is_wild(place.tile)).map(|place| place.tile);
    let Some(first) = naturals().next() else { return places.len() <= rules.most_jokers() };
    places.len() - naturals().count() <= rules.most_jokers()
        && (rules.has_own_melds()
            || naturals().all(|card| card.suit() == first.suit())
            || naturals().all(|card| card.rank() == first.rank()))
}
