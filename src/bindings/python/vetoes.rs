//! Passing a question to Python, which alone can ask a variant's veto.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::cards::PyCardSet;
use super::rules::PyRules;
use crate::{Constraints, Notation};

/// Whether the variant has a veto, and this is not a question that the veto itself has asked.
#[inline]
pub fn must_be_asked(rules: &Bound<PyRules>) -> PyResult<bool> {
    Ok(rules.get().0.move_hooks
        && rules.getattr("has_veto")?.extract()?
        && rules.py().import("remeld._play.vetoes")?.call_method0("is_in_force")?.extract()?)
}

/// What answers for a `position` under its veto. `view` is the one that it came from, if any.
pub fn for_position<'py>(
    position: Bound<'py, PyAny>,
    view: Option<&Py<PyAny>>,
    limits: &Constraints,
    steps: u64,
    notation: Notation,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, named) = (position.py(), PyDict::new(position.py()));
    named.set_item("must_lay", PyCardSet::new(limits.must_lay, notation))?;
    named.set_item("must_keep", PyCardSet::new(limits.must_keep, notation))?;
    named.set_item("fewest", limits.fewest)?;
    named.set_item("most", limits.most.min(u32::MAX as usize))?;
    py.import("remeld._play.vetoed_position")?.call_method1("VetoedPosition", (position, view, named, steps))
}

/// What answers for the hand of a `position`, as cards alone, under its veto.
pub fn for_cards<'py>(position: Bound<'py, PyAny>, steps: u64) -> PyResult<Bound<'py, PyAny>> {
    position.py().import("remeld._play.vetoed_melds")?.call_method1("VetoedMelds", (position, steps))
}
