//! The LP relaxation, in which a meld may be made in part. Its solution suggests moves, and its dual prices
//! prove failures.

use super::nogoods::Refutation;
use super::puzzle::{IMPOSSIBLE, Move, Pool, Puzzle, State, Strictness};
use super::shapes;
use crate::cards::{Cells, Weights};
use crate::search::budget::Budget;
use crate::search::simplex::{PRICE_SCALE, Program, Progress, Simplex, is_split, scaled};

/// There is a row for each natural card, then one for the jokers, then one for each restriction.
const JOKER_ROW: usize = 52;
const FIRST_RESTRICTION_ROW: usize = JOKER_ROW + 1;
const MOST_RESTRICTIONS: usize = 10;
/// A pivot takes about as long as this many steps of the search.
const STEPS_A_PIVOT: u32 = 4;
const MOST_PIVOTS: u32 = 400;

pub struct Fractional {
    simplex: Simplex,
    /// What each column makes, if anything. Its jokers are left open.
    moves: Vec<Option<Move>>,
    /// The restrictions that have a row.
    restrictions: u64,
    /// The state whose cards the program now demands.
    state: State,
}

/// The row of the restriction at `bit`, which is among `restrictions`.
fn restriction_row(restrictions: u64, bit: u64) -> usize {
    FIRST_RESTRICTION_ROW + (restrictions & bit.wrapping_sub(1)).count_ones() as usize
}

impl Fractional {
    /// Whether the puzzle fits the LP's rows, and has no counters, which the LP would ignore.
    pub fn suits(puzzle: &Puzzle, state: &State) -> bool {
        puzzle.strictness == Strictness::Relaxed && state.restrictions.count_ones() as usize <= MOST_RESTRICTIONS
    }

    /// The program for the states of `puzzle` that follow from this one.
    pub fn new(puzzle: &Puzzle, &State { jokers, restrictions, .. }: &State) -> Fractional {
        let rows = FIRST_RESTRICTION_ROW + restrictions.count_ones() as usize;
        let spare = |row| if row < JOKER_ROW { puzzle.loose.at(Cells::at(row)).into() } else { f64::INFINITY };
        let mut program = Program::new((0..rows).map(spare));
        let in_hand = puzzle.optional.minus(puzzle.loose);
        for card in in_hand.present().cards() {
            program.add([card.index()], None, puzzle.weights.of(card).max(0).into(), in_hand.at(card.cell()).into());
        }
        for card in Cells::NATURALS.only_if(jokers > 0).cards() {
            program.add([JOKER_ROW], Some(card.index()), 0.0, f64::INFINITY);
        }
        let mut moves = vec![None; program.columns()];
        let melds = shapes::every_shape(puzzle.ace).map(|cells| (cells, 0));
        let additions =
            puzzle.blocks(restrictions).flat_map(|(bit, block)| block.additions().map(move |cells| (cells, bit)));
        for (cells, block) in melds.chain(additions) {
            let block_row = (block != 0).then(|| restriction_row(restrictions, block));
            program.add(cells.cards().map(|card| card.index()).chain(block_row), None, 0.0, f64::INFINITY);
            moves.push(Some(Move { cells, jokers: Cells::EMPTY, block }));
        }
        Fractional { simplex: Simplex::new(program), moves, restrictions, state: State::default() }
    }

    /// Solves the LP for `state`, and gives a failure if its prices prove that the loss exceeds `slack`.
    pub fn refute(&mut self, puzzle: &Puzzle, state: &State, slack: i32, budget: &mut Budget) -> Option<Refutation> {
        self.demand(state);
        let mut pivots = 0;
        while pivots < MOST_PIVOTS && (0..STEPS_A_PIVOT).all(|_| pivots == 0 || budget.step()) {
            match self.simplex.pivot() {
                Progress::Pivoted => pivots += 1,
                Progress::Optimal => break,
                Progress::Infeasible(prices) => {
                    let failure = self.proof(&Puzzle { weights: Weights::zeros(), ..*puzzle }, &prices);
                    return (failure.bound > 0).then_some(Refutation { bound: IMPOSSIBLE, ..failure });
                }
            }
        }
        let prices = self.simplex.prices();
        let is_promising =
            worth(puzzle, state.cards, &rounded(prices)) + self.spare_worth(prices) > i64::from(slack) * PRICE_SCALE;
        is_promising.then(|| self.proof(puzzle, prices)).filter(|failure| failure.bound > slack)
    }

