//! Which cells a deck has, and which of them make a meld.

use super::layers::Layers;
use super::word::{ROWS, Word};
use crate::cards::meld::Places;
use crate::cards::{Card, Classic, Meld, Place};
use crate::rules::{Ace, Rules};

/// A deck laid out in a word. An ace that may be high stands a second time above the top rank, so that no run
/// turns the corner. The lower of its two cells is its *home*.
#[derive(Clone, Copy)]
pub struct Board<W> {
    /// The home of every card.
    pub homes: W,
    /// The cells that runs may use, and those that groups may.
    pub in_runs: W,
    pub in_groups: W,
    /// The fewest cards in a run, and in a group.
    pub min_run: u32,
    pub min_group: u32,
    /// The index of the first high ace, or 0 if aces are only low.
    high_aces: u32,
    ace: Ace,
}

/// The cells of a meld as they stand on the board, and those of them that jokers fill.
#[derive(Clone, Copy)]
pub struct Shape<W> {
    pub cells: W,
    pub jokers: W,
}

impl<W: Word> Shape<W> {
    /// With each card at its home.
    #[inline(always)]
    fn listed(places: &[Place]) -> Self {
        places.iter().fold(Shape { cells: W::EMPTY, jokers: W::EMPTY }, |shape, place| {
            let cell = W::of_card(place.face);
            Shape { cells: shape.cells | cell, jokers: shape.jokers | cell.only_if(place.tile != place.face) }
        })
    }

    #[inline(always)]
    pub fn is_group(self) -> bool {
        !self.cells.meets(self.cells.up())
    }
}

impl<W: Word> Board<W> {
    /// `None` unless this word can hold the deck, and counts alone tell which cards can be melded.
    #[inline(always)]
    pub fn of(rules: &Rules) -> Option<Self> {
        let (melding, suits, ranks) = (&rules.melding, u32::from(rules.deck.suits), u32::from(rules.deck.ranks));
        let (min_run, min_group) = (u32::from(melding.min_run), u32::from(melding.min_group));
        let ace = if melding.runs { rules.ace } else { Ace::Low };
        let rows = ranks + u32::from(ace != Ace::Low);
        let is_plain = rules.deck.wilds.is_empty() && melding.wild_ranks.is_empty() && melding.kinds.is_empty();
        // A run from ace to ace has to split in two.
        let has_plain_runs = ace != Ace::Wrap && (ace != Ace::Either || rows >= 2 * min_run);
        // Long runs are checked from the row after their end, and the cards that groups spare are counted in a row.
        let fits = suits <= W::ROW && rows + u32::from(min_run > 3) <= ROWS && (min_group > 2 || W::ROW > 4);
        (is_plain && has_plain_runs && !(melding.groups && melding.repeat_suits) && fits).then(|| {
            let all = W::FIRSTS.times((1 << suits) - 1) & W::first_rows(rows);
            Board {
                homes: all & W::first_rows(ranks),
                in_runs: (all & !W::first_rows(u32::from(ace == Ace::High))).only_if(melding.runs),
                in_groups: all.only_if(melding.groups),
                min_run,
                min_group,
                high_aces: if ace == Ace::Low { 0 } else { W::ROW * ranks },
                ace,
            }
        })
    }

    #[inline(always)]
    pub fn with_sizes(self, min_run: u32, min_group: u32) -> Self {
        Board { min_run, min_group, ..self }
    }

    #[inline(always)]
    pub fn has_high_aces(&self) -> bool {
        self.high_aces != 0
    }

    /// The aces of `counts`, each at its other place.
    #[inline(always)]
    pub fn other_aces<const N: usize>(&self, counts: Layers<W, N>) -> Layers<W, N> {
        match self.high_aces {
            0 => Layers::EMPTY,
            high => counts.map(|cells| cells >> high | (cells & W::first_rows(1)) << high),
        }
    }

    /// `counts`, with each ace at both its places.
    #[inline(always)]
    pub fn mirrored<const N: usize>(&self, counts: Layers<W, N>) -> Layers<W, N> {
        counts | self.other_aces(counts)
    }

    #[inline(always)]
    pub fn both(&self, cells: W) -> W {
        self.mirrored(Layers([cells])).present()
    }

    #[inline(always)]
    pub fn home(&self, cells: W) -> W {
        self.both(cells) & self.homes
    }

    /// The cells that could each be added to a meld.
    pub fn extensions(&self, shape: Shape<W>) -> W {
        let cells = shape.cells;
        let beside = if shape.is_group() { cells.whole_rows() & self.homes } else { cells.spread(1) & self.in_runs };
        beside & !self.both(cells)
    }

    #[inline(always)]
    pub fn read(&self, meld: &Meld) -> Shape<W> {
        let Shape { cells, jokers } = match meld.as_listed() {
            Err(meld) => Shape { cells: W::of_suits(meld.cells.bits(), 0), jokers: W::of_suits(meld.jokers.bits(), 0) },
            Ok(places) => Shape::listed(places),
        };
        let starts_at_two = || meld.classic().is_some_and(|meld| meld.order == 1 && meld.size() == 13);
        let aces = cells & W::first_rows(1);
        if !self.has_high_aces() || !aces.any() || cells == aces || cells.meets(aces.up()) && !starts_at_two() {
            return Shape { cells, jokers };
        }
        let raised = |cells: W| cells & !aces | (cells & aces) << self.high_aces;
        Shape { cells: raised(cells), jokers: raised(jokers) }
    }

    #[inline(always)]
    pub fn write(&self, shape: Shape<W>) -> Meld {
        let is_usual = shape.cells.without_lowest().several() && matches!(self.high_aces / W::ROW, 0 | 13);
        if is_usual
            && let Some((cells, jokers)) =
                self.home(shape.cells).as_standard().zip(self.home(shape.jokers).as_standard())
        {
            return Classic::of_cells(cells, jokers, self.ace).into();
        }
        self.write_places(shape)
    }

    #[inline(never)]
    fn write_places(&self, shape: Shape<W>) -> Meld {
        let place = |cell: W| {
            let is_high_ace = self.has_high_aces() && cell.index() >= self.high_aces;
            let face = W::card_at(if is_high_ace { cell.index() - self.high_aces } else { cell.index() });
            Place { tile: if cell.meets(shape.jokers) { Card::JOKER } else { face }, face }
        };
        let places = shape.cells.each().map(place);
        let has_standard_cards = self.home(shape.cells).as_standard().is_some();
        if has_standard_cards { Meld::of_places(&places.collect::<Places>()) } else { Meld::not_classic(places) }
    }
}
