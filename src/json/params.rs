//! The members of a request. Null stands for one that is left out, and 2.0 for 2.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Value;
use serde_json::value::RawValue;

use super::failure::Failure;
use crate::cards::read::{Scanner, quoted};
use crate::cards::{Error, Meld, Unknown};
use crate::rules::{Dialect, with_whole_numbers};

/// More items than any deck has cards.
pub(crate) const MOST_ITEMS: usize = 1000;

/// Each member stays as it was written until it is asked for.
pub(crate) struct Params<'a>(BTreeMap<String, &'a RawValue>);

/// A table as one text, or as a list.
#[derive(Clone, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Melds {
    Text(String),
    Listed(Vec<String>),
}

impl Melds {
    pub fn of(value: Value) -> Option<Melds> {
        match value {
            Value::String(text) => Some(Melds::Text(text)),
            other => listed(other, |meld| joined(meld, " ")).map(Melds::Listed),
        }
    }

    pub fn read(&self, scanner: &mut Scanner, dialect: Dialect) -> Result<Vec<Meld>, Error> {
        let items = match self {
            Melds::Text(text) => return scanner.table(text, dialect),
            Melds::Listed(items) => items,
        };
        let mut table = Vec::with_capacity(items.len());
        items.iter().try_for_each(|item| scanner.listed_meld(item, dialect, &mut table))?;
        Ok(table)
    }
}

impl<'a> Params<'a> {
    pub(super) const NONE: Params<'static> = Params(BTreeMap::new());

    /// The params of one member.
    pub(super) fn of(name: &str, value: &'a RawValue) -> Params<'a> {
        Params([(name.into(), value)].into())
    }

    /// No text at all stands for no params.
    pub fn read(text: &'a str) -> Result<Params<'a>, Failure> {
        match text.trim_start_matches('\u{FEFF}').trim() {
            "" => Ok(Params::NONE),
            text => serde_json::from_str(text).map(Params).map_err(|error| match error.is_data() {
                true => expected("the params to be an object", text).into(),
                false => Failure::not_json(&format!("the params are not whole, valid JSON: {error}")),
            }),
        }
    }

    /// The members of an object within a request.
    pub(super) fn within(object: &'a RawValue, what: &str) -> Result<Params<'a>, Error> {
        let members = serde_json::from_str(object.get());
        members.map(Params).map_err(|_| expected(&format!("{what} to be an object"), object.get()))
    }

    /// Refuses any member that is not one of the `known`.
    pub(super) fn only(&self, known: &[&str]) -> Result<(), Error> {
        let stranger = self.names().find(|name| !known.contains(name));
        stranger.map_or(Ok(()), |name| Err(Error::UnknownKey(Unknown::new(name, known.iter().copied()))))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether the member is there, if only as null.
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied().filter(|raw| raw.get() != "null")
    }

    /// The member as `convert` takes it. `wanted` says what that takes.
    pub(super) fn get<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(raw) = self.raw(name) else { return Ok(None) };
        let found = parsed(raw).and_then(convert);
        found.map(Some).ok_or_else(|| expected(&format!("{} to be {wanted}", quoted(name)), raw.get()))
    }

    pub(super) fn text(&self, name: &str) -> Result<Option<String>, Error> {
        self.get(name, "text", text)
    }

    pub(super) fn flag(&self, name: &str) -> Result<Option<bool>, Error> {
        self.get(name, "true or false", |value| value.as_bool())
    }

    pub(super) fn whole(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Error> {
        let Some(_) = self.raw(name) else { return Ok(None) };
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.get(name, &wanted, |value| value.as_u64().filter(|number| range.contains(number)))
    }

    /// The text of some cards, which may be given one by one.
    pub(super) fn cards(&self, name: &str) -> Result<Option<String>, Error> {
        self.get(name, "cards, as text or a list of up to 1,000 texts", |value| joined(value, " "))
    }

    pub(super) fn colours(&self) -> Result<Option<String>, Error> {
        self.get("colours", "letters, such as \"r,b,h,o\"", |value| joined(value, ","))
    }

    pub(super) fn melds(&self, name: &str) -> Result<Option<Melds>, Error> {
        self.get(name, "melds, as text or a list of up to 1,000", Melds::of)
    }
}

fn parsed(raw: &RawValue) -> Option<Value> {
    serde_json::from_str(raw.get()).ok().map(with_whole_numbers)
}

pub(super) fn text(value: Value) -> Option<String> {
    if let Value::String(text) = value { Some(text) } else { None }
}

pub(super) fn listed<T>(value: Value, convert: impl Fn(Value) -> Option<T>) -> Option<Vec<T>> {
    let Value::Array(items) = value else { return None };
    (items.len() <= MOST_ITEMS).then(|| items.into_iter().map(convert).collect())?
}

pub(super) fn joined(value: Value, separator: &str) -> Option<String> {
    if value.is_string() { text(value) } else { listed(value, text).map(|items| items.join(separator)) }
}

pub(super) fn required<T>(found: Option<T>, name: &str) -> Result<T, Error> {
    found.ok_or_else(|| Error::MissingKey(name.into()))
}

/// A user's JSON in a message: short, and with no control characters.
pub(super) fn shown(json: &str) -> String {
    let start: String = json.chars().take(60).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if json.chars().nth(60).is_some() { start + "…" } else { start }
}

fn expected(what: &str, json: &str) -> Error {
    Error::expected(what, shown(json))
}

pub(super) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let choices = if known.is_empty() { "There is none".into() } else { format!("Choose from: {}", known.join(", ")) };
    format!("unknown {what} {}. {choices}", quoted(name))
}
