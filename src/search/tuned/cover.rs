//! The cover search: pick the most constrained card, try each meld for it or leave it, and go on.

use super::form::{Form, Full, NoJokers, Restricted, RestrictedNoJokers, WithJokers};
use super::fractional::Fractional;
use super::moves;
use super::nogoods::Refutation;
use super::pending::Pending;
use super::puzzle::{IMPOSSIBLE, Move, Puzzle, State, Strictness};
use super::scratch::Scratch;
use super::shapes::{self, FOURS, Shapes, TRIPLES};
use super::support::{Analysis, Supply, Ways};
use crate::cards::Cells;
use crate::search::budget::Budget;
use crate::search::incumbent::Outcome;

impl Scratch {
    /// Looks for any solution that loses at most `slack`.
    pub fn cover(&mut self, puzzle: &Puzzle, state: State, slack: i32, budget: &mut Budget) -> Outcome {
        if self.fractional.is_none() {
            let (start, steps_before_lp) =
                (budget.spent(), if Fractional::suits(puzzle, &state) { self.steps_before_lp } else { u64::MAX });
            let outcome = budget.within(steps_before_lp, |budget| self.cover_without_lp(puzzle, state, slack, budget));
            self.steps_before_lp = steps_before_lp - (budget.spent() - start);
            if self.steps_before_lp > 0 || !matches!(outcome, Outcome::OutOfBudget) {
                return outcome;
            }
            self.fractional = Some(Box::new(Fractional::new(puzzle, &state)));
        }
        Cover::run::<Full>(puzzle, state, slack, self, budget)
    }

    fn cover_without_lp(&mut self, puzzle: &Puzzle, state: State, slack: i32, budget: &mut Budget) -> Outcome {
        let is_simple = puzzle.strictness == Strictness::Relaxed && state.cards.0[2].is_empty();
        let run = match (state.restrictions != 0 || puzzle.loose.present().any(), state.jokers > 0) {
            _ if !is_simple => Cover::run::<Full>,
            (true, true) => Cover::run::<Restricted>,
            (true, false) => Cover::run::<RestrictedNoJokers>,
            (false, true) => Cover::run::<WithJokers>,
            (false, false) => Cover::run::<NoJokers>,
        };
        run(puzzle, state, slack, self, budget)
    }
}

struct Cover<'a, 'b> {
    puzzle: Puzzle<'a>,
    shapes: &'static [Shapes; 52],
    starts: Cells,
    /// The cells that the counters depend on.
    counted: Cells,
    /// Cached from the last state with restrictions, since most moves change none of them.
    pending: Pending,
    scratch: &'a mut Scratch,
    budget: &'a mut Budget<'b>,
    stopped: bool,
}

/// One level of the search, which branches on one card.
struct Branching<'a> {
    state: &'a State,
    must: Cells,
    slack: i32,
    /// Where its failed moves start on the stack.
    first_failed: usize,
    /// Why everything tried so far has failed.
    failure: Refutation,
}

/// The weight lost by a solution, or why there is none within the slack.
type Attempt = Result<i32, Refutation>;

impl<'a, 'b> Cover<'a, 'b> {
    fn run<F: Form>(
        puzzle: &'a Puzzle<'a>,
        state: State,
        slack: i32,
        scratch: &'a mut Scratch,
        budget: &'a mut Budget<'b>,
    ) -> Outcome {
        scratch.solution.clear();
        let counted = match puzzle.strictness {
            Strictness::Relaxed => Cells::EMPTY,
            Strictness::Counted => puzzle.optional.exceeds(puzzle.loose),
            Strictness::Exact => Cells::NATURALS,
        };
        let (shapes, starts) = (shapes::shapes(puzzle.ace), puzzle.ace.starts(3));
        let mut cover = Self {
            puzzle: *puzzle,
            shapes,
            starts,
            counted,
            pending: Pending::default(),
            scratch,
            budget,
            stopped: false,
        };
        match cover.visit::<F>(&state, slack) {
            Ok(loss) => Outcome::Solved(loss),
            Err(_) if cover.stopped => Outcome::OutOfBudget,
            Err(failure) => {
                cover.scratch.blame.add(failure.scarce, failure.awkward);
                Outcome::Loses(failure.bound)
            }
        }
    }

