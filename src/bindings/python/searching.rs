//! Running searches without holding up other threads or Ctrl-C.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PySystemExit};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use super::arguments::{self, Arg};
use super::errors::{convert, expected};
use super::play::PyPlay;
use super::position::PyPosition;
use crate::json::Allowance;
use crate::{Budget, Error, Solution, Style, Ties};

/// Most searches are over sooner than the GIL could be released, so they get this many steps with it held.
const STEPS_WITH_GIL: u64 = 10_000;

/// Runs Python's signal handlers from a detached thread. An interpreter that is exiting stops the search too.
fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or_else(|| Err(PySystemExit::new_err(())))
}

#[inline]
pub fn search<T: Send>(
    py: Python,
    steps: u64,
    style: Style,
    run: impl Fn(&mut Budget) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    match run(&mut Budget::new(steps.min(STEPS_WITH_GIL))) {
        Err(Error::SearchLimit(_)) if steps > STEPS_WITH_GIL => search_detached(py, steps, style, &run),
        outcome => outcome.map_err(|error| convert(error, style)),
    }
}

pub fn search_detached<T: Send>(
    py: Python,
    steps: u64,
    style: Style,
    run: &(dyn Fn(&mut Budget) -> Result<T, Error> + Sync),
) -> PyResult<T> {
    let outcome = interruptible(py, |interrupt| run(&mut Budget::new(steps).with_interrupt(interrupt)))?;
    outcome.map_err(|error| convert(error, style))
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
    let (outcome, signal) = py.detach(|| {
        let signal = Cell::new(None);
        (work(&|| check_signals().map_err(|error| signal.set(Some(error))).is_err()), signal.take())
    });
    signal.map_or(Ok(outcome), Err)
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
    let mut held = listing.lock_py_attached(py).expect("searches do not panic");
    let listing = Mutex::new(&mut *held);
    search(py, steps, style, |budget| next(&mut listing.lock().expect("searches do not panic"), budget))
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
    let answers = in_pool(py, threads as usize, |interrupt| crate::solve_all(&work, ties, steps, interrupt))?;
    let to_python = |(answer, position): (Result<Option<Solution>, _>, &Py<PyPosition>)| {
        let style = position.get().style;
        let solution = answer.map_err(|error| convert(error, style))?;
        Ok(solution.map(|solution| (PyPlay::new(solution.play, style), solution.exact)))
    };
    Ok(answers.into_iter().zip(&positions).map(to_python).collect())
}

/// Runs `work` on a pool of its own, since a global one would not survive a fork, while this thread watches for signals.
fn in_pool<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::NoThreads(error.to_string()))?;
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(&|| stop.load(Ordering::Relaxed)))));
            loop {
                match receiver.recv_timeout(Duration::from_millis(20)) {
                    Ok(answer) => return Ok(answer),
                    Err(RecvTimeoutError::Disconnected) => return Err(PyKeyboardInterrupt::new_err(())),
                    Err(RecvTimeoutError::Timeout) => {
                        check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    }
                }
            }
        })
    })
}
