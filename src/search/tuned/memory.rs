//! Each thread's reusable buffers, in which the puzzles of a series also share their nogoods.

use std::cell::Cell;

use super::block::Block;
use super::puzzle::{Pool, Restriction};
use super::scratch::Scratch;
use crate::cards::Meld;
use crate::rules::Ace;
use crate::search::incumbent::Series;
use crate::search::task::Case;

/// How many cases of a series have their failures kept.
const KEPT_CASES: usize = 8;

thread_local! {
    static MEMORIES: Cell<Vec<Memory>> = const { Cell::new(Vec::new()) };
}

/// What two puzzles must have in common, besides their anchors, to share nogoods.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SeriesKey {
    pub series: Series,
    pub optional: Pool,
    pub loose: Pool,
}

#[derive(Default)]
pub struct Memory {
    key: Option<SeriesKey>,
    /// Anchors first, then every block that a puzzle with this key has had.
    restrictions: Vec<Restriction>,
    scratch: Scratch,
}

fn anchors(case: &Case) -> impl Iterator<Item = Restriction> {
    let pins = case.pins.iter().rev();
    pins.filter_map(|pin| pin.in_group.map(|group| Restriction::Anchor { cell: pin.place.face.cell(), group }))
}

/// Calls `work` with a list of restrictions, the bits of those that `case` has, and the nogoods kept for this `key`.
#[inline]
pub fn with_scratch<T>(
    case: &Case,
    key: Option<SeriesKey>,
    work: impl FnOnce(&[Restriction], u64, &mut Scratch) -> T,
) -> T {
    let mut memories = MEMORIES.take();
    let memory = choose(&mut memories, case, key);
    let anchored = (1 << anchors(case).count()) - 1;
    let restrictions = memory.add_blocks(case.blocks, case.rules.ace, anchored);
    let outcome = work(&memory.restrictions, restrictions, &mut memory.scratch);
    MEMORIES.set(memories);
    outcome
}

/// The first memory is for puzzles outside any series. The choice never depends on an earlier series, so that
/// no answer depends on an earlier question.
#[inline]
fn choose<'a>(memories: &'a mut Vec<Memory>, case: &Case, key: Option<SeriesKey>) -> &'a mut Memory {
    let in_series = |memory: &&Memory| memory.key.zip(key).is_some_and(|(old, new)| old.series == new.series);
    let kept = memories.iter().skip(1).take_while(in_series).count();
    let is_alike = |memory: &Memory| {
        let old = memory
            .restrictions
            .iter()
            .copied()
            .take_while(|restriction| matches!(restriction, Restriction::Anchor { .. }));
        memory.key == key && old.eq(anchors(case))
    };
    let known = (1..=kept).find(|&at| is_alike(&memories[at]));
    let at = known.unwrap_or(if key.is_some() && kept < KEPT_CASES { kept + 1 } else { 0 });
    memories.resize_with(memories.len().max(at + 1), Memory::default);
    let memory = &mut memories[at];
    if known.is_none() || memory.restrictions.len() + case.blocks.len() > 64 {
        memory.key = key;
        memory.restrictions.clear();
        memory.restrictions.extend(anchors(case));
        memory.scratch.nogoods.clear();
    }
    memory
}

impl Memory {
    /// `restrictions` with a bit for each of `blocks`.
    #[inline]
    fn add_blocks(&mut self, blocks: &[Meld], ace: Ace, mut restrictions: u64) -> u64 {
        let (known, mut next) = (self.restrictions.len(), 0);
        for meld in blocks.iter().filter_map(Meld::classic) {
            let is_it = |&at: &usize| {
                matches!(self.restrictions[at], Restriction::Block(block) if block.meld == meld)
                    && restrictions >> at & 1 == 0
            };
            // Blocks mostly come in the order in which they came before.
            let at = (next..known).chain(0..next.min(known)).find(is_it).unwrap_or_else(|| {
                self.restrictions.push(Restriction::Block(Block::new(meld, ace)));
                self.restrictions.len() - 1
            });
            (restrictions, next) = (restrictions | 1 << at, at + 1);
        }
        restrictions
    }
}
