//! How each card looks, so that an app need know nothing about any deck.

use serde::Serialize;

use super::prose::capitalised;
use crate::cards::{Card, Notation, Written};

/// A name, a sign for those who cannot tell the colours apart, and an ink that is legible on a pale face.
type Look = [&'static str; 3];

const COLOURS: [Look; 8] = [
    ["blue", "●", "#1352c4"],
    ["orange", "▲", "#a85200"],
    ["red", "♥", "#c8102e"],
    ["black", "■", "#1b1b1f"],
    ["green", "♣", "#0d7330"],
    ["purple", "♦", "#6327b5"],
    ["white", "○", "#5f6672"],
    ["magenta", "✚", "#b5128c"],
];
const SUITS: [Look; 4] =
    [["clubs", "♣", "#1b1b1f"], ["diamonds", "♦", "#c8102e"], ["hearts", "♥", "#c8102e"], ["spades", "♠", "#1b1b1f"]];
/// Where each suit goes in a sorted hand, so that the red ones lie apart.
const SUIT_ORDER: [u8; 4] = [0, 1, 3, 2];
const WILD_INK: &str = "#5a1fa8";

/// How a card looks: a large `label` over a small `sign`, in `ink`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Face {
    /// What it is called, as in "red 7" or "queen of spades".
    pub name: String,
    /// Its number or letter.
    pub label: String,
    /// Its suit's symbol, or a wild tile's name.
    pub sign: String,
    /// A CSS colour.
    pub ink: &'static str,
    /// For sorting a hand. A wild card has none.
    pub rank: Option<u8>,
    /// Likewise.
    pub suit: Option<u8>,
}

impl Card {
    /// How the card looks. What no pack of cards has is a tile.
    pub fn face(self, notation: Notation) -> Face {
        let Some((rank, suit)) = self.rank_and_suit() else {
            let (name, label, sign) = match self {
                Card::JOKER => ("joker".into(), "★".into(), String::new()),
                _ => (self.text(notation), capitalised(&self.text(notation)[..1]), self.text(notation)),
            };
            return Face { name, label, sign, ink: WILD_INK, rank: None, suit: None };
        };
        let notation = notation.or_tiles(!self.is_standard());
        let ([kind, sign, ink], number) = (look(suit, notation), rank_name(rank, notation));
        let (name, suit) = match notation.is_tiles() {
            true => (format!("{kind} {number}"), suit),
            false => (format!("{number} of {kind}"), SUIT_ORDER[usize::from(suit)]),
        };
        Face { name, label: rank_label(rank, notation), sign: sign.into(), ink, rank: Some(rank), suit: Some(suit) }
    }
}

fn look(suit: u8, notation: Notation) -> Look {
    notation.word(&SUITS[..], &COLOURS[..])[usize::from(suit)]
}

pub(super) fn suit_name(suit: u8, notation: Notation) -> &'static str {
    look(suit, notation)[0]
}

pub(super) fn rank_name(rank: u8, notation: Notation) -> String {
    match (rank, notation.is_tiles()) {
        (1, false) => "ace".into(),
        (11..=13, false) => ["jack", "queen", "king"][usize::from(rank - 11)].into(),
        _ => rank.to_string(),
    }
}

/// A rank as it is printed on a card.
pub(super) fn rank_label(rank: u8, notation: Notation) -> String {
    let name = rank_name(rank, notation);
    if name.len() > 2 { capitalised(&name[..1]) } else { name }
}
