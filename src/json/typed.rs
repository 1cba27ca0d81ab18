//! Reading JSON into serde types, with cards in any shape and 2.0 as 2.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::params::Melds;
use crate::cards::read::text_of_cards;
use crate::cards::{Card, Error, Meld, Notation, Written, write_joined};
use crate::rules::with_whole_numbers;

/// Reads `json`, and names the member at fault. `what` it should be goes into the message.
pub(super) fn typed<T: DeserializeOwned>(json: &str, what: &'static str) -> Result<T, Error> {
    // Serde would read a struct from a list too.
    if !json.trim_start().starts_with('{') {
        return Err(Error::WrongShape { what, cause: "expected an object".into() });
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let cause = error.to_string().chars().filter(|letter| !letter.is_control()).take(300).collect();
        Error::WrongShape { what, cause }
    })
}

/// For `deserialize_with`: a member whose whole numbers may be written with a point.
pub(super) fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(with_whole_numbers(Value::deserialize(deserializer)?)).map_err(D::Error::custom)
}

/// Some cards. They are written one by one, and read from that or from one text.
#[derive(Clone, Default)]
pub(crate) struct Cards(pub String);

impl Cards {
    pub fn of(cards: impl Iterator<Item = Card>, notation: Notation) -> Cards {
        let mut text = String::with_capacity(4 * cards.size_hint().0);
        write_joined(cards, " ", &notation, &mut text);
        Cards(text)
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.split_ascii_whitespace())
    }
}

impl Melds {
    /// A record has a table for every play, so each meld's text is allocated only once.
    pub fn written(table: &[Meld], notation: Notation) -> Melds {
        let word = |meld: &Meld| {
            let mut text = String::with_capacity(64);
            meld.write(&notation, &mut text);
            text
        };
        Melds::Listed(table.iter().map(word).collect())
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cards, D::Error> {
        text_of_cards(&whole(deserializer)?).map(Cards).map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Melds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Melds, D::Error> {
        Melds::of(whole(deserializer)?).map_err(D::Error::custom)
    }
}
