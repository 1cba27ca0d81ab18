//! Deals and matches with their past, for rules that need no hook. Python's `Game` and `Match` play the others.

mod one_deal;
mod ruleset;
mod series;

pub use one_deal::{Game, Made};
pub use ruleset::Ruleset;
#[cfg(feature = "python")]
pub(crate) use series::DEALS_BETWEEN_MATCHES;
pub(crate) use series::MOST_DEALS;
pub use series::Match;
