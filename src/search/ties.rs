//! Choosing among equally good plays, as a player would.

use rayon::prelude::*;

use super::budget::Budget;
use super::solver::Solver;
use super::task::{Constraints, Task};
use super::tidier::tidiest;
use super::tuned;
use crate::cards::{CardSet, Error, Play, Weights};
use crate::judge::Position;

/// How far to go in choosing among the plays of greatest weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// Take any.
    Ignored,
    /// Take one that lays the most card points.
    Points,
    /// And of those, one that breaks the fewest melds.
    All,
    /// As `All` on a table of up to six melds, where that costs little, and otherwise as `Points`.
    Quick,
}

const FEW_MELDS: usize = 6;

/// A play of greatest weight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The play.
    pub play: Play,
    /// Whether it is proved to win its ties. False if the budget ran out after its weight was proved the greatest,
    /// if the table has over 58 melds, or if the weights are too large to be combined with the points.
    pub exact: bool,
}

impl Position<'_> {
    /// As [`Position::best_play`], with its `ties` broken. This is what `remeld solve` answers.
    ///
    /// Tidying the table takes at most a twentieth of the budget, or [`Budget::HINT`] steps if that is more.
    pub fn solve(
        &self,
        weights: &Weights,
        constraints: &Constraints,
        ties: Ties,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Error> {
        budget.run(|budget| self.break_ties(weights, constraints, ties, budget))
    }

    fn break_ties(
        &self,
        weights: &Weights,
        constraints: &Constraints,
        ties: Ties,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Error> {
        let task = self.task(constraints, budget)?;
        let Some(mut play) = self.best_of(&task, weights, budget)? else { return Ok(None) };
        if ties == Ties::Ignored {
            return Ok(Some(Solution { play, exact: true }));
        }
        let (candidates, points) = (tuned::placeable(self, &task.allowed), &self.rules.card_points);
        let has_most_points = self.has_most_points(weights, candidates, play.cards);
        let tidies = ties == Ties::All || ties == Ties::Quick && self.table.len() <= FEW_MELDS;
        if has_most_points && !tidies {
            return Ok(Some(Solution { play, exact: true }));
        }
        let (combined, mut exact);
        let ranking = if is_proportional(weights, points, candidates) {
            exact = true;
            Some(weights)
        } else {
            combined = lexicographic(weights, points, candidates);
            exact = combined.is_some();
            combined.as_ref()
        };
        if let Some(ranking) = ranking.filter(|_| !has_most_points) {
            match Solver::new(self).improve(&task, ranking, play.clone(), budget) {
                Ok(best) => play = best.unwrap_or(play),
                Err(Error::SearchLimit(best)) => (play, exact) = (best.map_or(play, |best| *best), false),
                Err(error) => return Err(error),
            }
        }
        if tidies {
            // With no ranking, only the same cards are known to be as good.
            let task =
                if ranking.is_some() { task } else { Task { required: play.cards, allowed: play.cards, ..task } };
            let ranking = ranking.unwrap_or(Weights::zeros());
            let (tidy, is_tidiest) = budget.sparingly(|budget| tidiest(self, task, ranking, play, budget))?;
            (play, exact) = (tidy, exact && is_tidiest);
        }
        Ok(Some(Solution { play, exact }))
    }

    /// True only if no part of `candidates` that weighs as much as `laid` has more points. It takes no search.
    fn has_most_points(&self, weights: &Weights, candidates: CardSet, laid: CardSet) -> bool {
        let points = &self.rules.card_points;
        let (left, one_weight) =
            (candidates - laid, |weight: i32| candidates.counted().all(|(card, _)| weights.of(card) == weight));
        let highest_left = left.counted().map(|(card, _)| points.of(card)).max();
        let lowest_laid = laid.counted().map(|(card, _)| points.of(card)).min();
        one_weight(1) && highest_left <= lowest_laid || is_proportional(weights, points, candidates)
    }
}

/// Whether, among `cards`, the points are a multiple of the weights, so that they can break no tie.
fn is_proportional(weights: &Weights, points: &Weights, cards: CardSet) -> bool {
    let pairs = || cards.counted().map(|(card, _)| (i64::from(weights.of(card)), i64::from(points.of(card))));
    let (unit_weight, unit_points) = pairs().find(|pair| pair.0 != 0).unwrap_or((1, 0));
    pairs().all(|(weight, points)| points * unit_weight == weight * unit_points)
}

/// Weights that rank the parts of `cards` by `first`, and where that ties by `second`, unless they would be too large.
fn lexicographic(first: &Weights, second: &Weights, cards: CardSet) -> Option<Weights> {
    let spread: i64 = cards.counted().map(|(card, count)| i64::from(second.of(card).abs()) * count as i64).sum();
    let combined = |(card, _)| {
        Some((card, i32::try_from(i64::from(first.of(card)) * (spread + 1) + i64::from(second.of(card))).ok()?))
    };
    Weights::zeros().with(cards.counted().map(combined).collect::<Option<Vec<_>>>()?).ok()
}

/// [`Position::solve`] for many positions, on all cores. Each has a budget of `steps`, and all stop once
/// `interrupt` says so.
pub fn solve_all(
    positions: &[(Position, &Weights)],
    ties: Ties,
    steps: u64,
    interrupt: &(dyn Fn() -> bool + Sync),
) -> Vec<Result<Option<Solution>, Error>> {
    let solve = |(position, weights): &(Position, &Weights)| {
        if interrupt() {
            return Err(Error::Interrupted);
        }
        position.solve(weights, &Constraints::NONE, ties, &mut Budget::new(steps).with_interrupt(interrupt))
    };
    positions.par_iter().map(solve).collect()
}
