//! The search itself: pick the most constrained card, try each meld for it or leave it, and go on.

use super::budget::Budget;
use super::lessons::{Failure, Lessons};
use super::moves::{self, Shapes};
use super::puzzle::{IMPOSSIBLE, Move, Pool, Puzzle, State, Strictness, Tie};
use super::support::{self, Supply, Ways};
use crate::grid::{self, prefer};
use crate::meld;

/// Memory that one thread reuses from search to search.
#[derive(Default)]
pub struct Scratch {
    pub lessons: Lessons,
    /// After a success, its moves.
    pub solution: Vec<Move>,
    /// The moves still to try, and those that have failed, at every level: two stacks.
    untried: Vec<Move>,
    failed: Vec<(Move, Failure)>,
}

pub enum Outcome {
    /// Solved, with this loss.
    Solved(i32),
    /// Every solution loses at least this much.
    Loses(i32),
    OutOfBudget,
}

impl Scratch {
    /// Looks for any solution that loses at most `slack`.
    pub fn cover(&mut self, puzzle: &Puzzle, state: State, slack: i32, budget: &mut Budget) -> Outcome {
        if puzzle.strictness == Strictness::Relaxed && puzzle.ties.is_empty() {
            Cover::<true>::run(puzzle, state, slack, self, budget)
        } else {
            Cover::<false>::run(puzzle, state, slack, self, budget)
        }
    }
}

/// `PLAIN` compiles ties and counters out for the puzzles that have none, which are most.
struct Cover<'a, 'b, const PLAIN: bool> {
    puzzle: &'a Puzzle<'a>,
    shapes: &'static [Shapes; 52],
    starts: u64,
    /// The cells that the counters depend on.
    counted: u64,
    scratch: &'a mut Scratch,
    budget: &'a mut Budget<'b>,
    stopped: bool,
}

/// What is known of a state once its unmeldable cards are gone.
struct Survey {
    supply: Supply,
    ways: Ways,
    /// The cells whose next copy must be melded.
    must: u64,
    /// Those, and the cells that it costs to leave.
    owed: u64,
}

/// One card being dealt with.
struct Branching<'a> {
    state: &'a State,
    must: u64,
    slack: i32,
    /// Where its failed moves start on the stack.
    first_failed: usize,
    /// Why everything tried so far has failed.
    failure: Failure,
}

/// The weight lost by a solution, or why there is none within the slack.
type Attempt = Result<i32, Failure>;

impl<'a, 'b, const PLAIN: bool> Cover<'a, 'b, PLAIN> {
    fn run(
        puzzle: &'a Puzzle<'a>,
        state: State,
        slack: i32,
        scratch: &'a mut Scratch,
        budget: &'a mut Budget<'b>,
    ) -> Outcome {
        scratch.solution.clear();
        let counted = match puzzle.strictness {
            Strictness::Relaxed => 0,
            Strictness::Counted => puzzle.optional.exceeds(puzzle.loose),
            Strictness::Exact => grid::NATURALS,
        };
        let (shapes, starts) = (moves::shapes(puzzle.ace), puzzle.ace.starts(3));
        let mut cover = Self { puzzle, shapes, starts, counted, scratch, budget, stopped: false };
        match cover.visit(state, slack) {
            Ok(loss) => Outcome::Solved(loss),
            Err(_) if cover.stopped => Outcome::OutOfBudget,
            Err(failure) => Outcome::Loses(failure.bound),
        }
    }

