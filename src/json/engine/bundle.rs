//! The variants and the bots that Python has described, and the rules that a request chooses among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::options::Declared;
use crate::bots::{Bot, Strategy};
use crate::cards::read::quoted;
use crate::cards::{Error, Weights};
use crate::json::params::{Params, required, text, unknown};
use crate::rules::Rules;

const FORMAT: u32 = 1;
/// How many sets of rules are kept, since making one takes longer than most searches.
const MOST_KEPT: usize = 256;
/// How much of their requests' text is kept with them.
const MOST_KEPT_BYTES: usize = 1 << 24;

#[derive(Deserialize)]
pub(super) struct Bundle {
    variants: Vec<Variant>,
    bots: Vec<NamedBot>,
    #[serde(skip)]
    kept: BTreeMap<String, Arc<Chosen>>,
}

#[derive(Deserialize)]
struct Variant {
    /// Its name, and then its aliases.
    names: Vec<String>,
    /// What the method `variants` says of it.
    about: Box<RawValue>,
    move_hooks: bool,
    tiles: bool,
    /// How many can play, in words.
    seating: String,
    /// In the order in which they are applied.
    options: Vec<Declared>,
    /// The rules for the first of the `tables`, with the points of every card that an option could bring in.
    members: Box<RawValue>,
    /// For each number of players, the usual number first: where its rules differ from `members`, and how.
    tables: Vec<(u64, Vec<(String, Value)>)>,
}

#[derive(Deserialize)]
struct NamedBot {
    name: String,
    options: Vec<Declared>,
}

/// Rules, with what a save needs to name them.
pub(super) struct Chosen {
    pub rules: Arc<Rules>,
    /// Every option's value, but for later ones that nobody has set.
    pub options: Map<String, Value>,
    /// The JSON that they came as, unless they came by name.
    pub given: Option<Box<RawValue>>,
}

impl Chosen {
    pub fn to_json(&self) -> String {
        let mut members = serde_json::to_value(&*self.rules).expect("rules are plain data");
        members["options"] = self.options.clone().into();
        members.to_string()
    }
}

impl Bundle {
    pub fn read(text: &str) -> Result<Bundle, Error> {
        let unreadable = |why: String| Error::Rules(format!("unreadable bundle: {why}; `remeld bundle` prints one"));
        let format = Params::read(text).map_err(|failure| unreadable(failure.to_string()))?.raw("format");
        if format.is_none_or(|format| format.get() != FORMAT.to_string()) {
            return Err(unreadable(format!("it is not in format {FORMAT}")));
        }
        serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|error| unreadable(error.to_string()))
    }

    fn playable(&self) -> impl Iterator<Item = &Variant> {
        self.variants.iter().filter(|variant| !variant.move_hooks)
    }

    pub fn variants(&self) -> String {
        format!("[{}]", self.playable().map(|variant| variant.about.get()).collect::<Vec<_>>().join(","))
    }

    /// The rules that the `variant`, `players` and `options` of a request ask for.
    pub fn chosen(&mut self, params: &Params) -> Result<Arc<Chosen>, Error> {
        let key = ["variant", "players", "options"].map(|name| params.raw(name).map_or("", RawValue::get)).join("\0");
        if let Some(chosen) = self.kept.get(&key) {
            return Ok(chosen.clone());
        }
        let variant = required(params.raw("variant"), "variant")?;
        let players = params.get("players", "a whole number", |players| players.as_i64())?;
        let object = |value| if let Value::Object(options) = value { Some(options) } else { None };
        let options = params.get("options", "an object", object)?.unwrap_or_default();
        let chosen = Arc::new(match variant.get().starts_with('{') {
            true => self.given(variant, players, &options)?,
            false => {
                let name = params.get("variant", "a variant's name or its rules", text)?;
                self.named(&name.unwrap_or_default())?.chosen(players, &options)?
            }
        });
        if self.kept.len() >= MOST_KEPT || self.kept.keys().map(String::len).sum::<usize>() > MOST_KEPT_BYTES {
            self.kept.clear();
        }
        self.kept.insert(key, chosen.clone());
        Ok(chosen)
    }

    fn named(&self, name: &str) -> Result<&Variant, Error> {
        let word = name.trim().to_lowercase();
        match self.variants.iter().find(|variant| variant.names.contains(&word)) {
            Some(variant) if variant.move_hooks => Err(has_move_hooks(&word)),
            Some(variant) => Ok(variant),
            None => Err(Error::Rules(unknown("variant", name, self.playable().map(Variant::name)))),
        }
    }

    /// Rules as `remeld rules NAME --json` prints them.
    fn given(&self, json: &RawValue, players: Option<i64>, options: &Map<String, Value>) -> Result<Chosen, Error> {
        let (mut rules, members) = (Rules::from_json(json.get())?, Params::within(json, "the rules")?);
        if rules.move_hooks {
            return Err(has_move_hooks(&rules.variant));
        }
        if let Some(players) = players.filter(|&players| players != i64::from(rules.players)) {
            return Err(Error::Rules(format!("these rules are for {} players, not {players}", rules.players)));
        }
        let own = members.get("options", "an object", |own| own.as_object().cloned())?.unwrap_or_default();
        if let Some((name, _)) = options.iter().find(|&(name, value)| own.get(name) != Some(value)) {
            let name = quoted(name);
            return Err(Error::Rules(format!("rules are already resolved; print them anew with the option {name}")));
        }
        // Format 1 does not say whether a game is played with tiles, but a namesake does.
        rules.tiles |= !members.has("tiles") && self.named(&rules.variant).is_ok_and(|namesake| namesake.tiles);
        Ok(Chosen { rules: Arc::new(rules), options: own, given: Some(json.to_owned()) })
    }

    pub fn native_bots(&self) -> Vec<&str> {
        self.bots.iter().map(|bot| &*bot.name).filter(|name| Strategy::named(name, 1, false).is_some()).collect()
    }

    /// The bot NAME or NAME:KEY=VALUE:...
    pub fn bot(&self, text: &str) -> Result<Bot, Error> {
        let text = text.trim().to_lowercase();
        let mut parts = text.split(':');
        let name = parts.next().unwrap_or_default();
        let known = self.bots.iter().find(|bot| bot.name == name);
        let options = &known.ok_or_else(|| Error::Input(unknown("bot", name, self.native_bots())))?.options;
        let mut settings: Map<_, _> = options.iter().map(|one| (one.name.clone(), one.default.clone())).collect();
        for (key, value) in parts.map(|pair| pair.split_once('=').unwrap_or((pair, ""))) {
            let checked = declared(options, key).and_then(|option| option.checked(&value.into()));
            settings.insert(key.into(), checked.map_err(|error| Error::Input(format!("the bot {name}: {error}")))?);
        }
        let number = |key| settings.get(key).and_then(Value::as_u64).unwrap_or(0);
        let for_score = settings.get("goal").is_some_and(|goal| goal == "score");
        let strategy = Strategy::named(name, number("effort") as u32, for_score).ok_or_else(|| {
            Error::Input(format!(
                "the bot {name} needs Python's scoring. Choose from: {}",
                self.native_bots().join(", ")
            ))
        })?;
        Ok(Bot { strategy, seed: number("seed") })
    }
}

