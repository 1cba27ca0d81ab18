//! A nogood rules out many states. These tests try each on the easiest state that it rules out,
//! which finds a wrong one thousands of times more often than comparing answers does.

use super::block::Block;
use super::nogoods::Refutation;
use super::puzzle::{IMPOSSIBLE, Pool, Puzzle, Restriction, State, Strictness};
use super::scratch::Scratch;
use super::shapes;
use crate::cards::{Cells, Classic, Weights};
use crate::chance::Chance;
use crate::rules::Ace;
use crate::search::budget::Budget;
use crate::search::incumbent::Outcome;

fn random_meld(chance: &mut Chance, ace: Ace, cells: Cells) -> Option<Cells> {
    Some(shapes::shapes(ace)[chance.below(52)][chance.below(16)]).filter(|&shape| shape.is_subset(cells))
}

/// Cards that make melds, to be covered, and others that may be left.
fn random_cards(chance: &mut Chance, ace: Ace) -> (Pool, Pool) {
    let (mut cards, mut optional) = (Pool::default(), Pool::default());
    let room = |cards: Pool| Cells::NATURALS & !(cards.0[0] & cards.0[1]);
    for _ in 0..10 + chance.below(30) {
        cards.increment(random_meld(chance, ace, room(cards)).unwrap_or(Cells::EMPTY));
    }
    for _ in 0..chance.below(16) {
        let cell = Cells::at(chance.below(52)) & room(cards);
        cards.increment(cell);
        if chance.below(4) > 0 {
            optional.increment(cell);
        }
    }
    (cards, optional)
}

fn random_blocks(chance: &mut Chance, ace: Ace) -> Vec<Restriction> {
    let blocks = (0..chance.below(8).saturating_sub(4)).filter_map(|_| random_meld(chance, ace, Cells::NATURALS));
    blocks.map(|cells| Restriction::Block(Block::new(Classic::of_cells(cells, Cells::EMPTY, ace), ace))).collect()
}

fn relaxed(ace: Ace, optional: Pool, restrictions: &[Restriction], one_joker_a_meld: bool) -> Puzzle<'_> {
    let (weights, loose, strictness) = (Weights::ones(), Pool::default(), Strictness::Relaxed);
    Puzzle {
        ace,
        weights,
        optional,
        loose,
        restrictions,
        one_joker_a_meld,
        strictness,
        laying_may_hurt: false,
        threshold: None,
    }
}

/// The puzzle in which only the awkward cards are owed, and there is plenty of every card that is not scarce.
/// It has every block that cannot reach an awkward card, too.
fn easiest<'a>(puzzle: &Puzzle<'a>, state: State, failure: Refutation) -> (Puzzle<'a>, State) {
    let every_restriction = puzzle.pending((1 << puzzle.restrictions.len()) - 1);
    let restrictions = every_restriction
        .filter(|(_, restriction)| puzzle.is_irrelevant(restriction, failure.awkward))
        .fold(state.restrictions, |restrictions, (bit, _)| restrictions | bit);
    let mut extra = Pool::default();
    for _ in 0..3 {
        extra.increment(Cells::NATURALS & !failure.scarce);
    }
    let sum = |a: Pool, b: Pool| a.carrying_add(b).0;
    let loose = sum(extra, state.cards.within(!failure.awkward));
    let optional = sum(loose, puzzle.optional.within(failure.awkward));
    (Puzzle { optional, loose, ..*puzzle }, State { cards: sum(state.cards, extra), restrictions, ..state })
}

fn least_loss(puzzle: &Puzzle, state: State, steps_before_lp: u64) -> Option<i32> {
    let (mut scratch, mut budget, mut slack) = (Scratch::default(), Budget::new(20_000), 0);
    scratch.begin(steps_before_lp, Cells::EMPTY);
    loop {
        match scratch.cover(puzzle, state, slack, &mut budget) {
            Outcome::Loses(bound @ ..IMPOSSIBLE) => slack = bound,
            Outcome::Loses(_) => return Some(IMPOSSIBLE),
            Outcome::Solved(loss) => return Some(loss),
            Outcome::OutOfBudget => return None,
        }
    }
}

fn cases(usual: f64) -> u64 {
    (std::env::var("REMELD_FUZZ").map_or(1.0, |factor| factor.parse().unwrap()) * usual) as u64
}

#[test]
fn a_failure_holds_for_every_state_that_it_claims() {
    let cases = cases(5000.0);
    let (mut claims, mut checker) = (0, Scratch::default());
    for seed in 0..cases {
        let chance = &mut Chance::new(&[seed]);
        let ace = [Ace::Low, Ace::High, Ace::Either, Ace::Wrap][chance.below(4)];
        let (cards, optional) = random_cards(chance, ace);
        let restrictions = random_blocks(chance, ace);
        let puzzle = relaxed(ace, optional, &restrictions, chance.below(4) == 0);
        let (jokers, restrictions) = (chance.below(6).saturating_sub(3) as u8, (1 << restrictions.len()) - 1);
        let state = State { cards, jokers, restrictions, room: u8::MAX, ..State::default() };
        let (mut scratch, mut budget, mut slack) = (Scratch::default(), Budget::new(2000), 0);
        scratch.begin(if seed % 8 == 0 { 0 } else { u64::MAX }, Cells::EMPTY);
        while let Outcome::Loses(bound @ ..IMPOSSIBLE) = scratch.cover(&puzzle, state, slack, &mut budget) {
            slack = bound;
        }
        for (state, failure) in scratch.nogoods.all() {
            let (easier, state) = easiest(&puzzle, state, failure);
            checker.nogoods.clear();
            checker.begin(u64::MAX, Cells::EMPTY);
            let outcome = checker.cover(&easier, state, failure.bound - 1, &mut Budget::new(2000));
            assert!(!matches!(outcome, Outcome::Solved(_)), "seed {seed}");
            claims += 1;
        }
    }
    assert!(claims > cases);
}

#[test]
fn the_fractional_form_changes_no_least_loss() {
    let cases = cases(1500.0);
    let mut compared = 0;
    for seed in 0..cases {
        let chance = &mut Chance::new(&[seed, 1]);
        let ace = [Ace::Low, Ace::High, Ace::Either, Ace::Wrap][chance.below(4)];
        let (cards, optional) = random_cards(chance, ace);
        let restrictions = random_blocks(chance, ace);
        let (spread, scale) = ([1, 13][chance.below(2)], [1, 1, 50_000][chance.below(3)]);
        let weights = Weights::new(|card| (1 + card.index() as i32 / 4 % spread) * scale).unwrap();
        let loose = optional.within(Cells::from_bits(chance.word() & chance.word()));
        let puzzle = Puzzle { weights: &weights, loose, ..relaxed(ace, optional, &restrictions, chance.below(4) == 0) };
        let (jokers, restrictions) = (
            chance.below(8).saturating_sub(3) as u8,
            ((1 << restrictions.len()) - 1) & (chance.word() | chance.word()),
        );
        let state = State { cards, jokers, restrictions, room: u8::MAX, ..State::default() };
        if let Some((with_lp, without_lp)) = least_loss(&puzzle, state, 0).zip(least_loss(&puzzle, state, u64::MAX)) {
            assert_eq!(with_lp, without_lp, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > cases * 9 / 10);
}
