//! Which cards could be in some meld, for all cards at once.

use super::puzzle::State;
use crate::cards::{Card, Cells};
use crate::judge::Position;
use crate::rules::Ace;

/// The cards that runs and groups can draw on. The two differ only through anchored jokers.
#[derive(Clone, Copy)]
pub struct Supply {
    pub runs: Cells,
    pub groups: Cells,
}

impl Supply {
    pub fn of(cells: Cells) -> Supply {
        Supply { runs: cells, groups: cells }
    }

    pub fn within(self, cells: Cells) -> Supply {
        Supply { runs: self.runs & cells, groups: self.groups & cells }
    }

    pub fn missing(self) -> Cells {
        !(self.runs & self.groups)
    }

    /// The cards that some meld of one of `cells` could be short of.
    #[inline(always)]
    pub fn missing_near(self, cells: Cells) -> Cells {
        cells.neighbourhood() & self.missing()
    }

    /// The cards that are in a three-card meld with at most one joker.
    #[inline(always)]
    pub fn with_one_joker(self, starts: Cells) -> Cells {
        let in_run = (self.runs.near_run_starts() & starts).runs_of_three();
        in_run & self.runs | self.groups.suit_counts().ranks_with(2) & self.groups
    }
}

/// The cards that have at least one, two and three ways into a three-card meld without a joker.
#[derive(Clone, Copy)]
pub struct Ways {
    pub one: Cells,
    pub two: Cells,
    pub three: Cells,
}

impl Ways {
    #[inline(always)]
    pub fn of(supply: Supply, starts: Cells) -> Ways {
        let first = supply.runs.run_starts() & starts;
        let (second, third) = (first.up(), first.up_by(2));
        let counts = supply.groups.suit_counts();
        let (trio, quartet) = (counts.ranks_with(3) & supply.groups, counts.ranks_with(4));
        let (one_run, two_runs) = (first | second | third, first & second | third & (first | second));
        Ways {
            one: one_run | trio,
            two: two_runs | one_run & trio | quartet,
            three: first & second & third | two_runs & trio | quartet & one_run,
        }
    }

    /// Counts one more way for each of `cells`.
    pub fn add(&mut self, cells: Cells) {
        self.three |= self.two & cells;
        self.two |= self.one & cells;
        self.one |= cells;
    }
}

/// What is known of a state once its unmeldable cards are gone.
pub struct Analysis {
    /// The cells before those were dropped. They have the same natural melds, so results for them can be reused.
    pub before: Cells,
    pub supply: Supply,
    pub ways: Ways,
    /// The cells that could be added to a block.
    pub by_block: Cells,
    /// The cells whose next copy must be melded.
    pub must: Cells,
    /// Those, and the cells that it costs to leave.
    pub owed: Cells,
}

impl Analysis {
    /// The owed cells with two copies that cannot both be melded, and the cells with two that barely can.
    /// Both are empty while a joker could help.
    #[inline(always)]
    pub fn crowded_and_tight(&self, state: &State, starts: Cells) -> (Cells, Cells) {
        let (present, pairs) =
            (if state.restrictions == 0 { self.before } else { self.supply.runs }, state.cards.repeated());
        if state.jokers > 0 || pairs.is_empty() || self.supply.groups != self.supply.runs {
            return (Cells::EMPTY, Cells::EMPTY);
        }
        let (first, twofold) = (present.run_starts() & starts, pairs.run_starts() & starts);
        let (second, third) = (first.up(), first.up_by(2));
        let overlapping = second & (third & pairs.up() | first & pairs.down());
        let two_runs = first & third | overlapping | twofold.runs_of_three();
        let suits = present.suit_counts();
        let (run, group) = (first | second | third, suits.ranks_with(3));
        let two_groups = suits.plus(pairs.suit_counts()).ranks_with(6);
        let (possible, easy) = (two_runs | run & group | two_groups, two_runs & group | run & two_groups);
        (pairs & self.owed & !(possible | self.by_block), pairs & !easy)
    }
}

/// The most of the `isolated` cards, which have no meld without a joker, that one joker can bring into one.
pub fn most_per_joker(isolated: Cells, present: Cells) -> u32 {
    let (below, above) = (isolated.up(), isolated.down());
    let far_below = (below & present).up();
    let far_above = (above & present).down();
    let gaps = Cells::NATURALS & !present;
    let (one_side, other_side) = (below | far_below, above | far_above);
    let (both_below, both_above) = (below & far_below, above & far_above);
    if (both_below & other_side | both_above & one_side).meets(gaps) {
        3 + u32::from((both_below & both_above).meets(gaps))
    } else {
        let in_run = (both_below | both_above | one_side & other_side) & gaps;
        1 + u32::from((in_run | isolated.suit_counts().ranks_with(2)).any())
    }
}

/// The cards that could be in some meld, given `present` and `jokers`.
pub fn meldable(present: Cells, jokers: usize, ace: Ace) -> Cells {
    match jokers {
        0 => Ways::of(Supply::of(present), ace.starts(3)).one,
        1 => Supply::of(present).with_one_joker(ace.starts(3)),
        _ => present,
    }
}

/// Cells that include every card of the position that could be in a meld.
pub fn placeable(position: &Position) -> Cells {
    let Position { melded, hand, loose, .. } = position;
    let present = (melded.cells() | hand.cells() | loose.cells()) & Cells::NATURALS;
    meldable(
        present,
        [melded, hand, loose].map(|cards| cards.standard().at(Card::JOKER.cell())).iter().sum::<u32>() as usize,
        position.rules.ace,
    ) | Card::JOKER.cell()
}
