//! The arrangement of a play's cards that disturbs the table least.

use super::budget::Budget;
use super::instructions::{self, Instruction};
use super::task::Task;
use super::tidier::tidiest;
use super::ties::Solution;
use crate::cards::{Error, Play, Weights};
use crate::judge::Position;

/// A play that a person can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The play, with the melds that survive in their old order and new ones after them.
    pub play: Play,
    /// How to get there.
    pub steps: Vec<Instruction>,
    /// How many of the old melds are neither intact nor merely extended.
    pub broken: usize,
    /// Whether no arrangement breaks fewer. False only if the budget ran out or the table has over 58 melds.
    pub exact: bool,
}

impl Position<'_> {
    /// The arrangement of the cards of `play` that leaves the most melds intact or merely extended.
    pub fn hint(&self, play: &Play, budget: &mut Budget) -> Result<Hint, Error> {
        Ok(self.explain(self.tidied(self.check(play.table.clone(), Some(play.loose))?, budget)?))
    }

    /// The arrangement of a [`Position::hint`], for a `play` that is known to be legal.
    pub(crate) fn tidied(&self, play: Play, budget: &mut Budget) -> Result<Solution, Error> {
        let taken = self.loose - play.loose;
        let task = Task {
            required: play.cards,
            allowed: play.cards,
            loose_required: taken,
            loose_allowed: taken,
            ..Task::new(self, 1)
        };
        let (play, exact) = budget.run(|budget| tidiest(self, task, Weights::zeros(), play.clone(), budget))?;
        Ok(Solution { play, exact })
    }

    /// A solution of this position, with its steps.
    pub fn explain(&self, Solution { play, exact }: Solution) -> Hint {
        let successors = instructions::successors(self.table, &play.table);
        let broken = successors.iter().filter(|successor| successor.is_none()).count();
        Hint { steps: instructions::for_play(self, &play, &successors), play, broken, exact }
    }
}
