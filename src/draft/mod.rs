//! A turn in the making: a copy of the table and one hand, in which cards can be moved about.

mod catching_up;
mod pile;
mod splitting;
mod spread;
mod state;

pub use pile::Pile;
#[cfg(feature = "python")]
pub(crate) use pile::Placed;
#[cfg(feature = "python")]
pub(crate) use spread::Spread;
pub use spread::{CardMove, Zone};
pub use state::{Draft, OpeningTotal};
