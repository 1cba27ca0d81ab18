//! One learner's deal against native bots.

use std::sync::Arc;

use super::choice::Choice;
use super::observer::Observer;
use crate::bots::Bot;
use crate::cards::Error;
use crate::deal::{Deal, Layout};
use crate::rules::{Rules, Verb};
use crate::search::Budget;

/// How many deals in a row may end before the learner's first turn.
pub const MOST_PASSED_OVER: u64 = 1000;

/// What all the episodes of an environment share.
pub struct Setting {
    pub rules: Arc<Rules>,
    pub observer: Arc<Observer>,
    /// One for each seat. The learner's is never asked.
    pub bots: Vec<Bot>,
    pub seat: usize,
    pub skips_forced: bool,
}

/// A deal that waits for the learner, or is over.
#[derive(Clone)]
pub struct Episode {
    pub deal: Deal,
    /// The deal's number in its seed's series.
    pub number: u64,
    choice: Option<Choice>,
}

impl Episode {
    /// The first deal from `number` on in which the learner has a turn, if there is one soon.
    pub fn begin(setting: &Setting, seed: u64, number: u64) -> Result<Option<Episode>, Error> {
        for number in (0..MOST_PASSED_OVER).map(|later| number.wrapping_add(later)) {
            let deal = Deal::begin(setting.rules.clone(), &Layout::shuffled(&setting.rules, seed, number)?)?;
            let mut episode = Episode { deal, number, choice: None };
            episode.await_turn(setting)?;
            if episode.choice.is_some() {
                return episode.at_first_decision(setting).map(Some);
            }
        }
        Ok(None)
    }

    /// A deal with no decision keeps its first forced step, so that its result is not lost.
    fn at_first_decision(self, setting: &Setting) -> Result<Episode, Error> {
        let Some(slot) = self.skipped(setting) else { return Ok(self) };
        let mut ahead = self.clone();
        match ahead.step(setting, slot) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            // Any other error comes again when the learner takes that step.
            outcome => Ok(if outcome.is_ok() && ahead.choice.is_some() { ahead } else { self }),
        }
    }

    /// Takes an offered action, and goes on until the learner is needed again. After an error the episode is over.
    pub fn step(&mut self, setting: &Setting, slot: usize) -> Result<(), Error> {
        let mut next = Some(slot);
        while let Some(slot) = next {
            self.take(setting, slot)?;
            next = self.skipped(setting);
        }
        Ok(())
    }

    /// Writes the learner's observation and mask over zeros.
    pub fn observe(&self, setting: &Setting, row: &mut [u8], mask: &mut [u8]) {
        let (slots, taken) = (&setting.observer.slots, setting.observer.write(&self.deal.view(setting.seat), row));
        if let Some(choice) = &self.choice {
            choice.write_taken(slots, taken);
            choice.offered(slots, |slot| mask[slot] = 1);
        }
    }

    fn skipped(&self, setting: &Setting) -> Option<usize> {
        self.choice.as_ref().filter(|_| setting.skips_forced)?.forced(&setting.observer.slots)
    }

    fn take(&mut self, setting: &Setting, slot: usize) -> Result<(), Error> {
        let mut choice = self.choice.take().ok_or(Error::EpisodeOver)?;
        let view = self.deal.view(setting.seat);
        let Some(action) = choice.take(slot, &setting.observer.slots, &view, &mut Budget::default())? else {
            self.choice = Some(choice);
            return Ok(());
        };
        self.deal.apply_trusted(|view| {
            if view.open(&Verb::Play)?.is_some() {
                view.note_can_play(!choice.reach.is_empty());
            }
            Ok(action)
        })?;
        self.await_turn(setting)
    }

    fn await_turn(&mut self, setting: &Setting) -> Result<(), Error> {
        while self.deal.public().end().is_none() {
            if self.deal.public().seat() == setting.seat {
                self.choice = Some(Choice::first(&self.deal.view(setting.seat), &mut Budget::default())?);
                break;
            }
            self.deal.play_move(&setting.bots, |_, _| ())?;
        }
        Ok(())
    }
}
