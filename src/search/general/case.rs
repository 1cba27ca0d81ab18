//! Solving one case, as a series of puzzles.

use super::cover::Cover;
use super::listings::Listings;
use super::puzzle::Puzzle;
use crate::cards::{Card, CardSet, Weights};
use crate::interrupt;
use crate::rules::{Catalogue, Grammar, OpeningJokers};
use crate::search::forms::IS_DOWNLOADED;
use crate::search::incumbent::{Covers, Done, Incumbent, Outcome};
use crate::search::task::{Case, Task};
use crate::sorting::SmallSort;

/// Making a puzzle takes about as long as this many steps.
const STEPS_A_PUZZLE: u32 = 30;

/// What to do with a puzzle, given what a cover of it weighs if it loses nothing.
type Work<'a> = &'a mut dyn FnMut(&mut dyn Covers, i32, &mut Incumbent) -> Result<bool, Done>;

pub fn solve(case: &Case, incumbent: &mut Incumbent, listings: &mut Listings) -> Result<(), Done> {
    let Ok(grammar) = case.rules.grammar() else { return Err(incumbent.give_up()) };
    let catalogues = listings.catalogues(case, grammar).ok_or_else(|| incumbent.give_up())?;
    CaseSolver { case, grammar, catalogues: &catalogues, incumbent }.tighten(case.task)
}

/// Turns a case into puzzles: a relaxed one, and strict ones only if its answer will not do.
struct CaseSolver<'a, 'b, 'c> {
    case: &'a Case<'a>,
    grammar: &'a Grammar,
    catalogues: &'a [&'a Catalogue],
    incumbent: &'a mut Incumbent<'b, 'c>,
}

