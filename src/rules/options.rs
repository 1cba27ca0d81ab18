//! Options, and checking the values that users give them. `options.json` declares those that every variant takes.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Number, Value};

use crate::cards::read::quoted;
use crate::cards::{Error, RulesFault, Unknown};

/// The table of common options. Python, the pages and the manual read it too.
pub(crate) const COMMON_JSON: &str = include_str!("options.json");

pub(crate) static COMMON: LazyLock<Vec<OptionSpec>> =
    LazyLock::new(|| serde_json::from_str(COMMON_JSON).expect("the table of options is well formed"));

/// Options by name.
pub(crate) type Options = Map<String, Value>;

/// An option of a variant or of a bot.
#[derive(Clone, Deserialize)]
pub(crate) struct OptionSpec {
    pub name: String,
    /// Its type is the option's. With null, that is a whole number that may be left unset.
    pub default: Value,
    low: Option<Number>,
    high: Option<Number>,
    #[serde(default)]
    choices: Vec<Value>,
    /// The field of a description that it sets, such as `deck.packs`.
    pub field: Option<String>,
    /// What the field becomes for each choice, or for false and true, if not the value itself.
    #[serde(default)]
    field_values: Vec<Value>,
    /// The option that is unset when only this one is given a value.
    pub clears: Option<String>,
    /// The name that it has in files from before it was renamed.
    pub formerly: Option<String>,
}

impl OptionSpec {
    pub fn named<'a>(specs: impl IntoIterator<Item = &'a Self> + Clone, name: &str) -> Result<&'a Self, Error> {
        specs.clone().into_iter().find(|spec| spec.name == name).ok_or_else(|| {
            Error::Rules(RulesFault::UnknownOption(Unknown::new(name, specs.into_iter().map(|spec| &spec.name))))
        })
    }

    /// The values allowed, in words.
    pub fn expects(&self) -> String {
        if !self.choices.is_empty() {
            let word = |choice: &Value| choice.as_str().map_or_else(|| choice.to_string(), String::from);
            return format!("one of {}", self.choices.iter().map(word).collect::<Vec<_>>().join(", "));
        }
        let kind = match &self.default {
            Value::Bool(_) => "true or false",
            Value::String(_) => "text",
            number if number.is_f64() => "a number",
            _ => "a whole number",
        };
        let range = match (&self.low, &self.high) {
            (Some(low), Some(high)) => format!(" from {low} to {high}"),
            (Some(low), None) => format!(" of {low} or more"),
            (None, Some(high)) => format!(" of {high} or less"),
            (None, None) => String::new(),
        };
        format!("{kind}{range}{}", if self.default.is_null() { ", or none" } else { "" })
    }

    /// `given` as this option holds it. TOML has no null, so a word may unset an option.
    pub fn checked(&self, given: &Value) -> Result<Value, Error> {
        let is_nothing = |word: &str| ["none", "null", "off"].contains(&&*word.trim().to_lowercase());
        let value = match (&self.default, given) {
            (Value::Null, Value::Null) => return Ok(Value::Null),
            (Value::Null, Value::String(word)) if is_nothing(word) => return Ok(Value::Null),
            (default, Value::Number(number)) if default.is_f64() => Some(number.as_f64().into()),
            (Value::Null | Value::Number(_), Value::Number(number)) if number.is_i64() => Some(given.clone()),
            (Value::Bool(_), Value::Bool(_)) | (Value::String(_), Value::String(_)) => Some(given.clone()),
            _ => None,
        };
        value.filter(|value| self.allows(value)).ok_or_else(|| {
            let shown = given.as_str().map_or_else(|| given.to_string().chars().take(60).collect(), quoted);
            Error::Rules(RulesFault::WrongOption { name: self.name.clone(), wanted: self.expects(), given: shown })
        })
    }

    /// As [`OptionSpec::checked`], but text is read as it would be on a command line.
    pub fn read(&self, given: &Value) -> Result<Value, Error> {
        let Some(word) = given.as_str().map(|text| text.trim().to_lowercase()) else { return self.checked(given) };
        let value = match (&self.default, &*word) {
            (Value::Bool(_), "true" | "yes" | "on" | "1") => Some(true.into()),
            (Value::Bool(_), "false" | "no" | "off" | "0") => Some(false.into()),
            (Value::Bool(_), _) => None,
            (Value::String(_), _) if self.choices.contains(given) => None,
            (Value::String(_), _) => self.choices.iter().find(|&choice| *choice == word).cloned(),
            (default, _) if default.is_f64() => word.parse().ok().and_then(Number::from_f64).map(Value::from),
            _ => word.parse::<i64>().ok().map(Value::from),
        };
        self.checked(value.as_ref().unwrap_or(given))
    }

    /// What the option's field becomes for a checked `value`.
    pub fn field_value<'a>(&'a self, value: &'a Value) -> &'a Value {
        let place = self.choices.iter().position(|choice| is_same(choice, value)).or(value.as_bool().map(usize::from));
        place.and_then(|place| self.field_values.get(place)).unwrap_or(value)
    }

    fn allows(&self, value: &Value) -> bool {
        if !self.choices.is_empty() {
            return self.choices.iter().any(|choice| is_same(choice, value));
        }
        let [low, high] = [&self.low, &self.high].map(|bound| bound.as_ref().and_then(Number::as_f64));
        value
            .as_f64()
            .is_none_or(|number| low.is_none_or(|low| low <= number) && high.is_none_or(|high| number <= high))
    }
}

/// Whether two values are equal, where 2 is 2.0.
fn is_same(one: &Value, other: &Value) -> bool {
    one == other || one.is_number() && one.as_f64() == other.as_f64()
}
