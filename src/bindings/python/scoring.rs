//! The steps of scoring a deal and a match, between which Python calls any hooks.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::cards::PyCardSet;
use super::rules::PyRules;
use crate::score::{self, Ending};
use crate::{Score, Standing};

/// In Python, a tuple of the scores and a tuple of the winners.
pub struct PyScore(pub Score);

impl<'py> IntoPyObject<'py> for PyScore {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        (PyTuple::new(py, self.0.scores)?, PyTuple::new(py, self.0.winners)?).into_pyobject(py)
    }
}

/// What the core needs of a `MatchStanding`.
#[derive(FromPyObject)]
pub struct PyStanding {
    deal: u32,
    playing: Vec<usize>,
    totals: Vec<i64>,
    wins: Vec<u32>,
}

impl From<PyStanding> for Standing {
    fn from(PyStanding { deal, playing, totals, wins }: PyStanding) -> Standing {
        Standing { deal, playing, totals, wins }
    }
}

/// Each seat's own score, before teams are summed.
#[pyfunction]
pub fn score_seats(
    rules: &PyRules,
    end: &str,
    seat: Option<usize>,
    points: Vec<i64>,
    hands: Vec<PyRef<PyCardSet>>,
) -> PyResult<PyScore> {
    let players = usize::from(rules.0.players);
    if points.len() != players || hands.len() != players || seat.is_some_and(|seat| seat >= players) {
        return Err(PyValueError::new_err(format!("the ending is not one of {players} seats")));
    }
    let is_empty = hands.iter().map(|hand| hand.cards.is_empty()).collect();
    Ok(PyScore(Ending { end, seat, points, is_empty }.score(&rules.0)))
}

#[pyfunction]
pub fn score_teams(rules: &PyRules, scores: Vec<i64>, winners: Vec<usize>) -> PyScore {
    PyScore(Score { scores, winners }.for_teams(&rules.0))
}

/// What the hand of a `leaver` who resigns counts.
#[pyfunction]
pub fn resigned_points(rules: &PyRules, points: Vec<i64>, leaver: usize) -> i64 {
    score::resigned_points(&rules.0, &points, leaver)
}

#[pyfunction]
pub fn resigned_winners(rules: &PyRules, winners: Vec<usize>, leaver: usize) -> Vec<usize> {
    score::resigned_winners(&rules.0, &winners, leaver)
}

/// The error of a match that has had the most `deals` allowed.
#[pyfunction]
pub fn endless_match(rules: &PyRules, deals: u32) -> PyErr {
    rules.0.match_rule.endless(deals).into()
}

/// The totals and the wins, with one more deal.
#[pyfunction]
pub fn count_deal(standing: PyStanding, scores: Vec<i64>, winners: Vec<usize>) -> (Vec<i64>, Vec<u32>) {
    let mut standing = Standing::from(standing);
    standing.count(&Score { scores, winners });
    (standing.totals, standing.wins)
}

/// The seats that play on, and whether the match is over.
#[pyfunction]
pub fn settle_match(rules: &PyRules, standing: PyStanding, leaving: Vec<usize>) -> (Vec<usize>, bool) {
    let mut standing = Standing::from(standing);
    let is_over = standing.settle(&rules.0, &leaving);
    (standing.playing, is_over)
}

#[pyfunction]
pub fn next_starter(standing: PyStanding, seat: usize) -> usize {
    Standing::from(standing).starter(seat)
}

/// The result of a match that ends so, with its bonuses.
#[pyfunction]
pub fn match_score(rules: &PyRules, standing: PyStanding) -> PyScore {
    let standing = Standing::from(standing);
    PyScore(standing.with_bonuses(&rules.0, standing.leaders(&rules.0)))
}
