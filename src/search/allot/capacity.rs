//! Which counts of cards runs can hold, and which groups can. Both are computed for all cells at once.

use std::array::from_fn;

use super::board::{Board, Shape};
use super::layers::Layers;
use super::shares::Shares;
use super::word::Word;

/// The greatest `min_run` that rules may have.
const LONGEST_MIN_RUN: usize = 6;

/// Where cards can be melded: in new melds, and beside the blocks.
#[derive(Clone, Copy)]
pub struct Capacity<W, const N: usize> {
    pub board: Board<W>,
    has_blocks: bool,
    /// How many blocks each cell would extend: upwards, downwards, and as a group's missing suit.
    over_runs: Layers<W, N>,
    under_runs: Layers<W, N>,
    in_groups: Layers<W, N>,
}

impl<W: Word, const N: usize> Capacity<W, N> {
    /// Blocks are only right with the classic melds, where a card beside one needs at most one other.
    #[inline(always)]
    pub fn beside(board: Board<W>, blocks: impl Iterator<Item = Shape<W>>) -> Self {
        let none = Layers::EMPTY;
        let mut capacity = Capacity { board, has_blocks: false, over_runs: none, under_runs: none, in_groups: none };
        for block in blocks {
            let (cells, is_group) = (block.cells, block.is_group());
            let outside = |beside: W, applies| Layers([(beside & !cells).only_if(applies)]);
            capacity.has_blocks = true;
            capacity.over_runs = capacity.over_runs + outside(cells.up(), !is_group);
            capacity.under_runs = capacity.under_runs + outside(cells.down(), !is_group);
            capacity.in_groups = capacity.in_groups + board.mirrored(outside(cells.whole_rows(), is_group));
        }
        capacity
    }

    /// A wide word never has any, so it is compiled without them.
    #[inline(always)]
    pub fn has_blocks(&self) -> bool {
        W::ROW == u64::ROW && self.has_blocks
    }

    /// Whether the melds are runs and groups of three, and there are no blocks.
    #[inline(always)]
    pub fn is_usual(&self) -> bool {
        (self.board.min_run, self.board.min_group, self.has_blocks()) == (3, 3, false)
    }

    /// The same as a usual one, in a form that lets the compiler see so.
    #[inline(always)]
    pub fn as_usual(&self) -> Self {
        Capacity::beside(self.board.with_sizes(3, 3), std::iter::empty())
    }

    /// The most of `cards` that runs can hold. Each run through a card has some `i` cards next below it, or else
    /// `min_run - i` next above. Up to runs of three, the greatest counts that this allows can all be had at once.
    #[inline(always)]
    pub fn in_runs(&self, cards: Layers<W, N>) -> Layers<W, N> {
        match self.board.min_run {
            _ if self.has_blocks() => in_runs(3, [self.over_runs, self.under_runs], cards),
            3 => in_runs(3, [Layers::EMPTY; 2], cards),
            length => in_runs_of(length as usize, cards),
        }
    }

    /// `least`, and the cards that its runs cannot do without if runs hold at most `most`.
    #[inline(always)]
    pub fn with_run_partners(&self, least: Layers<W, N>, most: Layers<W, N>) -> Layers<W, N> {
        match self.has_blocks() {
            true => with_run_partners(3, [self.over_runs, self.under_runs], least, most),
            false => with_run_partners(self.board.min_run as usize, [Layers::EMPTY; 2], least, most),
        }
    }

    /// The cells at which `runs` has too few cards for the runs that began just below. Up to runs of three,
    /// [`Capacity::in_runs`] leaves none.
    #[inline(always)]
    pub fn cut_short(&self, runs: Layers<W, N>) -> W {
        if self.board.min_run <= 3 {
            return W::EMPTY;
        }
        let starts = runs - runs.below();
        (1..self.board.min_run).fold(Layers::<W, N>::EMPTY, |begun, _| (begun + starts).below()).exceeds(runs)
    }

    /// The most of `cards` that groups can hold.
    #[inline(always)]
    pub fn in_groups(&self, cards: Layers<W, N>) -> Layers<W, N> {
        let spare = self.spare_in_groups(cards);
        let held = Layers(from_fn(|k| cards.0[k] & spare[k].0));
        if self.has_blocks() { cards & (held + self.in_groups) } else { held }
    }

    /// `least`, and the cards that its groups cannot do without if groups hold at most `most`.
    #[inline(always)]
    pub fn with_group_partners(&self, mut least: Layers<W, N>, most: Layers<W, N>) -> Layers<W, N> {
        let (apart, spare) =
            (if self.has_blocks() { least - self.in_groups } else { least }, self.spare_in_groups(most));
        for (k, (layer, (_, spare))) in apart.0.into_iter().zip(spare).enumerate() {
            for few in 0..k + 1 {
                // The ranks that need over `k` groups, and have at most `few` cards to spare for them.
                let tight = layer.whole_rows() & !spare.rows_with(few as u32 + 1);
                least = least | Layers(from_fn(|at| if at + few <= k { most.0[at + few] & tight } else { W::EMPTY }));
            }
        }
        least
    }

    /// For each number of groups from one, the ranks that have cards enough for so many, and in the row of each of
    /// them the number of cards to spare.
    #[inline(always)]
    fn spare_in_groups(&self, cards: Layers<W, N>) -> [(W, W); N] {
        let (top, mut spare) = (1 << (W::ROW - 1), W::EMPTY);
        let bias = W::FIRSTS.times(top - self.board.min_group);
        from_fn(|k| {
            let biased = spare + cards.0[k].row_counts() + bias;
            let enough = (biased >> (W::ROW - 1)).flagged_rows();
            spare = biased & enough & W::FIRSTS.times(top - 1);
            (enough, spare)
        })
    }

    /// Whether all of `shares` can be melded, with the classic melds.
    #[inline(never)]
    pub fn holds(&self, shares: Shares<W, N>) -> bool {
        self.in_runs(shares.runs) == shares.runs && self.in_groups(shares.groups) == shares.groups
    }
}

#[inline(never)]
fn in_runs_of<W: Word, const N: usize>(length: usize, cards: Layers<W, N>) -> Layers<W, N> {
    in_runs(length, [Layers::EMPTY; 2], cards)
}

#[inline(always)]
fn in_runs<W: Word, const N: usize>(
    length: usize,
    [over, under]: [Layers<W, N>; 2],
    cards: Layers<W, N>,
) -> Layers<W, N> {
    let mut from_below = [cards.below(); LONGEST_MIN_RUN - 1];
    for i in 1..length - 1 {
        from_below[i] = (cards & (from_below[i - 1] + over)).below();
    }
    let (mut from_above, mut held) = (cards.above(), Layers([!W::EMPTY; N]));
    for i in (0..length - 1).rev() {
        held = held & (from_below[i] + from_above);
        from_above = (cards & (from_above + under)).above();
    }
    cards & (held + over + under)
}

#[inline(always)]
fn with_run_partners<W: Word, const N: usize>(
    length: usize,
    [over, under]: [Layers<W, N>; 2],
    least: Layers<W, N>,
    most: Layers<W, N>,
) -> Layers<W, N> {
    let (apart, mut from_below, mut from_above) = (least - over - under, most.below(), most.above());
    let (mut upwards, mut downwards) = (Layers::<W, N>::EMPTY, Layers::<W, N>::EMPTY);
    for _ in 1..length {
        upwards = ((upwards - under) | (apart - from_below)).below();
        downwards = ((downwards - over) | (apart - from_above)).above();
        (from_below, from_above) = ((most & (from_below + over)).below(), (most & (from_above + under)).above());
    }
    least | upwards | downwards
}
