//! The variants that Python has described, and the rules that a request chooses among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::cards::{Error, RulesFault, Unknown};
use crate::game::Ruleset;
use crate::json::migrations::{self, SKIP_FORCED_PASS};
use crate::json::params::Params;
use crate::json::requests::Choice;
use crate::json::text_of;
use crate::json::values::NameOrRules;
use crate::rules::Description;
use crate::rules::options::{COMMON, OptionSpec, Options};

const FORMAT: u32 = 3;
/// How many sets of rules are kept, since making one takes longer than most searches.
const MOST_KEPT: usize = 256;
/// How much of their requests' text is kept with them.
const MOST_KEPT_BYTES: usize = 1 << 24;

#[derive(Deserialize)]
pub(super) struct Bundle {
    variants: Vec<Variant>,
    #[serde(skip)]
    kept: BTreeMap<String, Arc<Ruleset>>,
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
    /// The plugin's own options.
    options: Vec<OptionSpec>,
    /// The options that a hook reads, or that name no field. Only Python can give them another value.
    unportable: Vec<String>,
    /// Whether files of formats 1 and 2 were played by other rules, which only Python can make.
    has_changed: bool,
    /// The description for the first of the `tables`, with the points of every card that an option could bring in.
    description: Box<RawValue>,
    /// For each number of players, the usual number first: the parts that differ from the `description`.
    tables: Vec<(i64, Options)>,
}

impl Bundle {
    pub fn read(text: &str) -> Result<Bundle, Error> {
        let unreadable = |why: String| Error::Rules(RulesFault::UnreadableBundle(why));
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
    pub fn chosen(&mut self, Choice { variant, players, options }: &Choice) -> Result<Arc<Ruleset>, Error> {
        let (players, none) = (players.map(|players| players.0 as i64), Map::new());
        let options = options.as_ref().map_or(&none, |options| &options.0.0);
        let key = match &variant.0 {
            NameOrRules::Name(name) => text_of(&(name, players, options)),
            NameOrRules::Rules(rules) => text_of(&(&rules.0, players, options)),
        };
        if let Some(chosen) = self.kept.get(&key) {
            return Ok(chosen.clone());
        }
        let chosen = Arc::new(match &variant.0 {
            NameOrRules::Name(name) => self.named(name)?.chosen(players, options)?,
            NameOrRules::Rules(rules) => self.given(&rules.0, players, options)?,
        });
        if self.kept.len() >= MOST_KEPT || self.kept.keys().map(String::len).sum::<usize>() > MOST_KEPT_BYTES {
            self.kept.clear();
        }
        self.kept.insert(key, chosen.clone());
        Ok(chosen)
    }

    /// As [`Bundle::chosen`], for the rules that a file in `format` names.
    pub fn stored(
        &self,
        format: u64,
        name: &str,
        players: Option<i64>,
        options: Options,
    ) -> Result<Arc<Ruleset>, Error> {
        let variant = self.named(name)?;
        if format < 3 && variant.has_changed {
            return Err(Error::Rules(RulesFault::OldRulesNeedPython { variant: variant.name().into(), format }));
        }
        let mut options = migrations::options(format, options, &variant.options);
        let has_old_turn = !variant.has_changed && options.get(SKIP_FORCED_PASS) == Some(&true.into());
        options.retain(|name, _| !has_old_turn || name != SKIP_FORCED_PASS);
        let mut chosen = variant.chosen(players, &options)?;
        if let Some(options) = migrations::without_new_duty(format, &options, &chosen.options) {
            chosen = variant.chosen(players, &options)?;
        }
        if has_old_turn {
            migrations::skip_forced_pass(&mut Arc::make_mut(&mut chosen.rules).turn);
            chosen.options.insert(SKIP_FORCED_PASS.into(), true.into());
        }
        Ok(Arc::new(chosen))
    }

    fn named(&self, name: &str) -> Result<&Variant, Error> {
        let word = name.trim().to_lowercase();
        match self.variants.iter().find(|variant| variant.names.contains(&word)) {
            Some(variant) if variant.move_hooks => Err(has_move_hooks(&word)),
            Some(variant) => Ok(variant),
            None => {
                Err(Error::Rules(RulesFault::UnknownVariant(Unknown::new(name, self.playable().map(Variant::name)))))
            }
        }
    }

    /// Rules as `remeld rules NAME --json` prints them.
    fn given(&self, json: &RawValue, players: Option<i64>, options: &Map<String, Value>) -> Result<Ruleset, Error> {
        let (mut given, members) = (Ruleset::from_json(json.get())?, Params::within(json, "the rules")?);
        let rules = Arc::make_mut(&mut given.rules);
        if rules.move_hooks {
            return Err(has_move_hooks(&rules.variant));
        }
        if let Some(players) = players.filter(|&players| players != i64::from(rules.players)) {
            return Err(Error::Rules(RulesFault::PlayersResolved { resolved: rules.players, players }));
        }
        if let Some((name, _)) = options.iter().find(|&(name, value)| given.options.get(name) != Some(value)) {
            return Err(Error::Rules(RulesFault::OptionResolved(name.clone())));
        }
        // Format 1 does not say whether a game is played with tiles, but a namesake does.
        rules.tiles |= !members.has("tiles") && self.named(&rules.variant).is_ok_and(|namesake| namesake.tiles);
        Ok(given)
    }
}

impl Variant {
    fn name(&self) -> &str {
        self.names.first().map_or("", |name| name)
    }

