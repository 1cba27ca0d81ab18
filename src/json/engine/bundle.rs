//! The variants that Python has described, and the rules that a request chooses among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::variant::Variant;
use crate::cards::{Error, RulesFault, Unknown};
use crate::game::Ruleset;
use crate::json::documents::FORMAT;
use crate::json::params::{Params, shown};
use crate::json::requests::{BundleFile, Choice};
use crate::json::text_of;
use crate::json::values::NameOrRules;
use crate::rules::options::Options;

/// How many sets of rules are kept, since making one takes longer than most searches.
const MOST_KEPT: usize = 256;
/// How much of their requests' text is kept with them.
const MOST_KEPT_BYTES: usize = 1 << 24;
const MOST_VARIANTS: usize = 1000;
const MOST_FILE_BYTES: usize = 1 << 25;

#[derive(Default)]
pub(super) struct Bundle {
    variants: Vec<Arc<Variant>>,
    kept: BTreeMap<String, Arc<Ruleset>>,
}

impl Bundle {
    /// The variants that an engine starts with. Each is checked only when it is used, so that starting is quick.
    pub fn new(file: BundleFile) -> Result<Bundle, Error> {
        Ok(Bundle { variants: read(file)?, kept: BTreeMap::new() })
    }

    /// Adds the variants of a file in place of their namesakes, and lists them. A built-in one keeps its name.
    pub fn load(&mut self, file: BundleFile) -> Result<String, Error> {
        let (loaded, mut variants) = (read(file)?, self.variants.clone());
        for new in &loaded {
            let is_namesake = |old: &Arc<Variant>| old.names.iter().any(|name| new.names.contains(name));
            if let Some(old) = variants.iter().find(|old| old.is_built_in() && is_namesake(old)) {
                if new.is_built_in() {
                    continue;
                }
                return Err(unreadable(format!("{} has a name of the built-in {}", new.name(), old.name())));
            }
            if new.refusal.is_none() {
                new.chosen(None, &Options::new())?;
            }
            variants.retain(|old| !is_namesake(old));
            variants.push(new.clone());
        }
        if variants.len() > MOST_VARIANTS {
            return Err(unreadable(format!("an engine holds at most {MOST_VARIANTS} variants")));
        }
        *self = Bundle { variants, kept: BTreeMap::new() };
        Ok(listed(&loaded))
    }

    pub fn variants(&self) -> String {
        listed(&self.variants)
    }

    /// The rules that the `variant`, `players` and `options` of a request ask for.
    pub fn chosen(&mut self, Choice { variant, players, options }: &Choice) -> Result<Arc<Ruleset>, Error> {
        let (players, none) = (players.map(|players| players.0 as i64), Options::new());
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
    ///
    /// A save of house rules names their base, so several variants may be able to make them.
    pub fn stored(
        &self,
        format: u64,
        name: &str,
        players: Option<i64>,
        options: Options,
    ) -> Result<Arc<Ruleset>, Error> {
        let stored = |variant: &Arc<Variant>| variant.stored(format, players, options.clone());
        let mut found = self.named(name).and_then(stored);
        for (place, house) in self.variants.iter().filter(|one| one.saved_as == name).enumerate() {
            match found {
                Err(_) if place == 0 => found = stored(house),
                Err(error) => found = stored(house).or(Err(error)),
                Ok(_) => break,
            }
        }
        found.map(Arc::new)
    }

    fn named(&self, name: &str) -> Result<&Arc<Variant>, Error> {
        let word = name.trim().to_lowercase();
        self.variants.iter().find(|variant| variant.names.contains(&word)).ok_or_else(|| {
            let playable = self.variants.iter().filter(|variant| variant.refusal.is_none());
            Error::Rules(RulesFault::UnknownVariant(Unknown::new(name, playable.map(|variant| variant.name()))))
        })
    }

    /// Rules as `remeld rules NAME --json` prints them.
    fn given(&self, json: &RawValue, players: Option<i64>, options: &Options) -> Result<Ruleset, Error> {
        let members = Params::within(json, "the rules")?;
        if members.has("variants") {
            return Err(Error::Rules(RulesFault::BundleAsRules));
        }
        let mut given = Ruleset::from_json(json.get())?;
        let rules = Arc::make_mut(&mut given.rules);
        if rules.move_hooks {
            return Err(Error::Rules(RulesFault::HooksNeedPython(rules.variant.clone())));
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

fn read(BundleFile { format, variants }: BundleFile) -> Result<Vec<Arc<Variant>>, Error> {
    let text = variants.0.0.get();
    if format.0 != u64::from(FORMAT) {
        return Err(unreadable(format!("it is in format {}, and this version reads format {FORMAT}", format.0)));
    }
    if text.len() > MOST_FILE_BYTES {
        return Err(unreadable(format!("it is over {MOST_FILE_BYTES} bytes long")));
    }
    serde_json::from_str(text).map_err(|error| unreadable(shown(&error.to_string())))
}

fn listed(variants: &[Arc<Variant>]) -> String {
    let playable = variants.iter().filter(|variant| variant.refusal.is_none());
    format!("[{}]", playable.map(|variant| variant.about.to_string()).collect::<Vec<_>>().join(","))
}

pub(super) fn unreadable(why: String) -> Error {
    Error::Rules(RulesFault::UnreadableBundle(why))
}