    /// The move for one of `cells` that the solution makes most of, among those that the state has cards for.
    pub fn suggestion(&self, puzzle: &Puzzle, cells: Cells) -> Option<Move> {
        let State { cards, jokers, restrictions, .. } = self.state;
        let made = self.simplex.solution().filter(|&(_, amount)| amount > 0.01).filter_map(|(column, amount)| {
            let made = self.moves[column].filter(|made| made.cells.meets(cells) && made.block & !restrictions == 0)?;
            let made = Move { jokers: made.cells & !cards.present(), ..made };
            let is_plain =
                made.jokers.is_empty() || !puzzle.one_joker_a_meld || made.block == 0 && !made.jokers.several();
            (is_plain && made.joker_count() <= jokers).then_some((made, amount))
        });
        made.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(made, _)| made)
    }

    /// The cells of the melds that the solution makes only in part.
    pub fn split_cells(&self) -> Cells {
        let split = self.simplex.solution().filter(|&(_, amount)| is_split(amount));
        split.filter_map(|(column, _)| Some(self.moves[column]?.cells)).collect()
    }

    fn demand(&mut self, state: &State) {
        let (old, new) = (self.state.cards, state.cards);
        for card in (old.exceeds(new) | new.exceeds(old)).cards() {
            self.simplex.add_demand(card.index(), f64::from(new.at(card.cell())) - f64::from(old.at(card.cell())));
        }
        self.simplex.add_demand(JOKER_ROW, f64::from(state.jokers) - f64::from(self.state.jokers));
        for restriction in
            Cells::from_bits(state.restrictions ^ self.state.restrictions).cards().map(|bit| bit.cell().bits())
        {
            self.simplex.add_demand(
                restriction_row(self.restrictions, restriction),
                if state.restrictions & restriction != 0 { 1.0 } else { -1.0 },
            );
        }
        self.state = *state;
    }

    /// About what the jokers and blocks are worth at the simplex method's own prices.
    fn spare_worth(&self, prices: &[f64]) -> i64 {
        let restrictions = Cells::from_bits(self.state.restrictions)
            .cards()
            .map(|bit| prices[restriction_row(self.restrictions, bit.cell().bits())]);
        scaled(prices[JOKER_ROW] * f64::from(self.state.jokers) + restrictions.sum::<f64>())
    }

    /// The lower bound that these prices prove, in exact integers. They are first lowered until no meld has a positive
    /// total. Making a meld then never lowers the total of the remaining cards, so that total must be lost.
    fn proof(&self, puzzle: &Puzzle, prices: &[f64]) -> Refutation {
        let (mut prices, mut block_gains) = (rounded(prices), [0; MOST_RESTRICTIONS]);
        let positive: Cells =
            Cells::NATURALS.cards().map(|card| card.cell().only_if(prices[card.index()] > 0)).collect();
        for made in self.moves.iter().flatten().filter(|made| made.cells.meets(positive)) {
            let gain: i64 = made.cells.cards().map(|card| prices[card.index()]).sum();
            if made.block & self.state.restrictions != 0 {
                let most = &mut block_gains[restriction_row(self.restrictions, made.block) - FIRST_RESTRICTION_ROW];
                *most = gain.max(*most);
            } else if made.block == 0 && gain > 0 {
                prices[(made.cells & positive).index()] -= gain;
            }
        }
        let joker_gain = prices.iter().fold(0, |most, &price| most.max(-price));
        let gains = joker_gain * i64::from(self.state.jokers) + block_gains.iter().sum::<i64>();
        let lost = worth(puzzle, self.state.cards, &prices) - gains;
        let priced =
            |sign| Cells::NATURALS.cards().map(move |card| card.cell().only_if(prices[card.index()].signum() == sign));
        Refutation {
            bound: ((lost + PRICE_SCALE - 1) / PRICE_SCALE).clamp(0, IMPOSSIBLE.into()) as i32,
            scarce: priced(-1).collect(),
            awkward: priced(1).collect::<Cells>() & self.state.cards.present(),
        }
    }
}

fn rounded(prices: &[f64]) -> [i64; JOKER_ROW] {
    std::array::from_fn(|row| scaled(prices[row]))
}

/// The total price of `cards`, with each optional card's price capped at the cost of leaving it.
fn worth(puzzle: &Puzzle, cards: Pool, prices: &[i64; JOKER_ROW]) -> i64 {
    let (forced, owed) = (cards.minus(puzzle.optional), cards.minus(puzzle.loose));
    let priced = cards.present().cards().filter(|card| prices[card.index()] != 0);
    let each = priced.map(|card| {
        let (price, copies) = (prices[card.index()], |pool: Pool| i64::from(pool.at(card.cell())));
        let in_hand = price.min(i64::from(puzzle.weights.of(card).max(0)) * PRICE_SCALE);
        if price < 0 {
            price * copies(cards)
        } else {
            price * copies(forced) + in_hand * (copies(owed) - copies(forced))
        }
    });
    each.sum()
}
