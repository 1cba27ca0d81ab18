//! A number for every card: penalty points, or what a search maximises.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::cardset::CardSet;
use super::cells::Cells;
use super::counts::Counts;
use super::error::Error;

/// A whole number for every card. In JSON, an object from card to number; a missing card is 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, i32>", into = "BTreeMap<String, i32>")]
pub struct Weights {
    values: [i32; CARDS],
    /// The standard cells of each positive weight, heaviest first.
    classes: Vec<(i32, Cells)>,
    pub(crate) positive: Cells,
    pub(crate) negative: Cells,
}

const CARDS: usize = 256;

impl Weights {
    /// The greatest size of a weight, chosen so that no sum overflows.
    pub const LIMIT: i32 = 1_000_000;

    /// The weights that `weight` gives the cards of a standard deck. Any other card weighs 0.
    pub fn new(weight: impl Fn(Card) -> i32) -> Result<Weights, Error> {
        Weights::zeros().with(Card::all().map(|card| (card, weight(card))))
    }

    /// The same, but for the cards that are given another weight.
    pub fn with(&self, changes: impl IntoIterator<Item = (Card, i32)>) -> Result<Weights, Error> {
        let mut values = self.values;
        for (card, value) in changes {
            if !(-Self::LIMIT..=Self::LIMIT).contains(&value) {
                return Err(Error::WeightOutOfRange { card: card.to_string(), limit: Self::LIMIT });
            }
            values[card.index()] = value;
        }
        Ok(Weights::classified(values))
    }

    fn classified(values: [i32; CARDS]) -> Weights {
        let mut classes = BTreeMap::new();
        for card in Card::all() {
            *classes.entry(values[card.index()]).or_insert(Cells::EMPTY) |= card.cell();
        }
        Weights {
            values,
            positive: classes.range(1..).map(|(_, &cells)| cells).collect(),
            negative: classes.range(..0).map(|(_, &cells)| cells).collect(),
            classes: classes.into_iter().rev().filter(|class| class.0 > 0).collect(),
        }
    }

    /// One for every card.
    pub fn ones() -> &'static Weights {
        static ONES: LazyLock<Weights> = LazyLock::new(|| Weights::classified([1; CARDS]));
        &ONES
    }

    /// Zero for every card.
    pub(crate) fn zeros() -> &'static Weights {
        static ZEROS: Weights =
            Weights { values: [0; CARDS], classes: Vec::new(), positive: Cells::EMPTY, negative: Cells::EMPTY };
        &ZEROS
    }

    /// The weight of `card`.
    pub fn of(&self, card: Card) -> i32 {
        self.values[card.index()]
    }

    /// The total weight of `cards`.
    pub fn sum(&self, cards: CardSet) -> i32 {
        match cards.is_standard() {
            true => self.total(cards.standard()),
            false => cards.counted().map(|(card, count)| self.of(card) * count as i32).sum(),
        }
    }

    /// No more than any `fewest` or more of `cards` weigh.
    #[inline]
    pub(crate) fn least_total(&self, cards: &CardSet, fewest: usize) -> i32 {
        if cards.is_standard() && cards.cells().is_subset(self.positive) {
            return self.lightest(cards.cells()) * fewest as i32;
        }
        match cards.counted().map(|(card, _)| self.of(card)).min() {
            Some(lightest @ 1..) => lightest * fewest as i32,
            _ => cards.counted().map(|(card, count)| self.of(card).min(0) * count as i32).sum(),
        }
    }

    /// The least weight and the greatest, among all cards.
    pub(crate) fn range(&self) -> (i32, i32) {
        self.values.iter().fold((0, 0), |(least, most), &value| (least.min(value), most.max(value)))
    }

    /// As `total`, but quicker for a few cards.
    #[inline(always)]
    pub(crate) fn few<const PLANES: usize>(&self, counts: Counts<PLANES>) -> i32 {
        (0..PLANES).fold(0, |total, k| total + (self.of_cells(counts.0[k]) << k))
    }

    #[inline(always)]
    pub(crate) fn of_cells(&self, cells: Cells) -> i32 {
        cells.cards().map(|card| self.of(card)).sum()
    }

    /// The greatest positive weight of a standard card, or 0.
    pub(crate) fn greatest(&self) -> i32 {
        self.classes.first().map_or(0, |class| class.0)
    }

    pub(crate) fn total<const PLANES: usize>(&self, counts: Counts<PLANES>) -> i32 {
        let plane_total = |plane: Cells| match self.classes[..] {
            _ if plane.is_empty() => 0,
            [(weight, cells)] if self.negative.is_empty() => weight * (plane & cells).count() as i32,
            _ => self.of_cells(plane),
        };
        counts.0.iter().enumerate().map(|(k, &plane)| plane_total(plane) << k).sum()
    }

    /// The positive weight that is left when the `taken` heaviest cards are gone.
    pub(crate) fn beyond<const PLANES: usize>(&self, counts: Counts<PLANES>, mut taken: u32) -> i32 {
        let (present, mut left) = (counts.present(), 0);
        for &(weight, cells) in self.classes.iter().filter(|class| class.1.meets(present)) {
            let count = counts.within(cells).total();
            left += weight * count.saturating_sub(taken) as i32;
            taken = taken.saturating_sub(count);
        }
        left
    }

    /// Those of `cells` with the greatest positive weight, or all if none is positive.
    pub(crate) fn heaviest(&self, cells: Cells) -> Cells {
        self.classes.iter().map(|class| class.1 & cells).find(|&found| found.any()).unwrap_or(cells)
    }

    /// The least positive weight among `cells`, or 0.
    fn lightest(&self, cells: Cells) -> i32 {
        self.classes.iter().rfind(|class| class.1.meets(cells)).map_or(0, |class| class.0)
    }
}

impl TryFrom<BTreeMap<String, i32>> for Weights {
    type Error = Error;

    fn try_from(named: BTreeMap<String, i32>) -> Result<Weights, Error> {
        let read = |(name, value): (String, i32)| Ok((name.parse()?, value));
        Weights::zeros().with(named.into_iter().map(read).collect::<Result<Vec<_>, Error>>()?)
    }
}

impl From<Weights> for BTreeMap<String, i32> {
    fn from(weights: Weights) -> Self {
        let is_weighed = |&card: &Card| weights.of(card) != 0 && (card.is_natural() || card.name().is_some());
        let others = (Card::KINDS..CARDS).map(Card::at).filter(is_weighed);
        Card::all().chain(others).map(|card| (card.to_string(), weights.of(card))).collect()
    }
}
