//! A deal's score and a match's standing, worked out from the rules' data.

mod ending;
mod standing;

pub(crate) use ending::Ending;
pub use ending::Score;
#[cfg(feature = "python")]
pub(crate) use ending::{resigned_points, resigned_winners};
pub use standing::Standing;
