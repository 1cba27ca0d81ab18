//! A variant as its plugin describes it: the parts of `remeld.plugin` as JSON, each under its name in Python's `Rules`.
//!
//! Options are laid over a description, and [`Rules`] are made from it, here for every language.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::definition::Rules;
use super::grammar::KindDescription;
use super::melding::JokerRule;
use super::options::{COMMON, OptionSpec, Options};
use super::rank_points;
use super::turn::Turn;
use crate::cards::{Card, Error, RulesFault, Weights};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Description(pub Options);

/// The common options of a description.
#[derive(Serialize)]
pub(crate) struct InForce {
    /// The value of each.
    pub values: Options,
    /// Those that the user has made other than the plugin says.
    pub changed: Options,
    /// By part, the fields that have changed along with an option's own.
    pub also_changed: Value,
}

impl Description {
    /// Sets the field that an option names.
    pub fn set(&mut self, spec: &OptionSpec, value: &Value) {
        if let Some(field) = &spec.field {
            self.replace(field, spec.field_value(value).clone());
        }
    }

    /// Replaces a part, or a field that is named as in `deck.packs`.
    pub fn replace(&mut self, path: &str, value: Value) {
        match path.split_once('.') {
            Some((part, field)) => self.put(part, field, value),
            None => drop(self.0.insert(path.into(), value)),
        }
    }

    /// Lays the common ones of the `given` options over the parts, and then works out what no part states.
    pub fn apply(&mut self, given: &Options) -> Result<InForce, Error> {
        // An option's value says what the plugin's parts come to, however they put it.
        let had_opening = self.has_opening();
        if !had_opening {
            self.put("opening", "points", Value::Null);
        }
        let free_turn = self.0.get("turn").and_then(|turn| Turn::deserialize(turn).ok()?.without_compulsion());
        if free_turn.is_some() {
            self.put("turn", "must_play", "always".into());
        }
        let mut described = self.clone();
        let set: Vec<_> = COMMON.iter().filter_map(|spec| Some((spec, given.get(&spec.name)?))).collect();
        for other in set.iter().filter(|(_, value)| !value.is_null()).filter_map(|(spec, _)| spec.clears.as_ref()) {
            self.set(OptionSpec::named(COMMON.iter(), other)?, &Value::Null);
        }
        set.iter().for_each(|(spec, value)| self.set(spec, value));

        let usual_limit = self.usual_joker_limit();
        for description in [&mut *self, &mut described] {
            if description.get("melds", "jokers_per_meld").is_none() {
                description.put("melds", "jokers_per_meld", usual_limit.into());
            }
        }
        if !self.has_opening() && had_opening {
            self.put("opening", "points", Value::Null);
        }
        let mut also_changed = json!({});
        let mut change = |description: &mut Description, part: &str, field: &str, value: Value| {
            also_changed[part][field] = value.clone();
            description.put(part, field, value);
        };
        if !had_opening && self.get("opening", "points").is_some_and(Value::is_number) {
            change(self, "opening", "uses_table", false.into());
        }
        if let Some(turn) = free_turn.filter(|_| self.get("turn", "must_play").is_some_and(|when| when != "always")) {
            change(self, "turn", "phases", json!(turn.phases));
        }
        self.settle_match()?;
        self.settle_points(&described)?;

        let values = COMMON.iter().map(|spec| Ok((spec.name.clone(), spec.checked(self.value(spec))?)));
        let changed = set.iter().filter(|(spec, value)| spec.clears.is_some() || described.value(spec) != *value);
        Ok(InForce {
            also_changed,
            values: values.collect::<Result<_, Error>>()?,
            changed: changed.map(|&(spec, value)| (spec.name.clone(), value.clone())).collect(),
        })
    }

    /// The rules, still to be validated. Points are kept only for the cards of the deck.
    pub fn into_rules(mut self) -> Result<Rules, Error> {
        if !self.has_opening() {
            self.0.remove("opening");
        }
        // In the rules, null is the joker rule's own limit.
        let limit = match self.get("melds", "jokers_per_meld") {
            Some(limit) if *limit == Value::from(self.usual_joker_limit()) => Value::Null,
            Some(Value::Null) => u8::MAX.into(),
            limit => limit.cloned().unwrap_or_default(),
        };
        self.put("melds", "jokers_per_meld", limit);
        let kinds = self.take("melds", "kinds");
        for (part, field) in [("melds", "ace"), ("melds", "joker_rule"), ("match", "high_wins")] {
            let value = self.take(part, field);
            self.0.insert(field.into(), value);
        }
        let (by_rank, for_jokers) = (self.rank_points()?, self.take("scoring", "joker_points"));
        self.take("scoring", "rank_points");
        let Description(mut members) = self;
        let melding = members.remove("melds").unwrap_or_default();
        members.insert("melding".into(), melding);

        let mut rules = Rules::from_members(members.into())?;
        let kinds = Vec::<KindDescription>::deserialize(kinds).map_err(super::format::unreadable)?;
        let shape = rules.shape();
        rules.melding.kinds = kinds.into_iter().filter_map(|kind| shape.kind(kind)).collect::<Vec<_>>().into();
        if shape.validate().is_ok() {
            rules.keep_to_deck()?;
            let for_jokers = Option::<i32>::deserialize(for_jokers).map_err(super::format::unreadable)?;
            let points = |card: Card| card.rank().map_or(for_jokers, |rank| by_rank.get(&rank).copied());
            let changes = rules.cards().distinct().filter_map(|card| Some((card, points(card)?)));
            rules.card_points = rules.card_points.with(changes)?;
        }
        Ok(rules)
    }