    /// Drops the cards that fit no meld, and searches on if the slack allows.
    fn visit<F: Form>(&mut self, state: &State, slack: i32) -> Attempt {
        if !self.budget.step() {
            self.stopped = true;
            return Err(Refutation::STOPPED);
        }
        let (puzzle, mut state) = (&F::puzzle(&self.puzzle), F::state(state));
        let must = state.cards.exceeds(puzzle.optional);
        let capped = if state.room == 0 { state.cards.exceeds(puzzle.loose) & !must } else { Cells::EMPTY };
        let present = state.cards.present() & !capped;
        let owed = must | state.cards.exceeds(puzzle.loose) & puzzle.weights.positive;
        let restricted = state.restrictions != 0;
        if restricted && self.pending.restrictions != state.restrictions {
            self.pending = Pending::of(&self.puzzle, state.restrictions);
        }
        let supply = if restricted { self.pending.supply(present) } else { Supply::of(present) };
        let mut ways = Ways::of(supply, self.starts);
        let (by_block, by_block_and_joker) =
            if restricted { self.pending.beside_blocks(present) } else { Default::default() };
        ways.add(by_block);
        let live = match state.jokers {
            0 => ways.one,
            2.. if !puzzle.one_joker_a_meld => present,
            _ => supply.with_one_joker(self.starts) | by_block | by_block_and_joker,
        };

        let dead = present & !live | capped;
        let counted = self.counted;
        let blame_cap = |failure: Refutation| match capped.meets(failure.scarce | failure.awkward) {
            false => failure,
            true => Refutation { scarce: failure.scarce | counted, ..failure },
        };
        let lost = match dead & owed {
            Cells::EMPTY => 0,
            left if !dead.meets(must) => puzzle.cost_of_leaving(state.cards, left),
            _ => IMPOSSIBLE,
        };
        if lost > slack {
            let awkward = if dead.meets(must) { (dead & must).lowest() } else { dead & owed };
            self.scratch.nogoods.bump(awkward);
            return Err(blame_cap(Refutation { bound: lost, scarce: supply.missing_near(awkward), awkward }));
        }
        state.cards = state.cards.within(live);
        let analysis =
            Analysis { before: supply.runs, supply: supply.within(live), ways, by_block, must, owed: owed & live };
        match self.branch::<F>(&state, &analysis, slack - lost) {
            Ok(loss) => Ok(lost + loss),
            Err(failure) if dead.is_empty() => Err(failure),
            Err(failure) => {
                // The dead cards are part of the reason only if the rest would fit the slack.
                let (lost, left) = if failure.bound > slack { (0, Cells::EMPTY) } else { (lost, dead & owed) };
                let scarce = failure.scarce | supply.missing_near(left | dead & failure.scarce);
                Err(blame_cap(Refutation { bound: failure.bound + lost, scarce, awkward: failure.awkward | left }))
            }
        }
    }

    #[inline(always)]
    fn branch<F: Form>(&mut self, state: &State, analysis: &Analysis, slack: i32) -> Attempt {
        let puzzle = &F::puzzle(&self.puzzle);
        if analysis.owed.is_empty() && (!F::FULL || self.puzzle.is_finished(&{ *state })) {
            return Ok(0);
        }
        let is_over = |failure: &Refutation| failure.bound > slack;
        if let Some(failure) = puzzle.isolated_bound(state, analysis).filter(is_over) {
            return Err(failure);
        }
        let (crowded, tight) = analysis.crowded_and_tight(state, self.starts);
        if let Some(failure) = puzzle.crowding_bound(state, crowded).filter(is_over) {
            self.scratch.nogoods.bump(failure.awkward);
            return Err(failure);
        }
        let counted = self.counted.only_if(F::FULL);
        if puzzle.strictness != Strictness::Relaxed {
            let bound =
                if state.cards.present().is_empty() { IMPOSSIBLE } else { self.puzzle.counter_bound(&{ *state }) };
            if bound > slack {
                return Err(Refutation { bound, scarce: counted, awkward: counted });
            }
        }
        if F::RESTRICTED && self.scratch.focus.any() && !analysis.owed.meets(self.scratch.focus) {
            self.stopped = true;
            return Err(Refutation::STOPPED);
        }
        let mut cell = self.pick::<F>(state, analysis, tight, Cells::ALL);
        let no_better = |old: &State, awkward| !F::RESTRICTED || puzzle.is_no_better(state, &F::state(old), awkward);
        if let Some(failure) = self.scratch.nogoods.recall(cell, state, slack, no_better) {
            self.scratch.nogoods.bump(failure.awkward);
            return Err(failure);
        }
        if F::FULL
            && let Some(fractional) = &mut self.scratch.fractional
        {
            if let Some(failure) = fractional.refute(&self.puzzle, &{ *state }, slack, self.budget) {
                self.scratch.nogoods.learn(cell, state, failure);
                return Err(failure);
            }
            let split = fractional.split_cells();
            cell = self.pick::<F>(state, analysis, tight, split);
        }
        // With nothing owed, the search goes on only to meet the counters.
        let counted =
            if analysis.owed.is_empty() || puzzle.strictness == Strictness::Exact { counted } else { Cells::EMPTY };
        let (scarce, awkward) = (analysis.supply.missing_near(cell) | counted, cell | counted);
        let (first_failed, first_untried) = (self.scratch.failed.len(), self.scratch.untried.len());
        let failure = Refutation { bound: IMPOSSIBLE, scarce, awkward };
        let mut branching = Branching { state, must: analysis.must, slack, first_failed, failure };
        let settled = self.try_everything::<F>(&mut branching, analysis, cell);
        self.scratch.failed.truncate(first_failed);
        self.scratch.untried.truncate(first_untried);
        if let Some(attempt) = settled {
            return attempt;
        }
        // A missing card could also let a longer meld than any tried reach an awkward one.
        let Refutation { bound, scarce, awkward } = branching.failure;
        let reach = if state.restrictions == 0 { cell.three_away() } else { Cells::NATURALS };
        let bridges = (awkward.up() | awkward.down()) & reach & analysis.supply.missing();
        let failure = Refutation { bound, scarce: scarce | bridges, awkward };
        self.scratch.nogoods.learn(cell, state, failure);
        Err(failure)
    }

