//! A player's first play.

use serde::{Deserialize, Serialize};

use crate::cards::Weights;

/// What a player's first play must be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Opening {
    /// What it must be worth.
    pub points: i32,
    /// What each card counts towards `points`. A joker counts as the card that it is declared to be,
    /// unless the play may use the table, where it cannot be told from other jokers and counts as a joker.
    pub values: Weights,
    /// Whether it may rearrange the table and use loose cards.
    pub uses_table: bool,
    /// Whether natural cards laid from the hand must form a run.
    pub run: bool,
    /// What a joker does for the points.
    #[serde(default, alias = "opening_jokers")]
    pub jokers: OpeningJokers,
    /// Whether a play from the hand alone may go on to use the table. Its new melds may then be rearranged too.
    #[serde(default, alias = "opening_then_table")]
    pub then_table: bool,
}

/// What a joker does for the points of an opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningJokers {
    /// It counts.
    #[default]
    Count,
    /// It counts nothing.
    Zero,
    /// A meld that has one counts nothing.
    Barred,
}
