//! What allotting is asked, and what it answers.

use crate::cards::{Cells, Meld};
use crate::search::tuned::puzzle::{Puzzle, State};

/// Where the search starts, and how far it is to go.
pub struct Request<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub state: &'a State,
    /// The melds as they lie, and the cells at which their jokers are pinned.
    pub table: &'a [Meld],
    pub pinned: Cells,
    pub slack: i32,
    pub first_will_do: bool,
}

#[derive(Default)]
pub struct Allotted {
    /// What the best solution found loses.
    pub loss: Option<i32>,
    /// Whether there is none that loses less and is within the slack.
    pub is_least: bool,
}
