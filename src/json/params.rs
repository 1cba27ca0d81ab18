//! The members of a request. Null stands for one that is left out, and 2.0 for 2.

use std::collections::BTreeMap;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

pub(crate) use crate::cards::read::MOST_ITEMS;
use crate::cards::read::{Scanner, is_one_card, quoted, text_of_cards};
use crate::cards::{Error, Meld, Unknown};
use crate::rules::{Dialect, with_whole_numbers};

/// Each member stays as it was written until it is asked for.
pub(crate) struct Params<'a>(BTreeMap<String, &'a RawValue>);

/// A table as one text, or as a list.
#[derive(Clone, serde::Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub(crate) enum Melds {
    Text(String),
    Listed(Vec<String>),
}

impl Melds {
    pub fn of(value: Value) -> Result<Melds, Error> {
        match value {
            Value::Array(melds) if melds.len() <= MOST_ITEMS && !melds.first().is_some_and(is_one_card) => {
                melds.iter().map(text_of_cards).collect::<Result<_, _>>().map(Melds::Listed)
            }
            other => text_of_cards(&other).map(Melds::Text),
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

    /// The members of an object. No text at all stands for none.
    pub fn read(text: &'a str) -> Result<Params<'a>, Error> {
        Params::of_request(text, &[])
    }

    /// As [`Params::read`], where a list gives the members that have these `names`, in order.
    pub(super) fn of_request(text: &'a str, names: &[&str]) -> Result<Params<'a>, Error> {
        let text = text.trim_start_matches('\u{FEFF}').trim();
        if text.is_empty() {
            return Ok(Params::NONE);
        }
        let not_json =
            |error: serde_json::Error| Error::NotJson { what: "the text of the params", fault: error.to_string() };
        if !text.starts_with('[') {
            return Params::of_object(text).map_err(|error| match error.is_data() {
                true => expected("the params to be an object", text),
                false => not_json(error),
            })?;
        }
        let values: Vec<&RawValue> = serde_json::from_str(text).map_err(not_json)?;
        if values.len() > names.len() {
            let wanted = format!("at most {} params by position ({})", names.len(), names.join(", "));
            return Err(Error::expected(wanted, values.len().to_string()));
        }
        Ok(Params(names.iter().map(|&name| name.into()).zip(values).collect()))
    }

    /// The members of an object within a request.
    pub(super) fn within(object: &'a RawValue, what: &str) -> Result<Params<'a>, Error> {
        Params::of_object(object.get()).map_err(|_| expected(&format!("{what} to be an object"), object.get()))?
    }

    /// The inner error is for a key that is given twice, of which a plain map would drop one.
    fn of_object(text: &'a str) -> serde_json::Result<Result<Params<'a>, Error>> {
        struct Object;
        impl<'de> Visitor<'de> for Object {
            type Value = Result<Params<'de>, Error>;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let (mut members, mut repeated) = (BTreeMap::new(), None);
                while let Some((key, value)) = map.next_entry::<String, _>()? {
                    repeated = repeated.or(members.contains_key(&key).then(|| Error::RepeatedKey(key.clone())));
                    members.insert(key, value);
                }
                Ok(repeated.map_or(Ok(Params(members)), Err))
            }
        }
        let mut reader = serde_json::Deserializer::from_str(text);
        let params = reader.deserialize_map(Object)?;
        reader.end().map(|()| params)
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
        let found = parsed(raw.get()).and_then(convert);
        found.map(Some).ok_or_else(|| expected(&format!("{} to be {wanted}", quoted(name)), raw.get()))
    }
}

pub(super) fn parsed(json: &str) -> Option<Value> {
    serde_json::from_str(json).ok().map(with_whole_numbers)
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

/// A user's JSON in a message: short, and with no control characters.
pub(super) fn shown(json: &str) -> String {
    let start: String = json.chars().take(60).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if json.chars().nth(60).is_some() { start + "…" } else { start }
}

fn expected(what: &str, json: &str) -> Error {
    Error::expected(what, shown(json))
}
