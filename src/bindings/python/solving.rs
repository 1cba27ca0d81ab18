//! Solving many positions at once.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::arguments::{self, Arg};
use super::errors::{convert, expected};
use super::interrupts::Pool;
use super::play::{PyHint, PyPlay};
use super::position::{PyPosition, Request};
use crate::{Budget, Ties};

/// A position's play, if it has one, and whether that is proved to win its ties.
type Answer = PyResult<Option<(PyPlay, bool)>>;

/// The `best_play` of each of `positions`, found on all cores or on so many `threads`.
///
/// Each has a `budget` of its own. With `return_errors`, an error takes its position's place in the list.
///
/// >>> rules = remeld.rules("machiavelli")
/// >>> positions = [remeld.Position(rules, hand=hand) for hand in ("2H 3H 4H KS", "2H 9S")]
/// >>> [play and str(play.cards) for play in remeld.best_plays(positions)]
/// ['2H 3H 4H', None]
#[pyfunction]
#[pyo3(signature = (positions, goal = None, *, threads = None, budget = None, return_errors = None))]
#[pyo3(text_signature = "(positions, goal='cards', *, threads=None, budget=20000000, return_errors=False)")]
pub fn best_plays(
    py: Python,
    positions: Arg,
    goal: Option<Arg>,
    threads: Option<Arg>,
    budget: Option<Arg>,
    return_errors: Option<Arg>,
) -> PyResult<Vec<Py<PyAny>>> {
    let return_errors = arguments::flag(return_errors, "return_errors", false)?;
    let position = |item: Bound<'_, PyAny>| {
        item.cast().map(|found| found.clone().unbind()).map_err(|_| expected("a Position", &item))
    };
    let items = positions.try_iter().map_err(|_| expected("positions", positions))?;
    let positions: Vec<Py<PyPosition>> = items.map(|item| position(item?)).collect::<PyResult<_>>()?;
    let requests = positions.iter().map(|position| {
        let request = position.get().request(goal, None, [None; 4], None, budget)?;
        Ok((position.get(), Request { ties: Ties::Ignored, ..request }))
    });
    let to_python = |answer: Answer| match answer {
        Ok(found) => found.map(|(play, _)| play).into_py_any(py),
        Err(error) if return_errors => error.into_py_any(py),
        Err(error) => Err(error),
    };
    solve_each(py, &requests.collect::<PyResult<Vec<_>>>()?, threads)?.into_iter().map(to_python).collect()
}

/// The attributes of a line of `remeld solve --batch` that are arguments of `Position.solve`.
#[derive(FromPyObject)]
pub struct Line<'py> {
    goal: Option<Bound<'py, PyAny>>,
    weights: Option<Bound<'py, PyAny>>,
    must_lay: Option<Bound<'py, PyAny>>,
    must_keep: Option<Bound<'py, PyAny>>,
    fewest: Option<Bound<'py, PyAny>>,
    most: Option<Bound<'py, PyAny>>,
    ties: Option<Bound<'py, PyAny>>,
    budget: Option<Bound<'py, PyAny>>,
}

/// For each line of a batch, its play with whether that is proved to win its ties, or None, or its error.
#[pyfunction]
pub fn answer_lines(py: Python, lines: Vec<(Py<PyPosition>, Line)>, threads: Option<Arg>) -> PyResult<Vec<Py<PyAny>>> {
    let (mut requests, mut faults) = (Vec::new(), Vec::new());
    for (position, line) in &lines {
        let limits = [&line.must_lay, &line.must_keep, &line.fewest, &line.most].map(Option::as_ref);
        let (goal, weights) = (line.goal.as_ref(), line.weights.as_ref());
        let request = position.get().request(goal, weights, limits, line.ties.as_ref(), line.budget.as_ref());
        faults.push(request.map(|request| requests.push((position.get(), request))).err());
    }
    let mut answers = solve_each(py, &requests, threads)?.into_iter();
    let to_python = |fault: Option<PyErr>| match fault.map_or_else(|| answers.next().expect("one for each"), Err) {
        Ok(found) => found.into_py_any(py),
        Err(error) => error.into_py_any(py),
    };
    faults.into_iter().map(to_python).collect()
}

/// A position under a veto is solved on this thread, since it needs Python.
fn solve_each(py: Python, requests: &[(&PyPosition, Request)], threads: Option<Arg>) -> PyResult<Vec<Answer>> {
    let threads = threads.map_or(Ok(0), |threads| arguments::whole(threads, "threads", 1..=1024))?;
    let work =
        requests.iter().map(|(position, request)| Ok((!position.asks_veto(py)?).then(|| (position.core(), request))));
    let work = work.collect::<PyResult<Vec<_>>>()?;
    let found: Vec<_> = Pool::new(threads as usize)?.run(py, |jobs| {
        let solve = |(position, Request { weights, limits, ties, steps }): (crate::Position, &Request)| {
            jobs.run(|| position.solve(weights, limits, *ties, &mut Budget::new(*steps)))
        };
        work.par_iter().map(|one| one.map(solve)).collect()
    })?;
    let mut answers = Vec::with_capacity(requests.len());
    for (found, (position, request)) in found.into_iter().zip(requests) {
        let notation = position.notation;
        answers.push(match found {
            Some(Ok(solution)) => Ok(solution.map(|solution| (PyPlay::new(solution.play, notation), solution.exact))),
            Some(Err(error)) => Err(convert(error, notation)),
            None => match position.solve_under_veto(py, request) {
                // Ctrl-C stops the whole batch.
                Err(error) if !error.is_instance_of::<pyo3::exceptions::PyException>(py) => return Err(error),
                outcome => outcome
                    .map(|hint| hint.cast::<PyHint>().ok().map(|hint| (hint.get().play.clone(), hint.get().exact))),
            },
        });
    }
    Ok(answers)
}
