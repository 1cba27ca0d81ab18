//! The search itself: pick the most constrained card, try each meld for it or leave it, and go on.

use super::budget::Budget;
use super::memo::{Failure, Memo};
use super::moves::{self, Shapes};
use super::puzzle::{IMPOSSIBLE, Move, Pool, Puzzle, State, Strictness, Tie};
use super::support::{self, Supply, Ways};
use crate::grid;
use crate::meld;

/// Stands in a blame for the jokers and blocks, which any failure may be short of.
const SHARED: u64 = 1 << 63;
const EVERYTHING: u64 = u64::MAX;
/// What a search that has to stop fails with. It unwinds at once, since no move can be to blame.
const STOPPED: Failure = Failure { bound: IMPOSSIBLE, blame: 0 };

/// Memory that one thread reuses from search to search.
#[derive(Default)]
pub struct Scratch {
    pub memo: Memo,
    /// After a success, its moves.
    pub solution: Vec<Move>,
    /// The untried moves of every level, as a stack.
    untried: Vec<Move>,
    /// The cards that failures were last traced to.
    hot: u64,
}

pub enum Outcome {
    /// Solved, with this loss.
    Solved(i32),
    /// Every solution loses at least this much.
    Loses(i32),
    OutOfBudget,
}

impl Scratch {
    pub fn start_puzzle(&mut self) {
        self.memo.clear();
        self.hot = 0;
    }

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
        scratch.untried.clear();
        let counted = match puzzle.strictness {
            Strictness::Relaxed => 0,
            Strictness::Counted => puzzle.optional.exceeds(puzzle.loose),
            Strictness::Exact => EVERYTHING,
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
    #[inline(always)]
    fn visit(&mut self, mut state: State, slack: i32) -> Attempt {
        if !self.budget.step() {
            self.stopped = true;
            return Err(STOPPED);
        }
        let puzzle = self.puzzle;
        let present = state.cards.present();
        let must = state.cards.exceeds(puzzle.optional);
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
        let blame_for = |cells| grid::neighbourhood(cells) & !(supply.runs & supply.groups) | SHARED;

        let dead = present & !live;
        if dead & must != 0 {
            let card = grid::lowest(dead & must);
            self.scratch.hot |= card;
            return Err(Failure { bound: IMPOSSIBLE, blame: blame_for(card) });
        }
        let lost = if dead & owed == 0 { 0 } else { self.cost_of_leaving(state.cards, dead & owed) };
        if lost > slack {
            self.scratch.hot |= dead & owed;
            return Err(Failure { bound: lost, blame: blame_for(dead & owed) });
        }
        state.cards = state.cards.within(live);
        let supply = Supply { runs: supply.runs & live, groups: supply.groups & live };
        match self.branch(&state, &Survey { supply, ways, must, owed: owed & live }, slack - lost) {
            Ok(loss) => Ok(lost + loss),
            Err(failure) if dead == 0 || self.stopped => Err(failure),
            Err(failure) => Err(Failure {
                bound: IMPOSSIBLE.min(failure.bound + lost),
                blame: failure.blame | blame_for(dead & (owed | failure.blame)),
            }),
        }
    }

    fn cost_of_leaving(&self, cards: Pool, cells: u64) -> i32 {
        let weights = self.puzzle.weights;
        weights.total(cards.minus(self.puzzle.loose).within(cells & weights.positive))
    }

    fn branch(&mut self, state: &State, survey: &Survey, slack: i32) -> Attempt {
        if survey.owed == 0 && (PLAIN || self.is_finished(state)) {
            return Ok(0);
        }
        let blame_for = |cells| grid::neighbourhood(cells) & !(survey.supply.runs & survey.supply.groups) | SHARED;
        let lonely = survey.owed & !survey.ways.one;
        if lonely != 0 {
            let bound = self.lonely_bound(state, survey, lonely);
            if bound > slack {
                return Err(Failure { bound, blame: blame_for(lonely) | lonely });
            }
        }
        let counted = if PLAIN { 0 } else { self.counted };
        if counted != 0 || !PLAIN && self.puzzle.strictness != Strictness::Relaxed {
            let bound = self.counter_bound(state);
            if bound > slack || state.cards.present() == 0 {
                return Err(Failure { bound: if bound > slack { bound } else { IMPOSSIBLE }, blame: counted | SHARED });
            }
        }
        if let Some(failure) = self.scratch.memo.get(state).filter(|failure| failure.bound > slack) {
            return Err(failure);
        }
        let cell = self.pick(state, survey, lonely);
        let mut failure = Failure { bound: IMPOSSIBLE, blame: blame_for(cell) | counted };
        if let Some(loss) = self.try_everything(state, survey, cell, slack, &mut failure) {
            return Ok(loss);
        }
        if self.stopped {
            return Err(STOPPED);
        }
        self.scratch.memo.insert(state, failure);
        Err(failure)
    }

    /// Tries each way to deal with `cell`, gathering their failures into `failure`.
    #[inline(always)]
    fn try_everything(
        &mut self,
        state: &State,
        survey: &Survey,
        cell: u64,
        slack: i32,
        failure: &mut Failure,
    ) -> Option<i32> {
        // If a move's cards are not to blame for what follows, no other move here can help.
        macro_rules! attempt {
            ($next:expr, $cost:expr, $used:expr, $made:expr) => {
                match self.visit($next, slack - $cost) {
                    Ok(loss) => {
                        self.scratch.solution.extend($made);
                        return Some($cost + loss);
                    }
                    Err(below) if below.blame & $used == 0 && below.bound > slack => {
                        *failure = below;
                        return None;
                    }
                    Err(below) => {
                        failure.bound = failure.bound.min(below.bound + $cost);
                        failure.blame |= below.blame;
                    }
                }
            };
        }
        let shapes = &self.shapes[cell.trailing_zeros() as usize];
        let lacks = |shape| if PLAIN { shape & !survey.supply.runs } else { survey.supply.lacks(shape) };
        let mut fitting =
            shapes.iter().enumerate().fold(0u32, |fits, (slot, &shape)| fits | u32::from(lacks(shape) == 0) << slot);
        let start = self.scratch.untried.len();
        let mut next_special = (state.jokers == 0 && (PLAIN || state.ties == 0)).then_some(start);
        loop {
            let made = if fitting != 0 {
                let cells = shapes[fitting.trailing_zeros() as usize];
                fitting &= fitting - 1;
                Move { cells, jokers: 0, block: 0 }
            } else {
                let at = next_special.unwrap_or_else(|| {
                    moves::special(self.puzzle, state, survey.supply, survey.must, cell, &mut self.scratch.untried);
                    start
                });
                let Some(&made) = self.scratch.untried.get(at) else { break };
                next_special = Some(at + 1);
                made
            };
            let Some((next, cost)) = self.after(state, survey.must, made) else { continue };
            let used = made.cells | if made.jokers | made.block == 0 { 0 } else { SHARED };
            let depth = self.scratch.untried.len();
            attempt!(next, cost, used, Some(made));
            self.scratch.untried.truncate(depth);
        }
        self.scratch.untried.truncate(start);
        if cell & survey.must == 0 {
            let cost = self.cost_of_leaving(state.cards, cell);
            if cost > slack {
                failure.bound = failure.bound.min(cost);
            } else {
                attempt!(State { cards: state.cards.within(!cell), ..*state }, cost, cell, None::<Move>);
            }
        }
        None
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
        let prefer = |cells: u64, wanted: u64| if cells & wanted != 0 { cells & wanted } else { cells };
        let mut cells = if PLAIN || owed != 0 { owed } else { state.cards.present() };
        if !PLAIN && state.room != u8::MAX && state.room > 0 {
            cells = prefer(cells, must & !ways.two | self.puzzle.weights.heaviest(cells & !must));
        }
        cells = prefer(cells, lonely);
        cells = prefer(cells, !ways.two);
        cells = prefer(cells, self.scratch.hot);
        cells = prefer(cells, !ways.three);
        cells = prefer(cells, must);
        grid::lowest(cells)
    }
}
