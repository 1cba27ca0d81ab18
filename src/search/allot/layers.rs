//! Small counts for all cards at once, in unary.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Sub};

use super::word::Word;
use crate::cards::CardSet;

/// The most natural copies of one card.
pub const MOST_COPIES: usize = 4;

/// A count of at most `N` for each cell: layer `k` has the cells whose count is above `k`. So `&` is the lesser
/// count and `|` the greater; `+` stops at `N`, and `-` at zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layers<W, const N: usize>(pub [W; N]);

impl<W: Word> Layers<W, MOST_COPIES> {
    /// The natural ones of `cards`.
    #[inline(always)]
    pub fn of(cards: &CardSet) -> Self {
        let (ones, twos, fours) = (W::of_plane(cards, 0), W::of_plane(cards, 1), W::of_plane(cards, 2));
        Layers([fours | ones | twos, fours | twos, fours | ones & twos, fours])
    }
}

impl<W: Word, const N: usize> Layers<W, N> {
    pub const EMPTY: Self = Layers([W::EMPTY; N]);

    #[inline(always)]
    pub fn once(cells: W) -> Layers<W, N> {
        Layers([cells]).resized()
    }

    #[inline(always)]
    pub fn present(self) -> W {
        self.0[0]
    }

    #[inline(always)]
    fn layer(&self, k: usize) -> W {
        if k < N { self.0[k] } else { W::EMPTY }
    }

    /// The same counts, but none above `M`.
    #[inline(always)]
    pub fn resized<const M: usize>(self) -> Layers<W, M> {
        Layers(from_fn(|k| self.layer(k)))
    }

    /// The sum of the counts.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().take_while(|layer| layer.any()).map(|layer| layer.count()).sum()
    }

    /// The greatest count.
    #[inline(always)]
    pub fn depth(self) -> usize {
        self.0.iter().filter(|layer| layer.any()).count()
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(W) -> W) -> Self {
        Layers(from_fn(|k| change(self.0[k])))
    }

    #[inline(always)]
    pub fn within(self, cells: W) -> Self {
        self.map(|layer| layer & cells)
    }

    /// These counts, but those of `other` at `cells`.
    #[inline(always)]
    pub fn choosing(self, other: Self, cells: W) -> Self {
        self.within(!cells) | other.within(cells)
    }

    /// The cells where this count is greater than the other.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> W {
        (self - other).present()
    }

    /// At each cell, the count of the cell that is one rank lower.
    #[inline(always)]
    pub fn below(self) -> Self {
        self.map(W::up)
    }

    #[inline(always)]
    pub fn above(self) -> Self {
        self.map(W::down)
    }
}

impl<W: Word, const N: usize> BitAnd for Layers<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Layers(from_fn(|k| self.0[k] & other.0[k]))
    }
}

impl<W: Word, const N: usize> BitOr for Layers<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Layers(from_fn(|k| self.0[k] | other.0[k]))
    }
}

impl<W: Word, const N: usize, const M: usize> Add<Layers<W, M>> for Layers<W, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Layers<W, M>) -> Self {
        let mut sum = self | other.resized();
        for theirs in 0..M {
            for mine in 0..N {
                if mine + theirs + 1 < N {
                    sum.0[mine + theirs + 1] |= self.0[mine] & other.0[theirs];
                }
            }
        }
        sum
    }
}

impl<W: Word, const N: usize, const M: usize> Sub<Layers<W, M>> for Layers<W, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Layers<W, M>) -> Self {
        let mut rest = Self::EMPTY;
        for theirs in 0..M + 1 {
            for left in 0..N {
                rest.0[left] |= self.layer(left + theirs) & !other.layer(theirs);
            }
        }
        rest
    }
}