    /// Drops the cards that fit no meld, and searches on if the slack allows.
    fn visit(&mut self, mut state: State, slack: i32) -> Attempt {
        if !self.budget.step() {
            self.stopped = true;
            return Err(Failure::STOPPED);
        }
        let puzzle = self.puzzle;
        let must = state.cards.exceeds(puzzle.optional);
        let capped = if !PLAIN && state.room == 0 { state.cards.exceeds(puzzle.loose) & !must } else { 0 };
        let present = state.cards.present() & !capped;
        let owed = must | state.cards.exceeds(puzzle.loose) & puzzle.weights.positive;
        let tied = !PLAIN && state.ties != 0;
        let supply = if tied { Supply::with_anchors(present, puzzle, state.ties) } else { Supply::of(present) };
        let mut ways = Ways::of(supply, self.starts);
        let (by_block, by_block_and_joker) =
            if tied { support::beside_blocks(puzzle, state.ties, present) } else { (0, 0) };
        ways.add(by_block);
        let live = match state.jokers {
            0 => ways.one,
            2.. if !puzzle.one_joker_a_meld => present,
            _ => supply.with_one_joker(self.starts) | by_block | by_block_and_joker,
        };

        let dead = present & !live | capped;
        let counted = self.counted;
        let blame_cap = |failure: Failure| match (failure.scarce | failure.awkward) & capped {
            0 => failure,
            _ => Failure { scarce: failure.scarce | counted, ..failure },
        };
        let lost = match (dead & must, dead & owed) {
            (0, 0) => 0,
            (0, left) => self.cost_of_leaving(state.cards, left),
            _ => IMPOSSIBLE,
        };
        if lost > slack {
            let awkward = if dead & must == 0 { dead & owed } else { grid::lowest(dead & must) };
            self.scratch.lessons.note_trouble(awkward);
            return Err(blame_cap(Failure { bound: lost, scarce: supply.missing_near(awkward), awkward }));
        }
        state.cards = state.cards.within(live);
        let survey = Survey { supply: supply.within(live), ways, must, owed: owed & live };
        match self.branch(&state, &survey, slack - lost) {
            Ok(loss) => Ok(lost + loss),
            Err(failure) if dead == 0 => Err(failure),
            Err(failure) => {
                // The dead cards are part of the reason only if the rest would fit the slack.
                let (lost, left) = if failure.bound > slack { (0, 0) } else { (lost, dead & owed) };
                let scarce = failure.scarce | supply.missing_near(left | dead & failure.scarce);
                Err(blame_cap(Failure { bound: failure.bound + lost, scarce, awkward: failure.awkward | left }))
            }
        }
    }

    fn cost_of_leaving(&self, cards: Pool, cells: u64) -> i32 {
        let weights = self.puzzle.weights;
        weights.total(cards.minus(self.puzzle.loose).within(cells & weights.positive))
    }

    #[inline(always)]
    fn branch(&mut self, state: &State, survey: &Survey, slack: i32) -> Attempt {
        if survey.owed == 0 && (PLAIN || self.is_finished(state)) {
            return Ok(0);
        }
        let lonely = survey.owed & !survey.ways.one;
        if lonely != 0 {
            let bound = self.lonely_bound(state, survey, lonely);
            if bound > slack {
                return Err(Failure { bound, scarce: survey.supply.missing_near(lonely), awkward: lonely });
            }
        }
        let counted = if PLAIN { 0 } else { self.counted };
        if !PLAIN && self.puzzle.strictness != Strictness::Relaxed {
            let bound = self.counter_bound(state);
            if bound > slack || state.cards.present() == 0 {
                let bound = if bound > slack { bound } else { IMPOSSIBLE };
                return Err(Failure { bound, scarce: counted, awkward: counted });
            }
        }
        let cell = self.pick(state, survey, lonely);
        let no_better = |old: &State| state.jokers <= old.jokers && (PLAIN || self.puzzle.same_footing(state, old));
        if let Some(failure) = self.scratch.lessons.recall(cell, state, slack, no_better) {
            self.scratch.lessons.note_trouble(failure.awkward);
            return Err(failure);
        }
        // With nothing owed, the search goes on only for the counters' sake.
        let counted =
            if !PLAIN && (survey.owed == 0 || self.puzzle.strictness == Strictness::Exact) { counted } else { 0 };
        let (scarce, awkward) = (survey.supply.missing_near(cell) | counted, cell | counted);
        let (first_failed, first_untried) = (self.scratch.failed.len(), self.scratch.untried.len());
        let failure = Failure { bound: IMPOSSIBLE, scarce, awkward };
        let mut branching = Branching { state, must: survey.must, slack, first_failed, failure };
        let settled = self.try_everything(&mut branching, survey, cell);
        self.scratch.failed.truncate(first_failed);
        self.scratch.untried.truncate(first_untried);
        settled.unwrap_or_else(|| {
            self.scratch.lessons.learn(cell, state, branching.failure);
            Err(branching.failure)
        })
    }

