//! The classes that arguments and errors are made of. Their Python methods are in `cards`, `melds` and `play`.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::{Card, CardSet, Meld, Notation, Place, Play, Written};

/// One card or tile. `format(card, "tiles")` and `format(card, "cards")` write it, and any other value, either way.
///
/// >>> card = remeld.Card("7H")
/// >>> card.rank, card.suit, format(card, "tiles")
/// (7, 'H', 'r7')
#[pyclass(frozen, name = "Card", module = "remeld")]
pub struct PyCard {
    pub card: Card,
    pub stands_for: Option<Card>,
    pub notation: Notation,
}

impl PyCard {
    pub fn new(card: Card, notation: Notation) -> PyCard {
        PyCard { card, stands_for: None, notation }
    }

    pub fn in_place(place: Place, notation: Notation) -> PyCard {
        PyCard { card: place.tile, stands_for: place.stands_for(), notation }
    }
}

impl Written for PyCard {
    fn write(&self, notation: &Notation, out: &mut String) {
        Place { tile: self.card, face: self.stands_for.unwrap_or(self.card) }.write(notation, out);
    }
}

/// An immutable multiset of cards, with up to 15 copies of each.
///
/// `+` adds copies, `-` removes those that are there, `&` keeps the lesser count and `|` the greater.
/// `<=` tests for a subset.
///
/// >>> hand = remeld.CardSet("7H 7H JK")
/// >>> hand - "7H", hand.count("7H")
/// (CardSet('7H JK'), 2)
#[pyclass(frozen, name = "CardSet", module = "remeld")]
pub struct PyCardSet {
    pub cards: CardSet,
    pub notation: Notation,
}

impl PyCardSet {
    pub fn new(cards: CardSet, notation: Notation) -> PyCardSet {
        PyCardSet { cards, notation }
    }
}

/// A valid meld with its jokers declared. Without `rules`, any run or group of three or more.
///
/// >>> [card.stands_for for card in remeld.Meld("8H JK TH")]
/// [None, Card('9H'), None]
#[pyclass(frozen, name = "Meld", module = "remeld")]
pub struct PyMeld {
    pub meld: Meld,
    pub notation: Notation,
}

/// An immutable sequence of melds.
///
/// >>> [str(meld) for meld in remeld.Table("7H 8H 9H / 2C 2D 2S")]
/// ['7H 8H 9H', '2C 2D 2S']
#[pyclass(frozen, sequence, module = "remeld")]
pub struct Table {
    pub melds: Arc<Vec<Meld>>,
    pub notation: Notation,
}

/// Some cards laid from a hand, and the table that they leave.
///
/// Without `rules`, its melds must be runs and groups of three or more.
#[pyclass(frozen, name = "Play", module = "remeld")]
#[derive(Clone)]
pub struct PyPlay {
    pub play: Play,
    pub notation: Notation,
}

impl PyPlay {
    pub fn new(play: Play, notation: Notation) -> PyPlay {
        PyPlay { play, notation }
    }
}
