//! Bounds on the numbers in rules.

use std::ops::RangeInclusive;

use crate::cards::{Error, RulesFault};

/// The most players in a deal.
pub const MAX_PLAYERS: usize = 8;
pub(crate) const MOST_LOOSE: usize = 12;

pub(super) fn within(name: &str, value: i32, range: RangeInclusive<i32>) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Rules(RulesFault::OutOfRange { name: name.into(), value, low: *range.start(), high: *range.end() }))
}
