//! Deals for reinforcement learning: numbered actions, masks and observations. `docs/rl.md` describes them.

mod choice;
mod episode;
mod observer;
pub mod slots;

pub use choice::Choice;
pub use episode::{Episode, MOST_PASSED_OVER, Setting};
pub use observer::Observer;
