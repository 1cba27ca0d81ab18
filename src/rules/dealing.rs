//! Who is dealt in, and how many cards each gets.

use super::definition::Rules;
use crate::cards::{Error, RulesFault};

impl Rules {
    /// Whether `seat` takes part in the deal.
    pub(crate) fn is_present(&self, seat: usize) -> bool {
        self.absent.iter().all(|&absent| usize::from(absent) != seat)
    }

    /// How many take part in the deal.
    pub(crate) fn present(&self) -> u8 {
        self.players - self.absent.len() as u8
    }

    /// The seats that take part, in the order of play from `first` on.
    pub(crate) fn seats_from(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        (first..self.players.into()).chain(0..first).filter(|&seat| self.is_present(seat))
    }

    /// Each seat that takes part and the size of its hand, in the order of play, if `first` starts.
    pub(crate) fn hand_sizes(&self, first: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let extra = |extras: &[i16], at: usize| extras.get(at).copied().map_or(0, isize::from);
        self.seats_from(first).enumerate().map(move |(place, seat)| {
            let extra = extra(&self.deck.extra_by_seat, seat) + extra(&self.deck.extra_by_order, place);
            (seat, usize::from(self.deck.hand_size).saturating_add_signed(extra))
        })
    }

    pub(crate) fn require_seat(&self, seat: usize) -> Result<(), Error> {
        if seat < self.players.into() {
            return Ok(());
        }
        Err(Error::NoSuchSeat { seat, players: self.players })
    }

    pub(crate) fn require_present(&self, seat: usize) -> Result<(), Error> {
        self.require_seat(seat)?;
        if self.is_present(seat) { Ok(()) } else { Err(Error::SeatAbsent(seat)) }
    }

    pub(super) fn validate_hands(&self) -> Result<(), Error> {
        let fault = self.seating_fault().or_else(|| self.given_fault()).or_else(|| self.size_fault());
        fault.map_or(Ok(()), |fault| Err(Error::Rules(RulesFault::Dealing { fault })))
    }

    fn seating_fault(&self) -> Option<String> {
        let (players, present) = (usize::from(self.players), self.seats_from(0).count());
        if present < 2 || present + self.absent.len() != players {
            return Some(format!("absent must name different seats below {players}, and leave two players or more"));
        }
        let lists = [("extra_by_seat", &self.deck.extra_by_seat), ("extra_by_order", &self.deck.extra_by_order)];
        let (name, extras) = lists.into_iter().find(|(_, extras)| extras.len() > players)?;
        Some(format!("{name} has {} numbers for {players} players", extras.len()))
    }

    fn given_fault(&self) -> Option<String> {
        let (given, players) = (self.deck.given, usize::from(self.present()));
        let card = given.distinct().find(|&card| given.count(card) * players > self.cards().count(card))?;
        let (needed, held) = (given.count(card) * players, self.cards().count(card));
        Some(format!("given {given} for {players} players needs {needed} of {card}, but the deck has {held}"))
    }

    fn size_fault(&self) -> Option<String> {
        let (deck, cards) = (&self.deck, self.cards().len());
        let (hand_size, least) = (deck.hand_size, deck.given.len().max(1));
        let starters = if deck.extra_by_order.is_empty() { 1 } else { self.players.into() };
        if let Some((seat, _)) = (0..starters).flat_map(|first| self.hand_sizes(first)).find(|hand| hand.1 < least) {
            let lack = if deck.given.is_empty() { "no cards".into() } else { format!("no room for {}", deck.given) };
            return Some(format!("hand_size {hand_size} leaves seat {seat} with {lack}"));
        }
        let dealt = self.hand_sizes(0).map(|(_, size)| size).sum::<usize>() + usize::from(deck.loose);
        let (players, packs) = (self.present(), deck.packs);
        (dealt > cards).then(|| {
            format!(
                "hand_size {hand_size} for {players} players needs {dealt} cards, but with packs {packs} the deck has {cards}"
            )
        })
    }
}