    /// Tries each way to deal with `cell`, until one succeeds or fails for a reason that `cell` has no part in.
    #[inline(always)]
    fn try_everything(&mut self, branching: &mut Branching, survey: &Survey, cell: u64) -> Option<Attempt> {
        let (state, supply) = (branching.state, survey.supply);
        let shapes = &self.shapes[cell.trailing_zeros() as usize];
        let fits = |shape| if PLAIN { shape & !supply.runs == 0 } else { supply.lacks(shape) == 0 };
        let natural = |cells| Move { cells, jokers: 0, block: 0 };
        if cell & survey.ways.one != 0 {
            // Cards that have a twin are the ones that can best be spared.
            let singles = !state.cards.repeated() & !cell;
            let mut queue = 0u32;
            for (slot, &shape) in shapes[..moves::TRIPLES].iter().enumerate() {
                let rank = u32::from(shape & singles != 0) + u32::from(grid::several(shape & singles));
                queue |= u32::from(fits(shape)) << (slot as u32 + 8 * rank);
            }
            while queue != 0 {
                if let settled @ Some(_) =
                    self.try_move(branching, natural(shapes[queue.trailing_zeros() as usize % 8]))
                {
                    return settled;
                }
                queue &= queue - 1;
            }
            for &shape in shapes[moves::TRIPLES..].iter().filter(|&&shape| fits(shape)) {
                if let settled @ Some(_) = self.try_move(branching, natural(shape)) {
                    return settled;
                }
            }
        }
        if state.jokers > 0 || !PLAIN && state.ties != 0 {
            let start = self.scratch.untried.len();
            moves::special(self.puzzle, state, supply, survey.must, cell, &mut self.scratch.untried);
            for at in start..self.scratch.untried.len() {
                if let settled @ Some(_) = self.try_move(branching, self.scratch.untried[at]) {
                    return settled;
                }
            }
        }
        if cell & survey.must != 0 {
            return None;
        }
        let cost = self.cost_of_leaving(state.cards, cell);
        if cost > branching.slack {
            branching.failure.bound = branching.failure.bound.min(cost);
            return None;
        }
        match self.visit(State { cards: state.cards.within(!cell), ..*state }, branching.slack - cost) {
            Ok(loss) => Some(Ok(cost + loss)),
            Err(below) => branching.absorb(below, cost, cell),
        }
    }

    #[inline(always)]
    fn try_move(&mut self, branching: &mut Branching, made: Move) -> Option<Attempt> {
        let after = self.after(branching.state, branching.must, made);
        if after.is_none_or(|(_, cost)| cost != 0) {
            branching.failure.scarce |= self.counted;
            branching.failure.awkward |= self.counted;
        }
        let (next, cost) = after?;
        let is_comparable = PLAIN || self.puzzle.strictness == Strictness::Relaxed && next.ties == branching.state.ties;
        let is_like = |(other, failure): &(Move, Failure)| {
            failure.repeats(other.naturals(), made.naturals()) && other.has_at_most_jokers_of(made)
        };
        if is_comparable && self.scratch.failed[branching.first_failed..].iter().any(is_like) {
            return None;
        }
        match self.visit(next, branching.slack - cost) {
            Ok(loss) => {
                self.scratch.solution.push(made);
                Some(Ok(cost + loss))
            }
            Err(below) => {
                if is_comparable {
                    self.scratch.failed.push((made, below));
                }
                let is_local = made.jokers | made.block == 0 || self.stopped;
                branching.absorb(below, cost, if is_local { made.cells } else { u64::MAX })
            }
        }
    }

    /// The state after a move and what the move costs, unless it lays too many cards.
    #[inline(always)]
    fn after(&self, state: &State, must: u64, made: Move) -> Option<(State, i32)> {
        let (puzzle, mut next) = (self.puzzle, *state);
        let naturals = made.cells & !made.jokers;
        next.cards.decrement(naturals);
        next.jokers -= grid::cards(made.jokers).count() as u8;
        if PLAIN {
            return Some((next, 0));
        }
        next.ties &= !made.block;
        let mut unclaimed = naturals;
        for (bit, tie) in puzzle.pending(state.ties) {
            let Tie::Anchor { cell, group } = *tie else { break };
            let into_group = match puzzle.pending(made.block).next() {
                Some((_, Tie::Block { meld, .. })) => meld.is_group(),
                _ => meld::is_group(made.cells),
            };
            if unclaimed & cell != 0 && group == into_group {
                unclaimed &= !cell;
                next.ties &= !bit;
            }
        }
        if puzzle.strictness == Strictness::Relaxed {
            return Some((next, 0));
        }
        let from_hand = naturals & !must & state.cards.exceeds(puzzle.loose);
        let laid = grid::cards(from_hand).count() as u8;
        if state.room != u8::MAX {
            next.room = state.room.checked_sub(laid)?;
        }
        next.need = state.need.saturating_sub(laid);
        if let Some(threshold) = puzzle.threshold {
            let worth = threshold.values.of_cells(if threshold.whole_melds { made.cells } else { from_hand });
            next.short = (i32::from(state.short) - worth).max(0) as u16;
        }
        Some((next, -puzzle.weights.of_cells(from_hand & puzzle.weights.negative)))
    }

