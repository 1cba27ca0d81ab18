//! One card as it lies in a meld.

use super::card::Card;
use super::notation::{Notation, Written, display_as_cards};

/// A card in a meld, and what it stands for if it is a joker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The card that lies there.
    pub tile: Card,
    /// The natural card that it is declared to be, or else the tile itself.
    pub face: Card,
}

impl Place {
    /// A joker that is declared to be `face`.
    pub const fn joker(face: Card) -> Place {
        Place { tile: Card::JOKER, face }
    }

    /// A card that is itself, or a joker that is not declared.
    pub const fn of(tile: Card) -> Place {
        Place { tile, face: tile }
    }

    /// The card that the tile is declared to be, if that is another.
    pub fn stands_for(self) -> Option<Card> {
        (self.face != self.tile).then_some(self.face)
    }
}

impl Written for Place {
    fn write(&self, notation: &Notation, out: &mut String) {
        self.tile.write(notation, out);
        if let Some(card) = self.stands_for() {
            out.push('=');
            card.write(notation, out);
        }
    }
}

display_as_cards!(Place);

/// Whether all the natural and declared cards of `places` have one rank.
pub(crate) fn one_rank(places: &[Place]) -> bool {
    let mut ranks = places.iter().filter_map(|place| place.face.rank());
    ranks.next().is_some_and(|first| ranks.all(|rank| rank == first))
}

/// What is left of `whole` once `part` is taken from it, if it is all there.
pub(crate) fn without(whole: &[Place], part: &[Place]) -> Option<Vec<Place>> {
    let mut left = whole.to_vec();
    for place in part {
        left.remove(left.iter().position(|other| other == place)?);
    }
    Some(left)
}
