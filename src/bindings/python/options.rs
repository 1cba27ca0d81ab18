//! Options, as JSON in and JSON out.

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::json::migrations;
use crate::rules::Description;
use crate::rules::options::OptionSpec;
use crate::{Engine, Error, RulesFault};

pub fn decoded<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|error| Error::Rules(RulesFault::Unreadable(error.to_string())))
}

#[pyfunction]
pub fn check_option(specs: &[u8], name: &str, value: &[u8], is_typed: bool) -> PyResult<String> {
    let specs: Vec<OptionSpec> = decoded(specs)?;
    let (spec, value) = (OptionSpec::named(&specs, name)?, decoded(value)?);
    let value = if is_typed { spec.read(&value) } else { spec.checked(&value) }?;
    Ok(json!([value, spec.field_value(&value)]).to_string())
}

#[pyfunction]
pub fn option_expects(spec: &[u8]) -> PyResult<String> {
    Ok(decoded::<OptionSpec>(spec)?.expects())
}

#[pyfunction]
pub fn apply_options(description: &[u8], given: &[u8]) -> PyResult<String> {
    Ok(json!(decoded::<Description>(description)?.apply(&decoded(given)?)?).to_string())
}

#[pyfunction]
pub fn stored_options(format: u64, options: &[u8], own: &[u8]) -> PyResult<String> {
    Ok(json!(migrations::options(format, decoded(options)?, &decoded::<Vec<_>>(own)?)).to_string())
}

#[pyfunction]
pub fn without_new_duty(format: u64, written: &[u8], in_force: &[u8]) -> PyResult<String> {
    Ok(json!(migrations::without_new_duty(format, &decoded(written)?, &decoded(in_force)?)).to_string())
}

/// For each of the `deals`, the JSON of the rules that the core makes from a `file` of variants, or None if it refuses.
/// A deal is given as the params of the method `rules`, and its place in a match.
#[pyfunction]
pub fn bundled_rules(file: &str, deals: Vec<(String, u32)>) -> PyResult<Vec<Option<String>>> {
    let mut engine = Engine::new(file).map_err(|failure| Error::Rules(RulesFault::Unreadable(failure.to_string())))?;
    let made = |(params, deal): (String, u32)| {
        let ruleset = engine.ruleset(&params).ok()?;
        Some(ruleset.json_of(&*ruleset.of_deal(deal).ok()?))
    };
    Ok(deals.into_iter().map(made).collect())
}
