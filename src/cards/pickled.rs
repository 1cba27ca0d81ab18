//! A meld in a pickle: the two words of a classic one, or else its text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::classic::Classic;
use super::error::Error;
use super::meld::Meld;
use super::read::Scanner;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Pickled {
    Classic(Classic),
    Text(String),
}

impl Scanner {
    /// Reads a meld that was judged before it was written.
    pub fn trusted_meld(&mut self, text: &str) -> Result<Meld, Error> {
        let places = self.places(text, true)?;
        self.require_meld_size(&places).map(|()| Meld::of_places(&places))
    }
}

impl Serialize for Meld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.classic().map_or_else(|| Pickled::Text(self.to_string()), Pickled::Classic).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Meld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Meld, D::Error> {
        match Pickled::deserialize(deserializer)? {
            Pickled::Classic(classic) => Ok(classic.into()),
            Pickled::Text(text) => Scanner::default().trusted_meld(&text).map_err(de::Error::custom),
        }
    }
}
