//! The steps of the master's thought, for variants whose playouts Python has to run.

use pyo3::prelude::*;

use super::action::PyAction;
use super::batch::NativeBot;
use super::deal_class::PyDeal;
use super::interrupts::detached;
use super::rules::PyRules;
use super::view::PyView;
use crate::bots::master::{self, Comparison, Thinker};
use crate::chance::Chance;
use crate::{Action, Bot, Error, Score, View};

fn moves(
    view: &PyView,
    py: Python,
    find: impl FnOnce(&View) -> Result<Vec<Action>, Error> + Send,
) -> PyResult<Vec<PyAction>> {
    let found = detached(py, || find(&view.core()))??;
    Ok(found.into_iter().map(|action| PyAction::new(action, view.notation())).collect())
}

/// The moves that are worth a look. No two lay the same cards.
#[pyfunction]
pub fn sensible_moves(py: Python, view: &PyView, for_score: bool) -> PyResult<Vec<PyAction>> {
    moves(view, py, |view| master::sensible_moves(view, for_score))
}

/// The move that the master makes without playouts, and then those that it would compare with that.
#[pyfunction]
pub fn shortlist(py: Python, view: &PyView, effort: usize, for_score: bool, seed: u64) -> PyResult<Vec<PyAction>> {
    moves(view, py, |view| Thinker { effort, for_score, chance: Chance::new(&[seed]) }.shortlist(view))
}

/// The plays that the master evaluates when it has to play, with their features.
#[pyfunction]
pub fn forced_plays(py: Python, view: &PyView) -> PyResult<Vec<(PyAction, [f64; 9])>> {
    let found = detached(py, || master::forced_plays(&view.core()))??;
    Ok(found.into_iter().map(|(action, features)| (PyAction::new(action, view.notation()), features)).collect())
}

/// What a deal's scores and winners are worth to `seat`. More is better.
#[pyfunction]
pub fn worth(rules: &PyRules, scores: Vec<i64>, winners: Vec<usize>, seat: usize, for_score: bool) -> f64 {
    master::worth(&rules.0, &Score { scores, winners }, seat, for_score)
}

/// Hands out playouts of numbered moves, and is told what each came to. See `src/bots/master/comparison.rs`.
#[pyclass(name = "Comparison", module = "remeld._core")]
pub struct PyComparison {
    view: Py<PyView>,
    comparison: Comparison,
}

#[pymethods]
impl PyComparison {
    #[new]
    fn new(view: Py<PyView>, effort: usize, moves: usize, is_holding: bool, seed: u64) -> PyResult<PyComparison> {
        let comparison = Comparison::new(&view.get().core(), effort, moves, is_holding, Chance::new(&[seed]))?;
        Ok(PyComparison { view, comparison })
    }

    #[staticmethod]
    fn is_affordable(view: &PyView, effort: usize, moves: usize, is_holding: bool) -> bool {
        Comparison::is_affordable(&view.core(), effort, moves, is_holding)
    }

    fn next(&mut self, py: Python) -> PyResult<Option<(usize, PyDeal, Vec<NativeBot>)>> {
        let view = self.view.get();
        Ok(self.comparison.next(&view.core())?.map(|(number, deal, bots)| {
            let bots = bots[..deal.hands().len()].iter().map(|&bot| NativeBot(Bot { tidy: false, ..bot })).collect();
            (number, PyDeal::wrap(view.rules.clone_ref(py), deal, Vec::new()), bots)
        }))
    }

    fn report(&mut self, worth: f64, turns: usize) {
        self.comparison.report(&self.view.get().core(), worth, turns);
    }

    fn best(&self) -> usize {
        self.comparison.best()
    }
}
