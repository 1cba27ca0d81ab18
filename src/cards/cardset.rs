//! A multiset of cards.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::card::{Card, HIGH_RANKS, MORE_SUITS};
use super::cells::Cells;
use super::counts::Counts;
use super::notation::{Notation, Written, display_as_cards, write_joined};
use crate::sorting::SmallSort;

/// A multiset of cards. `+` adds copies, `-` removes those that are there, `&` keeps the
/// lesser count of each card and `|` the greater.
///
/// ```
/// use remeld::CardSet;
///
/// let hand: CardSet = "7H 7H JK".parse()?;
/// assert_eq!((hand - "7h".parse()?).to_string(), "7H JK");
/// # Ok::<(), remeld::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CardSet([Counts<4>; WORDS]);

/// A count for each of 256 cards. The standard deck is all in the first word.
const WORDS: usize = 4;
const NONE: Counts<4> = Counts([Cells::EMPTY; 4]);

impl CardSet {
    /// No cards.
    pub const EMPTY: CardSet = CardSet([NONE; WORDS]);
    /// The most copies of one card that a set holds.
    pub const MAX_COPIES: usize = 15;

    /// `packs` whole packs and `jokers` jokers, each at most [`CardSet::MAX_COPIES`].
    pub fn deck(packs: u8, jokers: u8) -> CardSet {
        let jokers = Counts::of(Card::JOKER.cell(), jokers.into());
        Counts::of(Cells::NATURALS, packs.into()).choosing(jokers, Card::JOKER.cell()).into()
    }

    /// How many cards there are, copies included.
    pub fn len(self) -> usize {
        let words = if self.fits_one_word() { &self.0[..1] } else { &self.0[..] };
        words.iter().map(|word| word.total() as usize).sum()
    }

    /// Whether there are no cards.
    pub fn is_empty(self) -> bool {
        self.0[0].present().is_empty() && self.fits_one_word()
    }

    /// How many copies of `card` there are.
    pub fn count(self, card: Card) -> usize {
        self.0[card.index() / 64].at(card.cell()) as usize
    }

    /// Whether there is a copy of `card`.
    pub fn contains(self, card: Card) -> bool {
        self.0[card.index() / 64].present().meets(card.cell())
    }

    /// Whether `other` has at least as many copies of every card.
    pub fn is_subset(self, other: CardSet) -> bool {
        let fits = |word: usize| self.0[word].exceeds(other.0[word]).is_empty();
        fits(0) && (self.fits_one_word() || (1..WORDS).all(fits))
    }

    /// The sum, or `None` if a card would have more than [`CardSet::MAX_COPIES`].
    pub fn checked_add(self, other: CardSet) -> Option<CardSet> {
        let mut overflow = Cells::EMPTY;
        let sum = self.combined(other, |mine, theirs| {
            let (sum, carried) = mine.carrying_add(theirs);
            overflow |= carried;
            sum
        });
        overflow.is_empty().then_some(sum)
    }

