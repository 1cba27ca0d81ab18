//! Why a turn graph cannot make a game.

use std::ops::RangeInclusive;

use super::condition::{Condition, Measure};
use super::turn::{EmptyStock, Phase, Step, Turn, Verb};
use crate::cards::{Error, RulesFault};

const MAX_PHASES: usize = 32;
const MAX_STEPS: usize = 16;

impl Turn {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.fault().map_or(Ok(()), |fault| Err(Error::Rules(RulesFault::Turn { fault })))
    }

    fn fault(&self) -> Option<String> {
        if !(1..=MAX_PHASES).contains(&self.phases.len()) {
            return Some(format!("a turn has 1 to {MAX_PHASES} phases"));
        }
        let last_turns = [&self.last_round, &self.after_out, &self.after_knock].into_iter().flatten();
        let targets = self.phases.iter().flat_map(|phase| &phase.steps).flat_map(|step| &step.to);
        if let Some(name) = targets.chain(last_turns.clone()).find(|name| self.index(name).is_none()) {
            return Some(format!("there is no phase {name:?}"));
        }
        let starts: Vec<usize> = last_turns.filter_map(|name| self.index(name)).chain([0]).collect();
        let reachable = self.reach(starts.iter().copied(), |_, _| true);
        let allows = |action| reachable.iter().any(|&at| self.phases[at].has(&action));
        if !allows(Verb::Play) {
            return Some("no phase allows a play".into());
        }
        if self.after_knock.is_some() && !allows(Verb::Knock) {
            return Some("it has after_knock, but no phase allows a knock".into());
        }
        if self.ends_with_stock && self.last_round.is_some() {
            return Some("a deal that ends_with_stock has no last_round".into());
        }
        self.phases.iter().enumerate().find_map(|(at, phase)| {
            let fault = if self.index(&phase.name) != Some(at) {
                "is named twice"
            } else if !reachable.contains(&at) {
                "is never reached"
            } else {
                self.phase_fault(at, starts.contains(&at))?
            };
            Some(format!("phase {:?} {fault}", phase.name))
        })
    }

    fn phase_fault(&self, at: usize, is_start: bool) -> Option<&'static str> {
        let steps = &self.phases[at].steps;
        let skips = |phase: &Phase, step: &Step| phase.empty_stock == EmptyStock::Skip && step.action == Verb::Draw;
        Some(if !(1..=MAX_STEPS).contains(&steps.len()) {
            "must have 1 to 16 steps"
        } else if steps.iter().any(|step| step.action == Verb::Draw && step.draws == 0) {
            "has a draw of no cards"
        } else if !self.leads_to(at, |phase| has_last_step(phase) || runs_dry(phase)) {
            "never leads to the end of the turn"
        } else if self.reach(self.next(at, skips), skips).contains(&at) {
            "skips back to itself when the stock is empty"
        } else if is_start && !is_always_open(steps, Measure::SPANS) {
            "starts the turn but can leave the player with nothing to do; add a draw or a pass"
        } else {
            return None;
        })
    }

    fn leads_to(&self, at: usize, is_wanted: fn(&Phase) -> bool) -> bool {
        self.reach([at], |_, _| true).into_iter().any(|later| is_wanted(&self.phases[later]))
    }

    /// Where the steps of one phase for which `follow` holds lead to.
    fn next(&self, at: usize, follow: fn(&Phase, &Step) -> bool) -> impl Iterator<Item = usize> {
        let phase = &self.phases[at];
        phase.steps.iter().filter(move |step| follow(phase, step)).filter_map(|step| self.index(step.to.as_ref()?))
    }

    /// The phases `from`, and all that the steps for which `follow` holds lead to.
    fn reach(&self, from: impl IntoIterator<Item = usize>, follow: fn(&Phase, &Step) -> bool) -> Vec<usize> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(from));
        while let Some(at) = waiting.pop() {
            if !found.contains(&at) {
                found.push(at);
                waiting.extend(self.next(at, follow));
            }
        }
        found
    }
}

fn has_last_step(phase: &Phase) -> bool {
    phase.steps.iter().any(|step| step.to.is_none() || step.action == Verb::Knock)
}

/// Whether each step uses up cards and can close, so that coming back to the phase ends the turn in time.
fn runs_dry(phase: &Phase) -> bool {
    phase.steps.iter().all(|step| step.action == Verb::Play || step.action == Verb::Draw && !step.when.is_empty())
}

/// Whether some built-in step is open whatever the measures come to within `spans`.
fn is_always_open(steps: &[Step], mut spans: [RangeInclusive<i64>; Measure::SPANS.len()]) -> bool {
    if spans.iter().any(RangeInclusive::is_empty) {
        return true;
    }
    let Some((step, others)) = steps.split_first() else { return false };
    if matches!(step.action, Verb::Forfeit | Verb::Custom(_)) {
        return is_always_open(others, spans);
    }
    // Wherever one of this step's conditions fails, another step has to be open.
    let needs_play = (step.action == Verb::Play).then_some(Condition::CanPlay(true));
    step.when.iter().copied().chain(needs_play).map(Condition::span).all(|(measure, wanted)| {
        let (low, high) = spans[measure as usize].clone().into_inner();
        let below = wanted.start().checked_sub(1).map(|last| low..=high.min(last));
        let above = wanted.end().checked_add(1).map(|first| low.max(first)..=high);
        let is_covered = below.into_iter().chain(above).all(|outside| {
            spans[measure as usize] = outside;
            is_always_open(others, spans.clone())
        });
        spans[measure as usize] = low.max(*wanted.start())..=high.min(*wanted.end());
        is_covered
    })
}
