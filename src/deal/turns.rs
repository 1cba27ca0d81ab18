//! From phase to phase, from turn to turn, and on to the end of the deal.

use super::event::{End, Event, Sink};
use super::state::Deal;
use crate::cards::{Error, MAX_MOVES};
use crate::rules::Turn;

/// The phase that starts the others' last turns after a player goes out or knocks, if the rules give them any.
fn last_phase<'a>(turn: &'a Turn, end: &End) -> Option<&'a String> {
    if *end == End::Knock { &turn.after_knock } else { &turn.after_out }.as_ref()
}

impl Deal {
    /// Moves on until a player has a choice to make.
    pub(super) fn settle(&mut self, events: Sink) -> Result<(), Error> {
        while self.public.end.is_none() {
            if self.public.moves >= MAX_MOVES {
                return Err(Error::Endless);
            }
            if self.public.closing.is_some() && self.hands[self.public.seat()].is_empty() {
                self.leave_turn(events);
                self.miss_turns(events);
                continue;
            }
            let view = self.view(self.public.seat());
            let Some(to) = view.automatic_step()? else {
                self.can_play[self.public.seat()] = view.known_can_play();
                break;
            };
            self.public.moved = true;
            self.public.note_chance(&self.rules);
            if to.is_none() {
                self.public.note_pass();
            }
            self.go_to(to, events);
        }
        Ok(())
    }

    pub(super) fn go_to(&mut self, phase: Option<u8>, events: Sink) {
        let Some(phase) = phase else { return self.end_turn(events) };
        self.public.phase = phase;
        self.change_situation();
    }

    fn end_turn(&mut self, events: Sink) {
        let (seat, turn) = (self.public.seat(), &self.rules.turn);
        if self.public.hand_sizes[seat] == 1 {
            events(Event::OneCard { seat });
        }
        if self.public.stock == 0 && turn.last_round.is_none() && self.public.closing.is_none() {
            if turn.ends_with_stock {
                return self.finish(End::Stock, None, events);
            }
            if self.public.passed.count_ones() == u32::from(self.rules.present()) {
                return self.finish(End::Blocked, None, events);
            }
        }
        self.next_turn(events);
        self.miss_turns(events);
    }

    fn next_turn(&mut self, events: Sink) {
        if self.public.last_turns == Some(0) {
            let (end, seat) = self.public.closing.clone().unzip();
            return self.finish(end.unwrap_or(End::Stock), seat.map(usize::from), events);
        }
        self.public.seat = self.rules.seats_from(self.public.seat() + 1).next().unwrap_or(0) as u8;
        self.public.turns += 1;
        self.start_turn(events);
    }

    /// Goes on to the next turn. If this one has only just begun, it was never taken and does not count.
    fn leave_turn(&mut self, events: Sink) {
        (self.public.turns, self.public.moved) = (self.public.turns - u32::from(!self.public.moved), true);
        self.next_turn(events);
    }

    /// Skips the players who have a turn to miss.
    pub(super) fn miss_turns(&mut self, events: Sink) {
        while self.public.end.is_none() && !self.public.moved && self.public.missed_turns[self.public.seat()] > 0 {
            let seat = self.public.seat();
            self.public.missed_turns[seat] -= 1;
            events(Event::Missed { seat });
            self.leave_turn(events);
        }
    }

    pub(super) fn start_turn(&mut self, events: Sink) {
        self.change_situation();
        let (turn, public) = (&self.rules.turn, &mut self.public);
        public.laid = public.laid.and(Some(0));
        (public.phase, public.played, public.moved) = (0, false, false);
        let phase = match &public.closing {
            Some((end, _)) => last_phase(turn, end),
            None => turn.last_round.as_ref().filter(|_| public.stock == 0),
        };
        if let Some(phase) = phase {
            if public.last_turns.is_none() {
                events(Event::LastRound { closing: None });
            }
            public.last_turns = Some(public.last_turns.unwrap_or(self.rules.present()) - 1);
            public.phase = turn.index(phase).unwrap_or(0) as u8;
        }
    }

    pub(super) fn close_if_out(&mut self, events: Sink) {
        let out = self.rules.seats_from(self.public.seat()).find(|&seat| self.hands[seat].is_empty());
        if let Some(seat) = out {
            self.close(End::Out, seat, events);
        }
    }

    /// Ends the deal because `seat` has gone out or knocked: at once, or after the others' last turns.
    /// Last turns that have already begun are not made longer.
    pub(super) fn close(&mut self, end: End, seat: usize, events: Sink) {
        if last_phase(&self.rules.turn, &end).is_none() {
            return self.finish(end, Some(seat), events);
        }
        if self.public.end.is_none() && self.public.last_turns.is_none() {
            events(Event::LastRound { closing: Some((end.clone(), seat)) });
            self.public.last_turns = Some(self.rules.present() - 1);
        }
        self.public.closing.get_or_insert((end, seat as u8));
    }

    pub(super) fn finish(&mut self, end: End, seat: Option<usize>, events: Sink) {
        if self.public.end.is_none() {
            events(Event::Ended { end: end.clone(), seat });
            // A turn that has only just begun was never taken.
            self.public.turns -= u32::from(!self.public.moved);
            self.public.end = Some((end, seat.map(|seat| seat as u8)));
        }
    }
}
