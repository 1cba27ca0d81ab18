//! The LP relaxation, in which a meld may be made in part. Its solution suggests moves, and its dual prices
//! prove failures. It has a row for each item and one for the jokers, and ignores the other counters.

use super::layers::Layers;
use super::nogoods::Refutation;
use super::puzzle::{IMPOSSIBLE, Move, Puzzle, State};
use crate::rules::Symbols;
use crate::search::budget::Budget;
use crate::search::simplex::{PRICE_SCALE, Program, Progress, Simplex, is_split, scaled};
use crate::sorting::SmallSort;

/// A larger program would take too much memory.
const MOST_ENTRIES: usize = 1_000_000;
/// A pivot takes a step's time for about this many entries of the program and of its inverse.
const ENTRIES_A_STEP: usize = 800;
const MOST_PIVOTS_A_ROW: usize = 8;

/// The LP joins in after about the time that it takes to solve: so many steps, and one for each pattern.
const STEPS_BEFORE_LP: u64 = 200;
/// With more patterns than this for each item, the LP is slow and seldom tight. It then waits longer at first, and
/// each later state is searched without it for the time of some pivots.
const WIDE: u64 = 20;
const STEPS_A_WIDE_PATTERN: u64 = 8;
const PIVOTS_A_WIDE_STATE: u64 = 10;

#[cfg(test)]
thread_local!(pub static FORCED_STEPS_BEFORE_LP: std::cell::Cell<Option<u64>> = const { std::cell::Cell::new(None) });

/// How many steps a puzzle is searched for before the LP is made.
pub fn steps_before_lp<const W: usize>(puzzle: &Puzzle<W>) -> u64 {
    #[cfg(test)]
    if let Some(steps) = FORCED_STEPS_BEFORE_LP.get() {
        return steps;
    }
    STEPS_BEFORE_LP + patterns(puzzle) * if is_wide(puzzle) { STEPS_A_WIDE_PATTERN } else { 1 }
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
    /// The source and the pattern of each column from `first_meld` on.
    melds: Vec<(u16, u32)>,
    first_meld: usize,
    joker_row: usize,
    /// What a pivot counts against the budget.
    pub steps_a_pivot: u64,
    /// How many steps each state is searched for without the LP, before it starts again with it.
    pub steps_a_state: u64,
    /// The state whose items the program now demands.
    items: Layers<W>,
    jokers: u8,
}

impl<'a, const W: usize> Fractional<'a, W> {
    /// The program for every state of `puzzle`, unless it is too large.
    pub fn new(puzzle: &'a Puzzle<'a, W>) -> Option<Self> {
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
                    if naturals.clone().filter(|&row| row == joker_row).count() <= jokers.into() {
                        program.add(naturals.chain(takes.iter().copied()), None, 0.0, f64::INFINITY);
                        melds.push((place as u16, at as u32));
                    }
                }
                if program.entries() > MOST_ENTRIES {
                    return None;
                }
            }
        }
        let steps_a_pivot = 1 + ((program.entries() + joker_row * joker_row / 2) / ENTRIES_A_STEP) as u64;
        let steps_a_state = if is_wide(puzzle) { PIVOTS_A_WIDE_STATE * steps_a_pivot } else { 0 };
        let simplex = Simplex::new(program);
        Some(Self {
            puzzle,
            simplex,
            melds,
            first_meld,
            joker_row,
            steps_a_pivot,
            steps_a_state,
            items: Layers::EMPTY,
            jokers: 0,
        })
    }

    /// Solves the LP for `state`, and gives a failure if its prices prove that the loss exceeds `slack`.
    pub fn refute(&mut self, state: &State<W>, slack: i32, budget: &mut Budget) -> Option<Refutation<W>> {
        self.demand(state);
        for _ in 0..MOST_PIVOTS_A_ROW * self.joker_row {
            match self.simplex.pivot() {
                Progress::Pivoted if (0..self.steps_a_pivot).all(|_| budget.step()) => {}
                Progress::Pivoted | Progress::Optimal => break,
                Progress::Infeasible(prices) => {
                    let failure = self.proof(&prices, Symbols::EMPTY);
                    return (failure.bound > 0).then_some(Refutation { bound: IMPOSSIBLE, ..failure });
                }
            }
        }
        let (prices, costly) = (self.simplex.prices(), self.puzzle.positive);
        let is_promising = self.worth(|row| scaled(prices[row]), costly) > i64::from(slack) * PRICE_SCALE;
        is_promising.then(|| self.proof(prices, costly)).filter(|failure| failure.bound > slack)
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

    /// The lower bound that these prices prove, in exact integers. They are first lowered until no move has a positive
    /// total. Making a move then never lowers the total of the remaining items, so that total must be lost.
    fn proof(&self, prices: &[f64], costly: Symbols<W>) -> Refutation<W> {
        let (puzzle, program) = (self.puzzle, self.simplex.program());
        let mut prices: Vec<i64> = prices.iter().map(|&price| scaled(price)).collect();
        prices[self.joker_row] = prices[self.joker_row].min(0);
        for column in self.first_meld..program.columns() {
            let gain: i64 = program.rows_of(column).map(|row| prices[row]).sum();
            if gain > 0 {
                let dearest = program.rows_of(column).max_by_key(|&row| prices[row]).expect("a gain needs a row");
                prices[dearest] -= gain;
            }
        }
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
