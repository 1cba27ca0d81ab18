//! Nogood learning: failures are kept, so that the search does not fail twice for one reason.

use super::layers::Layers;
use super::puzzle::{Counters, IMPOSSIBLE, State};
use crate::rules::Symbols;

const BUCKET_SIZE: usize = 64;

/// Why a state cannot be solved within a slack. The reason holds for every state of the puzzle that has no more of
/// the `scarce` items, no fewer of the `awkward` ones, and counters that are no better.
#[derive(Clone, Copy)]
pub struct Refutation<const W: usize> {
    /// Every solution loses at least this much.
    pub bound: i32,
    pub scarce: Symbols<W>,
    pub awkward: Symbols<W>,
}

impl<const W: usize> Refutation<W> {
    /// The failure of a state that nothing can save but more of the `scarce` items.
    pub fn hopeless(scarce: Symbols<W>) -> Self {
        Refutation { bound: IMPOSSIBLE, scarce, awkward: Symbols::EMPTY }
    }

    /// Whether this failure, of a state with the items `old`, holds for one with the items `new`.
    /// To compare the items that two moves use up, swap the arguments.
    #[inline(always)]
    pub fn covers(&self, old: &Layers<W>, new: &Layers<W>) -> bool {
        (new.exceeds(old) & self.scarce | old.exceeds(new) & self.awkward).is_empty()
    }

    pub fn blame(&mut self, items: Symbols<W>) {
        self.scarce |= items;
        self.awkward |= items;
    }
}

/// A ring buffer of recent failures.
#[derive(Default)]
struct Bucket<const W: usize> {
    nogoods: Vec<(Refutation<W>, State<W>)>,
    /// For each, the items whose presence matters, and those of them that a state must have. That rules out nearly
    /// every state that the full comparison would.
    signatures: Vec<[Symbols<W>; 2]>,
    written: usize,
}

impl<const W: usize> Bucket<W> {
    fn put(&mut self, failure: Refutation<W>, state: &State<W>) {
        let (present, at) = (state.items.present(), self.written % BUCKET_SIZE);
        let signature = [!present & failure.scarce | present & failure.awkward, present & failure.awkward];
        if at < self.nogoods.len() {
            (self.nogoods[at], self.signatures[at]) = ((failure, *state), signature);
        } else {
            self.nogoods.push((failure, *state));
            self.signatures.push(signature);
        }
        self.written += 1;
    }

    #[inline(always)]
    fn find(&self, state: &State<W>, slack: i32, no_better: impl Fn(Counters) -> bool) -> Option<Refutation<W>> {
        let (present, mut end) = (state.items.present(), self.signatures.len());
        let agrees = |&[fixed, has]: &[Symbols<W>; 2]| present & fixed == has;
        while let Some(at) = self.signatures[..end].iter().rposition(agrees) {
            let (failure, old) = &self.nogoods[at];
            if failure.bound > slack && no_better(old.counters) && failure.covers(&old.items, &state.items) {
                return Some(*failure);
            }
            end = at;
        }
        None
    }
}

#[derive(Default)]
pub struct Nogoods<const W: usize> {
    /// The failures of branching on each item, and those that took some search, on any item.
    by_item: Vec<Bucket<W>>,
    costly: Bucket<W>,
    /// How often each item has caused a failure. Recent failures count more.
    activity: Vec<f32>,
    bump: f32,
}

impl<const W: usize> Nogoods<W> {
    pub fn learn(&mut self, item: usize, state: &State<W>, failure: Refutation<W>, was_costly: bool) {
        if self.by_item.len() <= item {
            self.by_item.resize_with(item + 1, Bucket::default);
        }
        self.by_item[item].put(failure, state);
        if was_costly {
            self.costly.put(failure, state);
        }
        self.note_activity(Symbols::one(item));
    }

    /// Fails if an earlier failure at `item`, or a costly one, rules out `state` too.
    #[inline(always)]
    pub fn recall(
        &mut self,
        item: Option<usize>,
        state: &State<W>,
        slack: i32,
        no_better: impl Fn(Counters) -> bool,
    ) -> Result<(), Refutation<W>> {
        let bucket = item.map_or(Some(&self.costly), |item| self.by_item.get(item));
        let Some(failure) = bucket.and_then(|bucket| bucket.find(state, slack, no_better)) else { return Ok(()) };
        self.note_activity(failure.awkward);
        Err(failure)
    }

    fn note_activity(&mut self, items: Symbols<W>) {
        if self.activity.is_empty() || self.bump > 1e20 {
            self.activity.resize(64 * W, 0.0);
            self.activity.iter_mut().for_each(|activity| *activity /= 1e20);
            self.bump = 1.0;
        }
        self.bump *= 1.02;
        items.iter().for_each(|item| self.activity[item] += self.bump);
    }

    /// The most active of `items`, and of equals the first.
    #[inline(always)]
    pub fn most_active(&self, items: Symbols<W>) -> Option<usize> {
        if self.activity.is_empty() {
            return items.first();
        }
        items.iter().reduce(|best, item| if self.activity[item] > self.activity[best] { item } else { best })
    }
}
