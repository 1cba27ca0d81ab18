//! A variant's cards, and what they count, in words.

use super::faces::suit_name;
use super::prose::{counted, joined, spelled};
use super::writer::{Writer, say};
use crate::cards::{Card, Weights};

const PLACES: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

impl Writer<'_> {
    pub(super) fn deck(&self, out: &mut Vec<String>) {
        let (deck, piece, is_tiles) = (&self.rules.deck, self.piece(), self.notation.is_tiles());
        let mut parts = vec![self.packs()];
        say!(parts, if deck.jokers > 0, "{}", counted(deck.jokers, "joker"));
        say!(parts, if deck.jokers == 0 && deck.wilds.is_empty(), "no jokers");
        parts.extend(deck.wilds.iter().map(|wild| counted(wild.copies, &format!("{} {piece}", wild.tile))));
        say!(out, "{}: {} {piece}s.", joined(&parts), self.rules.cards().len());
        let key = |suit| format!("{} ({})", self.notation.colour(suit), suit_name(suit, self.notation));
        let colours: Vec<_> = (0..deck.suits).map(key).collect();
        say!(out, if is_tiles && deck.suits != 4, "The colours are {}.", colours.join(", "));
        let batches = if deck.batch > 1 { format!(", {} at a time", deck.batch) } else { String::new() };
        say!(out, "Each player is dealt {}{batches}.", counted(deck.hand_size, piece));
        let more = |extra: i16| format!("{} {}", extra.unsigned_abs(), if extra > 0 { "more" } else { "fewer" });
        for (seat, &extra) in deck.extra_by_seat.iter().enumerate() {
            say!(out, if extra != 0, "Seat {seat} gets {}.", more(extra));
        }
        for (place, &extra) in PLACES.iter().zip(&deck.extra_by_order) {
            say!(out, if extra != 0, "The {place} player to move gets {}.", more(extra));
        }
        let (given, loose) = (self.cards(deck.given), counted(deck.loose, piece));
        say!(out, if !given.is_empty(), "Every hand includes {given}, handed out before the shuffle.");
        say!(out, if deck.loose > 0, "Dealt face up to lie loose, for any play to meld or leave: {loose}.");
    }

    fn packs(&self) -> String {
        let deck = &self.rules.deck;
        if self.notation.is_tiles() {
            return format!("{} of 1 to {} in {} colours", counted(deck.packs, "set"), deck.ranks, spelled(deck.suits));
        }
        let packs = counted(deck.packs, "pack");
        if (deck.suits, deck.ranks) == (4, 13) {
            return packs;
        }
        let suits: Vec<String> = (0..deck.suits).map(|suit| suit_name(suit, self.notation).into()).collect();
        format!("{packs} (ace to {} of {})", self.rank(deck.ranks), joined(&suits))
    }

    /// What each card counts, with like ranks and like suits together.
    pub(super) fn values(&self, weights: &Weights, with_wilds: bool) -> String {
        let cards: Vec<_> = self.rules.cards().distinct().filter(|card| with_wilds || card.is_natural()).collect();
        let first = cards.first().map_or(0, |&card| weights.of(card));
        if cards.iter().all(|&card| weights.of(card) == first) {
            return format!("{first} each");
        }
        let mut alike: Vec<(String, Vec<String>)> = Vec::new();
        for suit in 0..self.rules.deck.suits {
            let of_suit = cards.iter().filter(|card| card.suit() == Some(suit));
            let ranks = self.rank_values(&of_suit.map(|&card| weights.of(card)).collect::<Vec<_>>());
            let name = suit_name(suit, self.notation).into();
            match alike.iter_mut().find(|one| one.0 == ranks) {
                Some((_, suits)) => suits.push(name),
                None => alike.push((ranks, vec![name])),
            }
        }
        let mut parts = Vec::new();
        for (ranks, suits) in &alike {
            parts.push(if alike.len() == 1 { ranks.clone() } else { format!("in {}, {ranks}", joined(suits)) });
        }
        for card in cards.into_iter().filter(|card| !card.is_natural()) {
            say!(parts, "{} {}", Card::face(card, self.notation).name, weights.of(card));
        }
        parts.join("; ")
    }

    fn rank_values(&self, values: &[i32]) -> String {
        if values.iter().all(|&value| value == values[0]) {
            return format!("{} each", values[0]);
        }
        let is_face = |at: usize| values.get(at) == Some(&(at as i32 + 1));
        // One rank that happens to count its face value belongs with its neighbours.
        let kind = |at: usize| (!is_face(at) || !(at > 0 && is_face(at - 1) || is_face(at + 1))).then(|| values[at]);
        let (mut parts, mut from) = (Vec::new(), 0);
        for to in (0..values.len()).filter(|&at| at + 1 == values.len() || kind(at) != kind(at + 1)) {
            let last = if to > from { format!(" to {}", self.rank(to as u8 + 1)) } else { String::new() };
            let value = kind(to).map_or("face value".into(), |value| value.to_string());
            say!(parts, "{}{last} at {value}", self.rank(from as u8 + 1));
            from = to + 1;
        }
        parts.join(", ")
    }
}
