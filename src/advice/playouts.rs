//! Moves played out on sampled deals, with every seat as one built-in bot.

use std::ops::Range;

use super::contest::{FRESH, Outcome};
use crate::bots::Bot;
use crate::bots::guess::guess;
use crate::cards::Error;
use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::interrupt;

/// How many hands are tried for one seat of a sample. A rough fit does to compare moves, but not to state a chance.
pub(crate) fn most_hands(sample: u64) -> u32 {
    if sample < FRESH { 20 } else { 150 }
}

/// The chance of one sample. The move's number keeps the luck of one turn from recurring in the next.
pub(crate) fn chance_of(view: &View, seed: u64, sample: u64) -> Chance {
    Chance::new(&[seed, sample, view.public.moves().into()])
}

/// For each of the `samples`, how each of the `moves` ends when every seat plays on as `assume`.
pub(crate) fn outcomes(
    view: &View,
    assume: Bot,
    seed: u64,
    moves: &[&Action],
    samples: Range<u64>,
) -> Result<Vec<Outcome>, Error> {
    let (bots, mut outcomes) = (vec![Bot { tidy: false, ..assume }; view.rules.players.into()], Vec::new());
    for sample in samples {
        let start = guess(view, most_hands(sample), &mut chance_of(view, seed, sample), &mut |theirs| {
            assume.choose_quickly(theirs)
        })?;
        for &first in moves {
            if interrupt::tick(1) {
                return Err(Error::Interrupted);
            }
            let mut deal = start.clone();
            deal.apply_trusted(|_| Ok(first.clone()))?;
            deal.play_out(&bots, |_, _| ())?;
            let score = deal.score().ok_or(Error::NeedsScoring("advice"))?;
            let at_once = deal.public().moves() == view.public.moves() + 1;
            outcomes.push(Outcome(score.winners.contains(&view.seat), score.scores[view.seat], at_once));
        }
    }
    Ok(outcomes)
}