    /// Every copy, in order.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        self.distinct().flat_map(move |card| std::iter::repeat_n(card, self.count(card)))
    }

    /// Each different card once, in order.
    pub fn distinct(self) -> impl Iterator<Item = Card> + Clone {
        // Only in a standard deck is the order of the cells that of the cards.
        let (cells, sorted) =
            if self.is_standard() { (self.cells(), Vec::new()) } else { (Cells::EMPTY, self.sorted()) };
        cells.cards().chain(sorted)
    }

    fn sorted(self) -> Vec<Card> {
        let mut cards: Vec<Card> = self.counted().map(|(card, _)| card).collect();
        cards.small_sort();
        cards
    }

    /// Each different card and its count, in no order that an answer may depend on.
    pub(crate) fn counted(&self) -> impl Iterator<Item = (Card, usize)> {
        self.0.iter().enumerate().flat_map(|(word, counts)| {
            let cards = counts.present().cards();
            cards.map(move |card| (Card::at(64 * word + card.index()), counts.at(card.cell()) as usize))
        })
    }

    /// Adds a copy of `card`. False, and the set is spoilt, if that is one too many.
    #[inline]
    pub(crate) fn insert(&mut self, card: Card) -> bool {
        self.0[card.index() / 64].increment(card.cell()).is_empty()
    }

    /// Adds a copy of each of `cards`, and panics as `+` does.
    #[inline]
    pub(crate) fn add_each(&mut self, cards: impl IntoIterator<Item = Card>) {
        cards.into_iter().for_each(|card| assert!(self.insert(card), "{TOO_MANY}"));
    }

    /// As [`CardSet::insert`], for several standard cards.
    pub(crate) fn insert_cells(&mut self, cells: Cells) -> bool {
        self.0[0].increment(cells).is_empty()
    }

    pub(crate) fn copies(card: Card, count: usize) -> CardSet {
        CardSet::EMPTY.with(card, count)
    }

    /// The same, but with `count` copies of `card`.
    pub(crate) fn with(mut self, card: Card, count: usize) -> CardSet {
        let word = &mut self.0[card.index() / 64];
        *word = word.choosing(Counts::of(card.cell(), count), card.cell());
        self
    }

    /// What is left when every copy of each of `cards` is gone.
    pub(crate) fn without_any(self, cards: CardSet) -> CardSet {
        self.combined(cards, |mine, theirs| mine.within(!theirs.present()))
    }

    /// Every copy of the cards that are `wanted`.
    pub(crate) fn only(self, wanted: impl Fn(Card) -> bool) -> CardSet {
        self.counted().filter(|&(card, _)| !wanted(card)).fold(self, |cards, (card, _)| cards.with(card, 0))
    }

    /// Whether the two have a card in common.
    pub(crate) fn meets(&self, other: &CardSet) -> bool {
        (0..WORDS).any(|word| self.0[word].present().meets(other.0[word].present()))
    }

    /// The counts of the standard cards, for code that knows there are no others.
    pub(crate) fn standard(&self) -> Counts<4> {
        self.0[0]
    }

    /// One bit of the count of each natural card up to rank 16, with four bits to a rank: the first four suits,
    /// and the others.
    #[inline(always)]
    pub(crate) fn naturals_by_rank(&self, plane: usize) -> [u64; 2] {
        let bits = |word: usize| self.0[word].0[plane].bits();
        let from = |first: u8| {
            let (word, shift) = (usize::from(first / 64), first % 64);
            bits(word) >> shift | bits(word + 1) << (64 - shift)
        };
        [bits(0) & Cells::NATURALS.bits() | from(HIGH_RANKS) << 52, from(MORE_SUITS)]
    }

    /// The cells of the standard cards.
    pub(crate) fn cells(&self) -> Cells {
        self.0[0].present()
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.cells().is_subset(Cells::NATURALS | Card::JOKER.cell()) && self.fits_one_word()
    }

    /// Every copy of the cards at `cells`, in any word.
    pub(crate) fn within(self, cells: Cells) -> CardSet {
        CardSet(self.0.map(|word| word.within(cells)))
    }

    #[inline(always)]
    fn fits_one_word(&self) -> bool {
        self.0[1..].iter().map(|word| word.present()).collect::<Cells>().is_empty()
    }

    #[inline(always)]
    fn combined(self, other: CardSet, mut operation: impl FnMut(Counts<4>, Counts<4>) -> Counts<4>) -> CardSet {
        CardSet(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl From<Card> for CardSet {
    fn from(card: Card) -> CardSet {
        CardSet::copies(card, 1)
    }
}

impl From<Counts<4>> for CardSet {
    fn from(standard: Counts<4>) -> CardSet {
        CardSet([standard, NONE, NONE, NONE])
    }
}

impl From<Cells> for CardSet {
    fn from(standard: Cells) -> CardSet {
        Counts::of(standard, 1).into()
    }
}

const TOO_MANY: &str = "a card set holds at most 15 copies of a card";

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        let mut set = CardSet::EMPTY;
        set.add_each(cards);
        set
    }
}

impl Add for CardSet {
    type Output = CardSet;

    /// Panics past [`CardSet::MAX_COPIES`], as integers do; see [`CardSet::checked_add`].
    fn add(self, other: CardSet) -> CardSet {
        self.checked_add(other).expect(TOO_MANY)
    }
}

impl Sub for CardSet {
    type Output = CardSet;

    fn sub(self, other: CardSet) -> CardSet {
        self.combined(other, Counts::minus)
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    fn bitand(self, other: CardSet) -> CardSet {
        self.combined(other, Counts::least)
    }
}

impl BitOr for CardSet {
    type Output = CardSet;

    fn bitor(self, other: CardSet) -> CardSet {
        self.combined(other, Counts::greatest)
    }
}

impl AddAssign for CardSet {
    fn add_assign(&mut self, other: CardSet) {
        *self = *self + other;
    }
}

impl SubAssign for CardSet {
    fn sub_assign(&mut self, other: CardSet) {
        *self = *self - other;
    }
}

impl From<CardSet> for String {
    fn from(cards: CardSet) -> String {
        cards.to_string()
    }
}

impl Written for CardSet {
    fn write(&self, notation: &Notation, out: &mut String) {
        write_joined(self.iter(), " ", notation, out);
    }
}

display_as_cards!(CardSet);
