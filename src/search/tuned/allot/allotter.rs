//! The search: tighten the bounds, repair the table within them, and branch on a card that is still left over.

use super::bounds::Bounds;
use super::capacity::Capacity;
use super::jokers::Jokers;
use super::layers::{HIGH_ACES, Layers, other_aces};
use super::melds;
use super::request::{Allotted, Request};
use super::shares::Shares;
use crate::cards::{Cells, Meld, Weights};
use crate::rules::Ace;
use crate::search::budget::Budget;
use crate::search::tuned::pending::Pending;
use crate::search::tuned::puzzle::{Move, Pool};
use crate::search::tuned::support::Supply;

/// The most cards that a joker is tried as at once. With more, the bound rules out almost nothing.
const WIDEST_ZONE: u32 = 16;
/// A deeper search is left to the cover search, so that this one fits a small stack.
const MOST_DEPTH: u32 = 64;

pub struct Allotter<'a, 'b, const N: usize, const BLOCKS: bool> {
    capacity: Capacity<N, BLOCKS>,
    weights: &'a Weights,
    /// What each card that is costly to leave weighs, if they all weigh the same.
    unit: Option<i32>,
    natural: Layers<N>,
    /// `must` is the copies that have to be melded. `owed` adds those that are costly to leave, and `wanted` the jokers.
    must: Layers<N>,
    owed: Layers<N>,
    wanted: Layers<N>,
    /// The most that a better solution may lose, or -1 once none is wanted.
    slack: i32,
    first_will_do: bool,
    best: Option<(i32, Shares<N>)>,
    /// The card that last failed to be melded.
    last_failed: Cells,
    budget: &'a mut Budget<'b>,
    stopped: bool,
}

impl<const N: usize, const BLOCKS: bool> Allotter<'_, '_, N, BLOCKS> {
    pub fn run(request: &Request, jokers: Jokers, budget: &mut Budget, solution: &mut Vec<Move>) -> Allotted {
        let Request { puzzle, state, table, slack, first_will_do, .. } = *request;
        let layers = |pool: Pool| {
            let layers = Layers::<N>::of(pool);
            layers | layers.other_aces()
        };
        let (weights, natural, must) =
            (puzzle.weights, layers(state.cards), layers(state.cards.minus(puzzle.optional)));
        let owed = must | layers(state.cards.minus(puzzle.loose).within(weights.positive));
        let Supply { runs, groups } = Pending::of(puzzle, state.restrictions).supply(Cells::NATURALS);
        let runs = match puzzle.ace {
            Ace::Low => runs,
            Ace::High => runs & !Cells::ACES | other_aces(runs),
            _ => runs | other_aces(runs),
        };
        let cards = natural + layers(jokers.most());
        let most = Shares { runs: cards.within(runs), groups: cards.within(groups | other_aces(groups)) };
        let bounds = Bounds { needed: must, cards, least: Shares::EMPTY, most };
        let blocks = || puzzle.blocks(state.restrictions).map(|(_, block)| block.meld).filter(|_| BLOCKS);
        let lying = table.iter().filter_map(Meld::classic).fold(Shares::EMPTY, |sum, meld| sum + Shares::of(meld));
        let guess = blocks().fold(lying, |rest, block| rest - Shares::of(block));
        let mut allotter = Allotter {
            capacity: Capacity::<N, BLOCKS>::beside(blocks()),
            weights,
            unit: weights.unit(),
            natural,
            must,
            owed,
            wanted: owed + layers(jokers.stand_ins),
            slack,
            first_will_do,
            best: None,
            last_failed: Cells::EMPTY,
            budget,
            stopped: false,
        };
        allotter.visit(Bounds { cards: natural + layers(jokers.stand_ins), ..bounds }, guess, 0);
        allotter.place_joker(bounds, jokers.zone.unwrap_or_default(), allotter.best.map_or(guess, |(_, best)| best));
        if let Some((_, shares)) = allotter.best {
            melds::lay::<N, BLOCKS>(puzzle, state.restrictions, shares, natural, solution);
        }
        Allotted { loss: allotter.best.map(|(loss, _)| loss), is_least: !allotter.stopped && jokers.zone.is_some() }
    }

    #[inline(always)]
    fn loss(&self, melded: Layers<N>) -> i32 {
        let left = (self.owed - melded).within(!HIGH_ACES).0;
        match self.unit {
            Some(weight) => left.into_iter().fold(0, |count, cells| count + cells.count()) as i32 * weight,
            None => left.into_iter().fold(0, |sum, cells| sum + self.weights.of_cells(cells)),
        }
    }

    /// Narrows the bounds as far as they go. Gives the least loss and the copies that can be melded, if the slack allows.
    #[inline(always)]
    fn narrow(&self, bounds: &mut Bounds<N>) -> Option<(i32, Layers<N>)> {
        loop {
            let live = bounds.lower_most(&self.capacity)?;
            let loss = Some(self.loss(live)).filter(|&loss| loss <= self.slack)?;
            let too_costly = self.weights.heavier_than(self.slack - loss) & Cells::NATURALS;
            bounds.needed = bounds.needed | (live & self.owed).within(too_costly | other_aces(too_costly));
            if !bounds.raise_least(&self.capacity) {
                return Some((loss, live));
            }
        }
    }

    /// Tries a single joker as each card of `zone`, unless even a copy of them all could give nothing better.
    fn place_joker(&mut self, mut bounds: Bounds<N>, zone: Cells, guess: Shares<N>) {
        if zone.is_empty() || self.slack < 0 || self.stopped {
            return;
        }
        let (copies, size) = (Layers::once(zone | other_aces(zone)), zone.count());
        bounds.cards = self.natural + copies;
        if size == 1 {
            self.wanted = self.owed + copies;
            return self.visit(bounds, guess, 0);
        }
        self.stopped = !self.budget.step();
        if size > WIDEST_ZONE || self.narrow(&mut bounds).is_some() {
            let upper = (0..size / 2).fold(zone, |rest, _| rest.without_lowest());
            self.place_joker(bounds, zone & !upper, guess);
            self.place_joker(bounds, upper, guess);
        }
    }

    /// Repairs the `guess` into a solution, branching on one card at a time, until no better one is possible.
    fn visit(&mut self, mut bounds: Bounds<N>, mut guess: Shares<N>, depth: u32) {
        loop {
            self.stopped = depth > MOST_DEPTH || !self.budget.step();
            let Some((least, live)) = self.narrow(&mut bounds).filter(|_| !self.stopped) else { return };
            guess = bounds.nearest(&self.capacity, guess, self.wanted);
            let melded = guess.total();
            if let Some(loss) = self.must.exceeds(melded).is_empty().then(|| self.loss(melded))
                && loss <= self.slack
            {
                (self.best, self.slack) = (Some((loss, guess)), if self.first_will_do { -1 } else { loss - 1 });
                match self.slack - least {
                    ..0 => return,
                    0 => continue,
                    _ => {}
                }
            }
            let missing = (live & self.owed).exceeds(melded).prefer(bounds.needed.exceeds(melded));
            let (cell, slack) = (missing.prefer(self.last_failed).lowest(), self.slack);
            let more = bounds.split(bounds.variable(cell, guess));
            self.visit(more, guess, depth + 1);
            if self.stopped || self.slack < least {
                return;
            }
            if self.slack == slack {
                self.last_failed = cell;
            }
        }
    }
}