    /// Without `players`, the rules are for the first of the tables at which the options can make a game.
    fn chosen(&self, players: Option<i64>, given: &Options) -> Result<Ruleset, Error> {
        let specs = self.options.iter().chain(COMMON.iter());
        let read =
            |(name, value): (&String, _)| Ok((name.clone(), OptionSpec::named(specs.clone(), name)?.checked(value)?));
        let given = given.iter().map(read).collect::<Result<Options, Error>>()?;
        let mut refusal = None;
        for (_, parts) in self.tables.iter().filter(|table| players.is_none_or(|players| table.0 == players)) {
            match self.made(parts, &given) {
                Ok(chosen) => return Ok(chosen),
                Err(error) => {
                    refusal = refusal
                        .or(Some(RulesFault::InVariant { variant: self.name().into(), cause: error.to_string() }))
                }
            }
        }
        let (variant, seating, players) = (self.name().into(), self.seating.clone(), players.unwrap_or(0));
        Err(Error::Rules(refusal.unwrap_or(RulesFault::WrongPlayers { variant, seating, players })))
    }

    fn made(&self, parts: &Options, given: &Options) -> Result<Ruleset, Error> {
        let damaged = |error: serde_json::Error| Error::Rules(RulesFault::UnreadableBundle(error.to_string()));
        let mut description: Description = serde_json::from_str(self.description.get()).map_err(damaged)?;
        description.0.extend(parts.clone());
        let (mut own, mut changed) = (Options::new(), Vec::new());
        for spec in &self.options {
            let value = given.get(&spec.name).unwrap_or(&spec.default);
            if *value != spec.default {
                description.set(spec, value);
                changed.push(&spec.name);
            }
            own.insert(spec.name.clone(), value.clone());
        }
        // A variant's own option hides a common one of the same name.
        let mut given = given.clone();
        given.retain(|name, _| !own.contains_key(name));
        let mut common = description.apply(&given)?;
        if let Some(name) = changed.into_iter().chain(common.changed.keys()).find(|name| self.unportable.contains(name))
        {
            return Err(Error::Rules(RulesFault::OptionNeedsPython(name.clone())));
        }
        let rules = description.into_rules()?;
        rules.validate()?;
        common.values.extend(own);
        Ok(Ruleset::named(rules, common.values))
    }
}

fn has_move_hooks(variant: &str) -> Error {
    Error::Rules(RulesFault::HooksNeedPython(variant.into()))
}
