//! A case as counts on a board. It ignores how many cards are laid and how many jokers a meld has, and it lets jokers
//! be left over. So its best solution is the best play only if that is legal.

use std::cell::OnceCell;

use super::board::{Board, Shape};
use super::layers::{Layers, MOST_COPIES};
use super::shares::Shares;
use super::word::Word;
use crate::cards::{Card, Weights};
use crate::rules::Ace;
use crate::search::task::Case;

type Copies<W> = Layers<W, MOST_COPIES>;

/// Every count is at the card's home, and leaves out the cards of the blocks. A pinned joker is a natural card.
pub struct Puzzle<'a, W> {
    pub case: &'a Case<'a>,
    pub board: Board<W>,
    pub weights: &'a Weights,
    /// The copies that have to be melded, the others of the hand, and all that there are.
    pub must: Copies<W>,
    pub in_hand: Copies<W>,
    pub natural: Copies<W>,
    /// The cells of `in_hand` that it costs to leave, the least that one costs, and the most.
    pub costly: W,
    pub lightest: i32,
    pub heaviest: i32,
    /// What a solution that loses nothing weighs.
    pub potential: i32,
    /// The cells of the pinned jokers, and of those that are anchored in runs and in groups.
    pub pinned: W,
    pub only_in_runs: W,
    pub only_in_groups: W,
    /// The free jokers that have to be melded, which include the hand's, and all that there are.
    pub jokers_due: usize,
    pub jokers: usize,
    /// What each card counts in an opening from the hand alone, and what the melds must be worth.
    pub opening: Option<(&'a Weights, i32)>,
    shapes: OnceCell<Vec<Shape<W>>>,
}

impl<'a, W: Word> Puzzle<'a, W> {
    /// `None` if counts cannot express the case, or if laying a card can do harm.
    #[inline(always)]
    pub fn of(case: &'a Case<'a>, board: Board<W>, weights: &'a Weights) -> Option<Self> {
        let (task, melded) = (case.task, case.melded);
        let (required, allowed) = (Copies::<W>::of(&task.required), Copies::<W>::of(&task.allowed));
        let (in_hand, hand_jokers) = (allowed - required, task.allowed.count(Card::JOKER));
        let mut puzzle = Puzzle {
            case,
            board,
            weights,
            must: Copies::<W>::of(melded) + required,
            in_hand,
            natural: in_hand,
            costly: W::EMPTY,
            lightest: i32::MAX,
            heaviest: 0,
            potential: weights.of(Card::JOKER) * hand_jokers as i32,
            pinned: W::EMPTY,
            only_in_runs: W::EMPTY,
            only_in_groups: W::EMPTY,
            jokers_due: melded.count(Card::JOKER) + hand_jokers,
            jokers: 0,
            opening: case
                .threshold
                .filter(|opening| !opening.uses_table)
                .map(|opening| (&opening.values, opening.points)),
            shapes: OnceCell::new(),
        };
        if puzzle.potential < 0 || task.is_capped() {
            return None;
        }
        puzzle.weigh(required)?;
        if !task.loose_allowed.is_empty() {
            let due = Copies::<W>::of(&task.loose_required);
            (puzzle.must, puzzle.natural) = (puzzle.must + due, in_hand + (Copies::<W>::of(&task.loose_allowed) - due));
            puzzle.jokers_due += task.loose_required.count(Card::JOKER);
            puzzle.jokers = task.loose_allowed.count(Card::JOKER) - task.loose_required.count(Card::JOKER);
        }
        if !(case.pins.is_empty() && case.blocks.is_empty()) {
            puzzle.restrict()?;
        }
        (puzzle.natural, puzzle.jokers) = (puzzle.natural + puzzle.must, puzzle.jokers + puzzle.jokers_due);
        Some(puzzle)
    }

