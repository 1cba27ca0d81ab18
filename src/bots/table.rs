//! The built-in bots and their settings, which `table.json` declares, and the reader of specs such as `ladder:level=5`.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::hoarding::{Hoard, Keep};
use super::strategy::{Bot, Strategy};
use crate::cards::{Error, Unknown};
use crate::rules::options::{OptionSpec, Options};

/// The table. Python, the pages and the manual read it too.
pub const BOTS: &str = include_str!("table.json");
/// The setting that every bot has, a plugin's too.
pub const SEED: &str = r#"{"name": "seed", "default": 0, "low": 0, "help": "The seed of the bot's own generator."}"#;

#[derive(Deserialize)]
struct Row {
    name: String,
    settings: Vec<OptionSpec>,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| serde_json::from_str(BOTS).expect("the table is well formed"));

pub fn names() -> impl Iterator<Item = &'static str> {
    ROWS.iter().map(|row| &*row.name)
}

/// A bot's name, and its checked settings.
pub struct Spec {
    pub name: String,
    /// Those that the text gives.
    pub given: Options,
    settings: &'static [OptionSpec],
}

impl Spec {
    /// Reads NAME or NAME:KEY=VALUE:... The name is a built-in bot's, or one of `others`.
    pub fn read(text: &str, others: &[String]) -> Result<Spec, Error> {
        let text = text.to_lowercase();
        let mut parts = text.split(':');
        let name = parts.next().unwrap_or_default().trim();
        let settings = match ROWS.iter().find(|row| row.name == name) {
            Some(row) => &row.settings[..],
            None if others.iter().any(|other| other == name) => &[],
            None => {
                let known = names().map(String::from).chain(others.iter().cloned());
                return Err(Error::UnknownBot(Unknown::new(name, known)));
            }
        };
        let (seed, mut given) = ([serde_json::from_str(SEED).expect("the seed is well formed")], Options::new());
        for (key, value) in parts.map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
            let key = key.trim();
            let checked = match OptionSpec::named(seed.iter().chain(settings), key) {
                Ok(_) if given.contains_key(key) => Err(Error::RepeatedKey(key.into())),
                setting => setting.and_then(|setting| setting.read(&value.into())),
            };
            let checked = checked.map_err(|error| Error::BotSetting { bot: name.into(), cause: Box::new(error) })?;
            given.insert(key.into(), checked);
        }
        Ok(Spec { name: name.into(), given, settings })
    }

    pub fn takes(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.name == key)
    }

    fn value(&self, key: &str) -> &Value {
        let default = || self.settings.iter().find(|setting| setting.name == key).map(|setting| &setting.default);
        self.given.get(key).or_else(default).unwrap_or(&Value::Null)
    }

    fn bot(&self) -> Result<Bot, Error> {
        let number = |key| self.value(key).as_u64().unwrap_or(0);
        let strategy = match &*self.name {
            "ladder" => Strategy::Ladder { level: number("level") as u8 },
            "beginner" => Strategy::BEGINNER,
            "casual" => Strategy::CASUAL,
            "club" => Strategy::CLUB,
            "random" => Strategy::Random,
            "greedy" => Strategy::Greedy,
            "points" => Strategy::Points,
            "hoarder" => Strategy::Hoarder,
            "fair-hoarder" => Strategy::FairHoarder(Hoard {
                stock: number("stock") as u16,
                rival: number("rival") as u16,
                hand: self.value("hand").as_u64().map(|most| most as u16),
                keep: match self.value("keep").as_str() {
                    Some("pairs") => Keep::Pairs,
                    Some("jokers") => Keep::Jokers,
                    _ => Keep::All,
                },
            }),
            _ => Strategy::Master { effort: number("effort") as u32, for_score: self.value("goal") == "score" },
        };
        Ok(Bot { strategy, seed: number("seed"), tidy: self.value("tidy") == true })
    }
}

impl FromStr for Bot {
    type Err = Error;

    /// A built-in bot by its name, with any settings after colons, as in `ladder:level=5:seed=2`.
    fn from_str(text: &str) -> Result<Bot, Error> {
        Spec::read(text, &[])?.bot()
    }
}
