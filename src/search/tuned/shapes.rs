//! Tables of the runs and groups through each card.

use crate::cards::{Cells, Weights};
use crate::rules::Ace;

/// The melds through one cell: runs of three to five, which any longer run splits into, and groups.
/// A meld that the ace rule forbids is `NO_SHAPE`.
pub type Shapes = [Cells; 16];
pub const NO_SHAPE: Cells = Cells::ALL;
pub const TRIPLES: usize = 6;
pub const FOURS: usize = 5;

static SHAPES: [[Shapes; 52]; 4] = [table(Ace::Low), table(Ace::High), table(Ace::Either), table(Ace::Wrap)];

const fn table(ace: Ace) -> [Shapes; 52] {
    let mut table = [[NO_SHAPE; 16]; 52];
    let mut index = 0;
    while index < 52 {
        let cell = Cells::at(index);
        let rank = cell.whole_ranks();
        let (mut slot, mut length) = (0, 3);
        while length <= 5 {
            let (mut first, mut place) = (cell, 0);
            while place < length {
                if first.meets(ace.starts(length)) {
                    let from_ace = Cells::first_ranks(length).bits() & Cells::suit(index % 4).bits();
                    table[index][slot] = Cells::from_bits(from_ace).up_by(first.index() as u32 / 4);
                }
                (first, place, slot) = (first.down(), place + 1, slot + 1);
            }
            let mut others = Cells::from_bits(rank.bits() & !cell.bits());
            while length == 3 && others.any() {
                table[index][slot] = Cells::from_bits(rank.bits() & !others.lowest().bits());
                (others, slot) = (others.without_lowest(), slot + 1);
            }
            if length == 4 {
                (table[index][slot], slot) = (rank, slot + 1);
            }
            length += 1;
        }
        index += 1;
    }
    table
}

/// The cells of each shape that a joker need not fill: the ends of a long run, and all of a group of four.
pub static ENDS: [[Shapes; 52]; 4] = {
    let (mut table, mut at) = (SHAPES, 0);
    while at < 4 * 52 * 16 {
        let shape = &mut table[at / 16 / 52][at / 16 % 52][at % 16];
        if shape.bits() != NO_SHAPE.bits() {
            *shape = if at % 16 < TRIPLES { Cells::EMPTY } else { ends(*shape) };
        }
        at += 1;
    }
    table
};

pub fn shapes(ace: Ace) -> &'static [Shapes; 52] {
    &SHAPES[ace as usize]
}

/// Each meld of the table of shapes, once.
pub fn every_shape(ace: Ace) -> impl Iterator<Item = Cells> {
    let by_cell = shapes(ace).iter().enumerate();
    by_cell
        .flat_map(|(at, shapes)| shapes.iter().copied().filter(move |&shape| shape != NO_SHAPE && shape.index() == at))
}

pub const fn ends(cells: Cells) -> Cells {
    Cells::from_bits(cells.bits() & !(cells.up().bits() & cells.down().bits()))
}

/// The cells of the most valuable melds that three to six jokers can make by themselves.
pub fn joker_melds(jokers: u8, values: &Weights, ace: Ace) -> Vec<Cells> {
    let size = if jokers == 6 { 3 } else { u32::from(jokers) };
    let fitting = shapes(ace).iter().flatten().filter(|shape| shape.count() == size);
    let best = fitting.max_by_key(|&&shape| values.of_cells(shape)).expect("there are runs of three to five");
    vec![*best; usize::from(jokers) / size as usize]
}
