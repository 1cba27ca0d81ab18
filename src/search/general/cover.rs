//! The depth-first search: pick the item of fewest ways, try each meld for it or leave it, and go on.
//!
//! A large deck takes hundreds of levels, so they are kept on the heap, not in recursive calls.

use std::ops::ControlFlow::{self, Break, Continue};

use super::blame::Failed;
use super::fractional::{Fractional, steps_before_lp};
use super::nogoods::{Nogoods, Refutation};
use super::puzzle::{Counters, IMPOSSIBLE, Move, Puzzle, State};
use crate::cards::{Meld, Play};
use crate::rules::{PatternBatch, Symbols};
use crate::search::budget::Budget;
use crate::search::incumbent::{Covers, Outcome};

/// A search with the LP starts again after the time of this many pivots, and then of twice as many, and so on.
/// It has by then learnt which items to branch on first.
const PIVOTS_BEFORE_RESTART: u64 = 500;

pub struct Cover<'a, const W: usize> {
    puzzle: &'a Puzzle<'a, W>,
    nogoods: Nogoods<W>,
    /// After a success, its moves.
    solution: Vec<Move<W>>,
    /// The melds to try first: those of the last solution or the LP, or else of the table.
    preferred: Vec<Move<W>>,
    /// Three stacks, of which each level owns a slice: the items of the melds that need nothing wild and still fit,
    /// the moves still to try, and those that have failed.
    ways: Vec<Symbols<W>>,
    untried: Vec<Move<W>>,
    failed: Vec<Failed<W>>,
    /// The special tiles that are not owed yet. Most can be added to some meld of a solution that leaves them over.
    deferred: Symbols<W>,
    fractional: Option<Fractional<'a, W>>,
    /// The steps left before the LP is next used.
    steps_before_lp: u64,
}

/// One level of the search: a state, and the item that it branches on.
struct Level<'a, const W: usize> {
    state: State<W>,
    item: usize,
    slack: i32,
    /// Whether leaving the item unmelded is allowed, and has yet to be tried.
    may_leave: bool,
    /// Where its slices of the stacks start.
    first_way: usize,
    first_untried: usize,
    first_failed: usize,
    /// Why everything tried so far has failed.
    failure: Refutation<W>,
    /// The LP's move, which is tried first.
    suggestion: Option<Move<W>>,
    cursor: Cursor<'a>,
    /// What the level below is trying: a move with the counters after it, or else leaving the item.
    trying: Option<(Move<W>, Counters)>,
    cost: i32,
}

/// How far a level has got through the moves for its item.
#[derive(Default)]
struct Cursor<'a> {
    next_preferred: usize,
    /// The melds are gone through in rounds: those with no joker, with one, and with more.
    round: u8,
    next_source: usize,
    /// The current source's batches, from the current one on.
    batches: &'a [PatternBatch],
    /// The current batch's patterns that are left, and whether those that lack too many cards are gone from them.
    open: u64,
    is_filtered: bool,
    /// The next failed move to compare those patterns with.
    next_failed: usize,
    next_untried: usize,
}

/// The weight lost by a solution, or why there is none within the slack.
type Attempt<const W: usize> = Result<i32, Refutation<W>>;

impl<const W: usize> Covers for Cover<'_, W> {
    // Each solution guides the next search, so solutions come cheaply, and only one slack has to be refuted.
    fn is_from_above(&self) -> bool {
        true
    }

    fn cover(&mut self, slack: i32, budget: &mut Budget) -> Outcome {
        loop {
            self.solution.clear();
            let loss = match self.search(slack, budget) {
                None => return Outcome::OutOfBudget,
                Some(Ok(loss)) => loss,
                Some(Err(failure)) => return Outcome::Loses(failure.bound),
            };
            self.preferred.clone_from(&self.solution);
            match self.puzzle.place_specials(&mut self.solution, self.deferred) {
                Ok(()) => return Outcome::Solved(loss),
                Err(special) => self.deferred &= !Symbols::one(special),
            }
        }
    }

    fn play(&self) -> Option<Play> {
        self.puzzle.play(self.solution.clone())
    }
}

