//! One variant as data, and the rules that it gives for some players and options.
//!
//! Python has asked the plugin's hooks about every number of players, every deal, and every value of the options that
//! they read. The other options are laid over those answers here, as they are in Python.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::cards::{Error, RulesFault};
use crate::game::Ruleset;
use crate::json::migrations;
use crate::rules::options::{COMMON, OptionSpec, Options};
use crate::rules::{Description, Rules};
use crate::words::Notes;

/// Where rules change by deal, this option lists those that the user has set, since a save gives every option.
const EVERY_DEAL: &str = "every_deal";

/// `python/remeld/_engine/bundle.py` writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    /// Its name, and then its aliases.
    pub names: Vec<String>,
    /// The name that its saves hold. For house rules, that is their base's.
    pub saved_as: String,
    /// What the method `variants` says of it.
    pub about: Box<RawValue>,
    /// Why only Python can play it.
    pub refusal: Option<String>,
    pub tiles: bool,
    pub is_plugin: bool,
    notes: Arc<Notes>,
    /// How many can play, in words.
    seating: String,
    /// The plugin's own options.
    options: Vec<OptionSpec>,
    /// What house rules set.
    house_options: Options,
    house_players: Option<i64>,
    /// For each option that only Python can give another value, the hook that depends on it.
    fixed_by: Options,
    /// The hooks that ask which deal it is.
    by_deal: Option<String>,
    /// Whether files of formats 1 and 2 were played by other rules, which only Python can make.
    has_changed: bool,
    /// The first table's first deal, with the points of every card that an option could bring in.
    /// Its part `fixed` has the values that the options of `fixed_by` must keep.
    description: Box<RawValue>,
    /// Every way in which a deal differs from that: a part or a `part.field`, and its value.
    changes: Vec<(String, Value)>,
    /// The usual number of players comes first.
    tables: Vec<Table>,
}

/// What the hooks say for one number of players, and for one value of each option that they read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    players: i64,
    options: Options,
    /// For each deal, the numbers of its `changes`.
    deals: Vec<Vec<usize>>,
}

/// A table, and the user's options.
struct Setup {
    variant: Arc<Variant>,
    table: usize,
    own: Options,
    common: Options,
}

impl Variant {
    pub fn name(&self) -> &str {
        self.names.first().map_or("", |name| name)
    }

    pub fn is_built_in(&self) -> bool {
        !self.is_plugin && self.name() == self.saved_as
    }

    /// The rules that a user asks for, over any that house rules set.
    pub fn chosen(self: &Arc<Self>, players: Option<i64>, given: &Options) -> Result<Ruleset, Error> {
        let (mut options, given) = (self.house_options.clone(), self.checked(given)?);
        for spec in COMMON.iter().filter(|spec| given.get(&spec.name).is_some_and(|value| !value.is_null())) {
            options.extend(spec.clears.clone().map(|other| (other, Value::Null)));
        }
        options.extend(given);
        self.made(players.or(self.house_players), &options)
    }

    /// The rules that a file in `format` was played by.
    pub fn stored(self: &Arc<Self>, format: u64, players: Option<i64>, options: Options) -> Result<Ruleset, Error> {
        if format < 3 && self.has_changed {
            return Err(Error::Rules(RulesFault::OldRulesNeedPython { variant: self.saved_as.clone(), format }));
        }
        let mut options = migrations::options(format, options, &self.options);
        options.entry(EVERY_DEAL).or_insert("".into());
        let mut ruleset = self.made(players, &options)?;
        if let Some(options) = migrations::without_new_duty(format, &options, &ruleset.options) {
            ruleset = self.made(players, &options)?;
        }
        Ok(ruleset)
    }

    fn checked(&self, given: &Options) -> Result<Options, Error> {
        let specs = self.options.iter().chain(COMMON.iter());
        let check = |(name, value): (&String, &Value)| match name == EVERY_DEAL && value.is_string() {
            true => Ok((name.clone(), value.clone())),
            false => Ok((name.clone(), OptionSpec::named(specs.clone(), name)?.checked(value)?)),
        };
        given.iter().map(check).collect()
    }

    /// Without `players`, the rules are for the first number at which the options can make a game.
    fn made(self: &Arc<Self>, players: Option<i64>, given: &Options) -> Result<Ruleset, Error> {
        if let Some(refusal) = &self.refusal {
            return Err(Error::Rules(RulesFault::NeedsPython(refusal.clone())));
        }
        let (given, variant) = (self.checked(given)?, self.saved_as.clone());
        let mut refusal = None;
        for setup in self.setups(players, &given) {
            let cause = match setup.ruleset(&given) {
                Ok(ruleset) => return Ok(ruleset),
                Err(error) => error.to_string(),
            };
            refusal.get_or_insert(RulesFault::InVariant { variant: variant.clone(), cause });
        }
        let (seating, players) = (self.seating.clone(), players.unwrap_or(0));
        Err(Error::Rules(refusal.unwrap_or(RulesFault::WrongPlayers { variant, seating, players })))
    }

