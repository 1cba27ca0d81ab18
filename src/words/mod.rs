//! What a player is shown: the rules in words, what happened, and the faces of cards.

mod changes;
mod deck;
mod faces;
mod melds;
mod narration;
mod prose;
mod scores;
mod sections;
mod turns;
mod writer;

pub use changes::Section;
#[cfg(feature = "python")]
pub(crate) use changes::changes;
pub use faces::Face;
pub(crate) use narration::{Happening, seat_names, sentences};
pub use narration::{Sentence, narrate};
pub(crate) use prose::title;
pub(crate) use sections::DEALS_SHOWN;
pub(crate) use writer::{Notes, Writer};
