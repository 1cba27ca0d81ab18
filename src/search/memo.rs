//! States that the search has failed from, so that it does not try them again.

use super::puzzle::State;

/// Why a state cannot be solved within a slack.
#[derive(Clone, Copy, Default)]
pub struct Failure {
    /// Every solution loses at least this much.
    pub bound: i32,
    /// The bound would still hold with more copies of any card but these.
    pub blame: u64,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    state: State,
    failure: Failure,
    epoch: u64,
}

/// A hash table that overwrites on collision. It starts each puzzle empty and small, which keeps easy
/// searches in the processor's cache and makes no answer depend on an earlier one.
#[derive(Default)]
pub struct Memo {
    entries: Vec<Entry>,
    bits: u32,
    stored: usize,
    epoch: u64,
}

impl Memo {
    const FIRST_BITS: u32 = 9;
    /// 64-byte entries: 8 MiB.
    const MOST_BITS: u32 = 17;

    pub fn clear(&mut self) {
        (self.bits, self.stored) = (Self::FIRST_BITS, 0);
        self.epoch += 1;
    }

    #[inline]
    pub fn get(&self, state: &State) -> Option<Failure> {
        if self.stored == 0 {
            return None;
        }
        let entry = &self.entries[self.slot(state)];
        (entry.epoch == self.epoch && entry.state == *state).then_some(entry.failure)
    }

    #[inline]
    pub fn insert(&mut self, state: &State, failure: Failure) {
        if self.entries.is_empty() || self.stored >> self.bits > 0 && self.bits < Self::MOST_BITS {
            self.grow();
        }
        let slot = self.slot(state);
        self.entries[slot] = Entry { state: *state, failure, epoch: self.epoch };
        self.stored += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let old_size = if self.stored == 0 { 0 } else { 1 << self.bits };
        self.bits += if old_size == 0 { 0 } else { 2 };
        if self.entries.len() < 1 << self.bits {
            self.entries.resize(1 << self.bits, Entry::default());
        }
        // Slots only move up, so going down overwrites nothing that has yet to move.
        for old in (0..old_size).rev() {
            let entry = self.entries[old];
            if entry.epoch == self.epoch {
                let slot = self.slot(&entry.state);
                self.entries[slot] = entry;
            }
        }
    }

    fn slot(&self, state: &State) -> usize {
        let [ones, twos, fours] = state.cards.0;
        let counters = u64::from_le_bytes([state.jokers, state.room, state.need, state.short as u8, 0, 0, 0, 0]);
        let mixed = ones.wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (twos ^ fours.rotate_left(29)).wrapping_mul(0xBF58_476D_1CE4_E5B9)
            ^ (counters ^ state.ties.rotate_left(32)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - self.bits)) as usize
    }
}
