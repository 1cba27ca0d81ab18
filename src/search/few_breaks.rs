//! A good play that takes few of the table's melds apart, as a casual player would find it.

use super::budget::Budget;
use super::solver::Solver;
use super::task::{Constraints, MOST_INTACT, Task};
use crate::cards::{Error, Play, Weights};
use crate::judge::Position;

impl Position<'_> {
    /// A good play that breaks at most `most_broken` melds. It picks them one at a time, each time the one that
    /// lets the most cards be laid. If none helps by itself, it picks the one at `fallback`, modulo their number.
    pub(crate) fn play_with_few_breaks(
        &self,
        most_broken: usize,
        fallback: usize,
        constraints: &Constraints,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        budget.run(|budget| {
            let (task, melds) = (self.task(constraints, budget)?, self.table.len().min(MOST_INTACT));
            let (mut solver, mut intact) = (Solver::new(self), (1u64 << melds) - 1);
            // The best play of all is quick to find, and no meld is worth a look once that is matched.
            let ceiling = match budget.within(Budget::LISTING, |budget| solver.best(&task, Weights::ones(), budget)) {
                Ok(None) => return Ok(None),
                Ok(Some(play)) => play.cards.len(),
                Err(Error::SearchLimit(_)) => self.hand.len(),
                Err(error) => return Err(error),
            };
            let mut best = solver.best(&Task { intact, ..task }, Weights::ones(), budget)?;
            if self.opening().is_some_and(|opening| !opening.uses_table && !opening.then_table) {
                return Ok(best);
            }
            for _ in 0..most_broken.min(melds) {
                let mut chosen = fallback % melds;
                for place in (0..melds).filter(|place| intact >> place & 1 == 1) {
                    let floor = best.as_ref().map_or(0, |play| play.cards.len()) as i32 + 1;
                    if floor > ceiling as i32 {
                        return Ok(best);
                    }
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
