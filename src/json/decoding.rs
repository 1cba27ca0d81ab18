//! Decoding a request's members into serde structs.
//!
//! A method's params are made of several structs, such as a position and its constraints. Serde's `flatten` cannot
//! refuse an unknown key or keep raw JSON, so each struct takes its own keys from the [`Params`] here instead.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::Value;

use super::params::{Params, parsed, shown};
use crate::cards::Error;

/// The keys of a struct, in order.
pub(super) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    match T::deserialize(Members(None)) {
        Err(Fault::Keys(keys)) => keys,
        _ => &[],
    }
}

/// Refuses a key of the object `json` that a struct lacks, and names the nearest. Any other fault is left for later.
pub(super) fn require_known_keys<T: DeserializeOwned>(json: &str) -> Result<(), Error> {
    Params::read(json).map_or(Ok(()), |members| members.only(keys_of::<T>()))
}

/// A struct, from those of the `params` that are its keys.
pub(super) fn decode<T: DeserializeOwned>(params: &Params) -> Result<T, Error> {
    T::deserialize(Members(Some(params))).map_err(|fault| match fault {
        Fault::Found(error) => error,
        other => Error::expected("an object", other.to_string()),
    })
}

/// A member's value as `convert` takes it. `wanted` says what that takes.
pub(super) fn converted<'de, D: Deserializer<'de>, T>(
    member: D,
    wanted: impl Display,
    convert: impl FnOnce(&str) -> Option<T>,
) -> Result<T, D::Error> {
    struct Text;
    impl<'de> Visitor<'de> for Text {
        type Value = &'de str;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("JSON")
        }

        fn visit_borrowed_str<E>(self, json: &'de str) -> Result<&'de str, E> {
            Ok(json)
        }
    }
    convert(member.deserialize_bytes(Text)?).ok_or_else(|| de::Error::custom(wanted))
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    /// What a value should have been. The struct then adds the key.
    #[error("{0}")]
    Wanted(String),
    #[error("{0}")]
    Found(Error),
    /// The answer to [`keys_of`].
    #[error("{0:?}")]
    Keys(&'static [&'static str]),
}

impl de::Error for Fault {
    fn custom<T: Display>(wanted: T) -> Fault {
        Fault::Wanted(wanted.to_string())
    }

    fn invalid_type(_: Unexpected, wanted: &dyn Expected) -> Fault {
        Fault::custom(wanted)
    }

    fn missing_field(key: &'static str) -> Fault {
        Fault::Found(Error::MissingKey(key.into()))
    }
}

struct Members<'a, 'de>(Option<&'a Params<'de>>);

impl<'de> Deserializer<'de> for Members<'_, 'de> {
    type Error = Fault;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let params = self.0.ok_or(Fault::Keys(keys))?;
        // Null stands for a member that is left out, except that a null seat is an onlooker.
        let onlooker = |key| (key == "seat" && params.has(key)).then_some("null");
        let json = |key| params.raw(key).map(|raw| raw.get()).or(onlooker(key));
        let members: Vec<_> = keys.iter().filter_map(|&key| Some(Member { key, json: json(key)? })).collect();
        let last = Cell::new(None);
        let entries = members.iter().inspect(|&member| last.set(Some(member))).map(|&member| (member.key, member));
        visitor.visit_map(MapDeserializer::new(entries)).map_err(|fault| match (fault, last.get()) {
            (Fault::Wanted(wanted), Some(Member { key, json })) => {
                Fault::Found(Error::expected(format!("{key:?} to be {wanted}"), shown(json)))
            }
            (fault, _) => fault,
        })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::Keys(&[]))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

#[derive(Clone, Copy)]
struct Member<'de> {
    key: &'static str,
    json: &'de str,
}

impl<'de> IntoDeserializer<'de, Fault> for Member<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Member<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match parsed(self.json) {
            Some(Value::Bool(flag)) => visitor.visit_bool(flag),
            Some(Value::String(text)) => visitor.visit_string(text),
            _ => Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.json == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// [`converted`] asks for the member's own JSON this way.
    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_borrowed_str(self.json)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map struct enum identifier ignored_any
    }
}
