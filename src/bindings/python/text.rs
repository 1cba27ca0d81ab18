//! The reader, for Python code that needs cards in their order.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::Arg;
use super::cards::PyCard;
use super::melds::dialect;
use crate::cards::read::{Scanner, plain};
use crate::rules::Dialect;
use crate::{Notation, Place};

fn cards_of(places: &[Place], scanner: &Scanner, dialect: Dialect) -> PyResult<Vec<PyCard>> {
    let is_wild = |card| matches!(dialect, Dialect::Of(rules) if rules.is_wild(card));
    scanner.require_jokers(places, is_wild)?;
    scanner.set_of(places)?;
    Ok(places.iter().map(|&place| PyCard::in_place(place, dialect.scanner().notation())).collect())
}

/// Cards in the order given, with their declarations, both of which a `CardSet` forgets.
#[pyfunction]
#[pyo3(signature = (cards, rules = None))]
pub fn in_order(cards: Arg, rules: Option<Arg>) -> PyResult<Vec<PyCard>> {
    let dialect = dialect(rules)?;
    let mut scanner = dialect.scanner();
    cards_of(&scanner.py_places(cards, false)?, &scanner, dialect)
}

/// The cards of each meld of a typed table, valid or not.
#[pyfunction]
#[pyo3(signature = (text, rules = None))]
pub fn split_table(text: &Bound<'_, PyString>, rules: Option<Arg>) -> PyResult<Vec<Vec<PyCard>>> {
    let dialect = dialect(rules)?;
    let mut scanner = dialect.scanner();
    let piles = scanner.piles(&text.to_string_lossy(), dialect.smallest())?;
    piles.iter().map(|pile| cards_of(&pile.places, &scanner, dialect)).collect()
}

/// Only the engine's own notation counts, since "as" and "ah" are words.
#[pyfunction]
pub fn cards_in<'py>(text: &Bound<'py, PyString>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, text) = (text.py(), text.to_string_lossy());
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut pieces, mut from, mut at) = (Vec::new(), 0, 0);
    for stretch in text.split_inclusive(|letter| !is_letter(letter)) {
        let word = stretch.trim_end_matches(|letter| !is_letter(letter));
        if let Some(card) = plain::one_card(word).filter(|card| card.name().is_none()) {
            let is_tile = word.starts_with(char::is_lowercase);
            let notation = Notation::Cards.or_tiles(is_tile);
            pieces.extend([text[from..at].into_bound_py_any(py)?, PyCard::new(card, notation).into_bound_py_any(py)?]);
            from = at + word.len();
        }
        at += stretch.len();
    }
    pieces.push(text[from..].into_bound_py_any(py)?);
    Ok(pieces)
}
