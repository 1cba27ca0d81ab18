//! Listing every distinct multiset of hand cards that can be laid.

use super::budget::Budget;
use super::solver::Solver;
use super::task::Task;
use crate::cards::{CardSet, Error, Play};
use crate::judge::Position;

/// The plays of a position that have yet to be listed. It holds no borrow, so each call takes the position.
///
/// Once a play is found, the rest are split into tasks by the first card in which they differ from it,
/// so there are at most a hundred searches between two plays.
#[derive(Clone, Debug)]
pub struct Plays {
    tasks: Vec<Task>,
}

impl Plays {
    pub(super) fn new(task: Task) -> Plays {
        Plays { tasks: vec![task] }
    }

    /// The next play of `position`, which must be the one that this came from. After an error it can be called again.
    pub fn next(&mut self, position: &Position, budget: &mut Budget) -> Result<Option<Play>, Error> {
        budget.run(|budget| {
            let mut solver = Solver::new(position);
            while let Some(&task) = self.tasks.last() {
                let found = solver.any(&task, budget)?;
                self.tasks.pop();
                if let Some(play) = found {
                    self.split(task, play.cards);
                    return Ok(Some(play));
                }
            }
            Ok(None)
        })
    }

    fn split(&mut self, mut task: Task, laid: CardSet) {
        for card in (task.allowed - task.required).distinct() {
            let count = laid.count(card);
            let at_most = |count| task.allowed.with(card, count);
            if count > task.required.count(card) {
                self.tasks.push(Task { allowed: at_most(count - 1), ..task });
            }
            let more = task.required | CardSet::copies(card, count + 1);
            if count < task.allowed.count(card) && more.len() <= task.most {
                self.tasks.push(Task { required: more, ..task });
            }
            (task.required, task.allowed) = (task.required | CardSet::copies(card, count), at_most(count));
        }
    }
}
