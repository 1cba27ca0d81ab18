//! A single card, and the two ways to write it.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::notation::{Notation, Written, display_as_cards};

pub(crate) const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
pub(crate) const SUIT_LETTERS: &[u8; 4] = b"CDHS";

/// The indices run: the standard 52, the joker, the other ranks of four suits, the other suits, and named tiles.
pub(super) const HIGH_RANKS: u8 = 53;
pub(super) const MORE_SUITS: u8 = HIGH_RANKS + 13 * 4;
const NAMED: u8 = MORE_SUITS + 26 * 4;

/// The name of each wild tile that any rules have had so far. A card is one byte, and must be able to write itself.
static NAMES: [OnceLock<Box<str>>; Card::MOST_NAMES] = [const { OnceLock::new() }; Card::MOST_NAMES];

/// A natural card, the joker, or a wild tile that some rules have named. Cards order by rank, then suit; then come
/// the joker, and wild tiles by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Card(u8);

impl Card {
    /// The joker.
    pub const JOKER: Card = Card(52);
    /// How many different cards a standard deck has.
    pub const KINDS: usize = 53;
    pub(crate) const MOST_RANKS: u8 = 26;
    pub(crate) const MOST_SUITS: u8 = 8;
    /// How many names of wild tiles one process can know.
    pub(crate) const MOST_NAMES: usize = 255 - NAMED as usize;

    /// The card of `rank` (1 is the ace, 13 the king) and `suit` (0 to 3: clubs, diamonds, hearts, spades).
    pub fn new(rank: u8, suit: u8) -> Option<Card> {
        Card::tile(rank, suit).filter(|card| card.is_standard())
    }

    /// As [`Card::new`], for any tile set: `rank` is 1 to 26, and `suit` 0 to 7.
    pub fn tile(rank: u8, suit: u8) -> Option<Card> {
        Some(Card(match (rank, suit) {
            (1..=13, 0..4) => (rank - 1) * 4 + suit,
            (14..=26, 0..4) => HIGH_RANKS + (rank - 14) * 4 + suit,
            (1..=26, 4..8) => MORE_SUITS + (rank - 1) * 4 + suit - 4,
            _ => return None,
        }))
    }

    /// Every different card of a standard deck, in order.
    pub fn all() -> impl Iterator<Item = Card> {
        (0..Self::KINDS as u8).map(Card)
    }

    /// The card's place in [`Card::all`]. Any other card has a number of its own, from 53 to 254.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 1 for an ace to 13 for a king, or a tile's number; `None` for the joker and for a wild tile.
    pub fn rank(self) -> Option<u8> {
        self.rank_and_suit().map(|(rank, _)| rank)
    }

    /// 0 to 3 for clubs, diamonds, hearts and spades, or a tile's colour; `None` for the joker and for a wild tile.
    pub fn suit(self) -> Option<u8> {
        self.rank_and_suit().map(|(_, suit)| suit)
    }

    pub(crate) const fn rank_and_suit(self) -> Option<(u8, u8)> {
        let (offset, first_rank, first_suit) = match self.0 {
            0..=51 => (self.0, 1, 0),
            HIGH_RANKS..MORE_SUITS => (self.0 - HIGH_RANKS, 14, 0),
            MORE_SUITS..NAMED => (self.0 - MORE_SUITS, 1, 4),
            _ => return None,
        };
        Some((first_rank + offset / 4, first_suit + offset % 4))
    }

    pub(crate) const fn at(index: usize) -> Card {
        Card(index as u8)
    }

    pub(crate) const fn is_standard(self) -> bool {
        self.index() < Self::KINDS
    }

    pub(crate) const fn is_natural(self) -> bool {
        self.rank_and_suit().is_some()
    }

    /// A wild tile's name.
    pub(crate) fn name(self) -> Option<&'static str> {
        NAMES.get(usize::from(self.0.checked_sub(NAMED)?))?.get().map(|name| &**name)
    }

    /// The wild tile that has this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Card> {
        let place = NAMES.iter().map_while(OnceLock::get).position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Card(NAMED + place as u8))
    }

    /// The wild tile of this name, which is known from now on; `None` if there is no room for another name.
    pub(crate) fn intern(name: &str) -> Option<Card> {
        let place = NAMES.iter().position(|slot| &**slot.get_or_init(|| name.into()) == name)?;
        Some(Card(NAMED + place as u8))
    }
}

impl Ord for Card {
    fn cmp(&self, other: &Card) -> Ordering {
        let key = |card: &Card| (!card.is_natural(), card.rank_and_suit(), card.name());
        if self.is_standard() && other.is_standard() { self.0.cmp(&other.0) } else { key(self).cmp(&key(other)) }
    }
}

impl From<Card> for String {
    fn from(card: Card) -> String {
        card.to_string()
    }
}

impl PartialOrd for Card {
    fn partial_cmp(&self, other: &Card) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Written for Card {
    fn write(&self, notation: &Notation, out: &mut String) {
        match self.rank_and_suit() {
            None => out.push_str(self.name().unwrap_or(notation.word("JK", "j"))),
            Some((rank, suit)) if self.is_standard() && !notation.is_tiles() => {
                out.push(RANK_LETTERS[usize::from(rank - 1)].into());
                out.push(SUIT_LETTERS[usize::from(suit)].into());
            }
            Some((rank, suit)) => {
                out.push_str(notation.colour(suit));
                out.extend((rank >= 10).then_some(char::from(b'0' + rank / 10)));
                out.push(char::from(b'0' + rank % 10));
            }
        }
    }
}

display_as_cards!(Card);
