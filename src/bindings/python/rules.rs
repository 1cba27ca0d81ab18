//! The part of `Rules` that the core holds. Python's `Rules` adds the plugin's hooks.

use std::sync::Arc;

use pyo3::prelude::*;

use super::arguments::Arg;
use super::cards::PyCardSet;
use super::errors::{expected, raise};
use super::options::decoded;
use crate::cards::read::Scanner;
use crate::rules::Description;
use crate::{Error, Rules};

#[pyclass(frozen, subclass, name = "CoreRules", module = "remeld._core")]
pub struct PyRules(pub Arc<Rules>);

impl PyRules {
    pub fn of<'a, 'py>(value: Arg<'a, 'py>) -> PyResult<&'a Bound<'py, PyRules>> {
        value.cast().map_err(|_| expected("rules, as remeld.rules(name) gives them", value))
    }
}

#[pymethods]
impl PyRules {
    #[new]
    fn read(py: Python, description: &[u8]) -> PyResult<PyRules> {
        // The shape of the data, the turn and its own melds are the plugin's doing. The rest may be an option's.
        let blame = |error: Error| raise(py, "PluginError", (error.to_string(),));
        let rules = decoded(description).and_then(Description::into_rules).map_err(blame)?;
        if let Err(error) = rules.validate() {
            rules.validate_own_melds().and_then(|()| rules.turn.validate()).map_err(blame)?;
            return Err(error.into());
        }
        Ok(PyRules(Arc::new(rules)))
    }

    fn _to_json(&self, options: &[u8]) -> PyResult<String> {
        Ok(self.0.to_json_with(decoded(options)?))
    }

    fn _kind_sizes(&self) -> Vec<(&str, u8)> {
        self.0.melding.kinds.iter().map(|kind| (&*kind.name, kind.fewest)).collect()
    }

    /// The whole deck.
    #[getter]
    fn cards(&self) -> PyCardSet {
        PyCardSet::new(self.0.cards(), self.0.notation())
    }

    /// What `cards` count in a hand.
    fn points(&self, cards: Arg) -> PyResult<i32> {
        Ok(self.0.card_points.sum(Scanner::default().py_cards(Some(cards))?))
    }
}
