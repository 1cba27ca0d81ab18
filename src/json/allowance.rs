//! The steps that a request's searches may take.

use crate::cards::Error;
use crate::search::Budget;

/// What each search of one request may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// The steps that the user has allowed, if any.
    pub steps: Option<u64>,
}

impl Allowance {
    pub const USUAL: Allowance = Allowance { steps: None };

    pub(super) fn for_search(self) -> Budget<'static> {
        Budget::new(self.steps.unwrap_or(Budget::DEFAULT))
    }

    pub(super) fn for_hint(self) -> Budget<'static> {
        Budget::new(self.steps.unwrap_or(Budget::HINT))
    }
}

/// What a search found, or `None` if it spent its budget.
pub(super) fn if_in_time<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::SearchLimit(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
