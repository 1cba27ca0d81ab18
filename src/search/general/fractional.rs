//! The LP relaxation, in which a meld may be made in part. Its solution suggests moves, and its dual prices
//! prove failures. It has a row for each item and one for the jokers, and ignores the other counters.

use super::layers::Layers;
use super::nogoods::Refutation;
use super::puzzle::{IMPOSSIBLE, Move, Puzzle, State};
use super::reserve::{MeldId, Reserve, cancel_gain};
use crate::rules::Symbols;
use crate::search::budget::Budget;
use crate::search::simplex::{PRICE_SCALE, Program, Progress, Simplex, is_split, scaled};
use crate::sorting::SmallSort;

/// A program grows no further than this, which bounds its memory.
const MOST_ENTRIES: usize = 1_000_000;
/// A column that is added later needs a finite limit. Every pack and joker together make fewer copies of a meld.
const MOST_COPIES_OF_A_MELD: f64 = 12.0;
/// A pivot takes a step's time for about this many entries of the program and of its inverse.
const ENTRIES_A_STEP: usize = 800;
const MOST_PIVOTS_A_ROW: usize = 8;

/// The LP joins in after about the time that it takes to solve: so many steps, and one for each pattern.
const STEPS_BEFORE_LP: u64 = 200;
/// With more patterns than this for each item, the LP is seldom tight. It then joins in later, with most melds in
/// reserve, and each state is searched without it for the time of some pivots.
const WIDE: u64 = 20;
const STEPS_BEFORE_WIDE_LP: u64 = 30_000;
const FIRST_MELDS_A_WIDE_ROW: usize = 5;
const PIVOTS_A_WIDE_STATE: u64 = 10;

#[cfg(test)]
thread_local!(pub static FORCED_STEPS_BEFORE_LP: std::cell::Cell<Option<u64>> = const { std::cell::Cell::new(None) });

/// How many steps a puzzle is searched for before the LP is made.
pub fn steps_before_lp<const W: usize>(puzzle: &Puzzle<W>) -> u64 {
    #[cfg(test)]
    if let Some(steps) = FORCED_STEPS_BEFORE_LP.get() {
        return steps;
    }
    if is_wide(puzzle) { STEPS_BEFORE_WIDE_LP } else { STEPS_BEFORE_LP + patterns(puzzle) }
}

fn patterns<const W: usize>(puzzle: &Puzzle<W>) -> u64 {
    puzzle.sources.iter().map(|source| source.section.patterns.len() as u64).sum()
}

fn is_wide<const W: usize>(puzzle: &Puzzle<W>) -> bool {
    patterns(puzzle) > WIDE * puzzle.first_block() as u64
}

pub struct Fractional<'a, const W: usize> {
    puzzle: &'a Puzzle<'a, W>,
    simplex: Simplex,
    /// The meld of each column from `first_meld` on.
    melds: Vec<MeldId>,
    first_meld: usize,
    reserve: Reserve,
    joker_row: usize,
    /// How many steps each state is searched for without the LP, before it starts again with it.
    pub steps_a_state: u64,
    /// The state whose items the program now demands.
    items: Layers<W>,
    jokers: u8,
}

