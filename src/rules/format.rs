//! Rules as JSON. Formats 1 and 2 only lack some fields, whose `#[serde(default)]` is the value that they had then.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::definition::Rules;
use super::options::Options;
use super::scoring::Scoring;
use super::turn::MustPlay;
use super::wilds::tile_named;
use crate::cards::{Card, CardSet, Error, Notation, RulesFault, Weights, Written};

const FORMAT: u64 = 3;

impl Rules {
    /// Reads and checks rules.
    pub fn from_json(text: &str) -> Result<Rules, Error> {
        let rules = Rules::from_value(text.trim_start_matches('\u{FEFF}').parse().map_err(unreadable)?)?;
        rules.validate()?;
        Ok(rules)
    }

    fn from_value(json: Value) -> Result<Rules, Error> {
        let mut members = Options::deserialize(with_whole_numbers(json)).map_err(unreadable)?;
        let format = members.remove("format").ok_or_else(|| unreadable(de::Error::missing_field("format")))?;
        if !format.as_u64().is_some_and(|format| (1..=FORMAT).contains(&format)) {
            return Err(Error::Rules(RulesFault::UnknownFormat { found: format.to_string(), newest: FORMAT }));
        }
        members.remove("options");
        let high_wins = members.get("high_wins").is_some_and(|value| *value == true);
        members.entry("scoring").or_insert_with(|| serde_json::json!(Scoring::unstated(high_wins)));
        let mut rules = Rules::from_members(members.into())?;
        // Earlier formats said this only by the steps' conditions.
        if rules.turn.clone().without_compulsion().is_some() {
            rules.turn.must_play = MustPlay::Always;
        }
        Ok(rules)
    }

    /// Reads the fields alone, and leaves the rules to be checked.
    pub(super) fn from_members(members: Value) -> Result<Rules, Error> {
        // Wild tiles can be read only once they are named, and the keys may come in any order.
        let wilds = members["deck"]["wilds"].as_array().into_iter().flatten();
        wilds.filter_map(|wild| wild["name"].as_str()).try_for_each(|name| tile_named(name).map(drop))?;
        Rules::deserialize(members).map_err(unreadable)
    }

    /// The rules' JSON, with the `options` that they were made with.
    pub(crate) fn to_json_with(&self, options: Options) -> String {
        let mut members = self.to_value();
        members["options"] = options.into();
        members.to_string()
    }

    fn to_value(&self) -> Value {
        let mut members = Rules::serialize(self, serde_json::value::Serializer).expect("rules are plain data");
        let notation = self.notation();
        members["format"] = FORMAT.into();
        members["card_points"] = self.table_of(&self.card_points, notation);
        if let Some(opening) = &self.opening {
            members["opening"]["values"] = self.table_of(&opening.values, notation);
        }
        let text = |cards: CardSet| Value::from(cards.text(notation));
        members["deck"]["given"] = text(self.deck.given);
        members["limits"]["required"] = text(self.limits.required);
        members["limits"]["barred"] = text(self.limits.barred);
        for (at, wild) in self.deck.wilds.iter().enumerate() {
            members["deck"]["wilds"][at]["only"] = wild.only.map(text).into();
        }
        for (at, kind) in self.melding.kinds.iter().enumerate() {
            for (number, state) in kind.states.iter().enumerate() {
                let written = &mut members["melding"]["kinds"][at]["states"][number]["next"];
                for (place, transition) in state.next.iter().enumerate() {
                    written[place][0] = transition.0.map(|card| card.text(notation)).into();
                }
            }
        }
        members
    }

    /// The number of each card of the deck, and of any other standard card that has one.
    fn table_of(&self, weights: &Weights, notation: Notation) -> Value {
        let cards = self.cards().distinct().chain(Card::all().filter(|&card| weights.of(card) != 0));
        cards.map(|card| (card.text(notation), weights.of(card))).collect()
    }
}

/// JSON with 2.0 as 2: it has one type of number. A huge one may have been rounded on its way, so it stays as it is.
pub(crate) fn with_whole_numbers(value: Value) -> Value {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < (1u64 << 53) as f64;
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Value::Object(members) => members.into_iter().map(|(key, value)| (key, with_whole_numbers(value))).collect(),
        other => other.as_f64().filter(is_whole).map_or(other, |number| (number as i64).into()),
    }
}

pub(super) fn unreadable(error: serde_json::Error) -> Error {
    Error::Rules(RulesFault::Unreadable(error.to_string()))
}

// `remote = "Self"` has made the derived code inherent functions of the same names.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        Rules::from_value(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
