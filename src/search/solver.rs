//! The two things that every question comes down to: the best play of a task, and any.

use std::borrow::Cow;

use super::bonds::Splitter;
use super::budget::Budget;
use super::general::Listings;
use super::incumbent::{Blame, Incumbent, Series};
use super::task::{Case, MOST_INTACT, Pin, Task};
use super::tuned;
use crate::cards::{CardSet, Cells, Error, Meld, Play, Weights};
use crate::judge::Position;
use crate::rules::Rules;

/// Solves tasks of one position, and keeps what is worth keeping from one to the next.
pub struct Solver<'a> {
    position: &'a Position<'a>,
    listings: Listings<'a>,
    /// As those of [`Incumbent`], for every search.
    pub focus: Cells,
    pub blame: Blame,
    series: Option<Series>,
    /// Jokers among the melded cards that lie in no meld yet, and are declared.
    pins: &'a [Pin],
}

#[derive(Clone, Copy)]
struct Aim<'a> {
    weights: &'a Weights,
    first_will_do: bool,
    /// What a play must weigh to be of any interest.
    floor: i32,
}

/// What a play must do for the opening.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    /// All that it asks, in a play that stops there unless the opening uses the table.
    Whole,
    /// Only its run, if it has one.
    RunAlone,
    /// All but its run.
    PointsAlone,
}

