//! The one problem that the search solves: cover cards with melds, losing as little weight as possible.

use super::block::Block;
use super::shapes;
use crate::cards::{Cells, Classic, Counts, Weights};
use crate::rules::Ace;

/// Natural cards, up to seven of each.
pub type Pool = Counts<3>;

/// A loss greater than any real one.
pub const IMPOSSIBLE: i32 = 1 << 29;

/// What stays fixed while a puzzle is solved. A cell's copies are used in the order: those that must be
/// melded, those from the hand, loose ones. So the number left tells which kind is next.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub ace: Ace,
    pub weights: &'a Weights,
    /// The copies that may be left, from the hand or loose.
    pub optional: Pool,
    pub loose: Pool,
    pub restrictions: &'a [Restriction],
    pub one_joker_a_meld: bool,
    pub strictness: Strictness,
    /// Whether laying a hand card can do harm, through a cap or a negative weight.
    pub laying_may_hurt: bool,
    pub threshold: Option<Threshold<'a>>,
}

/// How much of the question a puzzle enforces. Each level is tried only if the answer to the one
/// before breaks a condition that it ignored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strictness {
    /// Any number of cards may be laid, and jokers may be left over.
    Relaxed,
    /// The numbers of cards and points are tracked.
    Counted,
    /// And every joker is placed.
    Exact,
}

/// How an opening's points are counted.
#[derive(Clone, Copy)]
pub struct Threshold<'a> {
    pub values: &'a Weights,
    /// Whether whole melds count, jokers as declared, or only the cards from the hand.
    pub whole_melds: bool,
}

/// What changes as melds are made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct State {
    pub cards: Pool,
    /// The restrictions not yet dealt with, a bit each.
    pub restrictions: u64,
    pub jokers: u8,
    /// How many more hand cards may be laid.
    pub room: u8,
    /// How many more hand cards must be laid.
    pub need: u8,
    /// How many more opening points are needed.
    pub short: u16,
}

/// Something on the table that is not free to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restriction {
    /// A joker that acts as the natural card at `cell`, but only in a group or only in a run.
    Anchor { cell: Cells, group: bool },
    /// A meld that stays together.
    Block(Block),
}

/// One meld made, or one block added to.
#[derive(Clone, Copy)]
pub struct Move {
    pub cells: Cells,
    /// Those of `cells` that free jokers fill.
    pub jokers: Cells,
    /// The bit of the block that is added to, or 0.
    pub block: u64,
}

impl Move {
    pub fn naturals(self) -> Cells {
        self.cells & !self.jokers
    }

    pub fn joker_count(self) -> u8 {
        self.jokers.cards().count() as u8
    }
}

impl Puzzle<'_> {
    /// The state after a move and what the move costs, unless it lays too many cards.
    /// `must` are the cells whose next copy has to be melded.
    #[inline(always)]
    pub fn after(&self, state: &State, must: Cells, made: Move) -> Option<(State, i32)> {
        let mut next = *state;
        next.cards.decrement(made.naturals());
        next.jokers -= made.joker_count();
        next.restrictions &= !made.block;
        let mut unclaimed = made.naturals();
        for (bit, restriction) in self.pending(state.restrictions) {
            let Restriction::Anchor { cell, group } = *restriction else { break };
            let into_group = match self.pending(made.block).next() {
                Some((_, Restriction::Block(block))) => block.meld.is_group(),
                _ => made.cells.is_group(),
            };
            if unclaimed.meets(cell) && group == into_group {
                unclaimed &= !cell;
                next.restrictions &= !bit;
            }
        }
        if self.strictness == Strictness::Relaxed {
            return Some((next, 0));
        }
        let from_hand = made.naturals() & !must & state.cards.exceeds(self.loose);
        let laid = from_hand.cards().count() as u8;
        if state.room != u8::MAX {
            next.room = state.room.checked_sub(laid)?;
        }
        next.need = state.need.saturating_sub(laid);
        if let Some(threshold) = self.threshold {
            let worth = threshold.values.of_cells(if threshold.whole_melds { made.cells } else { from_hand });
            next.short = (i32::from(state.short) - worth).max(0) as u16;
        }
        Some((next, -self.weights.of_cells(from_hand & self.weights.negative)))
    }

    /// Whether the counters are met and the jokers that are left can be placed.
    pub fn is_finished(&self, state: &State) -> bool {
        let by_themselves = state.jokers >= 3 && !self.one_joker_a_meld;
        let block_room = |(_, restriction): (u64, &Restriction)| match restriction {
            Restriction::Block(block) => u32::from(self.joker_room(block.meld)),
            Restriction::Anchor { .. } => 0,
        };
        let placed = self.strictness < Strictness::Exact
            || by_themselves
            || self.pending(state.restrictions).map(block_room).sum::<u32>() >= state.jokers.into();
        let jokers_make_up = || {
            self.threshold.filter(|threshold| threshold.whole_melds && by_themselves).is_some_and(|threshold| {
                let melds = shapes::joker_melds(state.jokers, threshold.values, self.ace);
                melds.iter().map(|&cells| threshold.values.of_cells(cells)).sum::<i32>() >= state.short.into()
            })
        };
        state.need == 0 && placed && (state.short == 0 || jokers_make_up())
    }

    /// Whether the restrictions and counters of `state` leave it no better off than `other` with the `awkward` cards.
    #[inline(always)]
    pub fn is_no_better(&self, state: &State, other: &State, awkward: Cells) -> bool {
        let restrictions = state.restrictions ^ other.restrictions;
        let is_no_help = |(bit, restriction): (u64, &Restriction)| {
            matches!(restriction, Restriction::Block(_)) && other.restrictions & bit != 0
                || self.is_irrelevant(restriction, awkward)
        };
        (state.room <= other.room && state.need >= other.need && state.short >= other.short)
            && match self.strictness {
                Strictness::Exact => restrictions == 0 && state.jokers == other.jokers,
                _ => self.pending(restrictions).all(is_no_help),
            }
    }

    /// Whether `restriction` is a block that none of the `awkward` cards could join.
    #[inline(always)]
    pub fn is_irrelevant(&self, restriction: &Restriction, awkward: Cells) -> bool {
        self.strictness == Strictness::Relaxed
            && matches!(restriction, Restriction::Block(block) if !block.reach().meets(awkward))
    }

    /// The restrictions whose bits are in `pending`, with those bits.
    #[inline(always)]
    pub fn pending(&self, pending: u64) -> impl Iterator<Item = (u64, &Restriction)> {
        let restrictions = self.restrictions;
        Cells::from_bits(pending).cards().map(move |bit| (1 << bit.index(), &restrictions[bit.index()]))
    }

    /// The blocks whose bits are in `pending`, with those bits.
    #[inline(always)]
    pub fn blocks(&self, pending: u64) -> impl Iterator<Item = (u64, &Block)> {
        self.pending(pending).filter_map(|(bit, restriction)| match restriction {
            Restriction::Block(block) => Some((bit, block)),
            Restriction::Anchor { .. } => None,
        })
    }

    /// How many more jokers `meld` may take, its length permitting.
    pub fn jokers_allowed(&self, meld: Classic) -> u8 {
        if self.one_joker_a_meld { u8::from(meld.jokers.is_empty()) } else { u8::MAX }
    }

    /// How many jokers could simply be added to `meld`.
    pub fn joker_room(&self, meld: Classic) -> u8 {
        let longest = if meld.is_group() { 4 } else { 13 };
        self.jokers_allowed(meld).min(longest - meld.size() as u8)
    }
}

pub fn pool(cards: Counts<4>) -> Pool {
    cards.within(Cells::NATURALS).resized()
}
