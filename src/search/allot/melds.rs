//! The melds that an allotment stands for.

use super::board::Shape;
use super::capacity::Capacity;
use super::layers::Layers;
use super::puzzle::Puzzle;
use super::shares::Shares;
use super::word::Word;

/// The suits whose runs stay as they are on the `table`, and the ranks whose groups do, as cells.
/// They have no jokers.
#[derive(Clone, Copy)]
pub struct Kept<W> {
    runs: W,
    groups: W,
}

impl<W: Word> Kept<W> {
    #[inline(always)]
    pub fn of<const N: usize, const C: usize>(puzzle: &Puzzle<W>, table: Shares<W, N>, shares: Shares<W, N>) -> Self {
        let (case, board) = (puzzle.case, &puzzle.board);
        let changed = |old: Layers<W, N>, new: Layers<W, N>| old.exceeds(new) | new.exceeds(old);
        let (mut runs, mut groups) = (changed(table.runs, shares.runs), changed(table.groups, shares.groups));
        // A spare joker may need any meld, and an opening counts them all.
        let mut is_all_new = !(case.blocks.is_empty() && case.untouched.is_empty() && case.threshold.is_none());
        if puzzle.jokers > 0 || puzzle.pinned.any() {
            let jokers = (shares.total::<C>(board) - puzzle.natural).within(board.homes);
            let old = puzzle.shapes().iter().fold(puzzle.pinned, |cells, shape| cells | shape.jokers);
            let cells = board.both(old | jokers.present());
            (runs, groups) = (runs | cells, groups | cells);
            is_all_new |= (jokers.count() as usize) < puzzle.jokers_due;
        }
        let (runs, groups) = (!runs.whole_suits(), !(groups & board.homes).whole_rows());
        Kept { runs: runs.only_if(!is_all_new), groups: (groups & board.homes).only_if(!is_all_new) }
    }

    #[inline(always)]
    pub fn has(self, shape: Shape<W>) -> bool {
        shape.cells.meets(if shape.is_group() { self.groups } else { self.runs })
    }
}

/// The melds of `shares` and the blocks, but for those that are `kept`, with jokers for the copies that are beyond
/// the natural ones.
pub fn lay<W: Word, const N: usize, const C: usize>(
    puzzle: &Puzzle<W>,
    mut shares: Shares<W, N>,
    kept: Kept<W>,
) -> Vec<Shape<W>> {
    let (board, mut melds) = (&puzzle.board, Vec::with_capacity(puzzle.case.table.len() + 8));
    let mut jokers = shares.total::<C>(board) - board.mirrored(puzzle.natural.resized::<N>());
    let pinned = board.both(puzzle.pinned);
    let mut make = |cells: W| {
        let shape = Shape { cells, jokers: cells & (jokers.present() | pinned) };
        jokers = jokers - Layers([board.both(cells)]);
        shape
    };
    for (place, block) in puzzle.blocks().enumerate() {
        let (added, rest) = addition(puzzle, place, block, shares).unwrap_or((W::EMPTY, shares));
        melds.push(Shape { cells: block.cells | added, jokers: block.jokers | make(added).jokers });
        shares = rest;
    }
    let (mut runs, mut groups) = (shares.runs.within(!kept.runs), shares.groups.within(board.homes & !kept.groups));
    while runs.present().any() {
        // The run that starts first ends first, which leaves every other long enough.
        let first = runs.present().index();
        let suit = W::FIRSTS << first;
        let length = ((runs.exceeds(runs.above()) & suit).index() - first) / W::ROW + 1;
        // A long run is laid in short ones, as a cover is, so that a joker freezes few cards.
        let length = if length >= 2 * board.min_run { board.min_run } else { length };
        let run = (W::FIRSTS & W::first_rows(length)) << first;
        runs = runs - Layers([run]);
        melds.push(make(run));
    }
    while groups.present().any() {
        // A card that has a copy for each of its rank's groups is in this one, which takes few others.
        let rank = groups.present().lowest().whole_rows();
        let mut group = groups.0.into_iter().fold(rank, W::prefer);
        for _ in group.count()..board.min_group {
            group |= (groups.present() & rank & !group).lowest();
        }
        groups = groups - Layers([group]);
        melds.push(make(group));
    }
    melds
}

/// What the `block` at `place` takes of `shares`, and what it leaves. It takes only what the new melds and the later
/// blocks cannot, and at most two cards at an end, since three would make a run of their own.
fn addition<W: Word, const N: usize>(
    puzzle: &Puzzle<W>,
    place: usize,
    block: Shape<W>,
    shares: Shares<W, N>,
) -> Option<(W, Shares<W, N>)> {
    let (board, cells) = (&puzzle.board, block.cells);
    let open = board.extensions(block);
    if !open.meets(if block.is_group() { shares.groups } else { shares.runs }.present()) {
        return None;
    }
    let capacity = Capacity::<W, N>::beside(*board, puzzle.blocks().skip(place + 1));
    let end = |step: fn(W) -> W| {
        let one = step(cells) & open;
        [W::EMPTY, one, one | step(one) & board.in_runs]
    };
    let (below, above) =
        if block.is_group() { ([W::EMPTY; 3], [W::EMPTY, open, open]) } else { (end(W::down), end(W::up)) };
    below.into_iter().flat_map(|below| above.map(|above| below | above)).find_map(|added| {
        let part = Shares::of(board, Shape { cells: cells | added, ..block }) - Shares::of(board, block);
        (shares.has(part) && capacity.holds(shares - part)).then_some((added, shares - part))
    })
}
