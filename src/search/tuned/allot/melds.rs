//! The melds that an allotment stands for.

use super::capacity::Capacity;
use super::layers::{Layers, other_aces};
use super::shares::Shares;
use crate::cards::{Cells, Classic};
use crate::search::tuned::puzzle::{Move, Puzzle};

/// Puts in `moves` the melds of `shares`, with jokers for the copies that are beyond the `natural` ones.
pub fn lay<const N: usize, const BLOCKS: bool>(
    puzzle: &Puzzle,
    restrictions: u64,
    mut shares: Shares<N>,
    natural: Layers<N>,
    moves: &mut Vec<Move>,
) {
    moves.clear();
    let mut jokers = shares.total() - natural;
    let mut make = |cells: Cells, block: u64| {
        let cells = (cells | other_aces(cells)) & Cells::NATURALS;
        moves.push(Move { cells, jokers: cells & jokers.present(), block });
        jokers = jokers - Layers::once(cells);
    };
    for (bit, block) in puzzle.blocks(restrictions).filter(|_| BLOCKS) {
        let part = |added| {
            Shares::of(Classic::of_cells(block.meld.cells | added, Cells::EMPTY, puzzle.ace)) - Shares::of(block.meld)
        };
        let (before, later) = (shares, puzzle.blocks(restrictions & !(bit | (bit - 1))).map(|(_, block)| block.meld));
        let mut parts = block.additions().map(|added| (added, part(added)));
        if block.reach().meets(before.total().present()) {
            // A block takes only what the new melds and the later blocks cannot.
            let capacity = Capacity::<N, BLOCKS>::beside(later);
            let will_do = |&(_, part): &(Cells, Shares<N>)| before.has(part) && capacity.holds(before - part);
            if let Some((added, part)) = (!capacity.holds(before)).then(|| parts.find(will_do)).flatten() {
                shares = before - part;
                make(added, bit);
            }
        }
    }
    let (mut runs, mut groups) = (shares.runs, shares.groups.within(Cells::NATURALS));
    while runs.present().any() {
        // The run that starts first ends first, which leaves every other long enough.
        let first = runs.present().lowest();
        let suit = Cells::from_bits(0x11_1111_1111_1111 << (first.index() % 4));
        let last = (runs.exceeds(runs.above(1)) & suit).lowest();
        // A long run is laid in short ones, as a cover is, so that a joker freezes few cards.
        let last = if last.index() - first.index() >= 4 * 5 { Cells::at(first.index() + 4 * 2) } else { last };
        let run = suit & Cells::from_bits(2 * last.bits() - first.bits());
        runs = runs - Layers::once(run);
        make(run, 0);
    }
    while groups.present().any() {
        // A card that has a copy for each of its rank's groups is in this one, which takes few others.
        let rank = groups.present().lowest().whole_ranks();
        let mut group = groups.0.into_iter().fold(rank, Cells::prefer);
        while !group.without_lowest().several() {
            group |= (groups.present() & rank & !group).lowest();
        }
        groups = groups - Layers::once(group);
        make(group, 0);
    }
}
