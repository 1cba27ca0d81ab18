//! What the search of one puzzle keeps from cover to cover.

use super::fractional::Fractional;
use super::nogoods::{Nogoods, Refutation};
use super::puzzle::{Move, State};
use crate::cards::Cells;
use crate::search::incumbent::Blame;

#[derive(Default)]
pub struct Scratch {
    pub nogoods: Nogoods,
    /// After a success, its moves.
    pub solution: Vec<Move>,
    /// The moves still to try at every level, as a stack.
    pub untried: Vec<Move>,
    /// Those that have failed, likewise: the natural cards used, the state reached, and why it failed.
    pub failed: Vec<(Cells, State, Refutation)>,
    /// Why this puzzle's covers have failed.
    pub blame: Blame,
    /// How many more steps the puzzle gets before its LP relaxation is used.
    pub steps_before_lp: u64,
    /// If not empty, the search gives up once it has placed these cards.
    pub focus: Cells,
    pub fractional: Option<Box<Fractional>>,
}

impl Scratch {
    /// Prepares for another puzzle. The nogoods are kept, so they must hold for it too.
    pub fn begin(&mut self, steps_before_lp: u64, focus: Cells) {
        self.focus = focus;
        (self.blame, self.steps_before_lp, self.fractional) = (Blame::default(), steps_before_lp, None);
    }
}
