//! The exact search, and the questions that it answers. `docs/contributing/search.md` explains how it works.

mod allot;
#[cfg(test)]
mod allot_tests;
mod arrange;
mod bonds;
mod budget;
mod declared;
mod few_breaks;
mod forms;
mod general;
mod hint;
mod incumbent;
mod instructions;
mod plays;
mod questions;
mod simplex;
mod solver;
mod task;
mod tidier;
mod ties;
mod tuned;

pub use arrange::Arrangements;
pub use budget::Budget;
#[cfg(feature = "python")]
pub(crate) use budget::WORK_DONE;
pub use hint::Hint;
pub use instructions::Instruction;
pub use plays::Plays;
pub(crate) use questions::may_be_melded;
pub use task::Constraints;
pub use ties::{Solution, Ties, solve_all};
