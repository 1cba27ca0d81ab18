//! `Playouts`, which hands Python batches of endings to score.

use pyo3::prelude::*;

use super::action::{Kind, PyAction};
use super::batch::Outcome;
use super::cards::PyCardSet;
use super::interrupts::detached;
use super::view::PyView;
use crate::{Action, CardSet, Error, Playouts};

/// What the seat to move can do, and where each move leads. See `src/bots/playouts.rs`.
#[pyclass(frozen, name = "Playouts", module = "remeld._core")]
pub struct PyPlayouts {
    view: Py<PyView>,
    seed: u64,
    for_score: bool,
    hands: Option<Vec<CardSet>>,
}

impl PyPlayouts {
    fn ask<T: Send>(&self, py: Python, question: impl FnOnce(Playouts) -> Result<T, Error> + Send) -> PyResult<T> {
        Ok(detached(py, || question(Playouts::new(self.view.get().core(), self.seed, self.for_score)))??)
    }

    fn written(&self, action: Action) -> PyAction {
        PyAction::new(action, self.view.get().notation())
    }
}

fn built_in(action: &PyAction) -> Result<Action, Error> {
    match &action.0 {
        Kind::BuiltIn(action) => Ok(action.clone()),
        Kind::Custom(name, _) => Err(Error::ActionNeedsPython(name.to_string())),
    }
}

#[pymethods]
impl PyPlayouts {
    #[new]
    fn new(view: Py<PyView>, seed: u64, for_score: bool, hands: Option<Vec<PyRef<PyCardSet>>>) -> PyPlayouts {
        PyPlayouts { view, seed, for_score, hands: hands.map(|hands| hands.iter().map(|hand| hand.cards).collect()) }
    }

    fn heuristic_move(&self, py: Python) -> PyResult<PyAction> {
        Ok(self.written(self.ask(py, |playouts| playouts.heuristic_move())?))
    }

    fn moves(&self, py: Python) -> PyResult<Vec<PyAction>> {
        Ok(self.ask(py, |playouts| playouts.moves())?.into_iter().map(|action| self.written(action)).collect())
    }

    fn small_plays(&self, py: Python) -> PyResult<Vec<PyAction>> {
        Ok(self.ask(py, |playouts| playouts.small_plays())?.into_iter().map(|action| self.written(action)).collect())
    }

    fn leaves(&self, py: Python, action: Option<PyRef<PyAction>>) -> PyResult<(f64, usize)> {
        let play = match action.as_ref().map(|action| &action.0) {
            Some(Kind::BuiltIn(Action::Play(play))) => Some(play),
            _ => None,
        };
        self.ask(py, |playouts| playouts.leaves(play))
    }

    fn outs(&self, py: Python) -> PyResult<f64> {
        self.ask(py, |playouts| playouts.outs())
    }

    fn longest(&self, py: Python) -> PyResult<usize> {
        self.ask(py, |playouts| Ok(playouts.longest()))
    }

    fn endings(&self, py: Python, moves: Vec<PyRef<PyAction>>, sample: u64) -> PyResult<(Vec<Option<Outcome>>, usize)> {
        let moves = moves.iter().map(|action| built_in(action)).collect::<Result<Vec<_>, _>>()?;
        let (deals, work) = self.ask(py, |playouts| playouts.endings(&moves, sample, self.hands.as_deref()))?;
        Ok((deals.iter().map(Outcome::of).collect(), work))
    }
}