impl<'a, const W: usize> Cover<'a, W> {
    pub fn new(puzzle: &'a Puzzle<'a, W>, table: &[Meld]) -> Self {
        let (nogoods, solution, untried, failed) = Default::default();
        let (ways, preferred) = (puzzle.ways.clone(), puzzle.moves_of(table));
        let deferred = if puzzle.strict { Symbols::EMPTY } else { puzzle.specials };
        let (fractional, steps_before_lp) = (None, steps_before_lp(puzzle));
        Cover { puzzle, nogoods, solution, preferred, deferred, ways, untried, failed, fractional, steps_before_lp }
    }

    /// `None` if the budget runs out, after which the cover is of no more use.
    fn search(&mut self, mut slack: i32, budget: &mut Budget) -> Option<Attempt<W>> {
        // The first `guided` levels have used the LP.
        let (mut levels, mut guided, mut state) = (Vec::<Level<W>>::new(), 0, self.puzzle.root);
        let (mut start, mut pivots) = (budget.spent(), PIVOTS_BEFORE_RESTART);
        while budget.step() {
            if let Some(fractional) = &self.fractional {
                if budget.spent() - start > pivots * fractional.steps_a_pivot() {
                    (start, pivots, guided, self.steps_before_lp) = (budget.spent(), 2 * pivots, 0, 0);
                } else if levels.len() == guided {
                    self.steps_before_lp = fractional.steps_a_state;
                }
            }
            let uses_lp = self.steps_before_lp == 0;
            if uses_lp && self.fractional.is_none() {
                // The LP says where the special tiles go.
                (self.fractional, self.deferred) = (Some(Fractional::new(self.puzzle)), Symbols::EMPTY);
            }
            self.steps_before_lp = self.steps_before_lp.saturating_sub(1);
            // The first state that was searched without the LP has taken too long, and starts again with it.
            if uses_lp && let Some(level) = levels.get(guided) {
                (state, slack) = (level.state, level.slack);
                self.drop_slices(level);
                levels.truncate(guided);
            }
            let mut below = self.enter(&state, slack, &mut levels, uses_lp.then_some(budget)).transpose();
            if uses_lp {
                guided = levels.len();
            }
            (state, slack) = loop {
                let Some(level) = levels.last_mut() else { return below };
                let settled = below.and_then(|below| self.return_to(level, below));
                match settled.map_or_else(|| self.next_state(level), Break) {
                    Continue(next) => break next,
                    Break(attempt) => below = Some(attempt),
                }
                self.drop_slices(level);
                levels.pop();
                guided = guided.min(levels.len());
            };
        }
        None
    }

    #[inline(always)]
    fn drop_slices(&mut self, level: &Level<W>) {
        self.ways.truncate(level.first_way);
        self.untried.truncate(level.first_untried);
        self.failed.truncate(level.first_failed);
    }

