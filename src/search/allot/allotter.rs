//! The search: tighten the bounds, repair the table within them, and branch on a card that is still left over.

use super::bounds::Bounds;
use super::capacity::Capacity;
use super::layers::Layers;
use super::puzzle::{Puzzle, weight_of};
use super::shares::Shares;
use super::word::Word;
use crate::search::budget::Budget;

/// A deeper search is left to the others, so that this one fits a small stack. A wide word gets half as deep.
const MOST_DEPTH: u32 = 64;

/// Every count of aces is at both their places.
pub struct Allotter<'a, 'b, W, const N: usize, const C: usize> {
    pub puzzle: &'a Puzzle<'a, W>,
    pub capacity: Capacity<W, N>,
    pub natural: Layers<W, N>,
    /// `must` is the copies that have to be melded, and `owed` adds those that are costly to leave.
    pub must: Layers<W, N>,
    pub owed: Layers<W, N>,
    /// The anchored jokers, and the cells that groups may use.
    anchored: Shares<W, N>,
    in_groups: W,
    /// The most that a better solution may lose, or -1 once none is wanted.
    pub slack: i32,
    first_will_do: bool,
    pub best: Option<(i32, Shares<W, N>)>,
    pub table: Option<Shares<W, N>>,
    /// The card that last failed to be melded.
    last_failed: W,
    budget: &'a mut Budget<'b>,
    pub stopped: bool,
}

impl<'a, 'b, W: Word, const N: usize, const C: usize> Allotter<'a, 'b, W, N, C> {
    #[inline(always)]
    pub fn new(puzzle: &'a Puzzle<'a, W>, slack: i32, first_will_do: bool, budget: &'a mut Budget<'b>) -> Self {
        let board = puzzle.board;
        let must = board.mirrored(puzzle.must.resized());
        Allotter {
            puzzle,
            capacity: Capacity::beside(board, puzzle.blocks()),
            natural: board.mirrored(puzzle.natural.resized()),
            must,
            owed: must + board.mirrored(puzzle.in_hand.resized::<N>().within(puzzle.costly)),
            anchored: Shares {
                runs: must.within(board.both(puzzle.only_in_runs & !puzzle.roaming_aces()) & board.in_runs),
                groups: must.within(board.both(puzzle.only_in_groups)),
            },
            in_groups: board.in_groups & !board.both(puzzle.roaming_aces()),
            slack,
            first_will_do,
            best: None,
            table: None,
            last_failed: W::EMPTY,
            budget,
            stopped: false,
        }
    }

