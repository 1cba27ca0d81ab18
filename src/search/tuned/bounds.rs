//! Lower bounds on the loss of a state.

use super::nogoods::Refutation;
use super::puzzle::{IMPOSSIBLE, Pool, Puzzle, State};
use super::support::{self, Analysis};
use crate::cards::Cells;

impl Puzzle<'_> {
    #[inline(always)]
    pub fn cost_of_leaving(&self, cards: Pool, cells: Cells) -> i32 {
        self.weights.few(cards.minus(self.loose).within(cells & self.weights.positive))
    }

    /// The least loss among cards that only a joker can meld, when there are too few jokers for them all.
    #[inline(always)]
    pub fn isolated_bound(&self, state: &State, analysis: &Analysis) -> Option<Refutation> {
        let isolated = analysis.owed & !analysis.ways.one;
        if state.jokers == 0 || isolated.is_empty() {
            return None;
        }
        let copies = state.cards.minus(self.loose).within(isolated);
        // A single such card can always have a joker.
        if !(copies.0[0].several() | copies.repeated().any()) {
            return None;
        }
        let forced = state.cards.minus(self.optional).within(isolated);
        let each = if state.restrictions == 0 { support::most_per_joker(isolated, analysis.supply.runs) } else { 4 };
        let spare = (u32::from(state.jokers) * each).checked_sub(forced.few());
        let bound = match spare {
            None => IMPOSSIBLE,
            Some(spare) if copies.minus(forced).few() <= spare => return None,
            Some(spare) => self.weights.beyond(copies.minus(forced), spare),
        };
        Some(Refutation { bound, scarce: analysis.supply.missing_near(isolated), awkward: isolated })
    }

    /// The least loss among `crowded` cells, which have two copies and melds for only one.
    #[inline(always)]
    pub fn crowding_bound(&self, state: &State, crowded: Cells) -> Option<Refutation> {
        if crowded.is_empty() {
            return None;
        }
        let forced = (crowded & state.cards.minus(self.optional).repeated()).lowest();
        let costly = crowded & state.cards.minus(self.loose).repeated() & self.weights.positive;
        let (bound, awkward) =
            if forced.is_empty() { (self.weights.of_cells(costly), costly) } else { (IMPOSSIBLE, forced) };
        Some(Refutation { bound, scarce: awkward.neighbourhood() & !state.cards.repeated(), awkward })
    }

    /// The least loss that the cap forces, if the cards and points still needed can be had at all.
    pub fn counter_bound(&self, state: &State) -> i32 {
        let in_hand = state.cards.minus(state.cards.minus(self.optional)).minus(self.loose);
        let short_of_points = self.threshold.filter(|_| state.short > 0).is_some_and(|threshold| {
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
        if state.room == u8::MAX { 0 } else { self.weights.beyond(in_hand, state.room.into()) }
    }
}
