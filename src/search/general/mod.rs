//! The search for any tile set and any kinds of meld, which it knows only as a catalogue.

mod assemble;
mod blame;
mod bounds;
mod cap;
mod cover;
mod layers;
mod listings;
mod moves;
mod nogoods;
mod puzzle;

use cover::Cover;
pub use listings::Listings;
use puzzle::Puzzle;

use super::incumbent::{Covers, Done, Incumbent};
use super::task::{Case, Task};
use crate::cards::{Card, CardSet};
use crate::interrupt;
use crate::rules::{Catalogue, Grammar};

/// Making a puzzle takes about as long as this many steps.
const STEPS_A_PUZZLE: u32 = 30;

pub fn solve(case: &Case, incumbent: &mut Incumbent, listings: &mut Listings) -> Result<(), Done> {
    let Ok(grammar) = case.rules.grammar() else { return Err(incumbent.give_up()) };
    let catalogues = listings.catalogues(case.rules, grammar, case.blocks).ok_or_else(|| incumbent.give_up())?;
    Tightener { case, grammar, catalogues: &catalogues, incumbent }.tighten(case.task)
}

/// Turns a case into puzzles: a relaxed one, and strict ones only if its answer will not do.
struct Tightener<'a, 'b, 'c> {
    case: &'a Case<'a>,
    grammar: &'a Grammar,
    catalogues: &'a [&'a Catalogue],
    incumbent: &'a mut Incumbent<'b, 'c>,
}

impl Tightener<'_, '_, '_> {
    fn tighten(&mut self, task: &Task) -> Result<(), Done> {
        let (grammar, weights) = (self.grammar, self.incumbent.weights);
        let has_harmful_card = task.allowed.counted().any(|(card, _)| weights.of(card) < 0);
        if task.is_capped() && !has_harmful_card && self.case.threshold.is_none() {
            return self.choose_within_cap(*task);
        }
        let is_frugal = task.is_capped() || has_harmful_card;
        if !is_frugal && self.settles(task, false)? {
            return Ok(());
        }
        // The puzzle counts all jokers alike, and takes a hand card before its loose twin.
        let is_unsettled = |card| grammar.is_joker(card) || is_frugal && task.allowed.contains(card);
        let in_hand = task.allowed.distinct().filter(|&card| grammar.is_joker(card)).map(|card| (card, false));
        let loose = task.loose_allowed.distinct().filter(|&card| is_unsettled(card)).map(|card| (card, true));
        self.fix(task, &in_hand.chain(loose).collect::<Vec<_>>())
    }

    /// Solves a strict puzzle for each number of copies of `cards`, most first. Each is loose, or in the hand.
    fn fix(&mut self, task: &Task, cards: &[(Card, bool)]) -> Result<(), Done> {
        let mut pending = vec![(*task, cards)];
        while let Some((task, cards)) = pending.pop() {
            let Some((&(card, is_loose), others)) = cards.split_first() else {
                self.incumbent.step()?;
                self.settles(&task, true)?;
                continue;
            };
            let (least, most) =
                if is_loose { (task.loose_required, task.loose_allowed) } else { (task.required, task.allowed) };
            for count in least.count(card)..=most.count(card) {
                let (required, allowed): (CardSet, CardSet) = (least.with(card, count), most.with(card, count));
                let fixed = match is_loose {
                    true => Task { loose_required: required, loose_allowed: allowed, ..task },
                    false => Task { required, allowed, ..task },
                };
                pending.push((fixed, others));
            }
        }
        Ok(())
    }

    /// Solves one puzzle. False if its best solution is not legal, so that a stricter one has to be tried.
    fn settles(&mut self, task: &Task, strict: bool) -> Result<bool, Done> {
        let settled =
            self.with_puzzle(task, strict, |cover, potential, incumbent| incumbent.minimise(potential, cover));
        Ok(settled?.unwrap_or(true))
    }

    /// What `work` makes of the puzzle of `task` and its potential, unless it plainly has no solution.
    fn with_puzzle<T>(
        &mut self,
        task: &Task,
        strict: bool,
        work: impl FnOnce(&mut dyn Covers, i32, &mut Incumbent) -> Result<T, Done>,
    ) -> Result<Option<T>, Done> {
        if interrupt::tick(STEPS_A_PUZZLE.into()) {
            return Err(self.incumbent.give_up());
        }
        let case = Case { task, ..*self.case };
        match self.grammar.cards().len() + case.pins.len() + case.blocks.len() {
            ..=64 => self.with_puzzle_in::<1, T>(&case, strict, work),
            65..=128 => self.with_puzzle_in::<2, T>(&case, strict, work),
            129..=320 => self.with_puzzle_in::<5, T>(&case, strict, work),
            _ => Err(self.incumbent.give_up()),
        }
    }

    fn with_puzzle_in<const W: usize, T>(
        &mut self,
        case: &Case,
        strict: bool,
        work: impl FnOnce(&mut dyn Covers, i32, &mut Incumbent) -> Result<T, Done>,
    ) -> Result<Option<T>, Done> {
        let puzzle = Puzzle::<W>::new(case, self.grammar, self.catalogues, self.incumbent.weights, strict);
        puzzle.map(|puzzle| work(&mut Cover::new(&puzzle, case.table), puzzle.potential, self.incumbent)).transpose()
    }
}
