//! Keeping what was worked out from values that their owner may change.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// A value for each key so far, nearly always just one. Reading takes no lock. It is no part of its owner's
/// identity: all are equal, and copies share their values.
pub struct Memo<K, V>(Arc<OnceLock<Entry<K, V>>>);

/// A key, its value, and those that came later.
type Entry<K, V> = (K, V, Memo<K, V>);

impl<K, V> Memo<K, V> {
    /// The value of the key that `fits`, if it has been made.
    pub fn find(&self, fits: impl Fn(&K) -> bool) -> Option<&V> {
        let (key, value, later) = self.0.get()?;
        if fits(key) { Some(value) } else { later.find(fits) }
    }

    /// The value of the key that `fits`. If there is none yet, `make` gives that key and its value.
    pub fn get(&self, fits: impl Fn(&K) -> bool, make: impl Fn() -> (K, V)) -> &V {
        let (key, value, later) = self.0.get_or_init(|| {
            let (key, value) = make();
            (key, value, Memo::default())
        });
        if fits(key) { value } else { later.get(fits, make) }
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Arc::default())
    }
}

impl<K, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Memo(self.0.clone())
    }
}

impl<K, V> PartialEq for Memo<K, V> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<K, V> Eq for Memo<K, V> {}

impl<K, V> fmt::Debug for Memo<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[test]
fn a_copy_makes_only_the_values_of_new_keys() {
    let memo = Memo::default();
    let value = |memo: &Memo<u8, u8>, key, made| *memo.get(|&known| known == key, || (key, made));
    assert_eq!([value(&memo, 1, 10), value(&memo.clone(), 1, 11), value(&memo.clone(), 2, 20)], [10, 10, 20]);
}
