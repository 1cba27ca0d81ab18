//! A stable sort in little code. The standard library compiles several kilobytes for each use of its own, which came
//! to a tenth of the WebAssembly.

use std::cmp::Ordering;

/// Up to this many items are sorted by insertion.
const FEW: usize = 32;

pub(crate) trait SmallSort<T> {
    fn small_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// For a key that is costly to find.
    fn small_sort_by_cached_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn small_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.small_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn small_sort(&mut self)
    where
        T: Ord,
    {
        self.small_sort_by(T::cmp);
    }
}

impl<T> SmallSort<T> for [T] {
    fn small_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > FEW {
            return arrange(ordered(self.len(), &|a, b| compare(&self[a], &self[b])), &mut |a, b| self.swap(a, b));
        }
        for mut at in 1..self.len() {
            while at > 0 && compare(&self[at], &self[at - 1]).is_lt() {
                self.swap(at, at - 1);
                at -= 1;
            }
        }
    }

    fn small_sort_by_cached_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        arrange(ordered(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// The places of `count` items, in order.
#[inline(never)]
fn ordered(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings to each place the item that was at its `sources`.
#[inline(never)]
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut at = first;
        while sources[at] != first {
            swap(at, sources[at]);
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut chance = Chance::new(&[1]);
        for count in 0..3 * FEW {
            let mut items: Vec<_> = (0..count).map(|place| (chance.below(9), place)).collect();
            let (mut plain, mut cached) = (items.clone(), items.clone());
            items.sort_by_key(|item| item.0);
            plain.small_sort_by_key(|item| item.0);
            cached.small_sort_by_cached_key(|item| item.0);
            assert_eq!((&plain, &cached), (&items, &items));
        }
    }
}