    /// Adds a level for `state`, unless it fails at once or is solved, with the loss that is returned.
    /// It uses the LP if it is given a budget for that.
    #[inline(always)]
    fn enter(
        &mut self,
        state: &State<W>,
        slack: i32,
        levels: &mut Vec<Level<'a, W>>,
        lp_budget: Option<&mut Budget>,
    ) -> Result<Option<i32>, Refutation<W>> {
        let puzzle = self.puzzle;
        if let Some(failure) = puzzle.refute(state, slack) {
            return Err(failure);
        }
        let must = state.items.exceeds(&puzzle.optional);
        let in_hand = state.items.exceeds(&puzzle.loose) & puzzle.optional.exceeds(&puzzle.loose);
        let mut owed = (must | in_hand & puzzle.positive) & !self.deferred;
        let counters = state.counters;
        if puzzle.strict {
            // With nothing owed, the search goes on only to meet the counters.
            if owed.is_empty() && (counters.need > 0 || counters.short > 0 || counters.jokers > 0) {
                owed = state.items.present().prefer(in_hand);
            }
            if owed.is_empty() {
                self.solution.extend(puzzle.joker_melds(counters).ok_or(Refutation::hopeless(Symbols::ALL))?);
            }
        }
        let no_better = |old| puzzle.no_better(counters, old);
        self.nogoods.recall(None, state, slack, no_better)?;
        let (first_way, above) = (self.ways.len(), levels.last().map_or(0, |level| level.first_way));
        let Some(choices) = self.choices(state, owed, must, in_hand & !must, above) else { return Ok(Some(0)) };
        let pick = |nogoods: &Nogoods<W>, items| {
            nogoods.most_active(choices.into_iter().fold(items, Symbols::prefer)).expect("something is owed")
        };
        let (mut item, mut suggestion) = (pick(&self.nogoods, owed), None);
        self.nogoods.recall(Some(item), state, slack, no_better).inspect_err(|_| self.ways.truncate(first_way))?;
        if let Some((fractional, budget)) = self.fractional.as_mut().zip(lp_budget) {
            if let Some(failure) = fractional.refute(state, slack, budget) {
                self.nogoods.learn(item, state, failure, true);
                self.ways.truncate(first_way);
                return Err(failure);
            }
            let ([melded, split], [.., without_choice, _]) = (fractional.melded(), choices);
            let undecided = owed.prefer(melded).prefer(split);
            if fractional.steps_a_state > 0 {
                (item, self.preferred) = (pick(&self.nogoods, undecided), fractional.moves(state));
            } else if !without_choice.has(item) {
                item = self.nogoods.most_active(undecided).unwrap_or(item);
            }
            suggestion = fractional.suggestion(state, item);
        }
        levels.push(Level {
            state: *state,
            item,
            slack,
            may_leave: !must.has(item),
            first_way,
            first_untried: self.untried.len(),
            first_failed: self.failed.len(),
            failure: Refutation { bound: IMPOSSIBLE, scarce: Symbols::EMPTY, awkward: Symbols::one(item) },
            suggestion,
            cursor: Cursor { next_untried: self.untried.len(), ..Cursor::default() },
            trying: None,
            cost: 0,
        });
        Ok(None)
    }

    /// Stacks the ways that still fit, and gives the sets to pick an item from, best first. Any item would do; one
    /// with few ways fails soonest. `None` if nothing is owed.
    #[inline(always)]
    fn choices(
        &mut self,
        state: &State<W>,
        owed: Symbols<W>,
        must: Symbols<W>,
        in_hand: Symbols<W>,
        above: usize,
    ) -> Option<[Symbols<W>; 6]> {
        owed.first()?;
        let (puzzle, end) = (self.puzzle, self.ways.len());
        let missing = !puzzle.supply(&state.items)[0];
        let (mut one, mut two, mut three) = (Symbols::EMPTY, Symbols::EMPTY, Symbols::EMPTY);
        self.ways.extend_from_within(above..end);
        let (ways, mut kept) = (&mut self.ways[end..], 0);
        // No branch, since which ways still fit cannot be predicted.
        for at in 0..ways.len() {
            let way = ways[at];
            ways[kept] = way;
            kept += usize::from(!way.meets(missing));
        }
        for &way in &ways[..kept] {
            (one, two, three) = (one | way, two | one & way, three | two & way);
        }
        self.ways.truncate(end + kept);
        for (pin, face, _) in puzzle.pins() {
            let alike = |set: Symbols<W>| if set.has(face) { set | Symbols::one(pin) } else { set };
            (one, two, three) = (alike(one), alike(two), alike(three));
        }
        let counters = state.counters;
        // Counters are settled by hand cards, so those come before any card that still has a choice.
        let is_counting = puzzle.strict && (counters.need > 0 || counters.short > 0 || counters.room < u16::MAX);
        let urgent = if is_counting { in_hand | !two } else { Symbols::ALL };
        let isolated = owed & !one & !puzzle.specials;
        Some([isolated & must, isolated, puzzle.specials, urgent, !two, !three])
    }

