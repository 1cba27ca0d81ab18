//! Searches of one position, and of a lazy listing.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use super::errors::convert;
use super::interrupts::detached;
use crate::json::Allowance;
use crate::{Budget, Error, Notation};

#[inline]
pub fn search<T>(
    _py: Python,
    steps: u64,
    notation: Notation,
    run: impl FnOnce(&mut Budget) -> Result<T, Error>,
) -> PyResult<T> {
    run(&mut Budget::new(steps)).map_err(|error| convert(error, notation))
}

/// As [`search`], for one that is often long, and so is not worth trying with the GIL held.
pub fn search_detached<T: Send>(
    py: Python,
    steps: u64,
    notation: Notation,
    run: &(dyn Fn(&mut Budget) -> Result<T, Error> + Sync),
) -> PyResult<T> {
    detached(py, || run(&mut Budget::new(steps)))?.map_err(|error| convert(error, notation))
}

/// As [`search_detached`], for work of several searches.
pub(crate) fn search_interruptibly<T: Send>(
    py: Python,
    steps: Option<u64>,
    notation: Notation,
    run: impl FnOnce(Allowance) -> Result<T, Error> + Send,
) -> PyResult<T> {
    detached(py, || run(Allowance { steps }))?.map_err(|error| convert(error, notation))
}

/// Searches for the `next` item of a lazy `listing`.
pub fn resume<L: Send, T: Send>(
    py: Python,
    listing: &Mutex<L>,
    steps: u64,
    notation: Notation,
    next: impl Fn(&mut L, &mut Budget) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    // A loop in C, such as list(), gives Python no other chance to notice Ctrl-C.
    py.check_signals()?;
    let mut listing = listing.lock_py_attached(py).expect("searches do not panic");
    search(py, steps, notation, |budget| next(&mut listing, budget))
}
