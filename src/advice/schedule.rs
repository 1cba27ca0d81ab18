//! Which playouts advice and a review need, and what they come to.
//!
//! A schedule knows turns and moves only by their numbers. It waits for each batch of playouts, so Python can run those
//! through a plugin's hooks or with a bot of its own, and still get the core's choices and figures.

use std::ops::Range;

use super::contest::{Aim, Contest, Figures, Outcome, figures, fresh_samples, sort_down};

pub(crate) const MOST_SAMPLES: u64 = 5000;
pub(crate) const MOST_LAPSES: u64 = 100;
/// Advice lists this many moves at most.
const MOST_LISTED: usize = 10;
/// A first look is rough, so a review goes into this many more turns than it reports.
const SPARE_TURNS: usize = 2;
/// It goes into at most this many for each that it may report.
const TURNS_A_LAPSE: usize = 3;

/// Each of these `moves` of a `turn` is to be played out on each of the `samples`.
pub(crate) struct Batch {
    pub turn: usize,
    pub moves: Vec<usize>,
    pub samples: Range<u64>,
}

pub(crate) struct Schedule {
    aim: Aim,
    /// In a review, how many lapses to find.
    worst: Option<usize>,
    /// The turns of a review that have not had their first look, last first.
    unseen: Vec<(usize, Contest)>,
    /// The turns to go into, and how many have been.
    suspects: Vec<(usize, Contest)>,
    done: usize,
    found: Vec<(usize, Vec<Figures>)>,
}

impl Schedule {
    /// Advice on one turn, which has so many `moves`.
    pub fn advice(aim: Aim, moves: usize) -> Schedule {
        let suspects = Vec::from_iter((moves > 0).then(|| (0, Contest::new(aim, moves))));
        Schedule { aim, worst: None, unseen: Vec::new(), suspects, done: 0, found: Vec::new() }
    }

    /// A search for the `worst` of some turns, given how many `moves` each has. A turn's first is the move that was made.
    pub fn review(aim: Aim, moves: &[usize], worst: usize) -> Schedule {
        let choices = moves.iter().enumerate().filter(|(_, moves)| **moves > 1);
        let unseen = choices.map(|(turn, &moves)| (turn, Contest::new(aim, moves))).rev().collect();
        Schedule { aim, worst: Some(worst), unseen, suspects: Vec::new(), done: 0, found: Vec::new() }
    }

    /// The playouts that it needs next, if any.
    pub fn wanted(&self) -> Option<Batch> {
        let (turn, contest) =
            self.unseen.last().or_else(|| self.suspects.get(self.done).filter(|_| !self.has_enough()))?;
        let (moves, samples) = contest.round().unwrap_or_else(|| {
            let listed =
                if self.worst.is_some() { vec![contest.leaders(1)[0], 0] } else { contest.leaders(MOST_LISTED) };
            (listed, fresh_samples(self.aim))
        });
        Some(Batch { turn: *turn, moves, samples })
    }

    fn has_enough(&self) -> bool {
        self.worst.is_some_and(|worst| {
            self.done >= worst * TURNS_A_LAPSE || self.found.len() >= worst && self.done >= worst + SPARE_TURNS
        })
    }

    /// Takes the `outcomes` of the batch that it wanted: for each sample, one for each move.
    pub fn record(&mut self, batch: &Batch, outcomes: &[Outcome]) {
        if let Some((turn, mut contest)) = self.unseen.pop() {
            contest.record(outcomes);
            self.suspects.extend((contest.loss_of_first() > 0.0).then_some((turn, contest)));
            if self.unseen.is_empty() {
                sort_down(&mut self.suspects, |(_, contest)| contest.loss_of_first());
            }
            return;
        }
        let contest = &mut self.suspects[self.done].1;
        if contest.round().is_some() {
            contest.record(outcomes);
            let was_best = self.worst.is_some() && contest.round().is_none() && contest.leaders(1) == [0];
            self.done += usize::from(was_best);
            return;
        }
        let measured = figures(self.aim, &batch.moves, outcomes);
        if self.worst.is_none() || measured[1].behind.mean > 0.0 {
            self.found.push((batch.turn, measured));
        }
        self.done += 1;
    }

    /// For advice, its one turn with the moves best first. For a review, each lapse's turn with the best move and the
    /// move that was made, costliest first.
    pub fn found(&self) -> Vec<(usize, Vec<Figures>)> {
        let mut found = self.found.clone();
        if let Some(worst) = self.worst {
            sort_down(&mut found, |(_, moves)| moves[1].behind.mean);
            found.truncate(worst);
        }
        found
    }
}