    /// The next state to visit and its slack, or the level's result if it has no more choices that could help.
    #[inline(always)]
    fn next_state(&mut self, level: &mut Level<'a, W>) -> ControlFlow<Attempt<W>, (State<W>, i32)> {
        let puzzle = self.puzzle;
        while let Some(made) =
            level.suggestion.take().or_else(|| self.next_preferred(level)).or_else(|| self.next_meld(level))
        {
            if puzzle.strict {
                // What a move counts and costs depends on which copies it takes.
                level.failure.blame(made.used.present() & puzzle.optional.present());
            }
            let Some((next, cost)) = puzzle.after(&level.state, &made) else { continue };
            let slack = level.slack - cost;
            let is_like = |Failed { failure, made: tried, counters }: &&Failed<W>| {
                failure.covers(&made.used, &tried.used)
                    && failure.bound > slack
                    && puzzle.no_better(next.counters, *counters)
            };
            let below = match self.failed[level.first_failed..].iter().find(is_like) {
                Some(_) if !puzzle.strict => continue,
                Some(failed) => failed.failure,
                None if slack < 0 => Refutation { bound: 0, scarce: Symbols::EMPTY, awkward: Symbols::EMPTY },
                None => {
                    (level.trying, level.cost) = (Some((made, next.counters)), cost);
                    return Continue((next, slack));
                }
            };
            let uses_only_items = puzzle.no_better(level.state.counters, next.counters);
            level.absorb(below, cost, uses_only_items.then_some(made.used.present())).map_or(Continue(()), Break)?;
        }
        if std::mem::take(&mut level.may_leave) {
            (level.trying, level.cost) = (None, puzzle.cost_of_leaving(&level.state, level.item));
            if level.cost <= level.slack {
                let items = level.state.items.within(!Symbols::one(level.item));
                return Continue((State { items, ..level.state }, level.slack - level.cost));
            }
            level.failure.bound = level.failure.bound.min(level.cost);
        }
        Break(Err(self.conclude(level)))
    }

    /// Takes in the result of the level `below`, and gives this level's if that settles it.
    #[inline(always)]
    fn return_to(&mut self, level: &mut Level<W>, below: Attempt<W>) -> Option<Attempt<W>> {
        match (below, level.trying) {
            (Ok(loss), trying) => {
                self.solution.extend(trying.map(|(made, _)| made));
                Some(Ok(level.cost + loss))
            }
            (Err(failure), None) => level.absorb(failure, level.cost, Some(Symbols::one(level.item))),
            (Err(failure), Some((made, counters))) => {
                self.failed.push(Failed { failure, made, counters });
                let uses_only_items = self.puzzle.no_better(level.state.counters, counters);
                level.absorb(failure, level.cost, uses_only_items.then_some(made.used.present()))
            }
        }
    }

    #[inline(always)]
    fn next_preferred(&self, Level { state, item, cursor, .. }: &mut Level<W>) -> Option<Move<W>> {
        let mut left = self.preferred.get(cursor.next_preferred..).filter(|_| self.puzzle.is_plain())?.iter();
        let made = left.find_map(|old| old.used.present().has(*item).then(|| self.puzzle.remade(old, state))?);
        cursor.next_preferred = self.preferred.len() - left.len();
        made
    }

