//! Searches of one position, of a lazy listing, and of many positions at once.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rayon::prelude::*;

use super::arguments::{self, Arg};
use super::errors::{convert, expected};
use super::interrupts::{Pool, detached};
use super::play::PyPlay;
use super::position::PyPosition;
use crate::json::Allowance;
use crate::{Budget, Constraints, Error, Solution, Style, Ties};

#[inline]
pub fn search<T>(
    _py: Python,
    steps: u64,
    style: Style,
    run: impl FnOnce(&mut Budget) -> Result<T, Error>,
) -> PyResult<T> {
    run(&mut Budget::new(steps)).map_err(|error| convert(error, style))
}

/// As [`search`], for one that is often long, and so is not worth trying with the GIL held.
pub fn search_detached<T: Send>(
    py: Python,
    steps: u64,
    style: Style,
    run: &(dyn Fn(&mut Budget) -> Result<T, Error> + Sync),
) -> PyResult<T> {
    detached(py, || run(&mut Budget::new(steps)))?.map_err(|error| convert(error, style))
}

/// As [`search_detached`], for work of several searches.
pub(crate) fn search_interruptibly<T: Send>(
    py: Python,
    steps: Option<u64>,
    style: Style,
    run: impl FnOnce(Allowance) -> Result<T, Error> + Send,
) -> PyResult<T> {
    interruptible(py, |interrupt| run(Allowance { steps, interrupt }))?.map_err(|error| convert(error, style))
}

/// Runs `work` without the GIL. If a signal's handler raises while `work` asks whether to stop, so does this.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&dyn Fn() -> bool) -> T + Send) -> PyResult<T> {
    detached(py, || work(&|| false))
}

/// Searches for the `next` item of a lazy `listing`.
pub fn resume<L: Send, T: Send>(
    py: Python,
    listing: &Mutex<L>,
    steps: u64,
    style: Style,
    next: impl Fn(&mut L, &mut Budget) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    // A loop in C, such as list(), gives Python no other chance to notice Ctrl-C.
    py.check_signals()?;
    let mut listing = listing.lock_py_attached(py).expect("searches do not panic");
    search(py, steps, style, |budget| next(&mut listing, budget))
}

#[pyfunction]
#[pyo3(signature = (positions, goal = None, *, threads = None, budget = None, return_errors = None))]
pub fn best_plays(
    py: Python,
    positions: Arg,
    goal: Option<Arg>,
    threads: Option<Arg>,
    budget: Option<Arg>,
    return_errors: Option<Arg>,
) -> PyResult<Vec<Py<PyAny>>> {
    let return_errors = arguments::flag(return_errors, "return_errors", false)?;
    let answers = solve_each(positions, goal, Ties::Ignored, threads, budget)?;
    let to_python = |answer: Answer| match answer {
        Ok(found) => found.map(|(play, _)| play).into_py_any(py),
        Err(error) if return_errors => error.into_py_any(py),
        Err(error) => Err(error),
    };
    answers.into_iter().map(to_python).collect()
}

#[pyfunction]
pub fn solve_all(
    positions: Arg,
    goal: Option<Arg>,
    ties: Option<Arg>,
    threads: Option<Arg>,
    budget: Option<Arg>,
) -> PyResult<Vec<Py<PyAny>>> {
    let (py, answers) = (positions.py(), solve_each(positions, goal, arguments::ties(ties)?, threads, budget)?);
    answers
        .into_iter()
        .map(|answer| answer.map_or_else(|error| error.into_py_any(py), |found| found.into_py_any(py)))
        .collect()
}

/// A position's play, if it has one, and whether that is proved to win its ties.
type Answer = PyResult<Option<(PyPlay, bool)>>;

fn solve_each(
    positions: Arg,
    goal: Option<Arg>,
    ties: Ties,
    threads: Option<Arg>,
    budget: Option<Arg>,
) -> PyResult<Vec<Answer>> {
    let py = positions.py();
    let position = |item: Bound<'_, PyAny>| {
        item.cast().map(|found| found.clone().unbind()).map_err(|_| expected("a Position", &item))
    };
    let items = positions.try_iter().map_err(|_| expected("positions", positions))?;
    let positions: Vec<Py<PyPosition>> = items.map(|item| position(item?)).collect::<PyResult<_>>()?;
    let weights = positions.iter().map(|position| arguments::weights(position.get().core().rules, goal, None));
    let weights = weights.collect::<PyResult<Vec<_>>>()?;
    let work: Vec<_> =
        positions.iter().zip(&weights).map(|(position, weights)| (position.get().core(), &**weights)).collect();
    let threads = threads.map_or(Ok(0), |threads| arguments::whole(threads, "threads", 1..=1024))?;
    let steps = arguments::budget(budget)?;
    let answers: Vec<_> = Pool::new(threads as usize)?.run(py, |jobs| {
        let solve = |(position, weights): &(crate::Position, _)| {
            jobs.run(|| position.solve(*weights, &Constraints::NONE, ties, &mut Budget::new(steps)))
        };
        work.par_iter().map(solve).collect()
    })?;
    let to_python = |(answer, position): (Result<Option<Solution>, _>, &Py<PyPosition>)| {
        let style = position.get().style;
        let solution = answer.map_err(|error| convert(error, style))?;
        Ok(solution.map(|solution| (PyPlay::new(solution.play, style), solution.exact)))
    };
    Ok(answers.into_iter().zip(&positions).map(to_python).collect())
}