impl<'a, const W: usize> Fractional<'a, W> {
    /// The program for every state of `puzzle`.
    pub fn new(puzzle: &'a Puzzle<'a, W>) -> Self {
        let (root, joker_row) = (&puzzle.root, puzzle.first_block() + puzzle.case.blocks.len());
        let mut program = Program::new((0..joker_row).map(|item| puzzle.loose.at(item).into()).chain([f64::INFINITY]));
        for item in puzzle.optional.exceeds(&puzzle.loose).iter() {
            let copies = puzzle.optional.at(item) - puzzle.loose.at(item);
            program.add([item], None, puzzle.weight(item).max(0).into(), copies.into());
        }
        let copies = |face| usize::from(root.items.at(face)) + puzzle.pins().filter(|pin| pin.1 == face).count();
        let most_copies: &Vec<usize> = &puzzle.naturals.iter().map(copies).collect();
        for face in puzzle.naturals.iter().filter(|&face| root.counters.jokers > 0 && most_copies[face] > 0) {
            program.add([joker_row], Some(face), 0.0, f64::INFINITY);
        }
        puzzle.pins().for_each(|(pin, face, _)| program.add([pin], Some(face), 0.0, f64::INFINITY));
        let (first_meld, mut melds, supply) = (program.columns(), Vec::new(), puzzle.supply(&root.items));
        let mut reserve = Reserve::default();
        let most_melds = if is_wide(puzzle) { FIRST_MELDS_A_WIDE_ROW * joker_row } else { usize::MAX };
        for (place, source) in puzzle.sources.iter().enumerate() {
            let takes: Vec<usize> = (0..4).flat_map(|layer| source.takes.above(layer).iter()).collect();
            let jokers = root.counters.jokers.min(source.room);
            for batch in source.section.batches() {
                for at in batch.each(batch.all() & !batch.lacks(supply).at_least(jokers + 1)) {
                    // A copy that no state has takes a joker. Otherwise half a meld could use one card twice.
                    let naturals = source.section.patterns[at].naturals.chunk_by(|a, b| a == b).flat_map(|copies| {
                        let face = usize::from(copies[0]);
                        (0..copies.len()).map(move |copy| if copy < most_copies[face] { face } else { joker_row })
                    });
                    if naturals.clone().filter(|&row| row == joker_row).count() > jokers.into() {
                        continue;
                    }
                    let (meld, rows) = ((place as u16, at as u32), naturals.chain(takes.iter().copied()));
                    if melds.len() < most_melds {
                        program.add(rows, None, 0.0, f64::INFINITY);
                        melds.push(meld);
                    } else {
                        reserve.add(meld, rows);
                    }
                }
            }
        }
        let (simplex, items) = (Simplex::new(program), Layers::EMPTY);
        let mut made =
            Self { puzzle, simplex, melds, first_meld, reserve, joker_row, steps_a_state: 0, items, jokers: 0 };
        if is_wide(puzzle) {
            made.steps_a_state = PIVOTS_A_WIDE_STATE * made.steps_a_pivot();
        }
        made
    }

    /// What a pivot counts against the budget.
    pub fn steps_a_pivot(&self) -> u64 {
        1 + ((self.simplex.program().entries() + self.joker_row * self.joker_row / 2) / ENTRIES_A_STEP) as u64
    }

    /// Solves the LP for `state`, and gives a failure if its prices prove that the loss exceeds `slack`.
    /// More melds can only lower the loss, so the reserve is looked at only when the program would fail without it.
    pub fn refute(&mut self, state: &State<W>, slack: i32, budget: &mut Budget) -> Option<Refutation<W>> {
        self.demand(state);
        loop {
            let ray = self.solve(budget);
            let (prices, costly, allowed) = match &ray {
                Some(ray) => (&ray[..], Symbols::EMPTY, 0),
                None => (self.simplex.prices(), self.puzzle.positive, slack),
            };
            if self.worth(|row| scaled(prices[row]), costly) <= i64::from(allowed) * PRICE_SCALE {
                return None;
            }
            let mut prices = self.whole_prices(prices);
            let survey = self.reserve.survey(&mut prices, &self.puzzle.sources, &self.items);
            let mut failure = self.proof(prices, costly);
            let has_budget = (0..survey.entries / ENTRIES_A_STEP).all(|_| budget.step());
            if failure.bound > allowed {
                failure.scarce |= survey.lacking;
                failure.bound = if ray.is_some() { IMPOSSIBLE } else { failure.bound };
                return Some(failure);
            }
            if !has_budget || survey.wanted.is_empty() || self.simplex.program().entries() > MOST_ENTRIES {
                return None;
            }
            for (meld, rows) in survey.wanted {
                self.simplex.add(rows.iter().map(|&row| row.into()), MOST_COPIES_OF_A_MELD);
                self.melds.push(meld);
            }
        }
    }

    /// Pivots for a while. If that shows that the demands cannot be met, it gives the prices that show it.
    fn solve(&mut self, budget: &mut Budget) -> Option<Vec<f64>> {
        for _ in 0..MOST_PIVOTS_A_ROW * self.joker_row {
            match self.simplex.pivot() {
                Progress::Pivoted if (0..self.steps_a_pivot()).all(|_| budget.step()) => {}
                Progress::Pivoted | Progress::Optimal => break,
                Progress::Infeasible(prices) => return Some(prices),
            }
        }
        None
    }

    /// The items of the melds that the solution makes, and of those that it makes only in part.
    pub fn melded(&self) -> [Symbols<W>; 2] {
        let (mut all, mut split) = (Symbols::EMPTY, Symbols::EMPTY);
        for (column, amount) in self.made() {
            let items = self.items_of(column);
            all |= items;
            split |= if is_split(amount) { items } else { Symbols::EMPTY };
        }
        [all, split]
    }

    /// The melds that the solution makes, those that it makes most of first, as `state` would fill them.
    pub fn moves(&self, state: &State<W>) -> Vec<Move<W>> {
        let supply = self.puzzle.supply(&state.items);
        self.starts(Symbols::ALL)
            .map(|start| self.puzzle.plain_filling(start, self.puzzle.pattern(&start), supply))
            .collect()
    }

