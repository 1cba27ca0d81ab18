//! The best play that a player sees who takes few of the table's melds apart.

use super::Constraints;
use super::budget::Budget;
use super::solver::Solver;
use super::task::{MOST_INTACT, Task};
use crate::cards::{Error, Play, Weights};
use crate::judge::Position;

impl Position<'_> {
    /// A good play that breaks at most `most_broken` melds. They are chosen one at a time, each for what it gains,
    /// and where none gains anything by itself, the one at `hunch` is tried along with the next.
    pub(crate) fn gentle_play(
        &self,
        most_broken: usize,
        hunch: usize,
        constraints: &Constraints,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        budget.run(|budget| {
            let (task, melds) = (self.task(constraints, budget)?, self.table.len().min(MOST_INTACT));
            let (mut solver, mut intact) = (Solver::new(self), (1u64 << melds) - 1);
            let mut best = solver.best(&Task { intact, ..task }, Weights::ones(), budget)?;
            if self.opening().is_some_and(|opening| !opening.uses_table && !opening.then_table) {
                return Ok(best);
            }
            for _ in 0..most_broken.min(melds) {
                let mut chosen = hunch % melds;
                for place in (0..melds).filter(|place| intact >> place & 1 == 1) {
                    let floor = best.as_ref().map_or(0, |play| play.cards.len()) as i32 + 1;
                    let loosened = Task { intact: intact & !(1 << place), ..task };
                    if let Some(better) = solver.reaching(&loosened, Weights::ones(), floor, budget)? {
                        (best, chosen) = (solver.improve(&loosened, Weights::ones(), better, budget)?, place);
                    }
                }
                intact &= !(1 << chosen);
            }
            Ok(best)
        })
    }
}
