//! The questions about cards alone.

use std::sync::Mutex;

use pyo3::prelude::*;

use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::melds::Table;
use super::rules::PyRules;
use super::searching::{resume, search};
use crate::rules::Dialect;
use crate::{Arrangements, Budget, CardSet, Error, Position, Rules, Style};

/// The answer to a `question` about cards, and the style that they were given in.
fn ask<T: Send>(
    rules: Arg,
    cards: Arg,
    budget: Option<Arg>,
    colours: Option<Arg>,
    question: impl Fn(&Rules, CardSet, &mut Budget) -> Result<T, Error> + Sync,
) -> PyResult<(T, Style)> {
    let (py, rules) = (rules.py(), &PyRules::of(rules)?.get().0);
    let mut scanner = Dialect::Of(rules).scanner();
    let cards = scanner.py_together([Some(cards)], colours, |scanner, [cards]| scanner.py_cards(cards))?;
    let style = scanner.style();
    Position::written_in(&style, rules, &[], [CardSet::EMPTY, cards, CardSet::EMPTY], true)?;
    Ok((search(py, arguments::budget(budget)?, style, |budget| question(rules, cards, budget))?, style))
}

#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
pub fn arrange(rules: Arg, cards: Arg, budget: Option<Arg>, colours: Option<Arg>) -> PyResult<Option<Table>> {
    let (melds, style) = ask(rules, cards, budget, colours, Rules::arrange)?;
    Ok(melds.map(|melds| Table { melds: melds.into(), style }))
}

#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
pub fn leftovers(rules: Arg, cards: Arg, budget: Option<Arg>, colours: Option<Arg>) -> PyResult<PyCardSet> {
    ask(rules, cards, budget, colours, Rules::leftovers).map(|(cards, style)| PyCardSet { cards, style })
}

#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
pub fn count_arrangements(rules: Arg, cards: Arg, budget: Option<Arg>, colours: Option<Arg>) -> PyResult<u128> {
    Ok(ask(rules, cards, budget, colours, Rules::count_arrangements)?.0)
}

#[pyfunction]
#[pyo3(signature = (rules, cards, *, budget = None, colours = None))]
pub fn arrangements(rules: Arg, cards: Arg, budget: Option<Arg>, colours: Option<Arg>) -> PyResult<PyArrangements> {
    let (left, style) = ask(rules, cards, budget, colours, Rules::arrangements)?;
    let (rules, steps) = (PyRules::of(rules)?.clone().unbind(), arguments::budget(budget)?);
    Ok(PyArrangements { rules, left: Mutex::new(left), steps, style })
}

#[pyclass(frozen, name = "Arrangements", module = "remeld._core")]
pub struct PyArrangements {
    rules: Py<PyRules>,
    left: Mutex<Arrangements>,
    steps: u64,
    style: Style,
}

#[pymethods]
impl PyArrangements {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Table>> {
        let (rules, style) = (&self.rules.get().0, self.style);
        let melds = resume(py, &self.left, self.steps, style, |left, budget| left.next(rules, budget))?;
        Ok(melds.map(|melds| Table { melds: melds.into(), style }))
    }
}