    /// The solution's melds that could take one of `items`, not filled yet, and those that it makes most of first.
    fn starts(&self, items: Symbols<W>) -> impl Iterator<Item = Move<W>> {
        let mut columns: Vec<_> = self.made().filter(|&(column, _)| self.items_of(column).meets(items)).collect();
        columns.small_sort_by(|a, b| b.1.total_cmp(&a.1));
        columns.into_iter().map(|(column, _)| {
            let (source, pattern) = self.melds[column - self.first_meld];
            Move { source, pattern, used: self.puzzle.sources[usize::from(source)].takes, jokers: 0 }
        })
    }

    /// The move for `item` that the solution makes most of, among those that `state` has the items for.
    pub fn suggestion(&self, state: &State<W>, item: usize) -> Option<Move<W>> {
        self.starts(Symbols::one(item)).find_map(|start| {
            let mut moves = Vec::new();
            (0..=state.counters.jokers).filter(|_| start.used.exceeds(&state.items).is_empty()).find_map(|jokers| {
                self.puzzle.fillings(state, start, item, jokers..=jokers, &mut moves);
                moves.first().copied()
            })
        })
    }

    /// The columns of the melds that the solution makes, and how much of each.
    fn made(&self) -> impl Iterator<Item = (usize, f64)> {
        self.simplex.solution().filter(|&(column, amount)| column >= self.first_meld && amount > 0.01)
    }

    /// The items that a meld's column could take.
    fn items_of(&self, column: usize) -> Symbols<W> {
        let items: Symbols<W> = self.simplex.program().rows_of(column).filter(|&row| row != self.joker_row).collect();
        items | self.puzzle.pins().filter(|pin| items.has(pin.1)).map(|pin| pin.0).collect()
    }

    fn demand(&mut self, state: &State<W>) {
        let (old, new) = (self.items, state.items);
        for item in (old.exceeds(&new) | new.exceeds(&old)).iter() {
            self.simplex.add_demand(item, f64::from(new.at(item)) - f64::from(old.at(item)));
        }
        self.simplex.add_demand(self.joker_row, f64::from(state.counters.jokers) - f64::from(self.jokers));
        (self.items, self.jokers) = (new, state.counters.jokers);
    }

    /// The prices as exact integers, lowered until no meld of the program has a positive total.
    fn whole_prices(&self, prices: &[f64]) -> Vec<i64> {
        let program = self.simplex.program();
        let mut prices: Vec<i64> = prices.iter().map(|&price| scaled(price)).collect();
        prices[self.joker_row] = prices[self.joker_row].min(0);
        for column in self.first_meld..program.columns() {
            cancel_gain(&mut prices, program.rows_of(column));
        }
        prices
    }

    /// The lower bound that these prices prove, at which no meld has a positive total. Making a move then never lowers
    /// the total of the remaining items, so that total must be lost.
    fn proof(&self, mut prices: Vec<i64>, costly: Symbols<W>) -> Refutation<W> {
        let puzzle = self.puzzle;
        puzzle.pins().for_each(|(pin, face, _)| prices[pin] = prices[pin].min(prices[face]));
        prices[self.joker_row] = puzzle.naturals.iter().map(|face| prices[face]).fold(prices[self.joker_row], i64::min);
        let lost = self.worth(|row| prices[row], costly);
        let priced = |sign| (0..self.joker_row).filter(|&item| prices[item].signum() == sign).collect::<Symbols<W>>();
        Refutation {
            bound: ((lost + PRICE_SCALE - 1) / PRICE_SCALE).clamp(0, IMPOSSIBLE.into()) as i32,
            scarce: priced(-1),
            awkward: priced(1) & self.items.exceeds(&puzzle.loose),
        }
    }

    /// The total price of the state, with each optional copy's price capped at the cost of leaving it.
    /// Only the `costly` items cost anything to leave.
    fn worth(&self, price: impl Fn(usize) -> i64, costly: Symbols<W>) -> i64 {
        let each = self.items.present().iter().map(|item| {
            let (puzzle, price, copies) = (self.puzzle, price(item), self.items.at(item));
            if price <= 0 {
                return price * i64::from(copies);
            }
            let cost = if costly.has(item) { i64::from(puzzle.weight(item)) * PRICE_SCALE } else { 0 };
            let forced = copies.saturating_sub(puzzle.optional.at(item));
            price * i64::from(forced) + price.min(cost) * i64::from(puzzle.in_hand(item, copies))
        });
        each.sum::<i64>() + price(self.joker_row) * i64::from(self.jokers)
    }
}
