//! The wild tiles that a plugin adds to the deck.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::bounds::within;
use crate::cards::read::is_reserved;
use crate::cards::{Card, CardSet, Error, RulesFault};

const LONGEST_NAME: usize = 16;

/// One kind of wild tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wild {
    #[serde(rename = "name", deserialize_with = "named")]
    pub tile: Card,
    pub copies: u8,
    /// How many neighbouring places of any meld it fills. With none, it lies only where a kind of meld calls for it.
    pub fills: u8,
    /// The cards that it may stand for, if not all.
    pub only: Option<CardSet>,
    /// What it counts in an opening, if not the cards that it stands for.
    pub counts: Option<i32>,
}

impl Wild {
    /// Whether it differs from the joker in nothing but its name, and so is declared and bound as one.
    pub fn is_joker(&self) -> bool {
        self.fills == 1 && self.only.is_none() && self.counts.is_none()
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let part = |field| format!("the {field} of the wild tile {}", self.tile);
        within(&part("copies"), self.copies.into(), 1..=4)?;
        within(&part("fills"), self.fills.into(), 0..=4)?;
        within(&part("counts"), self.counts.unwrap_or(0), 0..=10_000)?;
        if self.only.is_some_and(|only| only.is_empty() || self.fills == 0) {
            return Err(Error::Rules(RulesFault::WildStandsForNone(self.tile.to_string())));
        }
        Ok(())
    }
}

/// The wild tile of this name, which can be read and written from now on.
pub(crate) fn tile_named(name: &str) -> Result<Card, Error> {
    let is_word = (2..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(|letter| letter.is_ascii_lowercase());
    let why = match () {
        _ if !is_word => format!("must be 2 to {LONGEST_NAME} small letters"),
        _ if is_reserved(name) => "already spells a card, or part of one".into(),
        _ => match Card::intern(name) {
            Some(tile) => return Ok(tile),
            None => format!("is one too many: one process knows at most {} names", Card::MOST_NAMES),
        },
    };
    Err(Error::Rules(RulesFault::WildName { name: name.into(), fault: why }))
}

fn named<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
    tile_named(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}
