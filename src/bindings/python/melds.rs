//! `Meld` and `Table`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple, PyType};

use super::arguments::{Arg, formatted};
use super::cards::{PyCard, PyCardSet};
use super::errors::convert;
use super::protocols::{Reduced, hash_of, reduce_text};
use super::rules::PyRules;
pub use super::values::{PyMeld, Table};
use crate::cards::read::Scanner;
use crate::rules::{Dialect, tile_named};
use crate::{Ace, CardSet, Error, JokerRule, Meld, Notation, Written};

/// Without rules, any run or group of three or more is a meld, and no joker's meaning is guessed.
pub fn dialect<'a>(rules: Option<Arg<'a, '_>>) -> PyResult<Dialect<'a>> {
    rules
        .map_or(Ok(Dialect::Usual(Ace::Wrap, JokerRule::Pinned)), |rules| Ok(Dialect::Of(&PyRules::of(rules)?.get().0)))
}

fn check(dialect: Dialect, melds: &[Meld], notation: Notation) -> PyResult<()> {
    let Dialect::Of(rules) = dialect else { return Ok(()) };
    melds.iter().try_for_each(|meld| crate::judge::check_meld(rules, meld)).map_err(|error| convert(error, notation))
}

fn reduce_melds<'py, T: pyo3::PyTypeInfo>(py: Python<'py>, melds: &[Meld], notation: Notation) -> Reduced<'py> {
    let cards = melds.iter().fold(CardSet::EMPTY, |cards, meld| cards | meld.cards());
    reduce_text::<T>(py, melds.text(notation.usual()), cards, melds.iter().all(|meld| meld.classic().is_some()))
}

/// What a pickle calls where the class could not read its own text: it names wild tiles, and takes melds on trust.
#[pyfunction]
#[pyo3(signature = (kind, text, names, /))]
pub fn restored<'py>(kind: &Bound<'py, PyType>, text: &str, names: Vec<String>) -> PyResult<Bound<'py, PyAny>> {
    names.iter().try_for_each(|name| tile_named(name).map(drop))?;
    let mut scanner = Scanner::default();
    if kind.is_subclass_of::<PyCardSet>()? {
        return kind.call1((text,));
    }
    let melds = text.split('/').map(|meld| scanner.trusted_meld(meld));
    let (melds, notation) = (melds.collect::<Result<Vec<_>, Error>>()?, scanner.notation());
    match melds[0].places().next() {
        Some(place) if kind.is_subclass_of::<PyCard>()? => {
            PyCard::in_place(place, notation).into_bound_py_any(kind.py())
        }
        _ if kind.is_subclass_of::<PyMeld>()? => PyMeld { meld: melds[0], notation }.into_bound_py_any(kind.py()),
        _ => Table { melds: melds.into(), notation }.into_bound_py_any(kind.py()),
    }
}

#[pymethods]
impl PyMeld {
    #[new]
    #[pyo3(signature = (cards, rules = None))]
    fn read(cards: Arg, rules: Option<Arg>) -> PyResult<PyMeld> {
        let dialect = dialect(rules)?;
        let mut scanner = dialect.scanner();
        let meld = scanner.py_meld(cards, dialect)?;
        check(dialect, &[meld], scanner.notation())?;
        Ok(PyMeld { meld, notation: scanner.notation() })
    }

    /// Whether it is not a group.
    #[getter]
    fn is_run(&self) -> bool {
        !self.meld.is_group()
    }

    /// Whether its cards have one rank.
    #[getter]
    fn is_group(&self) -> bool {
        self.meld.is_group()
    }

    /// Its cards, each joker as a joker.
    #[getter]
    fn cards(&self) -> PyCardSet {
        PyCardSet { cards: self.meld.cards(), notation: self.notation }
    }

    fn __len__(&self) -> usize {
        self.meld.size()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let cards: Vec<_> = self.meld.places().map(|place| PyCard::in_place(place, self.notation)).collect();
        PyTuple::new(py, cards)?.try_iter()
    }

    fn __eq__(&self, other: &PyMeld) -> bool {
        self.meld == other.meld
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.meld)
    }

    fn __str__(&self) -> String {
        self.meld.text(self.notation)
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        format!("Meld('{}')", self.__str__())
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, &self.meld, self.notation, spec)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce_melds::<Self>(py, &[self.meld], self.notation)
    }
}

impl Table {
    fn tuple<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.melds.iter().map(|&meld| PyMeld { meld, notation: self.notation }))
    }
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (melds = None, rules = None))]
    #[pyo3(text_signature = "(melds='', rules=None)")]
    fn read(melds: Option<Arg>, rules: Option<Arg>) -> PyResult<Table> {
        let dialect = dialect(rules)?;
        let mut scanner = dialect.scanner();
        let melds = scanner.py_table(melds, dialect)?;
        check(dialect, &melds, scanner.notation())?;
        Ok(Table { melds: melds.into(), notation: scanner.notation() })
    }

    /// Its cards, each joker as a joker.
    #[getter]
    fn cards(&self) -> PyResult<PyCardSet> {
        let too_many = || Error::TableBeyondAnyDeck { noun: self.notation.noun() };
        Ok(PyCardSet {
            cards: crate::cards::meld::checked_cards_of(&self.melds).ok_or_else(too_many)?,
            notation: self.notation,
        })
    }

    fn __len__(&self) -> usize {
        self.melds.len()
    }

    fn __getitem__<'py>(&self, index: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
        self.tuple(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tuple(py)?.try_iter()
    }

    fn __eq__(&self, other: &Table) -> bool {
        self.melds == other.melds
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.melds)
    }

    fn __str__(&self) -> String {
        self.melds.text(self.notation)
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        format!("Table('{}')", self.__str__())
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, &self.melds[..], self.notation, spec)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce_melds::<Self>(py, &self.melds, self.notation)
    }
}

/// Makes the name of a wild tile known, so that `Card` can read it.
#[pyfunction]
pub fn name_tile(name: &str) -> PyResult<()> {
    Ok(tile_named(name).map(drop)?)
}
