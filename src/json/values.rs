//! The values that params take, each with its check and its JSON Schema.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::decoding::converted;
use super::params::{Melds, joined, listed, parsed, text};
use crate::cards::Weights;
use crate::cards::read::text_of_cards;
use crate::draft;
use crate::search::Ties;

pub(crate) const GOALS: &str = "\"cards\" or \"points\"";
pub(crate) const TIES: &str = "\"all\", \"quick\", \"points\" or \"none\"";

pub(crate) fn goal_named<'a>(name: &str, rules: &'a crate::rules::Rules) -> Option<&'a Weights> {
    [("cards", Weights::ones()), ("points", &rules.card_points)].into_iter().find(|one| one.0 == name).map(|one| one.1)
}

const NAMED_TIES: [(&str, Ties); 4] =
    [("all", Ties::All), ("quick", Ties::Quick), ("points", Ties::Points), ("none", Ties::Ignored)];

pub(crate) fn ties_named(name: &str) -> Option<Ties> {
    NAMED_TIES.into_iter().find(|one| one.0 == name).map(|one| one.1)
}

#[cfg(feature = "python")]
pub(crate) fn name_of_ties(ties: Ties) -> Option<&'static str> {
    NAMED_TIES.into_iter().find(|one| one.1 == ties).map(|one| one.0)
}

/// Gives a type the JSON Schema that follows it, under the type's own name.
macro_rules! schema {
    ($name:ident, $schema:tt) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).trim_end_matches("Word").into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(super) use schema;

/// Declares types that hold what a function makes of a member's JSON, where `wanted` says what it takes.
macro_rules! values {
    ($($(#[$meta:meta])* $name:ident($inner:ty), wanted $wanted:expr, $convert:expr, $schema:tt;)*) => {$(
        $(#[$meta])*
        #[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
        pub(crate) struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(member: D) -> Result<$name, D::Error> {
                converted(member, $wanted, $convert).map($name)
            }
        }

        schema!($name, $schema);
    )*};
}

/// JSON with a faulty object goes to the reader as text, so that the fault is named.
fn with_objects(json: &str) -> Option<String> {
    json.contains('{').then(|| json.into())
}

values! {
    CardsText(String), wanted "cards, as text or a list of up to 1,000",
    |json| text_of_cards(&parsed(json)?).ok().or_else(|| with_objects(json)),
    {
        "description": "Cards in any notation, in one string or in a list. A tile may be a [number, colour] pair or an object.",
        "anyOf": [{"type": "string"}, {"type": "array", "items": {"anyOf": [
            {"type": "string"}, {"type": "array", "items": {"type": ["integer", "string"]}}, {"type": "object"},
        ]}}],
    };

    TableText(Melds), wanted "melds, as text or a list of up to 1,000",
    |json| Melds::of(parsed(json)?).ok().or_else(|| with_objects(json).map(Melds::Text)),
    {
        "description": "Melds in any notation: a list of them, or one string with `/` between.",
        "anyOf": [{"type": "string"}, {"type": "array", "items": {"$ref": "#/$defs/CardsText"}}],
    };

    Colours(String), wanted "letters, such as \"r,b,h,o\"",
    |json| joined(parsed(json)?, ","),
    {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]};

    Names(Vec<String>), wanted "a list of names, of up to 200 bytes each",
    |json| listed(parsed(json)?, |name| text(name).filter(|name| name.len() <= 200)),
    {"type": "array", "items": {"type": "string"}};

    Goal(String), wanted GOALS,
    |json| text(parsed(json)?).filter(|name| ["cards", "points"].contains(&name.as_str())),
    {"enum": ["cards", "points"]};

    RankedBy(String), wanted "\"wins\" or \"score\"",
    |json| text(parsed(json)?).filter(|name| ["wins", "score"].contains(&name.as_str())),
    {"enum": ["wins", "score"]};

    TieRule(String), wanted TIES,
    |json| text(parsed(json)?).filter(|name| ties_named(name).is_some()),
    {"enum": ["all", "quick", "points", "none"]};

    CardWeights(Vec<(String, i32)>), wanted format_args!("an object of whole numbers within ±{}", Weights::LIMIT),
    |json| object(json)?.into_iter().map(|(card, weight)| Some((card, weight.as_i64()?.try_into().ok()?))).collect(),
    {"type": "object", "additionalProperties": {"type": "integer"}};

    Watcher(Option<u64>), wanted "a seat, or null for an onlooker",
    |json| if json == "null" { Some(None) } else { parsed(json)?.as_u64().map(Some) },
    {"description": "A seat, or null for an onlooker.", "type": ["integer", "null"], "minimum": 0};

    Options(Object), wanted "an object",
    |json| object(json).map(Object),
    {"type": "object", "additionalProperties": {"type": ["boolean", "number", "string", "null"]}};

    VariantChoice(NameOrRules), wanted "a variant's name or its rules",
    |json| match json.starts_with('{') {
        true => raw(json).map(NameOrRules::Rules),
        false => text(parsed(json)?).map(NameOrRules::Name),
    },
    {
        "description": "A variant's name. In C and JavaScript, also any variant's rules.",
        "anyOf": [{"type": "string"}, {"$ref": "#/$defs/Rules"}],
    };

    Zone(draft::Zone), wanted draft::Zone::EXPECTED,
    |json| match parsed(json)? {
        name if name == "hand" => Some(draft::Zone::Hand),
        name if name == "loose" => Some(draft::Zone::Loose),
        number => number.as_u64()?.try_into().ok().map(draft::Zone::Pile),
    },
    {"anyOf": [{"enum": ["hand", "loose"]}, {"type": "integer", "minimum": 0}]};

    AnyJson(Raw), wanted "JSON", raw, {};

    AnyObject(Raw), wanted "an object",
    |json| raw(json).filter(|_| json.starts_with('{')),
    {"type": "object"};

    Numbers(Vec<u64>), wanted "a list of whole numbers",
    |json| listed(parsed(json)?, |number| number.as_u64()),
    {"type": "array", "items": {"type": "integer", "minimum": 0}};

    Hands(Vec<String>), wanted "a list of hands",
    |json| listed(parsed(json)?, |hand| text_of_cards(&hand).ok()),
    {"type": "array", "items": {"$ref": "#/$defs/CardsText"}};

    OpenedSeats(Openers), wanted "true, false, a list of seats, or true or false for each seat",
    |json| openers(parsed(json)?),
    {"anyOf": [{"type": "boolean"}, {"type": "array", "items": {"type": ["integer", "boolean"]}}]};
}

