//! The cards, and how they are dealt.

use serde::{Deserialize, Serialize};

use super::wilds::Wild;
use crate::cards::CardSet;

/// The cards, and how they are dealt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Deck {
    /// Packs, each with one card of every suit and rank.
    pub packs: u8,
    /// Jokers, in all.
    pub jokers: u8,
    /// Cards dealt to each player.
    pub hand_size: u8,
    /// Cards dealt face up.
    pub loose: u8,
    /// Cards dealt to a player at a time.
    pub batch: u8,
    /// What is added to `hand_size` for each seat, from seat 0 on.
    #[serde(default)]
    pub extra_by_seat: Vec<i16>,
    /// What is added to `hand_size` for each player in the order of play, from the one who starts.
    #[serde(default)]
    pub extra_by_order: Vec<i16>,
    /// Cards that each player is handed before the shuffle, as part of the hand.
    #[serde(default)]
    pub given: CardSet,
    /// How many suits a pack has.
    #[serde(default = "four")]
    pub suits: u8,
    /// How many ranks a pack has.
    #[serde(default = "thirteen")]
    pub ranks: u8,
    #[serde(default)]
    pub(crate) wilds: Vec<Wild>,
}

fn four() -> u8 {
    4
}

fn thirteen() -> u8 {
    13
}

impl Deck {
    /// Whether it has the 52 usual cards, and nothing else but jokers.
    #[inline]
    pub(crate) fn is_standard(&self) -> bool {
        (self.suits, self.ranks) == (4, 13) && self.wilds.is_empty()
    }
}