    /// The next meld for the item, those of fewest jokers first. It skips those that would fail as an earlier one has.
    #[inline(always)]
    fn next_meld(&mut self, level: &mut Level<'a, W>) -> Option<Move<W>> {
        let (puzzle, Level { state, item, cursor, first_untried, first_failed, .. }) = (self.puzzle, level);
        let (supply, available) = (puzzle.supply(&state.items), state.counters.jokers);
        loop {
            if let Some(&made) = self.untried.get(cursor.next_untried) {
                cursor.next_untried += 1;
                return Some(made);
            }
            self.untried.truncate(*first_untried);
            cursor.next_untried = *first_untried;
            if cursor.open == 0 {
                cursor.open = cursor.next_batch(puzzle, state, *item)?.all();
                (cursor.is_filtered, cursor.next_failed) = (false, *first_failed);
            }
            let (place, batch, least) = (cursor.next_source - 1, &cursor.batches[0], cursor.round);
            let (source, plain) = (&puzzle.sources[place], if puzzle.is_plain() { !batch.irregular } else { 0 });
            let (most, mut open) = (if least < 2 { least } else { available }.min(source.room), cursor.open);
            for failed in self.failed[cursor.next_failed..].iter().filter(|_| plain != 0) {
                if open != 0 && failed.made.jokers <= least {
                    open &= !failed.rules_out(batch, source, supply, puzzle.naturals);
                }
            }
            cursor.next_failed = self.failed.len();
            if open != 0 && !std::mem::replace(&mut cursor.is_filtered, true) {
                let lacks = batch.lacks(supply);
                open &= !lacks.at_least(most + 1) & (lacks.at_least(least) | !plain);
            }
            cursor.open = open & open.wrapping_sub(1);
            if open == 0 {
                continue;
            }
            let at = batch.first(open);
            let start = Move { source: place as u16, pattern: at as u32, used: source.takes, jokers: 0 };
            if plain >> open.trailing_zeros() & 1 == 0 {
                puzzle.fillings(state, start, *item, least..=most, &mut self.untried);
                continue;
            }
            let made = puzzle.plain_filling(start, &source.section.patterns[at], supply);
            if made.jokers <= most {
                return Some(made);
            }
        }
    }

    /// The failure of a level at which everything has been tried.
    #[inline(never)]
    fn conclude(&mut self, level: &Level<W>) -> Refutation<W> {
        let (state, mut failure, failed) = (&level.state, level.failure, &self.failed[level.first_failed..]);
        failure.scarce = self.puzzle.blame_shortages(state, level.item, failure.scarce, failed);
        self.nogoods.learn(level.item, state, failure, !failed.is_empty());
        failure
    }
}

impl<'a> Cursor<'a> {
    /// Moves on to the next batch, of this source or a later one, in this round or a later one.
    #[inline(always)]
    fn next_batch<const W: usize>(
        &mut self,
        puzzle: &Puzzle<'a, W>,
        state: &State<W>,
        item: usize,
    ) -> Option<&'a PatternBatch> {
        self.batches = self.batches.get(1..).unwrap_or_default();
        while self.batches.is_empty() {
            let Some(source) = puzzle.sources.get(self.next_source) else {
                if self.round >= state.counters.jokers.min(2) {
                    return None;
                }
                (self.round, self.next_source) = (self.round + 1, 0);
                continue;
            };
            self.next_source += 1;
            if source.room >= self.round && source.takes.exceeds(&state.items).is_empty() {
                self.batches = puzzle.candidates(source, item);
            }
        }
        self.batches.first()
    }
}

impl<const W: usize> Level<'_, W> {
    /// Takes in the failure of a choice that had a `cost`. `used` is its items, if it used up nothing else.
    /// If the failure does not depend on those, no other choice here can help, and the level fails at once.
    #[inline(always)]
    fn absorb(&mut self, below: Refutation<W>, cost: i32, used: Option<Symbols<W>>) -> Option<Attempt<W>> {
        if below.bound > self.slack && used.is_some_and(|used| !used.meets(below.scarce)) {
            return Some(Err(below));
        }
        self.failure.bound = self.failure.bound.min(below.bound + cost);
        self.failure.scarce |= below.scarce;
        self.failure.awkward |= below.awkward;
        None
    }
}