    fn has_opening(&self) -> bool {
        let is = |field, value: Value| self.get("opening", field) == Some(&value);
        let asks_nothing = is("uses_table", true.into()) && is("points", 0.into()) && is("run", false.into());
        !asks_nothing && !is("points", Value::Null)
    }

    fn settle_match(&mut self) -> Result<(), Error> {
        let is_unset = |field| self.get("match", field).is_none_or(Value::is_null);
        let is = |field, wanted: bool| self.get("match", field).is_some_and(|value| *value == wanted);
        if is_unset("deals") && !is_unset("target") && is("scored", false) {
            return Err(Error::Rules(RulesFault::TargetWithoutScores));
        }
        let never_loses = self.get("scoring", "method").is_some_and(|method| method == "differences")
            && self.get("scoring", "by_hook").is_some_and(|by_hook| *by_hook == false);
        let can_drop_out = !is_unset("drop_out_at") && is("scored", true) && !never_loses;
        let is_open_ended = !is_unset("target") || can_drop_out || is("ends_by_hook", true);
        let (needs_length, by_points) =
            (is_unset("deals") && !is_open_ended, is_open_ended || is("scored_by_hook", true));
        if needs_length {
            self.put("match", "deals", self.0.get("players").cloned().unwrap_or_default());
        }
        if self.get("match", "winner").is_some_and(|winner| winner == "auto") {
            self.put("match", "winner", if by_points { "points" } else { "deals" }.into());
        }
        Ok(())
    }

    /// Gives the options on card points the values that files hold. Unsetting `joker_points` restores the plugin's.
    fn settle_points(&mut self, described: &Description) -> Result<(), Error> {
        if self.get("scoring", "joker_points").is_none_or(Value::is_null) {
            self.put("scoring", "joker_points", described.get("scoring", "joker_points").cloned().unwrap_or_default());
        }
        self.put("scoring", "rank_points", rank_points::text(&self.rank_points()?).into());
        Ok(())
    }

    fn rank_points(&self) -> Result<BTreeMap<u8, i32>, Error> {
        let ranks = self.get("deck", "ranks").and_then(|ranks| u8::deserialize(ranks).ok()).unwrap_or(u8::MAX);
        rank_points::read(self.get("scoring", "rank_points").and_then(Value::as_str).unwrap_or_default(), ranks)
    }

    fn usual_joker_limit(&self) -> Option<u8> {
        JokerRule::deserialize(self.get("melds", "joker_rule")?).ok()?.usual_limit()
    }

    fn value<'a>(&'a self, spec: &'a OptionSpec) -> &'a Value {
        let place = spec.field.as_ref().and_then(|field| field.split_once('.'));
        place.and_then(|(part, field)| self.get(part, field)).unwrap_or(&spec.default)
    }

    fn get(&self, part: &str, field: &str) -> Option<&Value> {
        self.0.get(part)?.get(field)
    }

    fn put(&mut self, part: &str, field: &str, value: Value) {
        if let Some(Value::Object(fields)) = self.0.get_mut(part) {
            fields.insert(field.into(), value);
        }
    }

    fn take(&mut self, part: &str, field: &str) -> Value {
        self.0.get_mut(part).and_then(Value::as_object_mut).and_then(|fields| fields.remove(field)).unwrap_or_default()
    }
}

impl Rules {
    /// A bundled description covers every card that an option could bring in, so the others are dropped.
    fn keep_to_deck(&mut self) -> Result<(), Error> {
        let cards = self.cards();
        for weights in self.opening.iter_mut().map(|opening| &mut opening.values).chain([&mut self.card_points]) {
            *weights = Weights::zeros().with(cards.distinct().map(|card| (card, weights.of(card))))?;
        }
        for only in self.deck.wilds.iter_mut().filter_map(|wild| wild.only.as_mut()) {
            *only = only.only(|card| cards.contains(card));
        }
        Ok(())
    }
}
