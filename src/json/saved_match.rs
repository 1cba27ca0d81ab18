//! A saved match, and a file that may hold either that or one deal. Every binding reads and writes this type.

use serde::{Deserialize, Serialize};

use super::record::{FORMAT, Json, Record, WHAT, holds_a_match, seed};
use super::typed::{typed, whole};
use crate::cards::Error;
use crate::game::MOST_DEALS;
use crate::rules::Rules;

/// `docs/formats.md` describes each member. A deal stays text until it is replayed.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMatch {
    #[serde(deserialize_with = "whole")]
    pub format: u64,
    version: String,
    pub variant: String,
    #[serde(deserialize_with = "whole")]
    pub players: i64,
    pub options: Json,
    #[serde(deserialize_with = "seed")]
    pub seed: u64,
    #[serde(deserialize_with = "whole")]
    pub r#match: u64,
    pub deals: Vec<Json>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<i64>>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugins: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Json>,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Stored {
    Deal(Record),
    Match(SavedMatch),
}

/// The scores and the winners, as a file holds them.
pub(crate) type Outcome = (Vec<i64>, Vec<i64>);

impl SavedMatch {
    /// The `extras` are the `seats`, the `plugins` and the `data`.
    pub fn new(
        rules: &Rules,
        options: Json,
        [seed, number]: [u64; 2],
        deals: Vec<Json>,
        outcome: Option<Outcome>,
        [seats, plugins, data]: [Option<Json>; 3],
    ) -> SavedMatch {
        let (scores, winners) = outcome.unzip();
        SavedMatch {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            variant: rules.variant.clone(),
            players: rules.players.into(),
            options,
            seed,
            r#match: number,
            deals,
            winners,
            scores,
            seats,
            plugins,
            data,
        }
    }

    /// Refuses a finished match that today's rules score differently, or play on. `found` is what they give.
    pub fn require_outcome(&self, found: Option<Outcome>) -> Result<(), Error> {
        let Some(scores) = &self.scores else { return Ok(()) };
        let said = (scores.clone(), self.winners.clone().unwrap_or_default());
        if found.as_ref() == Some(&said) {
            return Ok(());
        }
        let words = |(scores, winners): Outcome| format!("the scores {scores:?} and the winners {winners:?}");
        let today = found.map_or("no end yet".into(), words);
        Err(Error::OtherResult { variant: self.variant.clone(), said: super::params::shown(&words(said)), today })
    }
}

impl Stored {
    /// Checks the format and the shape, but no rule. A match's deals are checked as they are read.
    pub fn read(json: &str) -> Result<Stored, Error> {
        if !holds_a_match(json)? {
            return Record::read(json).map(Stored::Deal);
        }
        let saved: SavedMatch = typed(json, WHAT)?;
        match saved.deals.len() {
            count if (1..=MOST_DEALS as usize).contains(&count) => Ok(Stored::Match(saved)),
            count => Err(Error::expected(format!("a match with 1 to {MOST_DEALS} deals"), count.to_string())),
        }
    }
}
