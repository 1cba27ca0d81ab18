//! The basic questions about a position, and those that the judge asks of the search.

use super::budget::Budget;
use super::plays::Plays;
use super::solver::Solver;
use super::task::{Constraints, Task};
use super::tuned::{self, shortcut};
use crate::cards::{Breach, CardSet, Error, Meld, Play, Weights};
use crate::judge::{Position, SearchFacts};

impl Position<'_> {
    /// The play that lays the greatest total weight, or `None` if there is no play.
    pub fn best_play(
        &self,
        weights: &Weights,
        constraints: &Constraints,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        budget.run(|budget| self.best_of(&self.task(constraints, budget)?, weights, budget))
    }

    #[inline]
    pub(super) fn best_of(&self, task: &Task, weights: &Weights, budget: &mut Budget) -> Result<Option<Play>, Error> {
        match Solver::new(self).best(task, weights, budget) {
            Err(Error::SearchLimit(None)) => {
                let fallback = self.witness(task, &mut Budget::new(Budget::LAST_RESORT));
                Err(Error::SearchLimit(fallback.ok().flatten().map(Box::new)))
            }
            outcome => outcome,
        }
    }

    /// Some legal play, found as cheaply as possible.
    pub fn any_play(&self, constraints: &Constraints, budget: &mut Budget) -> Result<Option<Play>, Error> {
        budget.run(|budget| self.witness(&self.task(constraints, budget)?, budget))
    }

    /// Whether there is a legal play.
    pub fn can_play(&self, constraints: &Constraints, budget: &mut Budget) -> Result<bool, Error> {
        budget.run(|budget| {
            let task = self.task(constraints, budget)?;
            Ok(shortcut::find(self, &task).is_some() || Solver::new(self).any(&task, budget)?.is_some())
        })
    }

    /// A play that lays the whole hand.
    pub fn going_out(&self, budget: &mut Budget) -> Result<Option<Play>, Error> {
        self.any_play(&Constraints { must_lay: self.hand, ..Constraints::NONE }, budget)
    }

    /// The hand's cards that can be part of some play: of each, as many copies as one play can lay.
    pub fn playable_cards(&self, constraints: &Constraints, budget: &mut Budget) -> Result<CardSet, Error> {
        self.playable_beside(&mut Vec::new(), None, constraints, budget)
    }

    /// As [`Position::playable_cards`], with a head start. `found` has the cards of plays that meet the constraints,
    /// and gets those of the plays found here. `known` is one more such play.
    pub(crate) fn playable_beside(
        &self,
        found: &mut Vec<CardSet>,
        known: Option<&Play>,
        constraints: &Constraints,
        budget: &mut Budget,
    ) -> Result<CardSet, Error> {
        budget.run(|budget| {
            let task = self.task(constraints, budget)?;
            let grown = |play: &Play| shortcut::grown(self, &task, play);
            found.extend(known.map(grown));
            if found.is_empty() {
                found.extend(self.witness(&task, budget)?.as_ref().map(grown));
            }
            let Some(mut playable) = found.iter().copied().reduce(|all, cards| all | cards) else {
                return Ok(CardSet::EMPTY);
            };
            playable = playable | shortcut::cards(self, &task);
            let mut solver = Solver::new(self);
            for card in tuned::placeable(self, &task.allowed).iter() {
                let copies = CardSet::copies(card, playable.count(card) + 1);
                if copies.is_subset(task.allowed) {
                    let task = Task { required: task.required | copies, ..task };
                    if let Some(cards) = solver.any(&task, budget)?.as_ref().map(grown) {
                        playable = playable | cards;
                        found.push(cards);
                    }
                }
            }
            Ok(playable)
        })
    }

    /// One play for each distinct multiset of hand cards that can be laid.
    pub fn plays(&self, constraints: &Constraints, budget: &mut Budget) -> Result<Plays, Error> {
        Ok(Plays::new(budget.run(|budget| self.task(constraints, budget))?))
    }

    fn witness(&self, task: &Task, budget: &mut Budget) -> Result<Option<Play>, Error> {
        match shortcut::find(self, task) {
            Some(shortcut) => Ok(Some(shortcut.play(self))),
            None => Solver::new(self).any(task, budget),
        }
    }

    /// The fewest cards that the rules let this player lay.
    fn fewest(&self, budget: &mut Budget) -> Result<usize, Error> {
        let limits = &self.rules.limits;
        let able = limits.fewest_if_able > limits.fewest
            && Solver::new(self)
                .any(&Task::new(self, limits.fewest_if_able.into()), budget)
                .map_err(Error::without_play)?
                .is_some();
        Ok(if able { limits.fewest_if_able } else { limits.fewest }.into())
    }

    pub(super) fn task(&self, constraints: &Constraints, budget: &mut Budget) -> Result<Task, Error> {
        let mut task = Task::new(self, self.fewest(budget)?.max(constraints.fewest));
        task.most = task.most.min(constraints.most);
        if !(constraints.must_lay.is_empty() && constraints.must_keep.is_empty()) {
            let missing = (constraints.must_lay | constraints.must_keep) - self.hand;
            if !missing.is_empty() {
                return Err(Breach::NotInHand.by(missing));
            }
            task.required = task.required | constraints.must_lay;
            task.allowed -= constraints.must_keep;
        }
        Ok(task)
    }
}

impl SearchFacts for Position<'_> {
    fn fewest_cards(&self) -> Result<usize, Error> {
        Budget::default().run(|budget| self.fewest(budget))
    }

    fn opening_among(&self, cards: CardSet) -> Result<Option<Vec<Meld>>, Error> {
        let found = Budget::default().run(|budget| Solver::new(self).opening_among(cards, usize::MAX, budget))?;
        Ok(found.map(|(_, melds)| melds))
    }
}

/// False only if none of `cards`, which are in the hand, can be in any meld.
pub(crate) fn may_be_melded(position: &Position, cards: CardSet) -> bool {
    !tuned::placeable(position, &cards).is_empty()
}