    /// Takes a step, unless the search is over.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.stopped = self.stopped || self.slack >= 0 && !self.budget.step();
        !self.stopped && self.slack >= 0
    }

    /// The widest bounds, if jokers add these `copies`.
    #[inline]
    pub fn bounds(&self, copies: Layers<W, C>) -> Bounds<W, N, C> {
        let cards = copies + self.natural;
        let most = Shares {
            runs: cards.resized().within(self.puzzle.board.in_runs),
            groups: cards.resized().within(self.in_groups),
        };
        Bounds { needed: self.must, cards, least: self.anchored, most }
    }

    /// What is lost if only `melded` are, which must include those that have to be.
    #[inline(always)]
    pub fn loss(&self, melded: Layers<W, N>) -> i32 {
        let (puzzle, left) = (self.puzzle, (self.owed - melded).within(self.capacity.board.homes));
        match puzzle.lightest >= puzzle.heaviest {
            true => left.0.into_iter().fold(0, |count, cells| count + cells.count()) as i32 * puzzle.heaviest,
            false => weight_of(puzzle.weights, &left.0),
        }
    }

    #[inline]
    fn opens(&self, melded: Layers<W, N>) -> bool {
        let homes = self.capacity.board.homes;
        self.puzzle.opening.is_none_or(|(values, points)| weight_of(values, &melded.within(homes).0) >= points)
    }

    /// The cells of the hand that weigh more than `weight`, and perhaps some that are not in the hand.
    #[inline(always)]
    fn heavier_than(&self, weight: i32) -> W {
        let puzzle = self.puzzle;
        if weight >= puzzle.heaviest || weight < puzzle.lightest {
            return (!W::EMPTY).only_if(weight < puzzle.heaviest);
        }
        let heavier = puzzle.costly.each().filter(|cell| puzzle.weights.of(cell.card()) > weight);
        puzzle.board.both(heavier.fold(W::EMPTY, W::bitor))
    }

    /// Narrows the bounds as far as they go. Gives the least loss and the copies that can be melded, if `slack` allows.
    #[inline(never)]
    pub fn narrow(&self, bounds: &mut Bounds<W, N, C>, slack: i32) -> Option<(i32, Layers<W, N>)> {
        match self.capacity.is_usual() && N < 4 {
            true => self.narrow_in(&self.capacity.as_usual(), bounds, slack),
            false => self.narrow_in(&self.capacity, bounds, slack),
        }
    }

    #[inline(always)]
    fn narrow_in(
        &self,
        capacity: &Capacity<W, N>,
        narrowed: &mut Bounds<W, N, C>,
        slack: i32,
    ) -> Option<(i32, Layers<W, N>)> {
        let mut bounds = *narrowed;
        bounds.share_out(&capacity.board);
        loop {
            let live = bounds.lower_most(capacity)?;
            let loss = Some(self.loss(live)).filter(|&loss| loss <= slack)?;
            bounds.needed = bounds.needed | (live & self.owed).within(self.heavier_than(slack - loss));
            bounds.raise_least(capacity);
            if !bounds.share_out(&capacity.board) {
                *narrowed = bounds;
                return (self.opens(live) && !bounds.has_short_run(capacity)).then_some((loss, live));
            }
        }
    }

    /// Repairs the best solution so far, or else the table, into one in which jokers add at most these `copies`,
    /// and improves on it until no better one is possible.
    #[inline(always)]
    pub fn improve(&mut self, bounds: Bounds<W, N, C>, copies: Layers<W, C>) {
        let wanted = if self.puzzle.opening.is_some() { bounds.cards } else { copies + self.owed };
        self.visit(bounds, &wanted, self.best.map(|(_, best)| best), 0);
    }

    fn visit(
        &mut self,
        mut bounds: Bounds<W, N, C>,
        wanted: &Layers<W, C>,
        mut last_guess: Option<Shares<W, N>>,
        depth: u32,
    ) {
        let board = &self.puzzle.board;
        self.stopped |= depth * W::ROW > MOST_DEPTH * u64::ROW;
        while self.step() {
            let Some((least, live)) = self.narrow(&mut bounds, self.slack) else { return };
            // Most turns have no play, which the bounds show before the table is read.
            let guess = last_guess.unwrap_or_else(|| *self.table.get_or_insert_with(|| self.puzzle.table()));
            let guess = bounds.nearest(&self.capacity, guess, *wanted);
            last_guess = Some(guess);
            let (melded, cut) = (guess.total(board), self.capacity.cut_short(guess.runs));
            if !(self.must.exceeds(melded) | cut).any()
                && let Some(loss) = Some(self.loss(melded)).filter(|&loss| loss <= self.slack && self.opens(melded))
            {
                (self.best, self.slack) = (Some((loss, guess)), if self.first_will_do { -1 } else { loss - 1 });
                match self.slack - least {
                    ..0 => return,
                    0 => continue,
                    _ => {}
                }
            }
            let missing = live.exceeds(melded).only_if(!cut.any()).prefer((live & self.owed).exceeds(melded));
            let cell = missing.prefer(bounds.needed.exceeds(melded)).prefer(self.last_failed).lowest();
            let variable =
                if cut.any() { bounds.run_variable(board, cut.lowest()) } else { bounds.variable(board, cell, guess) };
            let Some(variable) = variable else { return };
            let (more, slack) = (bounds.split(board, variable), self.slack);
            self.visit(more, wanted, last_guess, depth + 1);
            if self.slack < least {
                return;
            }
            if self.slack == slack {
                self.last_failed = cell;
            }
        }
    }
}