    /// Tries each way to deal with `cell`, until one succeeds or fails for a reason that does not depend on `cell`.
    #[inline(always)]
    fn try_everything<F: Form>(
        &mut self,
        branching: &mut Branching,
        analysis: &Analysis,
        cell: Cells,
    ) -> Option<Attempt> {
        let (state, supply) = (branching.state, analysis.supply);
        let shapes = &self.shapes[cell.index()];
        let fits =
            |shape: Cells| if !F::RESTRICTED { shape.is_subset(supply.runs) } else { supply.lacks(shape).is_empty() };
        let natural = |cells| Move { cells, jokers: Cells::EMPTY, block: 0 };
        if F::FULL
            && let Some(made) = self.scratch.fractional.as_ref().and_then(|known| known.suggestion(&self.puzzle, cell))
            && supply.lacks(made.cells) == made.jokers
            && let settled @ Some(_) = self.try_move::<F>(branching, made)
        {
            return settled;
        }
        if cell.meets(analysis.ways.one) {
            let fitting =
                |slots: &[Cells]| slots.iter().rev().fold(0, |bits, &shape| 2 * bits + u32::from(fits(shape)));
            let mut queue = fitting(&shapes[..TRIPLES]);
            if cell.meets(analysis.ways.two) {
                // Melds that use second copies come first, since they take the fewest options from other cards.
                let singles = !state.cards.repeated() & !cell;
                queue = Cells::from_bits(queue.into()).cards().map(|slot| slot.index() % 8).fold(0, |queue, slot| {
                    let spent = shapes[slot] & singles;
                    queue | 1 << (slot as u32 + 8 * (u32::from(spent.any()) + u32::from(spent.several())))
                });
            }
            while queue != 0 {
                if let settled @ Some(_) =
                    self.try_move::<F>(branching, natural(shapes[queue.trailing_zeros() as usize % 8]))
                {
                    return settled;
                }
                queue &= queue - 1;
            }
            let (fours, fives) = shapes[TRIPLES..].split_at(FOURS);
            let mut queue = fitting(fours);
            if queue != 0 {
                queue |= fitting(fives) << FOURS;
            }
            while queue != 0 {
                let shape = shapes[(TRIPLES + queue.trailing_zeros() as usize) % shapes.len()];
                queue &= queue - 1;
                if let settled @ Some(_) = self.try_move::<F>(branching, natural(shape)) {
                    return settled;
                }
            }
        }
        if state.jokers > 0 || F::RESTRICTED && cell.meets(analysis.by_block) {
            let start = self.scratch.untried.len();
            moves::special(&self.puzzle, &{ *state }, supply, analysis.must, cell, &mut self.scratch.untried);
            for at in start..self.scratch.untried.len() {
                if let settled @ Some(_) = self.try_move::<F>(branching, self.scratch.untried[at]) {
                    return settled;
                }
            }
        }
        if cell.meets(analysis.must) {
            return None;
        }
        let cost = F::puzzle(&self.puzzle).cost_of_leaving(state.cards, cell);
        if cost > branching.slack {
            branching.failure.bound = branching.failure.bound.min(cost);
            return None;
        }
        match self.visit::<F>(&State { cards: state.cards.within(!cell), ..*state }, branching.slack - cost) {
            Ok(loss) => Some(Ok(cost + loss)),
            Err(below) => branching.absorb(below, cost, Some(cell)),
        }
    }

