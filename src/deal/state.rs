//! The state of a deal.

use std::sync::Arc;

use super::event::{Event, Sink};
use super::public::Public;
use super::view::View;
use crate::cards::{Breach, Card, CardSet, Error};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::search;

/// The whole state of one deal. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Deal {
    pub(super) rules: Arc<Rules>,
    pub(super) public: Public,
    pub(super) hands: [CardSet; MAX_PLAYERS],
    /// Top card last. Only the first `public.stock` are still there.
    stock: Arc<[Card]>,
    /// Whether each seat has a play, where that is known without a search.
    pub(super) can_play: [Option<bool>; MAX_PLAYERS],
    pub(super) last_play: Option<LastPlay>,
}

/// The latest play of a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastPlay {
    /// Who made it.
    pub seat: usize,
    /// The cards that it laid from the hand.
    pub cards: CardSet,
    /// Whether it was that seat's first play.
    pub is_first: bool,
}

impl Deal {
    pub(super) fn assembled(
        rules: Arc<Rules>,
        public: Public,
        hands: [CardSet; MAX_PLAYERS],
        stock: Arc<[Card]>,
    ) -> Deal {
        Deal { rules, public, hands, stock, can_play: [None; MAX_PLAYERS], last_play: None }
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// What everyone can see.
    pub fn public(&self) -> &Public {
        &self.public
    }

    /// Every seat's hand.
    pub fn hands(&self) -> &[CardSet] {
        &self.hands[..self.rules.players.into()]
    }

    /// The stock, top card first.
    pub fn stock(&self) -> impl Iterator<Item = Card> {
        self.stock[..self.public.stock()].iter().rev().copied()
    }

    /// What `seat` may know. Panics if there is no such seat.
    pub fn view(&self, seat: usize) -> View<'_> {
        View::new(&self.rules, &self.public, seat, self.hands()[seat], self.can_play[seat])
    }

    /// The latest play, if there has been one.
    pub fn last_play(&self) -> Option<LastPlay> {
        self.last_play
    }

    pub(super) fn draw(&mut self, seat: usize, count: usize, events: Sink) {
        let left = self.public.stock();
        let cards: CardSet = self.stock[left.saturating_sub(count)..left].iter().copied().collect();
        if cards.is_empty() {
            return;
        }
        let was_stuck = self.can_play[seat] == Some(false);
        self.public.stock = left.saturating_sub(count) as u16;
        self.set_hand(seat, self.hands[seat] + cards);
        // A player who had no play still has none if the new cards fit no meld.
        if was_stuck && !self.rules.move_hooks && !search::may_be_melded(&self.view(seat).position(), cards) {
            self.can_play[seat] = Some(false);
        }
        self.change_situation();
        events(Event::Drew { seat, cards });
    }

    pub(super) fn set_hand(&mut self, seat: usize, hand: CardSet) {
        self.hands[seat] = hand;
        self.public.hand_sizes[seat] = hand.len() as u16;
        self.can_play[seat] = None;
    }

    /// Forgets who can play, in a game where that changes with the state of the turn.
    pub(super) fn change_situation(&mut self) {
        if self.public.laid.is_some() {
            self.can_play = [None; MAX_PLAYERS];
        }
    }

    pub(crate) fn require_running(&self) -> Result<(), Error> {
        if self.public.end.is_some() { Err(Breach::DealOver.by(CardSet::EMPTY)) } else { Ok(()) }
    }
}
