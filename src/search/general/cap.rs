//! Keeping to a cap by choosing the hand's cards one at a time.
//!
//! A strict puzzle could count them, but it has to try jokers in place of every card, and special tiles in every meld.

use super::{STEPS_A_PUZZLE, Tightener};
use crate::cards::CardSet;
use crate::search::incumbent::{Done, Outcome};
use crate::search::task::Task;

impl Tightener<'_, '_, '_> {
    /// Solves a task in which no card weighs less than nothing. Each card in turn is laid, or left in the hand.
    pub(super) fn choose_within_cap(&mut self, task: Task) -> Result<(), Done> {
        let (weights, mut pending) = (self.incumbent.weights, vec![task]);
        while let Some(task) = pending.pop() {
            let Some(room) = task.most.checked_sub(task.required.len()) else { continue };
            (0..STEPS_A_PUZZLE).try_for_each(|_| self.incumbent.step())?;
            let optional = task.allowed - task.required;
            let mut heaviest: Vec<i32> = optional.iter().map(|card| weights.of(card)).collect();
            heaviest.sort_unstable();
            if weights.sum(task.required) + heaviest.iter().rev().take(room).sum::<i32>() < self.incumbent.wanted {
                continue;
            }
            if room == 0 || !task.is_capped() {
                self.tighten(&Task { allowed: if room == 0 { task.required } else { task.allowed }, ..task })?;
                continue;
            }
            let Some(layable) = self.lay_beyond_cap(&task)? else { continue };
            let layable = layable - task.required;
            let card = optional.distinct().max_by_key(|&card| (weights.of(card), layable.contains(card)));
            let card = card.expect("a capped task has cards to spare");
            pending.push(Task { allowed: task.allowed.with(card, task.required.count(card)), ..task });
            pending.push(Task { required: task.required + card.into(), ..task });
        }
        Ok(())
    }

    /// Cards that could be laid together but for the cap, unless no play that is wanted could be even so.
    /// If they are within the cap, their play is taken.
    fn lay_beyond_cap(&mut self, task: &Task) -> Result<Option<CardSet>, Done> {
        let found = self.with_puzzle(&Task { most: usize::MAX, ..*task }, false, |cover, potential, incumbent| {
            if potential < incumbent.wanted {
                return Ok(None);
            }
            match cover.cover(potential - incumbent.wanted, incumbent.budget) {
                Outcome::OutOfBudget => Err(incumbent.give_up()),
                Outcome::Loses(_) => Ok(None),
                Outcome::Solved(loss) => {
                    let play = cover.play();
                    let cards = play.as_ref().map_or(CardSet::EMPTY, |play| play.cards);
                    incumbent.accept(play.filter(|_| cards.len() <= task.most), potential - loss)?;
                    Ok(Some(cards))
                }
            }
        });
        Ok(found?.flatten())
    }
}
