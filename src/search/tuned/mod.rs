//! The search for runs and groups of a standard deck, whose cards are the bits of one word.

mod assemble;
mod block;
mod bounds;
mod cover;
mod form;
mod fractional;
mod memory;
mod moves;
mod nogoods;
mod pending;
mod puzzle;
mod scratch;
mod shapes;
pub mod shortcut;
#[cfg(test)]
mod soundness;
mod support;

use memory::SeriesKey;
use puzzle::{Puzzle, State, Strictness, Threshold, pool};
use scratch::Scratch;

use super::budget::Budget;
use super::incumbent::{Blame, Covers, Done, Incumbent, Outcome};
use super::task::Case;
use crate::cards::{Card, CardSet, Cells, Classic, Counts, Meld, Play, Weights};
use crate::judge::Position;
use crate::rules::OpeningJokers;
use crate::sorting::SmallSort;

type Cards = Counts<4>;
const JOKER: Cells = Card::JOKER.cell();
/// The steps that a puzzle gets before its LP relaxation is used. With two packs the LP seldom repays its cost.
const STEPS_BEFORE_LP: u64 = 1500;
const STEPS_BEFORE_LP_WITH_TWO_PACKS: u64 = 50_000;
/// The most optional hand cards for which the search starts from any cover and improves it.
const SMALL_HAND: u32 = 13;

/// Those of `cards` that could be in some meld of the position, and perhaps more.
#[inline]
pub fn placeable(position: &Position, cards: &CardSet) -> CardSet {
    if position.rules.has_classic_melds() {
        cards.standard().within(support::placeable(position)).into()
    } else {
        *cards
    }
}

/// Whether this search can solve `case`.
#[inline]
pub fn fits(case: &Case) -> bool {
    let Case { rules, task, melded, pins, .. } = *case;
    let most = rules.most_jokers();
    let in_play = || melded.cells() | task.allowed.cells() | task.loose_allowed.cells();
    let is_counted = |jokers| jokers == OpeningJokers::Count || !task.allowed.contains(Card::JOKER);
    rules.has_classic_melds()
        && (most >= rules.deck.jokers.into() && most > 1 || most == 1 && pins.is_empty())
        && pins.iter().all(|pin| !in_play().meets(pin.place.face.cell()))
        && case.threshold.is_none_or(|opening| is_counted(opening.jokers))
}

/// Whether the hand's melds could not reach an opening's points even if they all could be made at once.
#[inline]
pub fn is_short_of_points(case: &Case) -> bool {
    case.threshold.filter(|opening| !opening.uses_table).is_some_and(|opening| {
        let (hand, values) = (case.task.allowed.standard(), &opening.values);
        let meldable = support::meldable(hand.present() & Cells::NATURALS, hand.at(JOKER) as usize, case.rules.ace);
        values.total(hand.within(meldable & values.positive)) + hand.at(JOKER) as i32 * values.greatest()
            < opening.points
    })
}

/// With `needs_counters`, the relaxed puzzle is known to give no legal play.
pub fn solve(case: &Case, needs_counters: bool, incumbent: &mut Incumbent) -> Result<(), Done> {
    let (task, mut held, mut pinned) = (case.task, Cards::default(), Cards::default());
    let mut held_jokers = case.pins.len();
    for pin in case.pins {
        pinned.increment(pin.place.face.cell());
    }
    for block in case.blocks.iter().filter_map(Meld::classic) {
        held.increment(block.naturals());
        held_jokers += block.jokers.cards().count();
    }
    let held = held.plus(Counts::of(JOKER, held_jokers));
    let choice = Choice {
        required: task.required.standard(),
        allowed: task.allowed.standard(),
        loose_required: task.loose_required.standard(),
        loose_allowed: task.loose_allowed.standard(),
    };
    let (table, pinned) = (case.melded.standard().plus(pinned), pinned.present());
    CaseSolver { case, table, held, pinned, incumbent }.tighten(choice, needs_counters)
}

/// The cards of a task.
#[derive(Clone, Copy)]
struct Choice {
    required: Cards,
    allowed: Cards,
    loose_required: Cards,
    loose_allowed: Cards,
}

/// Turns a case into puzzles, each stricter than the last.
struct CaseSolver<'a, 'b, 'c> {
    case: &'a Case<'a>,
    /// The table's cards, and for each pinned joker the card that it acts as.
    table: Cards,
    /// The cells of those pinned jokers.
    pinned: Cells,
    /// The cards that are not free to move: those of the blocks, and the pinned jokers.
    held: Cards,
    incumbent: &'a mut Incumbent<'b, 'c>,
}

