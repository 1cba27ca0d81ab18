//! The JSON of `remeld engine`, for every binding.
//!
//! Python uses the documents and the questions, with its own variants and games. [`Engine`] adds those, for
//! bindings that have no Python.

pub(crate) mod answers;
pub(crate) mod arranging;
#[cfg(test)]
mod catalogue;
mod decoding;
pub(crate) mod documents;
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
pub(crate) mod searcher;
#[cfg(test)]
mod shapes;
mod statuses;
pub(crate) mod typed;
pub(crate) mod values;

pub use engine::Engine;
pub use failure::Failure;

use crate::cards::Error;
use crate::search::Budget;

pub(crate) fn text_of(document: &impl serde::Serialize) -> String {
    serde_json::to_string(document).expect("a document is plain data")
}

/// What each search of one request may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// The steps that the user has allowed, if any.
    pub steps: Option<u64>,
}

impl Allowance {
    pub const USUAL: Allowance = Allowance { steps: None };

    fn for_search(self) -> Budget<'static> {
        Budget::new(self.steps.unwrap_or(Budget::DEFAULT))
    }

    fn for_hint(self) -> Budget<'static> {
        Budget::new(self.steps.unwrap_or(Budget::HINT))
    }
}

/// What a search found, or `None` if it spent its budget.
fn if_in_time<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::SearchLimit(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
