//! The checked steps from which a plugin builds an action of its own.

use super::event::{End, Event, Sink};
use super::state::Deal;
use crate::cards::{Breach, Card, CardSet, Error};
use crate::rules::Verb;

impl Deal {
    /// Checks that the turn allows the plugin's action `name`, and lets `effect` carry it out on a copy
    /// of the deal, which replaces this one if all goes well.
    pub fn apply_custom<E: From<Error>>(
        &mut self,
        name: &str,
        events: Sink,
        effect: impl FnOnce(&mut Deal, Sink) -> Result<(), E>,
    ) -> Result<(), E> {
        let step = self.view(self.public.seat()).step_for(&Verb::Custom(name.into()))?;
        let mut next = self.clone();
        next.public.count_move();
        next.public.note_chance(&self.rules);
        effect(&mut next, events)?;
        next.close_if_out(events);
        next.advance(step, events)?;
        *self = next;
        Ok(())
    }

    /// After steps taken outside an action: ends the deal if a hand is empty, and moves on if the player has no choice left.
    pub fn resume(&mut self, events: Sink) -> Result<(), Error> {
        self.close_if_out(events);
        self.miss_turns(events);
        self.settle(events)
    }

    /// Overrules the search on whether the player to move has a play, as a plugin's veto may need to.
    #[cfg(feature = "python")]
    pub(crate) fn assume_can_play(&mut self, can_play: bool, events: Sink) -> Result<(), Error> {
        self.can_play[self.public.seat()] = Some(can_play);
        self.settle(events)
    }

    /// Moves a card from one hand to another.
    pub fn give(&mut self, seat: usize, to: usize, card: Card, events: Sink) -> Result<(), Error> {
        self.require_seat(to)?;
        self.rules.require_present(to)?;
        self.take(seat, card)?;
        self.set_hand(to, self.hands[to] + card.into());
        events(Event::Gave { seat, to, card });
        Ok(())
    }

    /// Takes a card from a hand out of the game, face up.
    pub fn retire(&mut self, seat: usize, card: Card, events: Sink) -> Result<(), Error> {
        self.take(seat, card)?;
        self.public.retired += card.into();
        events(Event::Retired { seat, card });
        Ok(())
    }

    /// Brings a card that is out of the game into a hand, face up.
    pub fn recover(&mut self, seat: usize, card: Card, events: Sink) -> Result<(), Error> {
        self.require_seat(seat)?;
        self.rules.require_present(seat)?;
        if !self.public.retired.contains(card) {
            return Err(Error::NotRetired(card.to_string()));
        }
        self.public.retired -= card.into();
        self.set_hand(seat, self.hands[seat] + card.into());
        events(Event::Recovered { seat, card });
        Ok(())
    }

    /// Deals `seat` up to `count` cards from the stock.
    pub fn deal_to(&mut self, seat: usize, count: usize, events: Sink) -> Result<(), Error> {
        self.require_seat(seat)?;
        self.rules.require_present(seat)?;
        self.draw(seat, count, events);
        Ok(())
    }

    /// Makes `seat` miss one more turn.
    pub fn skip_turn(&mut self, seat: usize) -> Result<(), Error> {
        self.require_seat(seat)?;
        self.public.missed_turns[seat] =
            self.public.missed_turns[seat].saturating_add(self.rules.is_present(seat).into());
        Ok(())
    }

    /// Starts the count of passes again.
    pub fn reset_passes(&mut self) {
        self.public.passed = 0;
    }

    /// Ends the deal for the reason `name`, which `seat` brought about.
    pub fn end(&mut self, name: &str, seat: Option<usize>, events: Sink) -> Result<(), Error> {
        self.require_seat(seat.unwrap_or(0))?;
        self.finish(End::Custom(name.into()), seat, events);
        Ok(())
    }

    fn take(&mut self, seat: usize, card: Card) -> Result<(), Error> {
        self.require_seat(seat)?;
        Breach::NotInHand.unless_empty(CardSet::from(card) - self.hands[seat])?;
        self.set_hand(seat, self.hands[seat] - card.into());
        Ok(())
    }

    fn require_seat(&self, seat: usize) -> Result<(), Error> {
        self.require_running()?;
        self.rules.require_seat(seat)
    }
}
