//! The thinking bot. It starts from a heuristic move, and looks for a better one as far as its effort allows.

mod blocks;
mod candidates;
mod comparison;
mod endgame;
mod feeding;
mod forced;
mod habits;
mod heuristic;
mod playouts;
mod steering;
mod thinker;

pub(crate) use candidates::sensible_moves;
#[cfg(feature = "python")]
pub(crate) use comparison::Comparison;
#[cfg(feature = "python")]
pub(crate) use forced::candidates as forced_plays;
pub use playouts::Playouts;
#[cfg(feature = "python")]
pub(crate) use playouts::worth;
pub(crate) use thinker::Thinker;
