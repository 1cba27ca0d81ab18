//! Turning a solution's moves into melds.

use super::block::Block;
use super::puzzle::{Move, Puzzle, Restriction, Strictness};
use super::shapes;
use crate::cards::{Card, Cells, Classic, Counts};

/// Appends the melds of a solution and the blocks among its `restrictions` to `table`. At the `pinned` cells the puzzle's
/// natural cards are really jokers. Returns the puzzle's cards that were used, free jokers included.
pub fn melds(
    puzzle: &Puzzle,
    restrictions: u64,
    solution: &[Move],
    pinned: Cells,
    table: &mut Vec<Classic>,
) -> Counts<4> {
    let (mut used, mut jokers, mut extended) = (Counts::default(), 0, 0);
    for made in solution {
        used.increment(made.naturals());
        jokers += made.joker_count();
        extended |= made.block;
        let (cells, old_jokers) = match puzzle.pending(made.block).next() {
            Some((_, Restriction::Block(Block { meld, .. }))) => (meld.cells, meld.jokers),
            _ => (Cells::EMPTY, Cells::EMPTY),
        };
        table.push(Classic::of_cells(cells | made.cells, old_jokers | made.jokers | made.cells & pinned, puzzle.ace));
    }
    table.extend(puzzle.blocks(restrictions & !extended).map(|(_, block)| block.meld));
    used.plus(Counts::of(Card::JOKER.cell(), jokers.into()))
}

/// Puts `spare` jokers on `table`, if there is room for them without moving a card.
pub fn place_jokers(puzzle: &Puzzle, mut spare: u8, table: &mut Vec<Classic>) -> bool {
    if spare == 0 {
        return true;
    }
    let room: u32 = table.iter().map(|&meld| u32::from(puzzle.joker_room(meld))).sum();
    let for_points = puzzle.threshold.filter(|_| puzzle.strictness == Strictness::Exact);
    if spare >= 3 && !puzzle.one_joker_a_meld && (room < spare.into() || for_points.is_some()) {
        let values = for_points.map_or(puzzle.weights, |threshold| threshold.values);
        let melds = shapes::joker_melds(spare, values, puzzle.ace);
        table.extend(melds.into_iter().map(|cells| Classic::of_cells(cells, cells, puzzle.ace)));
        return true;
    }
    for meld in table {
        for _ in 0..spare.min(puzzle.joker_room(*meld)) {
            let cell = puzzle.ace.extensions(meld.cells).highest();
            *meld = Classic::of_cells(meld.cells | cell, meld.jokers | cell, puzzle.ace);
            spare -= 1;
        }
    }
    spare == 0
}
