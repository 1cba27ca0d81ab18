//! Nogood learning: failures are kept, so that the search does not fail twice for one reason.

use super::puzzle::{IMPOSSIBLE, State};
use crate::cards::{Cells, Counts};

/// Why a state cannot be solved within a slack. The reason holds for every state that has no more of the
/// `scarce` cards and no fewer of the `awkward` ones, whatever its other cards.
#[derive(Clone, Copy)]
pub struct Refutation {
    /// Every solution loses at least this much.
    pub bound: i32,
    /// The cells of which another copy might help.
    pub scarce: Cells,
    /// The cells that cannot all be dealt with.
    pub awkward: Cells,
}

impl Refutation {
    /// Returned when the search has to stop. It depends on no move, so every level returns at once.
    pub const STOPPED: Refutation = Refutation { bound: IMPOSSIBLE, scarce: Cells::EMPTY, awkward: Cells::EMPTY };

    /// Whether this failure, which followed a move with the cells `used`, would also follow one with `instead`.
    pub fn repeats(&self, used: Cells, instead: Cells) -> bool {
        (used & !instead & self.scarce | instead & !used & self.awkward).is_empty()
    }
}

/// A failure, and the state that it came from.
struct Nogood {
    /// That state's cells with a copy and with two, and which of each a state must share for the failure to hold.
    /// This rules out nearly every state that the full comparison would.
    pattern: [Cells; 2],
    fixed: [Cells; 2],
    failure: Refutation,
    state: State,
}

/// The latest failures of branching on one cell.
#[derive(Default)]
struct Bucket {
    nogoods: Vec<Nogood>,
    written: usize,
}

fn pattern(state: &State) -> [Cells; 2] {
    [state.cards.present(), state.cards.repeated()]
}

/// The failures of one puzzle, or of a series. Each starts with none, so no answer depends on an earlier question.
pub struct Nogoods {
    buckets: [Bucket; 52],
    in_use: Cells,
    /// How many failures each card has caused. Recent ones count more.
    activity: Counts<ACTIVITY_BITS>,
    /// Whether any card has become active. Most puzzles are solved before that.
    has_active: bool,
}

const ACTIVITY_BITS: usize = 7;
/// A card is active if its activity reaches this binary digit.
const ACTIVE: usize = 4;
const BUCKET_SIZE: usize = 32;

impl Default for Nogoods {
    fn default() -> Nogoods {
        Nogoods {
            buckets: std::array::from_fn(|_| Bucket::default()),
            in_use: Cells::EMPTY,
            activity: Counts::default(),
            has_active: false,
        }
    }
}

impl Nogoods {
    pub fn clear(&mut self) {
        (self.in_use, self.activity, self.has_active) = (Cells::EMPTY, Counts::default(), false);
    }

    #[inline(always)]
    pub fn learn(&mut self, cell: Cells, state: &State, failure: Refutation) {
        let bucket = &mut self.buckets[cell.index()];
        if !self.in_use.meets(cell) {
            self.in_use |= cell;
            bucket.nogoods.clear();
            bucket.written = 0;
        }
        let pattern = pattern(state);
        let fixed = pattern.map(|cells| failure.awkward & cells | failure.scarce & !cells);
        let nogood = Nogood { pattern, fixed, failure, state: *state };
        match bucket.nogoods.get_mut(bucket.written % BUCKET_SIZE) {
            Some(oldest) => *oldest = nogood,
            None => bucket.nogoods.push(nogood),
        }
        bucket.written += 1;
    }

    /// An earlier failure at `cell` that rules out `state` too. `no_better` compares the restrictions and counters.
    #[inline(always)]
    pub fn recall(
        &self,
        cell: Cells,
        state: &State,
        slack: i32,
        no_better: impl Fn(&State, Cells) -> bool,
    ) -> Option<Refutation> {
        if !self.in_use.meets(cell) {
            return None;
        }
        let [one, two] = pattern(state);
        for Nogood { pattern, fixed, failure, state: old } in self.buckets[cell.index()].nogoods.iter().rev() {
            if ((pattern[0] ^ one) & fixed[0] | (pattern[1] ^ two) & fixed[1]).is_empty()
                && (failure.bound > slack) & (state.jokers <= old.jokers)
                && (state.cards.exceeds(old.cards) & failure.scarce | old.cards.exceeds(state.cards) & failure.awkward)
                    .is_empty()
                && no_better(old, failure.awkward)
            {
                return Some(*failure);
            }
        }
        None
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = (State, Refutation)> {
        let buckets = self.in_use.cards().map(|card| &self.buckets[card.index()]);
        buckets.flat_map(|bucket| &bucket.nogoods).map(|nogood| (nogood.state, nogood.failure))
    }

    #[inline(always)]
    pub fn bump(&mut self, cells: Cells) {
        let carry = self.activity.increment_in(0..ACTIVE, cells);
        if carry.is_empty() {
            return;
        }
        let overflow = self.activity.increment_in(ACTIVE..ACTIVITY_BITS, carry);
        self.has_active = true;
        if overflow.any() {
            let planes = self.activity.0;
            self.activity.0 = std::array::from_fn(|k| planes.get(k + 1).copied().unwrap_or(overflow));
        }
    }

    /// Narrows `cells` to the active ones, then to each of `preferences`, then to the most active.
    /// A step that would leave none is skipped.
    #[inline(always)]
    pub fn most_active(&self, cells: Cells, preferences: [Cells; 3]) -> Cells {
        let (low, high) = self.activity.0.split_at(ACTIVE);
        let preferred = |cells| preferences.into_iter().fold(cells, Cells::prefer);
        let greatest = |cells, planes: &[Cells]| planes.iter().rev().copied().fold(cells, Cells::prefer);
        match self.has_active {
            true => greatest(greatest(preferred(cells.prefer(high.iter().copied().collect())), high), low),
            false => greatest(preferred(cells), low),
        }
    }
}
