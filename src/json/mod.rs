//! The JSON of `remeld engine`, for every binding.
//!
//! Python uses the documents and the questions, with its own variants and games. [`Engine`] adds those, for
//! bindings that have no Python.

pub(crate) mod answers;
pub(crate) mod arranging;
pub(crate) mod documents;
mod engine;
pub(crate) mod failure;
pub(crate) mod laying;
pub(crate) mod migrations;
pub(crate) mod moves;
pub(crate) mod params;
pub(crate) mod questions;
pub(crate) mod record;
pub(crate) mod typed;

pub use engine::Engine;
pub use failure::Failure;

use crate::cards::Error;
use crate::search::Budget;

pub(crate) fn text_of(document: &impl serde::Serialize) -> String {
    serde_json::to_string(document).expect("a document is plain data")
}

/// What each search of one request may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// The steps that the user has allowed, if any.
    pub steps: Option<u64>,
    pub interrupt: &'a dyn Fn() -> bool,
}

impl<'a> Allowance<'a> {
    pub const USUAL: Allowance<'static> = Allowance { steps: None, interrupt: &|| false };

    fn for_search(self) -> Budget<'a> {
        Budget::new(self.steps.unwrap_or(Budget::DEFAULT)).with_interrupt(self.interrupt)
    }

    fn for_hint(self) -> Budget<'a> {
        Budget::new(self.steps.unwrap_or(Budget::HINT)).with_interrupt(self.interrupt)
    }
}

/// What a search found, or `None` if it spent its budget.
fn if_in_time<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::SearchLimit(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
