//! What each sensible move is worth, in a position or in a game that has been played.

pub(crate) mod adviser;
pub(crate) mod contest;
mod estimate;
pub(crate) mod playouts;
pub(crate) mod schedule;
pub(crate) mod typed;

pub use adviser::{Adviser, Appraisal, Lapse};
pub use estimate::Estimate;