impl Variant {
    fn name(&self) -> &str {
        self.names.first().map_or("", |name| name)
    }

    /// Without `players`, the rules are for the first of the tables at which the options can make a game.
    fn chosen(&self, players: Option<i64>, given: &Map<String, Value>) -> Result<Chosen, Error> {
        let checked = |(name, value): (&String, _)| Ok((name.clone(), declared(&self.options, name)?.checked(value)?));
        let given = given.iter().map(checked).collect::<Result<Map<_, _>, Error>>()?;
        let tables = self.tables.iter().filter(|table| players.is_none_or(|players| table.0 as i64 == players));
        let mut refusal = None;
        for (_, changes) in tables {
            match self.made(changes, &given) {
                Ok(chosen) => return Ok(chosen),
                Err(error) => refusal = refusal.or(Some(format!("{}: {error}", self.name()))),
            }
        }
        let (name, seating, players) = (self.name(), &self.seating, players.unwrap_or(0));
        Err(Error::Rules(refusal.unwrap_or_else(|| format!("{name} is for {seating} players, not {players}"))))
    }

    fn made(&self, changes: &[(String, Value)], given: &Map<String, Value>) -> Result<Chosen, Error> {
        let damaged = || Error::Rules("the bundle is damaged".into());
        let mut members: Value = serde_json::from_str(self.members.get()).map_err(|_| damaged())?;
        for (at, value) in changes {
            members.pointer_mut(at).ok_or_else(damaged)?.clone_from(value);
        }
        let mut options = members["options"].as_object().ok_or_else(damaged)?.clone();
        for option in &self.options {
            if let Some(value) = given.get(&option.name) {
                let usually = options.insert(option.name.clone(), value.clone());
                option.apply(value, usually.as_ref().unwrap_or(&option.default), &mut members)?;
            }
        }
        let rules = settled(Rules::from_members(&members.to_string())?)?;
        Ok(Chosen { rules: Arc::new(rules), options, given: None })
    }
}

/// The rules as Python would have made them: with points only for the cards of their deck, and with no limit on
/// jokers that only repeats the joker rule's own.
fn settled(mut rules: Rules) -> Result<Rules, Error> {
    let (most, stated) = (rules.most_jokers(), rules.melding.jokers_per_meld.take());
    if rules.most_jokers() != most {
        rules.melding.jokers_per_meld = stated;
    }
    rules.validate_deal()?;
    let cards = rules.cards();
    for weights in rules.opening.iter_mut().map(|opening| &mut opening.values).chain([&mut rules.card_points]) {
        *weights = Weights::zeros().with(cards.distinct().map(|card| (card, weights.of(card))))?;
    }
    rules.validate()?;
    Ok(rules)
}

fn declared<'a>(options: &'a [Declared], name: &str) -> Result<&'a Declared, Error> {
    let names = || options.iter().map(|option| &*option.name);
    options.iter().find(|option| option.name == name).ok_or_else(|| Error::Rules(unknown("option", name, names())))
}

fn has_move_hooks(variant: &str) -> Error {
    Error::Rules(format!("the variant {} has per-move hooks, which only Python can run", quoted(variant)))
}