    fn setups(self: &Arc<Self>, players: Option<i64>, given: &Options) -> Vec<Setup> {
        // A variant's own option hides a common one of the same name.
        let (mut own, mut common) = (Options::new(), given.clone());
        for spec in &self.options {
            own.insert(spec.name.clone(), common.remove(&spec.name).unwrap_or_else(|| spec.default.clone()));
        }
        let fits = |table: &Table| {
            players.is_none_or(|players| table.players == players)
                && table.options.iter().all(|(name, value)| own.get(name) == Some(value))
        };
        let tables = (0..self.tables.len()).filter(|&table| fits(&self.tables[table]));
        tables.map(|table| Setup { variant: self.clone(), table, own: own.clone(), common: common.clone() }).collect()
    }
}

impl Setup {
    fn ruleset(mut self, given: &Options) -> Result<Ruleset, Error> {
        let variant = self.variant.clone();
        let (rules, mut options, changed) = self.deal(0)?;
        let (players, known) = (rules.players.into(), variant.tables[self.table].deals.len());
        let is_too_long = changed.contains_key("match_deals") && rules.match_rule.deals > Some(known as u32);
        if let Some(hooks) = variant.by_deal.clone().filter(|_| is_too_long) {
            return Err(Error::Rules(RulesFault::DealNeedsPython { known, hooks }));
        }
        // An option that only repeats the first deal's value holds for the others if the user has named it.
        let listed = given.get(EVERY_DEAL).and_then(Value::as_str);
        let is_set = |name: &String| {
            let is_listed = listed.is_none_or(|listed| listed.split_whitespace().any(|word| word == name));
            given.contains_key(name) && (is_listed || changed.contains_key(name) || self.own.contains_key(name))
        };
        let of_deals = COMMON.iter().filter(|spec| !spec.field.as_ref().is_some_and(|one| one.starts_with("match.")));
        let every_deal: Vec<&str> =
            of_deals.map(|spec| &spec.name).filter(|name| is_set(name)).map(|name| &**name).collect();
        self.common.retain(|name, _| changed.contains_key(name) || every_deal.contains(&&**name));
        if variant.by_deal.is_some() {
            options.insert(EVERY_DEAL.into(), every_deal.join(" ").into());
        }

        let mut ruleset = Ruleset::named(rules, options);
        (ruleset.is_plugin, ruleset.notes) = (variant.is_plugin, variant.notes.clone());
        if variant.by_deal.is_some() {
            ruleset.later = Some(Arc::new(move |deal| self.of_deal(deal)));
        }
        if let Some(usual) = variant.setups(Some(players), &Options::new()).pop() {
            ruleset.usual = Some(Arc::new(move |deal| usual.of_deal(deal)));
        }
        Ok(ruleset)
    }

    /// The rules of one deal, the value of every option, and the common ones that the user has changed.
    fn deal(&self, deal: u32) -> Result<(Rules, Options, Options), Error> {
        let (variant, table) = (&self.variant, &self.variant.tables[self.table]);
        let Some(changes) = table.deals.get(if variant.by_deal.is_some() { deal as usize } else { 0 }) else {
            return Err(Error::Rules(match variant.by_deal.clone().filter(|_| deal > 0) {
                Some(hooks) => RulesFault::DealNeedsPython { known: table.deals.len(), hooks },
                None => RulesFault::NotDescribed,
            }));
        };
        let damaged = |why: String| Error::Rules(RulesFault::UnreadableBundle(why));
        let mut description: Description =
            serde_json::from_str(variant.description.get()).map_err(|error| damaged(error.to_string()))?;
        for &number in changes {
            let (path, value) = variant.changes.get(number).ok_or_else(|| damaged("it lacks a change".into()))?;
            description.replace(path, value.clone());
        }
        let fixed = description.0.remove("fixed").unwrap_or_default();
        for spec in variant.options.iter().filter(|spec| !table.options.contains_key(&spec.name)) {
            if self.own[&spec.name] != spec.default && !variant.fixed_by.contains_key(&spec.name) {
                description.set(spec, &self.own[&spec.name]);
            }
        }
        let mut in_force = description.apply(&self.common)?;
        in_force.values.extend(self.own.clone());
        if let Some((name, hook)) =
            variant.fixed_by.iter().find(|(name, _)| in_force.values.get(*name) != fixed.get(name))
        {
            let (option, hook) = (name.clone(), hook.as_str().unwrap_or_default().into());
            return Err(Error::Rules(RulesFault::OptionNeedsPython { option, hook }));
        }
        let rules = description.into_rules()?;
        rules.validate()?;
        Ok((rules, in_force.values, in_force.changed))
    }

    /// The rules of any deal. Those of the match itself are the first deal's.
    fn of_deal(&self, deal: u32) -> Result<Rules, Error> {
        let first = self.deal(0)?.0;
        if deal == 0 || self.variant.by_deal.is_none() {
            return Ok(first);
        }
        let (mut rules, ..) = self.deal(deal).map_err(|error| {
            let variant = format!("{}, in deal {deal} of a match", self.variant.saved_as);
            Error::Rules(RulesFault::InVariant { variant, cause: error.to_string() })
        })?;
        (rules.match_rule, rules.high_wins) = (first.match_rule, first.high_wins);
        Ok(rules)
    }
}
