//! The actions, masks and observations of `remeld.env`.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use super::action::PyAction;
use super::cards::{PyCard, PyCardSet};
use super::protocols::{Reduced, reduce};
use super::rules::PyRules;
use super::searching::search;
use super::view::PyView;
use crate::training::{Choice, Observer, slots};
use crate::{Budget, Error};

/// The actions and observations of `remeld.env` under one set of rules.
#[pyclass(frozen, module = "remeld._core")]
pub struct Encoding {
    pub rules: Py<PyRules>,
    pub observer: Arc<Observer>,
}

#[pymethods]
impl Encoding {
    #[classattr]
    const LANDMARKS: (usize, usize, usize, usize, usize, usize, usize) = (
        slots::COMMIT,
        slots::DRAW,
        slots::PASS,
        slots::KNOCK,
        slots::FIRST_KIND,
        slots::FIRST_VALUE,
        slots::FIRST_TILE,
    );

    #[new]
    fn new(rules: Py<PyRules>) -> Encoding {
        Encoding { observer: Arc::new(Observer::new(&rules.get().0)), rules }
    }

    #[getter]
    fn actions(&self) -> usize {
        self.observer.slots.size()
    }

    /// Each card with its action, in the order in which observations count them.
    #[getter]
    fn cards(&self) -> Vec<(usize, PyCard)> {
        let (slots, notation) = (&self.observer.slots, self.rules.get().0.notation());
        slots.cards.iter().map(|&card| (slots.of_card(card), PyCard::new(card, notation))).collect()
    }

    /// Each part of an observation, with the limit of each of its bytes.
    #[getter]
    fn parts(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.observer.parts.clone()
    }

    /// The observation of a view under these rules. `rest` is the parts that a view does not know, or is empty.
    fn observe<'py>(&self, py: Python<'py>, view: &PyView, rest: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.observer.size, |row| {
            self.observer.write(&view.core(), row).iter_mut().zip(rest).for_each(|(entry, &given)| *entry = given);
            Ok(())
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (&self.rules,))
    }
}

/// A point in the making of a move, after the actions `taken`, without what per-move hooks add or refuse.
#[pyclass(frozen, name = "CoreChoice", module = "remeld._core")]
pub struct PyChoice {
    encoding: Py<Encoding>,
    view: Py<PyView>,
    choice: Choice,
}

impl PyChoice {
    fn slots(&self) -> &slots::Slots {
        &self.encoding.get().observer.slots
    }
}

#[pymethods]
impl PyChoice {
    #[new]
    #[pyo3(signature = (encoding, view, taken = Vec::new()))]
    fn new(py: Python, encoding: Py<Encoding>, view: Py<PyView>, taken: Vec<usize>) -> PyResult<PyChoice> {
        let (slots, seen) = (&encoding.get().observer.slots, view.get());
        let choice = search(py, Budget::DEFAULT, seen.notation(), |budget| {
            let view = seen.core();
            let mut choice = Choice::first(&view, budget)?;
            taken.iter().try_for_each(|&slot| choice.take(slot, slots, &view, budget).map(drop))?;
            Ok::<_, Error>(choice)
        })?;
        Ok(PyChoice { encoding, view, choice })
    }

    #[getter]
    fn cards(&self) -> PyCardSet {
        PyCardSet::new(self.choice.cards, self.view.get().notation())
    }

    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.slots().size(), |mask| {
            self.choice.offered(self.slots(), |slot| mask[slot] = 1);
            Ok(())
        })
    }

    #[getter]
    fn taken<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, self.slots().size(), |taken| {
            self.choice.write_taken(self.slots(), taken);
            Ok(())
        })
    }

    fn after(&self, py: Python, slot: usize) -> PyResult<Py<PyAny>> {
        let view = self.view.get();
        let (action, choice) = search(py, Budget::DEFAULT, view.notation(), |budget| {
            let mut choice = self.choice.clone();
            Ok((choice.take(slot, self.slots(), &view.core(), budget)?, choice))
        })?;
        match action {
            Some(action) => PyAction::new(action, view.notation()).into_py_any(py),
            None => PyChoice { encoding: self.encoding.clone_ref(py), view: self.view.clone_ref(py), choice }
                .into_py_any(py),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let taken: Vec<usize> = self.choice.cards.iter().map(|card| self.slots().of_card(card)).collect();
        reduce::<Self>(py, (&self.encoding, &self.view, taken))
    }
}
