//! Where an ace may stand, and so which standard cards make a run.

use serde::{Deserialize, Serialize};

use crate::cards::meld::LONGEST;
use crate::cards::{Cells, Classic, Meld, Place};

/// Where an ace may stand in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ace {
    /// A-2-3 only.
    Low,
    /// Q-K-A only.
    High,
    /// A-2-3 or Q-K-A.
    Either,
    /// Anywhere, K-A-2 included.
    Wrap,
}

impl Ace {
    /// The cells at which a run of `length` cards may start.
    pub(crate) const fn starts(self, length: u32) -> Cells {
        let up_to_king = Cells::first_ranks(14 - length);
        let up_to_ace = Cells::from_bits(up_to_king.bits() << 4 & Cells::NATURALS.bits());
        match self {
            Ace::Low => up_to_king,
            Ace::High => up_to_ace,
            Ace::Either => Cells::from_bits(up_to_king.bits() | up_to_ace.bits()),
            Ace::Wrap => Cells::NATURALS,
        }
    }

    /// How many cards may follow the first of a run, which has `rank`, where there are so many `ranks`.
    pub(super) fn room(self, rank: u8, ranks: u8) -> u8 {
        match (self, rank) {
            (Ace::Low, _) => ranks - rank,
            (Ace::High, 1) => 0,
            (Ace::Wrap, _) | (Ace::Either, 1) => ranks - 1,
            (Ace::High | Ace::Either, _) => ranks + 1 - rank,
        }
    }

    /// As [`Ace::room`], for a run that is read downwards.
    pub(super) fn room_below(self, rank: u8, ranks: u8) -> u8 {
        match (self, rank) {
            (Ace::Wrap, _) | (Ace::High | Ace::Either, 1) => ranks - 1,
            (Ace::Low | Ace::Either, _) => rank - 1,
            (Ace::High, _) => rank - 2,
        }
    }

    /// The run or group of these places, in any order, if they make one.
    #[inline]
    pub(super) fn classic(self, places: &[Place]) -> Option<Classic> {
        let meld = Classic::of(places)?;
        match meld.is_group() {
            true => Some(meld),
            false => self.allows(meld).then(|| Classic::of_cells(meld.cells, meld.jokers, self)),
        }
    }

    /// Whether any ace of `meld` stands where it may.
    #[inline]
    pub(crate) fn allows(self, meld: Classic) -> bool {
        !meld.cells.meets(Cells::ACES) || self == Ace::Wrap || self.melds(meld.cells)
    }

    /// Whether `cells` are a run or a group.
    pub(crate) fn melds(self, cells: Cells) -> bool {
        let length = cells.count();
        let first = cells & !cells.up();
        let one_suit = cells.is_subset(Cells::suit(cells.index() % 4));
        let run = one_suit && (length == 13 || length >= 3 && !first.several() && first.meets(self.starts(length)));
        run || length >= 3 && cells.is_subset(cells.lowest().whole_ranks())
    }

    /// The cells that could each be added to the meld `cells`.
    pub(crate) fn extensions(self, cells: Cells) -> Cells {
        if cells.is_group() {
            return cells.whole_ranks() & !cells;
        }
        let (no_higher, no_lower) = match self {
            Ace::Low => (Cells::KINGS, Cells::ACES),
            Ace::High => (Cells::ACES, Cells::ACES.up()),
            Ace::Either => (Cells::ACES & cells.up(), Cells::ACES & cells.down()),
            Ace::Wrap => (Cells::EMPTY, Cells::EMPTY),
        };
        ((cells & !no_higher).up() | (cells & !no_lower).down()) & !cells
    }
}

impl Meld {
    /// The run or group of these places, in any order, if they make one of three or more standard cards.
    pub fn new(places: &[Place], ace: Ace) -> Option<Meld> {
        ace.classic((places.len() <= LONGEST).then_some(places)?).map(Meld::from)
    }
}

impl Classic {
    pub(crate) fn of_cells(cells: Cells, jokers: Cells, ace: Ace) -> Classic {
        debug_assert!(ace.melds(cells) && jokers.is_subset(cells));
        Classic { cells, jokers, order: u8::from(ace == Ace::High && !cells.is_group()) }
    }
}