    #[inline(always)]
    fn weigh(&mut self, required: Copies<W>) -> Option<()> {
        if required.present().any() {
            self.potential += weight_of(self.weights, &required.0);
        }
        if std::ptr::eq(self.weights, Weights::ones()) {
            (self.costly, self.lightest, self.heaviest) = (self.in_hand.present(), 1, 1);
            self.potential += self.in_hand.count() as i32;
            return Some(());
        }
        for layer in self.in_hand.0 {
            for cell in layer.each() {
                match self.weights.of(cell.card()) {
                    ..0 => return None,
                    0 => {}
                    weight => {
                        (self.lightest, self.heaviest) = (self.lightest.min(weight), self.heaviest.max(weight));
                        (self.costly, self.potential) = (self.costly | cell, self.potential + weight);
                    }
                }
            }
        }
        Some(())
    }

    /// Adds the pinned jokers, and takes out the blocks.
    fn restrict(&mut self) -> Option<()> {
        let (case, in_play) = (self.case, (self.must | self.natural).present());
        for pin in case.pins {
            let cell = W::of_card(pin.place.face);
            if cell.meets(in_play | self.must.0[MOST_COPIES - 1]) {
                return None;
            }
            (self.must, self.pinned) = (self.must + Layers([cell]), self.pinned | cell);
            self.only_in_runs |= cell.only_if(pin.in_group == Some(false));
            self.only_in_groups |= cell.only_if(pin.in_group == Some(true));
            self.jokers_due = self.jokers_due.checked_sub(1)?;
        }
        for meld in case.blocks {
            // A longer run could grow to hold both a two and a high ace.
            if !case.rules.has_classic_melds() || meld.size() >= 9 && case.rules.ace == Ace::Either {
                return None;
            }
            let block = self.board.read(meld);
            self.must = self.must - Layers([self.board.home(block.cells & !block.jokers)]);
            self.jokers_due = self.jokers_due.checked_sub(block.jokers.count() as usize)?;
        }
        (!self.only_in_runs.meets(self.only_in_groups)).then_some(())
    }

    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = Shape<W>> {
        self.case.blocks.iter().filter(|_| W::ROW == u64::ROW).map(|meld| self.board.read(meld))
    }

    /// The melds of the table.
    #[inline(never)]
    pub fn shapes(&self) -> &[Shape<W>] {
        self.shapes.get_or_init(|| self.case.table.iter().map(|meld| self.board.read(meld)).collect())
    }

    /// The table without its blocks.
    #[inline(never)]
    pub fn table<const N: usize>(&self) -> Shares<W, N> {
        let all = self.shapes().iter().fold(Shares::EMPTY, |sum, &shape| sum + Shares::of(&self.board, shape));
        self.blocks().fold(all, |rest, block| rest - Shares::of(&self.board, block))
    }

    /// The cards that the free jokers stand for on the table, at both places.
    pub fn stand_ins<const C: usize>(&self) -> Layers<W, C> {
        let faces = |shape: Shape<W>| Layers([self.board.home(shape.jokers) & !self.pinned]);
        let with_jokers = self.shapes().iter().filter(|shape| shape.jokers.any());
        let all = with_jokers.fold(Layers::<W, C>::EMPTY, |sum, &shape| sum + faces(shape));
        let free = self.blocks().fold(all, |rest, block| rest - faces(block));
        if free.count() as usize <= self.jokers { self.board.mirrored(free) } else { Layers::EMPTY }
    }

    /// The aces that are anchored in runs, but at neither of their places. They are kept out of groups instead, and
    /// so are the free jokers that stand for them.
    #[inline(always)]
    pub fn roaming_aces(&self) -> W {
        (self.only_in_runs & W::first_rows(1)).only_if(self.case.rules.ace == Ace::Either)
    }

    /// The most copies of one card that runs, or groups, have use for. Only for points can jokers add to that.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.natural.depth() + if self.opening.is_some() { self.jokers } else { 0 }
    }
}

#[inline(never)]
pub fn weight_of<W: Word>(weights: &Weights, cards: &[W]) -> i32 {
    cards.iter().fold(0, |sum, layer| layer.each().fold(sum, |sum, cell| sum + weights.of(cell.card())))
}