impl CaseSolver<'_, '_, '_> {
    fn is_capped(&self, choice: &Choice) -> bool {
        self.case.task.most != usize::MAX && self.case.task.most < choice.allowed.total() as usize
    }

    fn laying_may_hurt(&self, choice: &Choice) -> bool {
        choice.allowed.present().meets(self.incumbent.weights.negative) || self.is_capped(choice)
    }

    /// Solves the relaxed puzzle, and stricter ones only if its answer will not do.
    fn tighten(&mut self, choice: Choice, needs_counters: bool) -> Result<(), Done> {
        let laying_may_hurt = self.laying_may_hurt(&choice);
        if needs_counters || laying_may_hurt || !self.solve_puzzle(&choice, Strictness::Relaxed)? {
            let shared = choice.loose_allowed.present() & choice.allowed.present() & Cells::NATURALS;
            self.choose_loose_copies(choice, shared.only_if(laying_may_hurt))?;
        }
        Ok(())
    }

    /// A puzzle melds a hand card before a loose copy of it. Where that can hurt, each number of loose copies is tried.
    fn choose_loose_copies(&mut self, choice: Choice, shared: Cells) -> Result<(), Done> {
        if shared.is_empty() {
            return self.choose_jokers(choice);
        }
        for (loose_required, loose_allowed) in
            fixed_counts(shared.lowest(), choice.loose_required, choice.loose_allowed)
        {
            self.choose_loose_copies(Choice { loose_required, loose_allowed, ..choice }, shared.without_lowest())?;
        }
        Ok(())
    }

    fn choose_jokers(&mut self, choice: Choice) -> Result<(), Done> {
        let counts_melds = self.case.threshold.is_some_and(|opening| !opening.uses_table);
        for (required, allowed) in fixed_counts(JOKER, choice.required, choice.allowed) {
            let choice = Choice { required, allowed, ..choice };
            if counts_melds || !self.solve_puzzle(&choice, Strictness::Counted)? {
                for (loose_required, loose_allowed) in fixed_counts(JOKER, choice.loose_required, choice.loose_allowed)
                {
                    self.solve_puzzle(&Choice { loose_required, loose_allowed, ..choice }, Strictness::Exact)?;
                }
            }
        }
        Ok(())
    }

    /// Solves one puzzle, in which every allowed hand joker is laid, and keeps what legal plays it finds.
    /// False if its best solution is not legal, so that a stricter puzzle has to be tried.
    fn solve_puzzle(&mut self, choice: &Choice, strictness: Strictness) -> Result<bool, Done> {
        let (Case { rules, task, .. }, weights) = (*self.case, self.incumbent.weights);
        let certain = choice.required.choosing(choice.allowed, JOKER);
        let (in_hand, loose) = (choice.allowed.minus(certain), choice.loose_allowed.minus(choice.loose_required));
        let all = self.table.plus(choice.allowed).plus(choice.loose_allowed).minus(self.held);
        let mut state = State { cards: pool(all), jokers: all.at(JOKER) as u8, room: u8::MAX, ..State::default() };
        let opening = self.case.threshold.filter(|_| strictness > Strictness::Relaxed);
        if strictness > Strictness::Relaxed {
            let laid = certain.total() as usize;
            if laid > task.most || task.fewest > choice.allowed.total() as usize {
                return self.incumbent.step().map(|()| true);
            }
            if self.is_capped(choice) {
                state.room = (task.most - laid) as u8;
            }
            state.need = task.fewest.saturating_sub(laid) as u8;
            if let Some(opening) = opening {
                let counted = if opening.uses_table { opening.values.total(certain) } else { 0 };
                state.short = (opening.points - counted).max(0) as u16;
            }
        }
        let puzzle = Puzzle {
            ace: rules.ace,
            weights,
            optional: pool(in_hand.plus(loose)),
            loose: pool(loose),
            restrictions: &[],
            one_joker_a_meld: rules.most_jokers() == 1,
            strictness,
            laying_may_hurt: strictness > Strictness::Relaxed && self.laying_may_hurt(choice),
            threshold: opening.map(|opening| Threshold { values: &opening.values, whole_melds: !opening.uses_table }),
        };
        let potential = weights.total(certain.plus(in_hand.within(weights.positive)));
        let forced = self.table.plus(certain).plus(choice.loose_required).minus(self.held);
        let steps_before_lp = if rules.deck.packs > 2 { STEPS_BEFORE_LP } else { STEPS_BEFORE_LP_WITH_TWO_PACKS };
        let (case, pinned, incumbent) = (self.case, self.pinned, &mut *self.incumbent);
        // What the table gives as it lies is usually the best for a small hand, and far from it for a large one.
        let is_from_above = !case.table.is_empty() && in_hand.total() <= SMALL_HAND;
        let series = incumbent.series.filter(|_| strictness == Strictness::Relaxed);
        let key = series.map(|series| SeriesKey { series, optional: puzzle.optional, loose: puzzle.loose });
        memory::with_scratch(case, key, |restrictions, pending, scratch| {
            scratch.begin(steps_before_lp, incumbent.focus);
            if series.is_none() {
                // The cards beside a joker are the likeliest to need it, so they are dealt with early.
                let melds = case.table.iter().filter_map(Meld::classic);
                let beside: Cells = melds.map(|meld| meld.naturals() & meld.jokers.neighbourhood()).collect();
                (0..4).for_each(|_| scratch.nogoods.bump(beside));
            }
            let (puzzle, state) = (Puzzle { restrictions, ..puzzle }, State { restrictions: pending, ..state });
            let mut search = Search { case, choice, certain, forced, pinned, puzzle, state, scratch, is_from_above };
            let outcome = incumbent.minimise(potential, &mut search);
            let Blame { scarce, awkward } = scratch.blame;
            match strictness {
                Strictness::Relaxed => incumbent.blame.add(scarce, awkward),
                _ => incumbent.blame.scarce = Cells::ALL,
            }
            outcome
        })
    }
}

