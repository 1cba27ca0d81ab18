//! The questions about cards alone.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::melds::{PyMeld, Table};
use super::position::PyPosition;
use super::rules::PyRules;
use super::searching::{resume, search};
use super::vetoes;
use crate::rules::Dialect;
use crate::{Arrangements, Budget, CardSet, Error, Notation, Position, Rules};

/// The answer to a `question` about cards, or under a veto that of the Python method of the same `name`.
fn ask<'py, T: IntoPyObject<'py>>(
    name: &str,
    rules: Arg<'_, 'py>,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
    question: impl FnOnce(&Rules, CardSet, Notation, &mut Budget) -> Result<T, Error>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, rules, steps) = (rules.py(), PyRules::of(rules)?, arguments::budget(budget)?);
    let core = &rules.get().0;
    let mut scanner = Dialect::Of(core).scanner();
    let cards = scanner.py_together([Some(cards)], colours, |scanner, [cards]| scanner.py_cards(cards))?;
    let notation = scanner.notation();
    let position = Position::written_in(&notation, core, &[], [CardSet::EMPTY, cards, CardSet::EMPTY], true)?;
    if vetoes::must_be_asked(rules)? {
        let mut position = PyPosition::of(rules.clone().unbind(), position, None)._without_veto(py);
        position.notation = notation;
        return vetoes::for_cards(position.into_bound_py_any(py)?, steps)?.call_method0(name);
    }
    search(py, steps, notation, |budget| question(core, cards, notation, budget))?.into_bound_py_any(py)
}

/// All of `cards` as melds, or None if they make none.
///
/// >>> print(remeld.arrange(remeld.rules("rummikub"), "r3 r1 r2"))
/// r1 r2 r3
#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
#[pyo3(text_signature = "(rules, cards, *, budget=20000000, colours=None)")]
pub fn arrange<'py>(
    rules: Arg<'_, 'py>,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
) -> PyResult<Bound<'py, PyAny>> {
    ask("arrange", rules, cards, budget, colours, |rules, cards, notation, budget| {
        Ok(rules.arrange(cards, budget)?.map(|melds| Table { melds: melds.into(), notation }))
    })
}

/// The fewest of `cards` to take away so that the rest make melds.
///
/// >>> print(remeld.leftovers(remeld.rules("rummikub"), "r1 r2 r3 k9"))
/// k9
#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
#[pyo3(text_signature = "(rules, cards, *, budget=20000000, colours=None)")]
pub fn leftovers<'py>(
    rules: Arg<'_, 'py>,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
) -> PyResult<Bound<'py, PyAny>> {
    ask("leftovers", rules, cards, budget, colours, |rules, cards, notation, budget| {
        Ok(PyCardSet::new(rules.leftovers(cards, budget)?, notation))
    })
}

/// How many `arrangements` there are, found without listing them. Raises `SearchLimit` if that is too hard.
#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
#[pyo3(text_signature = "(rules, cards, *, budget=20000000, colours=None)")]
pub fn count_arrangements<'py>(
    rules: Arg<'_, 'py>,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
) -> PyResult<Bound<'py, PyAny>> {
    ask("count_arrangements", rules, cards, budget, colours, |rules, cards, _, budget| {
        rules.count_arrangements(cards, budget)
    })
}

/// An iterator over every way to split `cards` into melds. Two ways differ in a meld's cards or a joker's declaration.
#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
#[pyo3(text_signature = "(rules, cards, *, budget=20000000, colours=None)")]
pub fn arrangements<'py>(
    rules: Arg<'_, 'py>,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
) -> PyResult<Bound<'py, PyAny>> {
    let (owner, steps) = (PyRules::of(rules)?.clone().unbind(), arguments::budget(budget)?);
    ask("arrangements", rules, cards, budget, colours, |rules, cards, notation, budget| {
        Ok(PyArrangements { rules: owner, left: Mutex::new(rules.arrangements(cards, budget)?), steps, notation })
    })
}

#[pyclass(frozen, name = "Arrangements", module = "remeld._core")]
pub struct PyArrangements {
    rules: Py<PyRules>,
    left: Mutex<Arrangements>,
    steps: u64,
    notation: Notation,
}

#[pymethods]
impl PyArrangements {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    /// Leaves out every arrangement that is still to come and has one of `melds`.
    fn exclude(&self, py: Python, melds: Vec<Py<PyMeld>>) {
        let melds: Vec<_> = melds.iter().map(|meld| meld.get().meld).collect();
        self.left.lock_py_attached(py).expect("searches do not panic").exclude(&melds);
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Table>> {
        let (rules, notation) = (&self.rules.get().0, self.notation);
        let melds = resume(py, &self.left, self.steps, notation, |left, budget| left.next(rules, budget))?;
        Ok(melds.map(|melds| Table { melds: melds.into(), notation }))
    }
}
