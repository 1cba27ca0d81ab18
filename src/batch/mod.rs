//! Whole deals played by native bots.

#[cfg(feature = "python")]
mod turn_log;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::bots::Bot;
use crate::cards::{Error, RulesFault};
use crate::deal::{Action, Deal, Layout};
use crate::rules::Rules;

#[cfg(feature = "python")]
pub(crate) use turn_log::{SEAT_MEASURES, TURN_FIELDS, TurnLog};

impl Deal {
    /// Lets `bots`, one for each seat, play to the end, and shows `watch` each seat and move.
    pub fn play_out(&mut self, bots: &[Bot], mut watch: impl FnMut(usize, &Action)) -> Result<(), Error> {
        if bots.len() != self.hands().len() {
            return Err(Error::NotOnePerSeat { what: "bots", count: bots.len(), players: self.hands().len() });
        }
        while self.public().end().is_none() {
            self.play_move(bots, &mut watch)?;
        }
        Ok(())
    }

    pub(crate) fn play_move(&mut self, bots: &[Bot], watch: impl FnOnce(usize, &Action)) -> Result<(), Error> {
        self.apply_trusted(|view| bots[view.seat].choose(view).inspect(|action| watch(view.seat, action)))
    }
}

/// Plays the deals `numbers` of the series that `seed` gives, on all cores, and returns each as it ended.
pub fn play_deals(rules: &Arc<Rules>, bots: &[Bot], seed: u64, numbers: Range<u64>) -> Result<Vec<Deal>, Error> {
    rules.validate()?;
    if rules.move_hooks {
        return Err(Error::Rules(RulesFault::HooksNeedPython(rules.variant.clone())));
    }
    let play = |number| {
        let mut deal = Deal::begin(rules.clone(), &Layout::shuffled(rules, seed, number)?)?;
        deal.play_out(bots, |_, _| ())?;
        Ok(deal)
    };
    numbers.into_par_iter().map(play).collect()
}
