//! Whether a play respects what binds the jokers on the table.

use super::matching::matching;
use super::position::Position;
use crate::cards::{Breach, CardSet, Error, Meld, Place, Play, place};
use crate::rules::{Bond, JokerRule};

impl Position<'_> {
    /// `melded` are the cards of the play's table.
    pub(super) fn check_jokers(&self, play: &Play, melded: CardSet) -> Result<(), Error> {
        match self.rules.joker_rule {
            JokerRule::Free => Ok(()),
            JokerRule::Pinned => Breach::JokerRedeclared.unless_empty(self.broken_bonds(play, melded, false)),
            JokerRule::Anchored => {
                Breach::JokerRedeclared.unless_empty(self.broken_bonds(play, melded, false))?;
                Breach::JokerLifted.unless_empty(self.broken_bonds(play, melded, true))
            }
            JokerRule::Frozen => self.check_frozen(play),
        }
    }

    /// The cards that bound jokers had to go on standing for, and no longer do.
    fn broken_bonds(&self, play: &Play, melded: CardSet, anchored: bool) -> CardSet {
        let bonds = with_jokers(self.table).flat_map(|meld| self.rules.bonds(meld));
        let bound: Vec<Bond> = bonds.filter(|bond| !bond.is_released_by(melded)).collect();
        let is_wild = |place: &Place| self.rules.is_wild(place.tile);
        let jokers = |meld: &'_ Meld| meld.places().filter(is_wild).zip(std::iter::repeat(meld.is_group()));
        let after: Vec<(Place, bool)> = with_jokers(&play.table).flat_map(jokers).collect();
        let keeps = |bond: &Bond, (place, in_group): (Place, bool)| {
            let is_declared = place.stands_for().is_some_and(|face| bond.faces.contains(face));
            place.tile == bond.place.tile && is_declared && (!anchored || in_group == bond.in_group)
        };
        let partners = matching(bound.len(), after.len(), |who| {
            (0..after.len()).filter(|&at| keeps(&bound[who], after[at])).collect()
        });
        let broken = bound.iter().zip(partners).filter(|(_, partner)| partner.is_none());
        broken.fold(CardSet::EMPTY, |faces, (bond, _)| faces.checked_add(bond.place.face.into()).unwrap_or(faces))
    }

    fn check_frozen(&self, play: &Play) -> Result<(), Error> {
        let before: Vec<Meld> = with_jokers(self.table).copied().collect();
        let mut after: Vec<Vec<Place>> = with_jokers(&play.table).map(|meld| meld.places().collect()).collect();
        if self.accounts_for(&before, &mut after, play.cards) {
            return Ok(());
        }
        // The first meld that cannot be accounted for along with those before it is the one at fault.
        let count = (1..before.len()).find(|&count| !self.accounts_for(&before[..count], &mut after, play.cards));
        Err(Breach::FrozenMeld.by(before[count.unwrap_or(before.len()) - 1].cards()))
    }

    /// Whether each `frozen` meld is still within one meld of `after`, or is released by cards from `laid`.
    /// A laid card releases only one.
    fn accounts_for(&self, frozen: &[Meld], after: &mut [Vec<Place>], laid: CardSet) -> bool {
        let Some((meld, others)) = frozen.split_first() else { return true };
        self.rules.releases(meld, laid).iter().any(|release| {
            let laid = laid - release.releasing;
            let Some(block) = release.block.map(|block| block.listed()) else {
                return self.accounts_for(others, after, laid);
            };
            (0..after.len()).any(|at| {
                place::without(&after[at], &block).is_some_and(|rest| {
                    let whole = std::mem::replace(&mut after[at], rest);
                    let holds = self.accounts_for(others, after, laid);
                    after[at] = whole;
                    holds
                })
            })
        })
    }
}

fn with_jokers(table: &[Meld]) -> impl Iterator<Item = &Meld> {
    table.iter().filter(|meld| meld.has_stand_in())
}
