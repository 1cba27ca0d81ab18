//! How the copies of each card are shared out.

use std::ops::{Add, Sub};

use super::board::{Board, Shape};
use super::layers::Layers;
use super::word::Word;

/// How many copies of each card go to runs, and how many to groups. An ace in a run is at the place where it
/// stands; every other count of aces is at both places.
#[derive(Clone, Copy)]
pub struct Shares<W, const N: usize> {
    pub runs: Layers<W, N>,
    pub groups: Layers<W, N>,
}

impl<W: Word, const N: usize> Shares<W, N> {
    pub const EMPTY: Self = Shares { runs: Layers::EMPTY, groups: Layers::EMPTY };

    #[inline(always)]
    pub fn of(board: &Board<W>, shape: Shape<W>) -> Self {
        let (cells, is_group) = (shape.cells, shape.is_group());
        Shares {
            runs: Layers::once(cells.only_if(!is_group)),
            groups: Layers::once(board.both(cells).only_if(is_group)),
        }
    }

    pub fn has(&self, part: Self) -> bool {
        !(part.runs.exceeds(self.runs) | part.groups.exceeds(self.groups)).any()
    }

    /// The copies that have gone to either, up to `M`.
    #[inline(always)]
    pub fn total<const M: usize>(&self, board: &Board<W>) -> Layers<W, M> {
        let total = self.runs.resized() + self.groups;
        if board.has_high_aces() { total + board.other_aces(self.runs) } else { total }
    }
}

impl<W: Word, const N: usize> Add for Shares<W, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Shares { runs: self.runs + other.runs, groups: self.groups + other.groups }
    }
}

impl<W: Word, const N: usize> Sub for Shares<W, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Shares { runs: self.runs - other.runs, groups: self.groups - other.groups }
    }
}