impl CaseSolver<'_, '_, '_> {
    fn tighten(&mut self, task: &Task) -> Result<(), Done> {
        let (grammar, weights) = (self.grammar, self.incumbent.weights);
        let has_harmful_card = task.allowed.counted().any(|(card, _)| weights.of(card) < 0);
        if task.is_capped() && !has_harmful_card && self.case.threshold.is_none() {
            return self.choose_within_cap(*task);
        }
        let laying_may_hurt = task.is_capped() || has_harmful_card;
        if !laying_may_hurt && self.solve_puzzle(task, false)? {
            return Ok(());
        }
        if !self.may_open(task)? {
            return Ok(());
        }
        // The puzzle counts all jokers alike, and takes a hand card before a loose copy of it.
        let is_unsettled = |card| grammar.is_joker(card) || laying_may_hurt && task.allowed.contains(card);
        let in_hand = task.allowed.distinct().filter(|&card| grammar.is_joker(card)).map(|card| (card, false));
        let loose = task.loose_allowed.distinct().filter(|&card| is_unsettled(card)).map(|card| (card, true));
        self.fix(task, &in_hand.chain(loose).collect::<Vec<_>>())
    }

    /// False if the opening's points are out of reach even with each tile at its greatest worth. A relaxed puzzle
    /// shows that far sooner than the strict ones.
    fn may_open(&mut self, task: &Task) -> Result<bool, Done> {
        let (rules, Some(opening)) = (self.case.rules, self.case.threshold) else { return Ok(true) };
        let greatest = opening.values.range().1;
        let worths = task.allowed.counted().map(|(card, _)| (card, rules.greatest_worth(opening, card, greatest)));
        let Ok(weights) = &Weights::zeros().with(worths) else { return Ok(true) };
        let mut task = Task { most: usize::MAX, ..*task };
        if opening.jokers == OpeningJokers::Barred && !opening.uses_table {
            (task.required, task.allowed) = (CardSet::EMPTY, task.allowed.only(|card| !rules.is_wild(card)));
        }
        let is_reached = self.with_puzzle(&task, weights, false, &mut |cover, potential, incumbent| match (potential
            >= opening.points)
            .then(|| cover.cover(potential - opening.points, incumbent.budget))
        {
            Some(Outcome::OutOfBudget) => Err(incumbent.give_up()),
            outcome => Ok(matches!(outcome, Some(Outcome::Solved(_)))),
        });
        Ok(is_reached?.unwrap_or(false))
    }

    /// Keeps to a cap by choosing the hand's cards one at a time. No weight may be negative. A strict puzzle could
    /// count the cards, but it has to try jokers in place of every card, and special tiles in every meld.
    fn choose_within_cap(&mut self, task: Task) -> Result<(), Done> {
        let (weights, mut pending) = (self.incumbent.weights, vec![task]);
        while let Some(task) = pending.pop() {
            let Some(room) = task.most.checked_sub(task.required.len()) else { continue };
            (0..STEPS_A_PUZZLE).try_for_each(|_| self.incumbent.step())?;
            let optional = task.allowed - task.required;
            let mut heaviest: Vec<i32> = optional.iter().map(|card| weights.of(card)).collect();
            heaviest.small_sort();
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

    /// Solves the task without its cap, and gives the cards laid. `None` if even that cannot beat the best play.
    /// If the cards happen to be within the cap, their play is accepted.
    fn lay_beyond_cap(&mut self, task: &Task) -> Result<Option<CardSet>, Done> {
        let (weights, mut laid) = (self.incumbent.weights, CardSet::EMPTY);
        let uncapped = Task { most: usize::MAX, ..*task };
        let is_found = self.with_puzzle(&uncapped, weights, false, &mut |cover, potential, incumbent| {
            if potential < incumbent.wanted {
                return Ok(false);
            }
            match cover.cover(potential - incumbent.wanted, incumbent.budget) {
                Outcome::OutOfBudget => Err(incumbent.give_up()),
                Outcome::Loses(_) => Ok(false),
                Outcome::Solved(loss) => {
                    let play = cover.play();
                    laid = play.as_ref().map_or(CardSet::EMPTY, |play| play.cards);
                    incumbent.accept(play.filter(|_| laid.len() <= task.most), potential - loss).map(|_| true)
                }
            }
        });
        Ok((is_found? == Some(true)).then_some(laid))
    }

    /// Solves a strict puzzle for each number of copies of `cards`, most first. Each is loose, or in the hand.
    fn fix(&mut self, task: &Task, cards: &[(Card, bool)]) -> Result<(), Done> {
        let mut pending = vec![(*task, cards)];
        while let Some((task, cards)) = pending.pop() {
            let Some((&(card, is_loose), others)) = cards.split_first() else {
                self.incumbent.step()?;
                self.solve_puzzle(&task, true)?;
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
    fn solve_puzzle(&mut self, task: &Task, strict: bool) -> Result<bool, Done> {
        let work: Work = &mut |cover, potential, incumbent| incumbent.minimise(potential, cover);
        Ok(self.with_puzzle(task, self.incumbent.weights, strict, work)?.unwrap_or(true))
    }

    /// Calls `work` with the puzzle of `task` and its potential. `None` if a quick check shows it to have no solution.
    fn with_puzzle(&mut self, task: &Task, weights: &Weights, strict: bool, work: Work) -> Result<Option<bool>, Done> {
        if interrupt::tick(STEPS_A_PUZZLE.into()) {
            return Err(self.incumbent.give_up());
        }
        let case = Case { task, ..*self.case };
        match self.grammar.cards().len() + case.pins.len() + case.blocks.len() {
            ..=64 => self.with_puzzle_in::<1>(&case, weights, strict, work),
            65..=128 if !IS_DOWNLOADED => self.with_puzzle_in::<2>(&case, weights, strict, work),
            65..=320 => self.with_puzzle_in::<5>(&case, weights, strict, work),
            _ => Err(self.incumbent.give_up()),
        }
    }

    fn with_puzzle_in<const W: usize>(
        &mut self,
        case: &Case,
        weights: &Weights,
        strict: bool,
        work: Work,
    ) -> Result<Option<bool>, Done> {
        let puzzle = Puzzle::<W>::new(case, self.grammar, self.catalogues, weights, strict);
        puzzle.map(|puzzle| work(&mut Cover::new(&puzzle, case.table), puzzle.potential, self.incumbent)).transpose()
    }
}