    /// Whether the counters are met and the jokers that are left can be placed.
    fn is_finished(&self, state: &State) -> bool {
        let puzzle = self.puzzle;
        let by_themselves = state.jokers >= 3 && !puzzle.one_joker_a_meld;
        let block_room = |(_, tie): (u64, &Tie)| match tie {
            Tie::Block { meld, .. } => u32::from(puzzle.joker_room(*meld)),
            Tie::Anchor { .. } => 0,
        };
        let placed = puzzle.strictness < Strictness::Exact
            || by_themselves
            || puzzle.pending(state.ties).map(block_room).sum::<u32>() >= state.jokers.into();
        let jokers_make_up = || {
            puzzle.threshold.filter(|threshold| threshold.whole_melds && by_themselves).is_some_and(|threshold| {
                let melds = moves::joker_melds(state.jokers, threshold.values, puzzle.ace);
                melds.iter().map(|&cells| threshold.values.of_cells(cells)).sum::<i32>() >= state.short.into()
            })
        };
        state.need == 0 && placed && (state.short == 0 || jokers_make_up())
    }

    /// The least loss among cards that only a joker can meld, when there are too few jokers for them all.
    fn lonely_bound(&self, state: &State, survey: &Survey, lonely: u64) -> i32 {
        let copies = state.cards.minus(self.puzzle.loose).within(lonely);
        let each = if PLAIN || state.ties == 0 { support::most_rescued(lonely, survey.supply.runs) } else { 4 };
        let rescued = u32::from(state.jokers) * each;
        if lonely & survey.must == 0 {
            return self.puzzle.weights.beyond(copies, rescued);
        }
        let forced = state.cards.minus(self.puzzle.optional).within(lonely);
        match rescued.checked_sub(forced.total()) {
            Some(spare) => self.puzzle.weights.beyond(copies.minus(forced), spare),
            None => IMPOSSIBLE,
        }
    }

    /// The least loss that the cap forces, if the cards and points still needed can be had at all.
    fn counter_bound(&self, state: &State) -> i32 {
        let puzzle = self.puzzle;
        let in_hand = puzzle.in_hand(state.cards);
        let short_of_points = puzzle.threshold.filter(|_| state.short > 0).is_some_and(|threshold| {
            let values = threshold.values;
            let most = match threshold.whole_melds {
                true => values.total(state.cards) + i32::from(state.jokers) * values.greatest(),
                false => values.total(in_hand) - values.beyond(in_hand, state.room.into()),
            };
            most < state.short.into()
        });
        if short_of_points || state.need > 0 && in_hand.total() < state.need.into() {
            return IMPOSSIBLE;
        }
        if state.room == u8::MAX { 0 } else { puzzle.weights.beyond(in_hand, state.room.into()) }
    }

    /// The card to branch on. Any would do; one with few ways, or behind recent failures, fails soonest.
    #[inline(always)]
    fn pick(&mut self, state: &State, survey: &Survey, lonely: u64) -> u64 {
        let Survey { ways, must, owed, .. } = *survey;
        let mut cells = if PLAIN || owed != 0 { owed } else { state.cards.present() };
        if !PLAIN && state.room != u8::MAX && state.room > 0 {
            cells = prefer(cells, must & !ways.two | self.puzzle.weights.heaviest(cells & !must));
        }
        let tightest = [lonely, !ways.two, !ways.three, state.cards.repeated()].into_iter().fold(cells, prefer);
        grid::lowest(self.scratch.lessons.most_troublesome(tightest))
    }
}

impl Branching<'_> {
    /// Takes in the failure of a choice that had a `cost` and used up the cells `used`.
    /// If those are not to blame, no other choice here can help, and that settles it.
    #[inline(always)]
    fn absorb(&mut self, below: Failure, cost: i32, used: u64) -> Option<Attempt> {
        if used != u64::MAX && below.scarce & used == 0 && below.bound > self.slack {
            return Some(Err(below));
        }
        let Failure { bound, scarce, awkward } = self.failure;
        let (scarce, awkward) = (scarce | below.scarce, awkward | below.awkward);
        self.failure = Failure { bound: bound.min(below.bound + cost), scarce, awkward };
        None
    }
}
