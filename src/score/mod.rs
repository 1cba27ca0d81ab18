//! A deal's score and a match's standing, worked out from the rules' data.

mod ending;
mod standing;

#[cfg(feature = "python")]
pub(crate) use ending::Ending;
pub use ending::Score;
pub use standing::Standing;