/// One puzzle, with what is needed to turn its solutions into plays.
struct Search<'a> {
    case: &'a Case<'a>,
    choice: &'a Choice,
    /// The hand cards that every solution lays, and all the free cards that it melds.
    certain: Cards,
    forced: Cards,
    pinned: Cells,
    puzzle: Puzzle<'a>,
    state: State,
    scratch: &'a mut Scratch,
    is_from_above: bool,
}

impl Covers for Search<'_> {
    fn is_from_above(&self) -> bool {
        self.is_from_above
    }

    #[inline]
    fn cover(&mut self, slack: i32, budget: &mut Budget) -> Outcome {
        self.scratch.cover(&self.puzzle, self.state, slack, budget)
    }

    fn play(&self) -> Option<Play> {
        let (Case { task, untouched, threshold, .. }, puzzle) = (*self.case, &self.puzzle);
        let mut melds = Vec::with_capacity(self.scratch.solution.len() + self.case.blocks.len() + untouched.len());
        let used = assemble::melds(puzzle, self.state.restrictions, &self.scratch.solution, self.pinned, &mut melds);
        if !assemble::place_jokers(puzzle, self.forced.minus(used).at(JOKER) as u8, &mut melds) {
            return None;
        }
        let (chosen, in_hand) = (used.minus(self.forced), self.choice.allowed.minus(self.certain));
        let cards = self.certain.plus(chosen.least(in_hand));
        let worth = |values: &Weights, uses_table| match uses_table {
            true => values.total(cards),
            false => melds.iter().map(|meld: &Classic| values.of_cells(meld.cells)).sum(),
        };
        if threshold.is_some_and(|opening| worth(&opening.values, opening.uses_table) < opening.points)
            || !(task.fewest..=task.most).contains(&(cards.total() as usize))
        {
            return None;
        }
        melds.extend(untouched.iter().filter_map(Meld::classic));
        melds.small_sort_by_key(|meld| meld.cells);
        let loose = self.case.loose.standard().minus(self.choice.loose_required.plus(chosen.minus(in_hand)));
        Some(Play { cards: cards.into(), table: melds.into_iter().map(Meld::from).collect(), loose: loose.into() })
    }
}

/// Each way to fix the count at `cell` between that `required` and that `allowed`, most first.
fn fixed_counts(cell: Cells, required: Cards, allowed: Cards) -> impl Iterator<Item = (Cards, Cards)> {
    (required.at(cell)..=allowed.at(cell)).rev().map(move |count| {
        let copies = Counts::of(cell, count as usize);
        (required.choosing(copies, cell), allowed.choosing(copies, cell))
    })
}
