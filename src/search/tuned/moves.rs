//! The melds that could take one card.

use super::block::Block;
use super::puzzle::{Move, Puzzle, Restriction, State, Strictness};
use super::shapes::{ENDS, NO_SHAPE, Shapes, TRIPLES, ends, shapes};
use super::support::Supply;
use crate::cards::Cells;
use crate::sorting::SmallSort;

impl Supply {
    /// The cells of `shape` that there is no card for.
    #[inline(always)]
    pub fn lacks(self, shape: Cells) -> Cells {
        shape & !if shape.is_group() { self.groups } else { self.runs }
    }
}

/// Appends the moves that take `cell` and use a joker or a block. `must` are the cells whose next copy
/// has to be melded.
pub fn special(puzzle: &Puzzle, state: &State, supply: Supply, must: Cells, cell: Cells, out: &mut Vec<Move>) {
    let exact = puzzle.strictness == Strictness::Exact;
    // A joker need not stand in for a card that is there, since the two could trade places. That fails
    // if the card is better left, or if the trade would put two frozen jokers in one meld.
    let replaceable = !cell
        & match () {
            _ if state.jokers == 0 => Cells::EMPTY,
            _ if puzzle.one_joker_a_meld && (state.jokers > 1 || state.restrictions != 0) => Cells::NATURALS,
            _ if exact || puzzle.laying_may_hurt => !must,
            _ => Cells::EMPTY,
        };
    let start = out.len();
    let mut offer = |cells: Cells, lacking: Cells, most_jokers: u8, ends: Cells, block: u64| {
        // A joker at an end does nothing that a spare joker cannot do afterwards.
        let no_joker = cell | if exact { Cells::EMPTY } else { ends };
        if lacking.meets(no_joker) || !at_most(lacking, most_jokers) {
            return;
        }
        for replaced in (cells & replaceable & !lacking & !no_joker).subsets() {
            let jokers = lacking | replaced;
            if (jokers.any() || block != 0) && at_most(jokers, most_jokers) {
                out.push(Move { cells, jokers, block });
            }
        }
    };
    for (bit, restriction) in puzzle.pending(state.restrictions) {
        let Restriction::Block(block @ Block { meld, .. }) = restriction else { continue };
        if !block.reach().meets(cell) {
            continue;
        }
        block.additions().filter(|added| added.meets(cell)).for_each(|added| {
            let lacking = added & !if meld.is_group() { supply.groups } else { supply.runs };
            let most_jokers = state.jokers.min(puzzle.jokers_allowed(*meld));
            offer(added, lacking, most_jokers, ends(meld.cells | added), bit);
        });
    }
    let most_jokers = if puzzle.one_joker_a_meld { state.jokers.min(1) } else { state.jokers };
    if most_jokers == 0 {
        return;
    }
    let (shapes, ends) = (&shapes(puzzle.ace)[cell.index()], &ENDS[puzzle.ace as usize][cell.index()]);
    if replaceable.is_empty() && !exact && supply.runs == supply.groups {
        return fill_gaps(shapes, ends, supply.runs, cell, most_jokers, out);
    }
    let needed = if exact { Cells::EMPTY } else { !(supply.runs | supply.groups) };
    for (&shape, &ends) in shapes.iter().zip(ends).filter(|&(&shape, ends)| !ends.meets(needed) && shape != NO_SHAPE) {
        let lacking = supply.lacks(shape);
        if at_most(lacking, most_jokers) {
            offer(shape, lacking, most_jokers, ends, 0);
        }
    }
    if most_jokers > 1 {
        out[start..].small_sort_by_key(|made| made.jokers.several());
    }
}

/// The usual case, where jokers only stand in for missing cards. A three-card meld is then left out if
/// another has all its natural cards.
fn fill_gaps(shapes: &Shapes, ends: &Shapes, present: Cells, cell: Cells, most_jokers: u8, out: &mut Vec<Move>) {
    let mut offer = |cells| out.push(Move { cells, jokers: cells & !present, block: 0 });
    let (triples, longer) = shapes.split_at(TRIPLES);
    let mut partners =
        triples.iter().fold(cell, |cells, &shape| if shape.is_subset(present) { cells | shape } else { cells });
    for &shape in triples.iter().filter(|&&shape| shape != NO_SHAPE) {
        if !(shape & present).is_subset(partners) {
            partners |= shape & present;
            offer(shape);
        }
    }
    if partners == cell && most_jokers > 1 {
        offer(triples[TRIPLES - 1]);
    }
    // Only a run has an inside for a joker to fill.
    for (&shape, _) in longer.iter().zip(&ends[TRIPLES..]).filter(|(_, ends)| ends.is_subset(present)) {
        let gaps = shape & !present;
        if gaps.any() && at_most(gaps, most_jokers) {
            offer(shape);
        }
    }
}

fn at_most(cells: Cells, count: u8) -> bool {
    match count {
        0 => cells.is_empty(),
        1 => !cells.several(),
        _ => (0..count).fold(cells, |rest, _| rest.without_lowest()).is_empty(),
    }
}
