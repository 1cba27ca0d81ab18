//! The steps of advice, between which Python runs any hooks, and any bot of its own.

use pyo3::prelude::*;

use super::action::PyAction;
use super::batch::NativeBot;
use super::cards::PyCardSet;
use super::deal_class::PyDeal;
use super::errors::convert;
use super::interrupts::detached;
use super::position::PyPosition;
use super::rules::PyRules;
use super::view::PyView;
use crate::advice::contest::{Aim, Figures, Outcome};
use crate::advice::schedule::Schedule;
use crate::advice::typed::Surroundings;
use crate::advice::{adviser, playouts};
use crate::bots::guess::Guesser;
use crate::{Action, CardSet, Error};

/// See `src/advice/schedule.rs`. With `worst` it is a review, and otherwise advice on one turn.
#[pyclass(name = "Schedule", module = "remeld._core")]
pub struct PySchedule(Schedule);

#[pymethods]
impl PySchedule {
    #[new]
    fn new(rules: &PyRules, for_score: bool, samples: u32, moves: Vec<usize>, worst: Option<usize>) -> PySchedule {
        let aim = Aim { for_score, high_wins: rules.0.high_wins, samples };
        PySchedule(match worst {
            Some(worst) => Schedule::review(aim, &moves, worst),
            None => Schedule::advice(aim, moves.iter().sum()),
        })
    }

    fn wanted(&self) -> Option<(usize, Vec<usize>, u64, u64)> {
        self.0.wanted().map(|batch| (batch.turn, batch.moves, batch.samples.start, batch.samples.end))
    }

    fn record(&mut self, outcomes: Vec<Outcome>) {
        if let Some(batch) = self.0.wanted() {
            self.0.record(&batch, &outcomes);
        }
    }

    fn found(&self) -> Vec<(usize, Vec<Figures>)> {
        self.0.found()
    }
}

/// One sample of a view, for a bot that only Python can ask. See `src/bots/guess.rs`.
#[pyclass(name = "Guesser", module = "remeld._core")]
pub struct PyGuesser(Guesser, Py<PyRules>);

#[pymethods]
impl PyGuesser {
    #[new]
    fn new(py: Python, view: &PyView, seed: u64, sample: u64) -> PyGuesser {
        let core = view.core();
        PyGuesser(
            Guesser::new(&core, playouts::most_hands(sample), &mut playouts::chance_of(&core, seed, sample)),
            view.rules.clone_ref(py),
        )
    }

    /// Under per-move hooks, `notes` has what they add to each seat's view.
    fn question(&mut self, py: Python, notes: Vec<Py<PyAny>>) -> PyResult<Option<PyView>> {
        Ok(self.0.question()?.map(|view| PyView {
            rules: self.1.clone_ref(py),
            public: view.public.clone(),
            seat: view.seat,
            hand: view.hand,
            can_play: view.known_can_play(),
            notes: notes.into_iter().nth(view.seat),
        }))
    }

    fn answer(&mut self, laid: Option<&PyCardSet>) {
        self.0.answer(laid.map_or(CardSet::EMPTY, |laid| laid.cards));
    }

    fn deal(&mut self, py: Python) -> PyDeal {
        PyDeal::wrap(self.1.clone_ref(py), self.0.deal(), Vec::new())
    }
}

#[pyfunction]
pub fn assumed(bot: &str) -> PyResult<String> {
    Ok(adviser::assumed(bot)?)
}

#[pyfunction]
pub fn assumption(bot: &str) -> String {
    adviser::assumption(bot)
}

#[pyfunction]
pub fn require_mover(view: &PyView) -> PyResult<()> {
    Ok(adviser::require_mover(&view.core())?)
}

/// The core's own moves. A plugin's action that is given is left out.
#[pyfunction]
pub fn moves_to_try(
    py: Python,
    view: &PyView,
    made: Option<&PyAction>,
    usual: &PyAction,
    for_score: bool,
) -> PyResult<Vec<PyAction>> {
    let (made, usual) = (made.and_then(PyAction::built_in), usual.built_in().cloned());
    let moves = detached(py, || adviser::moves_to_try(&view.core(), made, usual, for_score))??;
    Ok(moves.into_iter().map(|action| PyAction::new(action, view.notation())).collect())
}

/// A batch of a schedule, where neither the rules nor the bot need Python.
#[pyfunction]
pub fn outcomes(
    py: Python,
    view: &PyView,
    assume: &NativeBot,
    seed: u64,
    moves: Vec<PyRef<PyAction>>,
    samples: (u64, u64),
) -> PyResult<Vec<Outcome>> {
    let moves: Vec<&Action> = moves.iter().filter_map(|action| action.built_in()).collect();
    Ok(detached(py, || playouts::outcomes(&view.core(), assume.0, seed, &moves, samples.0..samples.1))??)
}

#[pyfunction]
pub fn typed_deal(py: Python, position: &PyPosition, retired: &PyCardSet, around: Surroundings) -> PyResult<PyDeal> {
    let deal = around.deal(&position.rules.get().0, &position.core(), retired.cards, position.notation);
    let deal = deal.map_err(|error: Error| convert(error, position.notation))?;
    Ok(PyDeal::wrap(position.rules.clone_ref(py), deal, Vec::new()))
}
