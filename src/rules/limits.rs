//! Limits on every play, and on the plays of one step.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::cards::CardSet;

/// Limits on every play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The fewest cards laid.
    pub fewest: u8,
    /// The fewest cards laid by a player who is able to lay that many.
    pub fewest_if_able: u8,
    /// The most cards laid.
    pub most: Option<u8>,
    /// Cards that every play must lay.
    pub required: CardSet,
    /// Cards of which no copy may be laid.
    pub barred: CardSet,
    /// The most cards laid in one turn, over all its plays.
    #[serde(default)]
    pub most_per_turn: Option<u8>,
}

impl Limits {
    /// The most cards that a turn's next play may lay, once its earlier plays have `laid` so many.
    #[inline]
    pub(crate) fn most_after(&self, laid: u8) -> usize {
        let left = self.most_per_turn.map_or(usize::MAX, |most| most.saturating_sub(laid).into());
        self.most.map_or(left, |most| left.min(most.into()))
    }
}

/// Limits on the plays of one step. They hold beside the [`Limits`] on every play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StepLimits {
    /// The fewest cards laid.
    pub fewest: u8,
    /// The most cards laid.
    pub most: Option<u8>,
    /// Whether the play may rearrange the table and use loose cards. If not, it is new melds from the hand alone.
    pub uses_table: bool,
    /// Cards that must be laid.
    pub required: CardSet,
    /// Cards of which no copy may be laid.
    pub barred: CardSet,
}

impl StepLimits {
    /// Those of a step that has none.
    pub(crate) const NONE: StepLimits =
        StepLimits { fewest: 1, most: None, uses_table: true, required: CardSet::EMPTY, barred: CardSet::EMPTY };

    /// How many cards may be laid.
    pub(crate) fn counts(&self) -> RangeInclusive<usize> {
        self.fewest.into()..=self.most.map_or(usize::MAX, usize::from)
    }

    /// Whether exactly these cards may be laid, if they fit.
    pub(crate) fn allows(&self, laid: CardSet) -> bool {
        self.counts().contains(&laid.len()) && self.required.is_subset(laid) && !self.barred.meets(&laid)
    }
}