impl<'a> Solver<'a> {
    pub fn new(position: &'a Position<'a>) -> Solver<'a> {
        Solver {
            position,
            listings: Listings::new(position),
            focus: Cells::EMPTY,
            blame: Blame::default(),
            series: None,
            pins: &[],
        }
    }

    /// One whose searches learn from each other. They must all have the same weights.
    pub fn in_series(position: &'a Position<'a>) -> Solver<'a> {
        // What holds under one step's limits need not hold under another's.
        Solver { series: (position.situation.steps == 0).then(Series::begin), ..Solver::new(position) }
    }

    pub fn with_pins(self, pins: &'a [Pin]) -> Solver<'a> {
        Solver { pins, ..self }
    }

    /// The play of greatest weight.
    #[inline]
    pub fn best(&mut self, task: &Task, weights: &Weights, budget: &mut Budget) -> Result<Option<Play>, Error> {
        let (aim, melds) = (Aim { weights, first_will_do: false, floor: i32::MIN }, self.position.table.len());
        // Under a cap, some play that leaves every meld standing usually reaches it, and is far easier to find.
        if task.is_capped() && (1..=MOST_INTACT).contains(&melds) {
            let tidy = self.solve(&Task { intact: (1 << melds) - 1, ..*task }, aim, None, budget)?;
            return self.solve(task, aim, tidy, budget);
        }
        self.solve(task, aim, None, budget)
    }

    /// The first play found.
    #[inline]
    pub fn any(&mut self, task: &Task, budget: &mut Budget) -> Result<Option<Play>, Error> {
        // Weighing the cards makes the search lay enough of them; it is idle work if that is already certain.
        let is_enough = task.required.len() >= task.fewest && !task.by_steps;
        let weights = if is_enough { Weights::zeros() } else { Weights::ones() };
        self.reaching(task, weights, i32::MIN, budget)
    }

    /// The first play found that weighs at least `floor`.
    #[inline]
    pub fn reaching(
        &mut self,
        task: &Task,
        weights: &Weights,
        floor: i32,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        self.solve(task, Aim { weights, first_will_do: true, floor }, None, budget)
    }

    /// The play of greatest weight, which is the `known` one unless another beats it.
    pub fn improve(
        &mut self,
        task: &Task,
        weights: &Weights,
        known: Play,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        self.solve(task, Aim { weights, first_will_do: false, floor: i32::MIN }, Some(known), budget)
    }

    /// The most of `cards` that make melds by themselves, which must include the `required` ones.
    /// Only the rules of melds apply.
    pub fn meld_most(
        rules: &Rules,
        cards: CardSet,
        required: CardSet,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        let position = Position::new(rules, &[], cards, CardSet::EMPTY, true)?;
        let task = Task { required, allowed: cards, most: usize::MAX, by_steps: false, ..Task::new(&position, 0) };
        let mut solver = Solver::new(&position);
        if required == cards { solver.any(&task, budget) } else { solver.best(&task, Weights::ones(), budget) }
    }

    /// New melds of some of `cards` that are worth the opening, and those cards, of which there are at most `most`.
    pub fn opening_among(
        &mut self,
        cards: CardSet,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<(CardSet, Vec<Meld>)>, Error> {
        let position = Position { table: &[], melded: CardSet::EMPTY, has_heap: false, hand: cards, ..*self.position };
        let task = Task { required: CardSet::EMPTY, allowed: cards, most, ..Task::new(&position, 1) };
        let aim = Aim { weights: Weights::ones(), first_will_do: true, floor: i32::MIN };
        let found = Solver::new(&position).search(&task, Duty::PointsAlone, aim, None, budget);
        Ok(found.map_err(Error::without_play)?.map(|play| (play.cards, play.table)))
    }

    #[inline]
    fn solve(
        &mut self,
        task: &Task,
        aim: Aim,
        known: Option<Play>,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        if task.by_steps {
            return self.solve_each_step(task, aim, known, budget);
        }
        if self.position.opening().is_none_or(|opening| opening.uses_table || !opening.then_table) {
            return self.search(task, Duty::Whole, aim, known, budget);
        }
        let (mut best, mut pending) = (known, vec![*task]);
        while let Some(task) = pending.pop().filter(|_| !(aim.first_will_do && best.is_some())) {
            match self.open_and_go_on(task, aim, &mut best, budget) {
                Ok(rest) => pending.extend(rest.into_iter().rev()),
                Err(Error::SearchLimit(_)) => return Err(Error::SearchLimit(best.map(Box::new))),
                Err(error) => return Err(error),
            }
        }
        Ok(best)
    }

    /// The best play of any of the position's steps. Each search has to beat the last.
    #[inline(never)]
    fn solve_each_step(
        &mut self,
        task: &Task,
        aim: Aim,
        mut best: Option<Play>,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        for step in self.position.situation.steps(self.position.rules) {
            let task = task.within(step.limits());
            if aim.first_will_do && best.is_some() || task.required.len() > task.most {
                continue;
            }
            // A search of the hand alone has other cards, so it shares nothing with the rest.
            let solver = if task.uses_table { &mut *self } else { &mut Solver::new(self.position) };
            best = match solver.solve(&task, aim, best.clone(), budget) {
                Err(Error::SearchLimit(None)) => return Err(Error::SearchLimit(best.map(Box::new))),
                outcome => outcome?,
            };
        }
        Ok(best)
    }

    /// Finds one opening, and improves `best` among the plays that include it. It returns tasks for the other plays,
    /// each of which lacks one of that opening's cards, unless none of them can be better.
    fn open_and_go_on(
        &mut self,
        mut task: Task,
        aim: Aim,
        best: &mut Option<Play>,
        budget: &mut Budget,
    ) -> Result<Vec<Task>, Error> {
        let Some((opening, _)) = self.opening_among(task.allowed, task.most, budget)? else { return Ok(Vec::new()) };
        let with_opening = Task { required: task.required | opening, ..task };
        let found = self.search(&with_opening, Duty::RunAlone, aim, best.clone(), budget);
        if let Err(Error::SearchLimit(Some(play))) = &found {
            *best = Some((**play).clone());
        }
        *best = found?;
        if aim.first_will_do && best.is_some() {
            return Ok(Vec::new());
        }
        // No play that opens can beat the best of all, and that usually opens.
        let unbound = self.search(&task, Duty::RunAlone, aim, best.clone(), budget)?;
        let Some(cards) = unbound.as_ref().map(|play| play.cards).filter(|_| unbound != *best) else {
            return Ok(Vec::new());
        };
        if self.opening_among(cards, usize::MAX, budget)?.is_some() {
            *best = unbound;
            return Ok(Vec::new());
        }
        let optional = opening - task.required;
        let lacking = |card| {
            let without = Task { allowed: task.allowed.with(card, opening.count(card) - 1), ..task };
            task.required = task.required.with(card, opening.count(card));
            without
        };
        Ok(optional.distinct().map(lacking).collect())
    }

    /// The best play that beats the `known` one, or else that.
    fn search(
        &mut self,
        task: &Task,
        duty: Duty,
        Aim { weights, first_will_do, floor }: Aim,
        known: Option<Play>,
        budget: &mut Budget,
    ) -> Result<Option<Play>, Error> {
        let (position, mut task) = (self.position, *task);
        let (rules, opening) = (position.rules, position.opening());
        task.allowed = tuned::placeable(position, &task.allowed);
        let is_too_few = task.fewest > 1 && task.allowed.len() < task.fewest || task.fewest > task.most;
        if is_too_few || task.fewest > 0 && task.allowed.is_empty() || !task.required.is_subset(task.allowed) {
            return Ok(known);
        }
        let (mut table, mut melded, mut untouched) = (position.table, &position.melded, Cow::Borrowed(&[][..]));
        let counted = opening.filter(|_| duty != Duty::RunAlone);
        if !task.uses_table || counted.is_some_and(|opening| !opening.uses_table) {
            (table, melded, task.loose_allowed, task.intact) = (&[], &CardSet::EMPTY, CardSet::EMPTY, 0);
            untouched = position.table.into();
            // A play that may not use the table cannot help its heap to meld.
            if position.has_heap {
                let heap = position.heap();
                let found = Solver::meld_most(rules, heap, heap, budget).map_err(Error::without_play)?;
                let Some(melds) = found else { return Ok(known) };
                untouched.to_mut().extend(melds.table);
            }
        }
        let wanted = match &known {
            Some(play) => weights.sum(play.cards) + 1,
            None => weights.least_total(&task.allowed, task.fewest.min(usize::from(u8::MAX))).max(floor),
        };
        let mut incumbent = Incumbent {
            weights,
            first_will_do,
            budget,
            best: known,
            wanted,
            out_of_budget: false,
            focus: self.focus,
            blame: self.blame,
            series: self.series,
        };
        let (untouched, threshold) = (&*untouched, counted.filter(|opening| opening.points > 0));
        let base = Case {
            rules,
            task: &task,
            table,
            melded,
            pins: &[],
            blocks: &[],
            untouched,
            loose: &position.loose,
            threshold,
        };
        let needs_run = duty != Duty::PointsAlone && opening.is_some_and(|opening| opening.run);
        let (pins, blocks, listings) = (self.pins.to_vec(), Vec::new(), &mut self.listings);
        let _ = Splitter { base, needs_run, pins, blocks, incumbent: &mut incumbent, listings }.split();
        self.blame = incumbent.blame;
        incumbent.finish()
    }
}

impl Error {
    pub(super) fn without_play(self) -> Error {
        if let Error::SearchLimit(_) = self { Error::SearchLimit(None) } else { self }
    }
}
