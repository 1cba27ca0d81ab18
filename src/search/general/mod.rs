//! The search for any tile set and any kinds of meld, which it knows only as a catalogue.

mod assemble;
mod blame;
mod bounds;
mod case;
mod cover;
mod fractional;
mod layers;
mod listings;
mod moves;
mod nogoods;
mod puzzle;
mod reserve;
#[cfg(test)]
mod tests;

pub use case::solve;
pub use listings::Listings;
