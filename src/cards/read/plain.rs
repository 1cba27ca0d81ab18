//! The fast path: cards and tiles as Remeld writes them, with one space after each.

use crate::cards::card::{Card, RANK_LETTERS, SUIT_LETTERS};
use crate::cards::notation::COLOUR_LETTERS;
use crate::cards::place::Place;

const NOT_A_LETTER: u8 = 64;

/// For each byte, its place in `letters` times `step`.
const fn places(letters: &[u8], step: u8) -> [u8; 256] {
    let mut table = [NOT_A_LETTER; 256];
    let mut place = 0;
    while place < letters.len() {
        table[letters[place] as usize] = place as u8 * step;
        place += 1;
    }
    table
}

static RANKS: [u8; 256] = places(RANK_LETTERS, 4);
static SUITS: [u8; 256] = places(SUIT_LETTERS, 1);
static COLOURS: [u8; 256] = places(COLOUR_LETTERS.as_bytes(), 1);

/// A natural card or a declared joker, and the text after it.
#[inline]
pub fn card(text: &str) -> Option<(Place, &str)> {
    let (rank, suit, length) = match *text.as_bytes() {
        [rank, suit, b' ', ..] => (rank, suit, 3),
        [rank, suit] => (rank, suit, 2),
        [b'J', b'K', b'=', rank, suit, b' ', ..] => (rank, suit, 6),
        [b'J', b'K', b'=', rank, suit] => (rank, suit, 5),
        _ => return None,
    };
    let cell = RANKS[usize::from(rank)] | SUITS[usize::from(suit)];
    let face = Card::at(cell.into());
    let place = Place { tile: if length > 3 { Card::JOKER } else { face }, face };
    (cell < NOT_A_LETTER).then(|| (place, &text[length..]))
}

/// Any other word, and the text after it.
pub fn tile(text: &str) -> Option<(Place, &str)> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    match word.split_once('=') {
        None => Some((Place::of(one_card(word)?), rest)),
        Some((tile, face)) => {
            Some((Place { tile: one_card(tile)?, face: one_card(face).filter(|face| face.is_natural())? }, rest))
        }
    }
}

/// The card, if `word` is exactly one that stands for no other.
pub fn one_card(word: &str) -> Option<Card> {
    match *word.as_bytes() {
        [b'j'] | [b'J', b'K'] => Some(Card::JOKER),
        [colour @ b'a'..=b'z', units @ b'1'..=b'9'] => Card::tile(units - b'0', COLOURS[usize::from(colour)]),
        [colour, tens @ b'1'..=b'2', units @ b'0'..=b'9'] => {
            Card::tile((tens - b'0') * 10 + (units - b'0'), COLOURS[usize::from(colour)])
        }
        [_, b'C' | b'D' | b'H' | b'S'] => card(word).map(|(place, _)| place.tile),
        _ => Card::named(word).filter(|card| card.name() == Some(word)),
    }
}
