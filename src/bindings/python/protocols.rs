//! Pickling and hashing.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// The value of a `__reduce__`: what to call, and with what.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)>;

pub fn reduce<'py, T: pyo3::PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> Reduced<'py> {
    Ok((py.get_type::<T>().into_any(), arguments.into_pyobject(py)?))
}

/// Pickles a value that is made of `cards` as its `text`, which its class reads unless it names a wild tile
/// or is not `readable` without rules.
pub fn reduce_text<'py, T: pyo3::PyTypeInfo>(
    py: Python<'py>,
    text: String,
    cards: crate::CardSet,
    readable: bool,
) -> Reduced<'py> {
    let names: Vec<&str> = cards.distinct().filter_map(crate::Card::name).collect();
    if readable && names.is_empty() {
        return reduce::<T>(py, (text,));
    }
    let restored = py.import("remeld._core")?.getattr("restored")?;
    Ok((restored, (py.get_type::<T>(), text, names).into_pyobject(py)?))
}

pub fn hash_of(value: &impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
