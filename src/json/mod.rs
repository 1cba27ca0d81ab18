//! The JSON of `remeld engine`, for every binding.
//!
//! Python uses the documents and the questions, with its own variants and games. [`Engine`] adds those, for
//! bindings that have no Python.

pub(crate) mod advice;
mod allowance;
pub(crate) mod answers;
pub(crate) mod arranging;
#[cfg(test)]
mod catalogue;
mod decoding;
pub(crate) mod documents;
pub(crate) mod drafts;
mod engine;
pub(crate) mod failure;
pub(crate) mod laying;
pub(crate) mod methods;
pub(crate) mod migrations;
pub(crate) mod moves;
pub(crate) mod params;
#[cfg(any(feature = "python", test))]
pub(crate) mod python_methods;
mod questions;
pub(crate) mod record;
pub(crate) mod requests;
#[cfg(test)]
mod results;
pub(crate) mod saved_match;
mod saves;
pub(crate) mod searcher;
#[cfg(test)]
mod shapes;
mod statuses;
pub(crate) mod typed;
pub(crate) mod values;
pub(crate) mod words;

pub(crate) use allowance::Allowance;
use allowance::if_in_time;
pub(crate) use documents::text_of;
pub use engine::Engine;
pub use failure::Failure;