    #[inline(always)]
    fn try_move<F: Form>(&mut self, branching: &mut Branching, made: Move) -> Option<Attempt> {
        let puzzle = F::puzzle(&self.puzzle);
        let Some((next, cost)) = puzzle.after(branching.state, branching.must, made) else {
            branching.blame(self.counted);
            return None;
        };
        if cost != 0 {
            branching.blame(made.naturals() & self.puzzle.weights.negative);
        }
        let slack = branching.slack - cost;
        let below = match self.failure_like::<F>(branching.first_failed, made, &next, slack) {
            Some(_) if !F::RESTRICTED => return None,
            Some(failure) => failure,
            None => match if next.jokers == 0 {
                self.visit::<F::Spent>(&next, slack)
            } else {
                self.visit::<F>(&next, slack)
            } {
                Ok(loss) => {
                    self.scratch.solution.push(made);
                    return Some(Ok(cost + loss));
                }
                Err(below) => {
                    self.scratch.failed.push((made.naturals(), next, below));
                    below
                }
            },
        };
        let is_irrelevant = |(_, restriction)| puzzle.is_irrelevant(restriction, below.awkward);
        let uses_only_cards =
            made.jokers.is_empty() && (!F::RESTRICTED || puzzle.pending(made.block).all(is_irrelevant)) || self.stopped;
        branching.absorb(below, cost, uses_only_cards.then_some(made.cells))
    }

    /// An earlier failure, from `first` on, that also rules out the move `made` to the state `next`.
    #[inline(always)]
    fn failure_like<F: Form>(&self, first: usize, made: Move, next: &State, slack: i32) -> Option<Refutation> {
        // `find` is not inlined here, and its closure would need a copy of the puzzle at every move.
        for (used, old, failure) in &self.scratch.failed[first..] {
            if failure.repeats(*used, made.naturals())
                && next.jokers <= old.jokers
                && (!F::RESTRICTED
                    || failure.bound > slack
                        && F::puzzle(&self.puzzle).is_no_better(next, &F::state(old), failure.awkward))
            {
                return Some(*failure);
            }
        }
        None
    }

    /// The card to branch on. Any would do; one with few melds, or that caused recent failures, fails soonest.
    #[inline(always)]
    fn pick<F: Form>(&mut self, state: &State, analysis: &Analysis, tight: Cells, split: Cells) -> Cells {
        let Analysis { ways, must, owed, .. } = *analysis;
        let mut cells = if !F::FULL || owed.any() { owed } else { state.cards.present() };
        // Counters are settled by hand cards, so those come before any card that still has a choice.
        if state.need > 0 || state.short > 0 || (1..u8::MAX).contains(&state.room) {
            let in_hand = state.cards.exceeds(self.puzzle.loose) & !must;
            let urgent = if state.need > 0 || state.short > 0 { in_hand } else { in_hand & owed };
            cells = (cells | urgent).prefer(must & !ways.two | self.puzzle.weights.heaviest(urgent));
        }
        if F::RESTRICTED {
            cells = cells.prefer(self.scratch.focus);
        }
        if F::FULL {
            cells = cells.prefer(split);
        }
        if F::JOKERS {
            cells = cells.prefer(owed & !ways.one);
        }
        self.scratch.nogoods.most_active(cells.prefer(!ways.two), [!ways.three, tight, state.cards.repeated()]).lowest()
    }
}

impl Branching<'_> {
    /// Makes the failure depend on the exact counts of `cells`.
    fn blame(&mut self, cells: Cells) {
        self.failure.scarce |= cells;
        self.failure.awkward |= cells;
    }

    /// Takes in the failure of a choice that had a `cost`. `used` is its cells, if it used up nothing else.
    /// If the failure does not depend on those, no other choice here can help, and the level fails at once.
    #[inline(always)]
    fn absorb(&mut self, below: Refutation, cost: i32, used: Option<Cells>) -> Option<Attempt> {
        if used.is_some_and(|used| !below.scarce.meets(used)) && below.bound > self.slack {
            return Some(Err(below));
        }
        let Refutation { bound, scarce, awkward } = self.failure;
        let (scarce, awkward) = (scarce | below.scarce, awkward | below.awkward);
        self.failure = Refutation { bound: bound.min(below.bound + cost), scarce, awkward };
        None
    }
}
