//! The best play so far, which every case of a question tries to beat.

use std::cell::Cell;

use super::budget::Budget;
use crate::cards::{Cells, Error, Play, Weights};

/// For this many rounds the slack rises only to the proven lower bound. After that its increases double.
const EXACT_ROUNDS: u32 = 5;

/// The search has ended early: it has its answer, or no budget.
pub struct Done;

/// The result of looking for a cover whose loss is at most the slack.
pub enum Outcome {
    /// Solved, with this loss.
    Solved(i32),
    /// Every solution loses at least this much.
    Loses(i32),
    OutOfBudget,
}

/// Why searches have found no play.
#[derive(Clone, Copy, Default)]
pub struct Blame {
    /// Every natural card of which another copy might have helped, and perhaps more.
    pub scarce: Cells,
    /// Cards that could not all be melded.
    pub awkward: Cells,
}

impl Blame {
    pub fn add(&mut self, scarce: Cells, awkward: Cells) {
        self.scarce |= scarce;
        self.awkward |= awkward;
    }
}

/// Identifies searches that may share their nogoods: they have one thread, one position and one set of weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Series(u64);

impl Series {
    pub fn begin() -> Series {
        thread_local!(static BEGUN: Cell<u64> = const { Cell::new(0) });
        Series(BEGUN.replace(BEGUN.get() + 1))
    }
}

/// What [`Incumbent::minimise`] needs of a puzzle.
pub trait Covers {
    /// Whether to start from any cover and improve it, instead of raising the slack from 0.
    fn is_from_above(&self) -> bool;

    fn cover(&mut self, slack: i32, budget: &mut Budget) -> Outcome;

    /// The play that the last cover stands for, if it meets the conditions that the puzzle ignored.
    fn play(&self) -> Option<Play>;
}

pub struct Incumbent<'a, 'b> {
    pub weights: &'a Weights,
    pub first_will_do: bool,
    pub budget: &'a mut Budget<'b>,
    pub best: Option<Play>,
    /// The least weight that a new play must have.
    pub wanted: i32,
    pub out_of_budget: bool,
    /// If not empty, a search may give up, as if out of budget, once it has placed these cards.
    pub focus: Cells,
    pub blame: Blame,
    pub series: Option<Series>,
}

impl Incumbent<'_, '_> {
    /// Counts a step for a case that needs no search, since there can be very many.
    pub fn step(&mut self) -> Result<(), Done> {
        if self.budget.step() { Ok(()) } else { Err(self.give_up()) }
    }

    pub fn give_up(&mut self) -> Done {
        self.out_of_budget = true;
        Done
    }

    /// Takes a play of this `weight`, which beats the best so far. False if there is none.
    #[inline]
    pub fn accept(&mut self, play: Option<Play>, weight: i32) -> Result<bool, Done> {
        if play.is_none() {
            return Ok(false);
        }
        (self.best, self.wanted) = (play, weight + 1);
        if self.first_will_do { Err(Done) } else { Ok(true) }
    }

    /// Finds the least loss: from below, since it is usually small, and then from above. A cover with no loss
    /// weighs `potential`. False if the best cover is not a legal play, so that a stricter puzzle is needed.
    #[inline]
    pub fn minimise(&mut self, potential: i32, puzzle: &mut (impl Covers + ?Sized)) -> Result<bool, Done> {
        let (mut least, mut most, mut settled) = (0, potential - self.wanted, true);
        let mut stride = if self.first_will_do || puzzle.is_from_above() { most } else { 0 };
        let mut rounds = 0;
        while least <= most {
            match puzzle.cover(most.min(least + stride), self.budget) {
                Outcome::OutOfBudget => return Err(self.give_up()),
                Outcome::Loses(bound) => {
                    rounds += 1;
                    if rounds >= EXACT_ROUNDS {
                        stride = most.min(stride.saturating_mul(2).saturating_add(bound - least));
                    }
                    least = bound;
                }
                Outcome::Solved(loss) => {
                    most = loss - 1;
                    settled = self.accept(puzzle.play(), potential - loss)?;
                    if self.first_will_do {
                        break;
                    }
                }
            }
        }
        Ok(settled)
    }

    #[inline]
    pub fn finish(self) -> Result<Option<Play>, Error> {
        match self.out_of_budget {
            true if self.budget.interrupted() => Err(Error::Interrupted),
            true => Err(Error::SearchLimit(self.best.map(Box::new))),
            false => Ok(self.best),
        }
    }
}
