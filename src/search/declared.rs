//! Laying chosen cards, with the jokers as the player has declared them.

use super::budget::Budget;
use super::solver::Solver;
use super::task::{Pin, Task};
use super::tidier::tidiest_with;
use super::ties::Solution;
use crate::cards::{Breach, CardSet, Error, Meld, Place, Play, Weights};
use crate::judge::Position;
use crate::rules::Situation;
use crate::sorting::SmallSort;

impl Position<'_> {
    /// The tidiest play of exactly `cards`, which are in the hand, that lays the `declared` jokers among them so.
    pub(crate) fn lay_declared(
        &self,
        cards: CardSet,
        declared: &[Place],
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Error> {
        let grammar = self.rules.grammar()?;
        if !declared.iter().all(|joker| {
            joker.face.is_natural() && self.rules.cards().contains(joker.face) && grammar.is_joker(joker.tile)
        }) {
            return Ok(None);
        }
        let outcome = budget.run(|budget| self.judged_arrangement(cards, declared, budget));
        let is_short = |breach: &Breach| matches!(breach, Breach::OpeningPoints { .. });
        let others = cards - declared.iter().map(|place| place.tile).collect();
        let (Err(Error::Illegal(refusal)), Some(tile)) =
            (&outcome, others.distinct().find(|&card| grammar.is_joker(card)))
        else {
            return outcome;
        };
        // An opening may reach its points with another joker declared as a higher card.
        let mut faces: Vec<_> =
            self.rules.cards().distinct().filter(|face| face.is_natural() && is_short(&refusal.breach)).collect();
        faces.small_sort_by_key(|face| std::cmp::Reverse(face.rank()));
        for face in faces.into_iter().filter(|&face| face != tile) {
            match self.lay_declared(cards, &[declared, &[Place { tile, face }]].concat(), budget) {
                Ok(None) | Err(Error::Illegal(_)) => {}
                found => return found,
            }
        }
        outcome
    }

    /// The search takes the declared jokers as pinned ones that are already on the table, and knows of no opening
    /// or limit. With the cards fixed, the judge can check those afterwards.
    fn judged_arrangement(
        &self,
        cards: CardSet,
        declared: &[Place],
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Error> {
        let jokers: CardSet = declared.iter().map(|place| place.tile).collect();
        let mut open =
            Position { melded: self.melded + jokers, has_heap: true, hand: cards - jokers, opened: true, ..*self };
        open.situation = Situation::default();
        let mut untouched = Vec::new();
        let steps = self.situation.steps(self.rules).map(|step| step.limits()).filter(|limits| limits.allows(cards));
        if steps.map(|limits| limits.uses_table).max() == Some(false)
            || self.opening().is_some_and(|opening| !opening.uses_table && !opening.then_table)
        {
            let Some(heap) = self.rules.arrange(self.heap(), budget)? else { return Ok(None) };
            untouched = [self.table, &heap].concat();
            (open.table, open.melded, open.loose) = (&[], jokers, CardSet::EMPTY);
        }
        let pins: Vec<_> = declared.iter().map(|&place| Pin { place, in_group: None }).collect();
        let task = Task { required: open.hand, allowed: open.hand, most: usize::MAX, ..Task::new(&open, 0) };
        let found = Solver::new(&open).with_pins(&pins).any(&task, budget).map_err(Error::without_play)?;
        let Some(play) = found else { return Ok(None) };
        let taken = open.loose - play.loose;
        let task = Task { loose_required: taken, loose_allowed: taken, ..task };
        let tidy = |budget: &mut Budget| tidiest_with(&open, &pins, task, Weights::zeros(), play, budget);
        let (play, exact) = budget.sparingly(tidy)?;
        untouched.extend(play.table);
        let play = self.check(untouched, Some(self.loose - taken))?;
        Ok(self.lays_as_declared(&play, declared).then_some(Solution { play, exact }))
    }

    /// Whether `play` adds each of the `declared` jokers to the table. One that lay there so already does not count.
    pub(crate) fn lays_as_declared(&self, play: &Play, declared: &[Place]) -> bool {
        declared.iter().all(|joker| {
            let count = |table: &[Meld]| table.iter().flat_map(|meld| meld.places()).filter(|one| one == joker).count();
            count(&play.table) >= count(self.table) + declared.iter().filter(|&one| one == joker).count()
        })
    }
}
