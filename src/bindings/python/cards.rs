//! `Card` and `CardSet`.

use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyIterator, PyString, PyTuple};

use super::arguments::{Arg, formatted};
use super::protocols::{Reduced, hash_of, reduce_text};
pub use super::values::{PyCard, PyCardSet};
use crate::cards::SUIT_LETTERS;
use crate::cards::read::Scanner;
use crate::{Card, CardSet, Error, Written};

static COLOURS: PyOnceLock<Py<PyTuple>> = PyOnceLock::new();

/// Takes the values of a tile's `suit`. They are of a subclass of `str`, which abi3 does not let Rust define.
#[pyfunction]
pub fn register_colours(py: Python, colours: Py<PyTuple>) {
    COLOURS.get_or_init(py, || colours);
}

#[pymethods]
impl PyCard {
    #[new]
    fn read(text: Arg) -> PyResult<PyCard> {
        if let Ok(card) = text.cast::<PyCard>() {
            return Ok(PyCard { ..*card.get() });
        }
        let mut scanner = Scanner::default();
        Ok(PyCard::in_place(scanner.py_place(text)?, scanner.notation()))
    }

    /// 1 for an ace to 13 for a king, or a tile's number; 0 for a joker.
    #[getter]
    fn rank(&self) -> u8 {
        self.card.rank().unwrap_or(0)
    }

    /// C, D, H or S, or a tile's colour, such as r, which also equals its suit's letter; empty for a joker.
    #[getter]
    fn suit<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.card.suit().map(usize::from) {
            Some(suit) if self.notation.is_tiles() || !self.card.is_standard() => {
                COLOURS.get(py).expect("importing the package loads its colours").bind(py).get_item(suit)
            }
            suit => {
                suit.map(|suit| char::from(SUIT_LETTERS[suit])).into_iter().collect::<String>().into_bound_py_any(py)
            }
        }
    }

    /// Whether it is the joker, or a wild tile of a plugin's own.
    #[getter]
    fn is_joker(&self) -> bool {
        !self.card.is_natural()
    }

    /// 0 to 51 by rank and then suit; 52 for a joker; a higher number for any other tile.
    #[getter]
    fn index(&self) -> usize {
        self.card.index()
    }

    /// What a joker in a meld is declared to be. Equality ignores it.
    #[getter]
    fn stands_for(&self) -> Option<PyCard> {
        self.stands_for.map(|card| PyCard::new(card, self.notation))
    }

    /// A card equals any text that is read as it.
    fn __richcmp__<'py>(&self, other: Arg<'_, 'py>, op: CompareOp) -> PyResult<Bound<'py, PyAny>> {
        let card = match (other.cast::<PyCard>(), other.cast::<PyString>(), op) {
            (Ok(other), ..) => Some(other.get().card),
            (_, Ok(text), CompareOp::Eq | CompareOp::Ne) => {
                Scanner::new(self.notation).card(&text.to_string_lossy()).ok()
            }
            _ => None,
        };
        let py = other.py();
        card.map_or_else(
            || Ok(py.NotImplemented().into_bound(py)),
            |card| op.matches(self.card.cmp(&card)).into_bound_py_any(py),
        )
    }

    fn __hash__(&self) -> u64 {
        self.card.index() as u64
    }

    fn __str__(&self) -> String {
        self.text(self.notation)
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.__str__())
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, self, self.notation, spec)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce_text::<Self>(
            py,
            self.text(self.notation.usual()),
            self.card.into(),
            self.stands_for.is_none() || !self.card.is_natural(),
        )
    }
}

impl PyCardSet {
    fn combine(&self, other: Arg, operation: impl Fn(CardSet, CardSet) -> Option<CardSet>) -> PyResult<PyCardSet> {
        let mut scanner = Scanner::new(self.notation);
        let too_many = || Error::SetOverflow;
        let cards = operation(self.cards, scanner.py_cards(Some(other))?).ok_or_else(too_many)?;
        Ok(PyCardSet { cards, notation: scanner.notation() })
    }

    fn tuple<'py>(&self, py: Python<'py>, cards: impl Iterator<Item = Card>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, cards.map(|card| PyCard::new(card, self.notation)).collect::<Vec<_>>())
    }
}

#[pymethods]
impl PyCardSet {
    #[new]
    #[pyo3(signature = (cards = None))]
    #[pyo3(text_signature = "(cards='')")]
    fn read(cards: Option<Arg>) -> PyResult<PyCardSet> {
        let mut scanner = Scanner::default();
        Ok(PyCardSet { cards: scanner.py_cards(cards)?, notation: scanner.notation() })
    }

    /// How many copies of `card` there are.
    fn count(&self, card: Arg) -> PyResult<usize> {
        Ok(self.cards.count(Scanner::new(self.notation).py_card(card)?))
    }

    /// Each different card once.
    fn distinct<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.tuple(py, self.cards.distinct())
    }

    /// The number of copies of each different card of `deck`, in order: by default, of the 53 standard cards.
    #[pyo3(signature = (deck = None))]
    fn counts<'py>(&self, py: Python<'py>, deck: Option<Arg>) -> PyResult<Bound<'py, PyBytes>> {
        let deck = deck.map_or(Ok(CardSet::deck(1, 1)), |deck| Scanner::default().py_cards(Some(deck)))?;
        let strays = self.cards.without_any(deck);
        if !strays.is_empty() {
            return Err(Error::NotInCountedDeck(strays.text(self.notation)).into());
        }
        let counts: Vec<u8> = deck.distinct().map(|card| self.cards.count(card) as u8).collect();
        Ok(PyBytes::new(py, &counts))
    }

    fn __add__(&self, other: Arg) -> PyResult<PyCardSet> {
        self.combine(other, CardSet::checked_add)
    }

    fn __sub__(&self, other: Arg) -> PyResult<PyCardSet> {
        self.combine(other, |a, b| Some(a - b))
    }

    fn __and__(&self, other: Arg) -> PyResult<PyCardSet> {
        self.combine(other, |a, b| Some(a & b))
    }

    fn __or__(&self, other: Arg) -> PyResult<PyCardSet> {
        self.combine(other, |a, b| Some(a | b))
    }

    fn __richcmp__(&self, other: &PyCardSet, op: CompareOp) -> bool {
        let (within, around) = (self.cards.is_subset(other.cards), other.cards.is_subset(self.cards));
        match op {
            CompareOp::Eq => within && around,
            CompareOp::Ne => !(within && around),
            CompareOp::Le => within,
            CompareOp::Lt => within && !around,
            CompareOp::Ge => around,
            CompareOp::Gt => around && !within,
        }
    }

    fn __contains__(&self, card: Arg) -> PyResult<bool> {
        let is_card = card.is_instance_of::<PyCard>() || card.len().is_ok();
        Ok(is_card && self.count(card)? > 0)
    }

    fn __len__(&self) -> usize {
        self.cards.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tuple(py, self.cards.iter())?.try_iter()
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.cards)
    }

    fn __str__(&self) -> String {
        self.cards.text(self.notation)
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        format!("CardSet('{}')", self.__str__())
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, &self.cards, self.notation, spec)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce_text::<Self>(py, self.cards.text(self.notation.usual()), self.cards, true)
    }
}
