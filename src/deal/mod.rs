//! One deal: the cards, whose turn it is, and what an action does.

mod action;
mod default_move;
mod edit;
mod event;
mod layout;
mod moving;
mod public;
mod sample;
mod state;
mod turns;
mod view;
#[cfg(test)]
mod view_tests;

pub use action::Action;
pub(crate) use event::EventParts;
#[cfg(feature = "python")]
pub(crate) use event::shows_cards;
pub use event::{End, Event, Sink};
pub use layout::Layout;
pub(crate) use public::LastChance;
pub use public::Public;
pub use state::{Deal, LastPlay};
pub use view::View;
