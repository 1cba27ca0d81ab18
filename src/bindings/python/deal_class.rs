//! The class `Deal`, which views and bots make too. Its Python methods are in `deal`.

use pyo3::prelude::*;

use super::rules::PyRules;
use crate::{Deal, Event};

/// The immutable state of a deal. Each step gives a new one, whose `events` are that step's.
#[pyclass(frozen, name = "Deal", module = "remeld._core")]
pub struct PyDeal {
    pub rules: Py<PyRules>,
    pub deal: Deal,
    /// What happened on the way here from the state before.
    pub events: Vec<Event>,
}

impl PyDeal {
    pub fn wrap(rules: Py<PyRules>, deal: Deal, events: Vec<Event>) -> PyDeal {
        PyDeal { rules, deal, events }
    }
}
