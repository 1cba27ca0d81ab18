//! The part of a turn's state on which the limits of its next play depend.

use super::condition::{Condition, Measure};
use super::definition::Rules;
use super::turn::{Step, Verb};
use crate::cards::{Error, RulesFault};

/// Which steps a play may take, and how much of the turn's cap is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    pub phase: u8,
    /// A bit for each open play step of the phase. With none, no step limits the play.
    pub steps: u16,
    /// The cards laid so far in the turn.
    pub laid: u8,
}

impl Situation {
    /// The open play steps, in order.
    pub fn steps(self, rules: &Rules) -> impl Iterator<Item = &Step> + Clone {
        let steps = rules.turn.phases.get(usize::from(self.phase)).map_or(&[][..], |phase| &phase.steps);
        steps.iter().zip(0..u16::BITS).filter(move |(_, at)| self.steps >> at & 1 == 1).map(|(step, _)| step)
    }
}

impl Rules {
    /// Whether a play's limits can depend on the state of the turn.
    pub(crate) fn has_situations(&self) -> bool {
        self.limits.most_per_turn.is_some() || self.turn.steps().any(|step| step.limits.is_some())
    }

    /// The situation in `phase` or, if that has no open play step, in the first phase that has one.
    /// `measure` gives the numbers that conditions are about.
    pub(crate) fn situation(&self, phase: u8, laid: u8, measure: impl Fn(Measure) -> i64) -> Situation {
        let holds = |condition: &Condition| {
            let (about, wanted) = condition.span();
            wanted.contains(&measure(about))
        };
        for phase in std::iter::once(phase).chain(0..self.turn.phases.len() as u8) {
            let steps = self.turn.phases[usize::from(phase)].steps.iter().zip(0..u16::BITS);
            let mut open = steps.filter(|(step, _)| step.action == Verb::Play && step.when.iter().all(holds));
            match open.next() {
                Some((first, _)) if first.limits.is_none() => break,
                Some((_, at)) => {
                    return Situation { phase, steps: open.fold(1 << at, |steps, (_, at)| steps | 1 << at), laid };
                }
                None => {}
            }
        }
        Situation { laid, ..Situation::default() }
    }

    /// The most cards that a player's first play can lay, with the name of the limit that says so.
    pub(super) fn first_cap(&self) -> Option<(&'static str, usize)> {
        let is_first = |step: &&Step| step.action == Verb::Play && !step.when.contains(&Condition::Opened(true));
        let of_steps = self.turn.steps().filter(is_first).map(|step| *step.limits().counts().end()).max();
        let [of_play, of_turn] = [self.limits.most, self.limits.most_per_turn].map(|most| most.map(usize::from));
        let caps = [("max_play", of_play), ("max_turn", of_turn), ("the play step's limit of", of_steps)];
        let caps = caps.into_iter().filter_map(|(name, most)| Some((name, most.filter(|&most| most < usize::MAX)?)));
        caps.min_by_key(|&(_, most)| most)
    }

    pub(super) fn validate_step_limits(&self) -> Result<(), Error> {
        for phase in &self.turn.phases {
            for (step, own) in phase.steps.iter().filter_map(|step| Some((step, step.limits.as_deref()?))) {
                let required = own.required | self.limits.required;
                let fewest = required.len().max(own.fewest.max(self.limits.fewest).into());
                let most = self.limits.most_after(0).min(*own.counts().end());
                let fault = if step.action != Verb::Play {
                    format!("has limits on a {}, which only a play can have", step.action.name())
                } else if own.fewest == 0 {
                    "has a play of no cards".into()
                } else if fewest > most {
                    format!(
                        "has a play that must lay at least {fewest} and, by its limits or the game's, at most {most}"
                    )
                } else if required.meets(&(own.barred | self.limits.barred)) {
                    "has a play for which a card is both required and barred".into()
                } else {
                    continue;
                };
                return Err(Error::Rules(RulesFault::Turn { fault: format!("phase {:?} {fault}", phase.name) }));
            }
        }
        Ok(())
    }
}