#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub(crate) enum Openers {
    All(bool),
    Seats(Vec<u64>),
}

fn openers(value: Value) -> Option<Openers> {
    if let Value::Bool(all) = value {
        return Some(Openers::All(all));
    }
    let flagged = |flags: Vec<bool>| (0..).zip(flags).filter_map(|(seat, flag)| flag.then_some(seat)).collect();
    let seats = listed(value.clone(), |flag| flag.as_bool()).map(flagged);
    seats.or_else(|| listed(value, |seat| seat.as_u64())).map(Openers::Seats)
}

/// What `remeld rules NAME --json` prints.
#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct Rules {
    format: u8,
    variant: String,
    players: u8,
    options: Options,
    #[serde(flatten)]
    others: std::collections::BTreeMap<String, Value>,
}

/// JSON that is passed on as it was written.
pub(crate) struct Raw(pub Box<RawValue>);

/// An object in which 2.0 has become 2.
pub(crate) struct Object(pub Map<String, Value>);

#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub(crate) enum NameOrRules {
    Name(String),
    Rules(Raw),
}

fn raw(json: &str) -> Option<Raw> {
    RawValue::from_string(json.into()).ok().map(Raw)
}

fn object(json: &str) -> Option<Map<String, Value>> {
    if let Value::Object(members) = parsed(json)? { Some(members) } else { None }
}

/// A whole number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub(crate) struct Whole<const LOW: u64 = 0, const HIGH: u64 = { u32::MAX as u64 }>(pub u64);

impl<'de, const LOW: u64, const HIGH: u64> Deserialize<'de> for Whole<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(member: D) -> Result<Self, D::Error> {
        let convert = |json: &str| parsed(json)?.as_u64().filter(|number| (LOW..=HIGH).contains(number));
        converted(member, format_args!("a whole number from {LOW} to {HIGH}"), convert).map(Whole)
    }
}

#[cfg(test)]
impl<const LOW: u64, const HIGH: u64> schemars::JsonSchema for Whole<LOW, HIGH> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Whole{LOW}To{HIGH}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "integer", "minimum": LOW, "maximum": HIGH})
    }
}
