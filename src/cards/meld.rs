//! A meld, whichever rules it was made under.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::card::Card;
use super::cardset::CardSet;
use super::classic::Classic;
use super::notation::{Notation, Written, display_as_cards, write_joined};
use super::place::{self, Place};
use crate::sorting::SmallSort;

/// The most cards in one meld.
pub(crate) const LONGEST: usize = 31;

pub(crate) type Places = ArrayVec<Place, LONGEST>;

/// A valid meld, with its jokers declared. Equality ignores the order of the cards.
#[derive(Clone, Copy)]
pub struct Meld(Form);

/// A meld is `Classic` if it can be, so that equal melds have one form.
#[derive(Clone, Copy)]
enum Form {
    Classic(Classic),
    Listed(u8, [Place; LONGEST]),
}

impl Meld {
    /// These places as they are, which the caller knows to be a meld. A set must be able to hold their cards.
    pub(crate) fn of_places(places: &[Place]) -> Meld {
        Classic::of(places).map_or_else(|| Meld::not_classic(places.iter().copied()), Meld::from)
    }

    /// As [`Meld::of_places`], for places that are known to make no classic meld.
    #[inline(always)]
    pub(crate) fn not_classic(places: impl Iterator<Item = Place>) -> Meld {
        let (mut listed, mut size) = ([Place::of(Card::JOKER); LONGEST], 0);
        for (slot, place) in listed.iter_mut().zip(places) {
            (*slot, size) = (place, size + 1);
        }
        Meld(Form::Listed(size, listed))
    }

    /// Whether the meld is a group, as opposed to a run: whether its cards have one rank.
    pub fn is_group(self) -> bool {
        self.classic().map_or_else(|| place::one_rank(&self.listed()), Classic::is_group)
    }

    /// How many cards it has.
    pub fn size(self) -> usize {
        match self.0 {
            Form::Classic(classic) => classic.size(),
            Form::Listed(size, _) => size.into(),
        }
    }

    /// Its cards, each joker as a joker.
    pub fn cards(self) -> CardSet {
        cards_of(&[self])
    }

    /// Its cards in reading order, and what each stands for.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        self.listed().into_iter()
    }

    pub(crate) fn listed(&self) -> Places {
        match &self.0 {
            Form::Classic(classic) => classic.places(),
            Form::Listed(size, places) => places[..usize::from(*size)].iter().copied().collect(),
        }
    }

    /// Its places without a copy, unless it is classic.
    #[inline]
    pub(crate) fn as_listed(&self) -> Result<&[Place], Classic> {
        match &self.0 {
            Form::Classic(classic) => Err(*classic),
            Form::Listed(size, places) => Ok(&places[..usize::from(*size)]),
        }
    }

    #[inline]
    pub(crate) fn classic(&self) -> Option<Classic> {
        if let Form::Classic(classic) = self.0 { Some(classic) } else { None }
    }

    /// Whether any of its cards stands for another.
    #[inline]
    pub(crate) fn has_stand_in(&self) -> bool {
        match &self.0 {
            Form::Classic(classic) => classic.jokers.any(),
            Form::Listed(size, places) => places[..usize::from(*size)].iter().any(|place| place.stands_for().is_some()),
        }
    }

    /// Whether this meld has every card of `part`, with the same declarations.
    #[inline]
    pub(crate) fn includes(&self, part: &Meld) -> bool {
        match (&self.0, &part.0) {
            (Form::Classic(whole), Form::Classic(part)) => {
                part.cells.is_subset(whole.cells) && whole.jokers & part.cells == part.jokers
            }
            _ => self.lists(part),
        }
    }

    #[cold]
    fn lists(&self, part: &Meld) -> bool {
        place::without(&self.listed(), &part.listed()).is_some()
    }

    /// The lowest card that the meld has or that a joker stands for.
    pub(crate) fn lowest(&self) -> Option<Card> {
        match self.0 {
            Form::Classic(classic) => classic.cells.cards().next(),
            Form::Listed(..) => self.places().map(|place| place.face).min(),
        }
    }

    fn sorted(&self) -> Places {
        let mut places = self.listed();
        places.small_sort();
        places
    }
}

impl From<Classic> for Meld {
    fn from(classic: Classic) -> Meld {
        Meld(Form::Classic(classic))
    }
}

/// All the cards of a table, each joker as a joker; `None` if they overflow a [`CardSet`].
pub(crate) fn checked_cards_of(table: &[Meld]) -> Option<CardSet> {
    let (mut cards, mut fits) = (CardSet::EMPTY, true);
    for meld in table {
        match &meld.0 {
            Form::Classic(classic) => {
                fits &= cards.insert_cells(classic.naturals());
                classic.jokers.cards().for_each(|_| fits &= cards.insert(Card::JOKER));
            }
            Form::Listed(..) => meld.places().for_each(|place| fits &= cards.insert(place.tile)),
        }
    }
    fits.then_some(cards)
}

/// All the cards of a table that came from a deck.
pub(crate) fn cards_of(table: &[Meld]) -> CardSet {
    checked_cards_of(table).expect("no deck has so many copies")
}

impl PartialEq for Meld {
    fn eq(&self, other: &Meld) -> bool {
        match (&self.0, &other.0) {
            (Form::Classic(a), Form::Classic(b)) => (a.cells, a.jokers) == (b.cells, b.jokers),
            (Form::Listed(..), Form::Listed(..)) => self.sorted() == other.sorted(),
            _ => false,
        }
    }
}

impl Eq for Meld {}

impl Hash for Meld {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Form::Classic(classic) => (classic.cells, classic.jokers).hash(state),
            Form::Listed(..) => self.sorted().hash(state),
        }
    }
}

impl Written for Meld {
    fn write(&self, notation: &Notation, out: &mut String) {
        write_joined(self.places(), " ", notation, out);
    }
}

impl Written for [Meld] {
    fn write(&self, notation: &Notation, out: &mut String) {
        write_joined(self.iter().copied(), " / ", notation, out);
    }
}

display_as_cards!(Meld);
