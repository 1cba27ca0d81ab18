//! What everyone can see of a deal.

use std::sync::Arc;

use super::event::End;
use super::layout::Layout;
use crate::cards::{CardSet, Meld, Play, meld};
use crate::rules::{MAX_PLAYERS, Rules, Verb};

/// How things stood once a seat had made its last choice whether to play. It tells what that seat's hand cannot lay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LastChance {
    /// These are all 0 until the seat has had a chance.
    pub hand_sizes: [u16; MAX_PLAYERS],
    pub stock: u16,
    /// How many of the table's cards the seat has had no chance to build on.
    pub newly_melded: u16,
}

/// The part of a deal that everyone can see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub struct Public {
    pub(crate) table: Arc<Vec<Meld>>,
    pub(crate) melded: CardSet,
    pub(crate) loose: CardSet,
    pub(crate) retired: CardSet,
    pub(crate) hand_sizes: [u16; MAX_PLAYERS],
    pub(crate) missed_turns: [u8; MAX_PLAYERS],
    pub(crate) stock: u16,
    pub(crate) seat: u8,
    pub(crate) phase: u8,
    /// A bit for each seat.
    pub(crate) opened: u8,
    pub(crate) passed: u8,
    /// Whether this turn has had a play.
    pub(crate) played: bool,
    /// The cards laid in this turn. It is `None` in a game where no limit depends on the state of the turn.
    #[cfg_attr(feature = "python", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) laid: Option<u8>,
    /// Whether this turn has had any move.
    pub(crate) moved: bool,
    /// In the last round, how many turns follow this one.
    pub(crate) last_turns: Option<u8>,
    /// How the deal is going to end and who brought that about, while the others have their last turns.
    #[cfg_attr(feature = "python", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) closing: Option<(End, u8)>,
    pub(crate) moves: u32,
    pub(crate) turns: u32,
    pub(crate) end: Option<(End, Option<u8>)>,
    #[cfg_attr(feature = "python", serde(default))]
    pub(crate) last_chances: [LastChance; MAX_PLAYERS],
}

impl Public {
    pub(super) fn new(rules: &Rules, layout: &Layout) -> Public {
        Public {
            table: Arc::new(layout.table.clone()),
            melded: meld::cards_of(&layout.table),
            loose: layout.loose,
            retired: layout.retired,
            hand_sizes: std::array::from_fn(|seat| layout.hands.get(seat).map_or(0, |hand| hand.len() as u16)),
            missed_turns: [0; MAX_PLAYERS],
            stock: layout.stock.len() as u16,
            seat: layout.first as u8,
            phase: 0,
            opened: layout.opened.iter().fold(0, |seats, seat| seats | 1 << seat),
            passed: 0,
            played: false,
            laid: rules.has_situations().then_some(0),
            moved: false,
            last_turns: None,
            closing: None,
            moves: 0,
            turns: 1,
            end: None,
            last_chances: Default::default(),
        }
    }

    /// The melds on the table.
    pub fn table(&self) -> &[Meld] {
        &self.table
    }

    /// The loose cards.
    pub fn loose(&self) -> CardSet {
        self.loose
    }

    /// The cards that have left the game.
    pub fn retired(&self) -> CardSet {
        self.retired
    }

    /// How many cards `seat` holds.
    pub fn hand_size(&self, seat: usize) -> usize {
        self.hand_sizes[seat].into()
    }

    /// Whether `seat` has made a play.
    pub fn has_opened(&self, seat: usize) -> bool {
        self.opened >> seat & 1 == 1
    }

    /// Whether `seat` has passed, with no stock, since the last play.
    pub fn has_passed(&self, seat: usize) -> bool {
        self.passed >> seat & 1 == 1
    }

    /// How many turns `seat` has yet to miss.
    pub fn missed_turns(&self, seat: usize) -> usize {
        self.missed_turns[seat].into()
    }

    /// Whether the players are having their last turns, because the stock is gone or someone has gone out or knocked.
    pub fn last_round(&self) -> bool {
        self.last_turns.is_some()
    }

    /// How many cards the stock has.
    pub fn stock(&self) -> usize {
        self.stock.into()
    }

    /// Whose turn it is, or was last.
    pub fn seat(&self) -> usize {
        self.seat.into()
    }

    /// How many moves have been made.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// How many turns have been started. A missed turn does not count.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// How the deal ended and who ended it, if it has.
    pub fn end(&self) -> Option<(&End, Option<usize>)> {
        self.end.as_ref().map(|(end, seat)| (end, seat.map(usize::from)))
    }

    pub(super) fn count_move(&mut self) {
        (self.moves, self.moved) = (self.moves + 1, true);
    }

    /// Notes that the seat to move has chosen, if its phase offers a play. Call it before any cards are drawn.
    #[inline]
    pub(super) fn note_chance(&mut self, rules: &Rules) {
        if rules.turn.phases[usize::from(self.phase)].steps.iter().any(|step| matches!(step.action, Verb::Play)) {
            self.last_chances[self.seat()] =
                LastChance { hand_sizes: self.hand_sizes, stock: self.stock, newly_melded: 0 };
        }
    }

    pub(super) fn record_play(&mut self, play: Play) {
        let count = play.cards.len();
        if let Some(laid) = &mut self.laid {
            *laid = laid.saturating_add(count.try_into().unwrap_or(u8::MAX));
        }
        for chance in &mut self.last_chances {
            chance.newly_melded = chance.newly_melded.saturating_add(count as u16);
        }
        self.melded += play.cards + (self.loose - play.loose);
        match Arc::get_mut(&mut self.table) {
            Some(table) => *table = play.table,
            None => self.table = Arc::new(play.table),
        }
        (self.loose, self.passed, self.played) = (play.loose, 0, true);
        self.opened |= 1 << self.seat;
    }

    /// A pass counts towards blocking the deal only if the stock is empty and the turn had no play.
    pub(super) fn note_pass(&mut self) {
        self.passed |= u8::from(self.stock == 0 && !self.played) << self.seat;
    }
}
