//! Starting a deal, and making a move in it.

use std::sync::Arc;

use super::action::Action;
use super::event::{End, Event, Sink};
use super::layout::Layout;
use super::public::Public;
use super::state::{Deal, LastPlay};
use super::view::{Open, View};
use crate::cards::{Breach, CardSet, Error, Written};
use crate::rules::{MAX_PLAYERS, Opening, Rules};

impl Deal {
    /// Deal `number` of the series that `seed` gives.
    pub fn new(rules: Arc<Rules>, seed: u64, number: u64) -> Result<Deal, Error> {
        let layout = Layout::shuffled(&rules, seed, number)?;
        Deal::from_layout(rules, &layout)
    }

    /// A deal of the given cards, which must be exactly the deck.
    pub fn from_layout(rules: Arc<Rules>, layout: &Layout) -> Result<Deal, Error> {
        rules.validate()?;
        layout.validate(&rules)?;
        Deal::begin(rules, layout)
    }

    /// As `from_layout`, for rules and cards that are known to be sound.
    pub(crate) fn begin(rules: Arc<Rules>, layout: &Layout) -> Result<Deal, Error> {
        let hands = std::array::from_fn(|seat| layout.hands.get(seat).copied().unwrap_or_default());
        let stock = layout.stock.iter().rev().copied().collect();
        let public = Public::new(&rules, layout);
        let mut deal = Deal::assembled(rules, public, hands, stock);
        deal.start_turn(&mut |_| ());
        deal.settle(&mut |_| ())?;
        Ok(deal)
    }

    /// Makes a move for the player whose turn it is, and tells `events` what happens.
    pub fn apply(&mut self, action: &Action, events: Sink) -> Result<(), Error> {
        let view = self.view(self.public.seat());
        let mut step = view.step_for(&action.verb())?;
        let action = match action {
            Action::Play(play) => {
                let checked = view.position().check(play.table.clone(), Some(play.loose))?;
                if checked.cards != play.cards {
                    let notation = view.rules.notation();
                    let (noun, named, laid) =
                        (notation.noun(), play.cards.text(notation), checked.cards.text(notation));
                    return Err(Error::PlayContradictsTable { noun, named, laid });
                }
                step = view.own_step(&checked)?.unwrap_or(step);
                Action::Play(checked)
            }
            other => other.clone(),
        };
        // What follows a move can still fail, if a search spends its budget.
        let mut next = self.clone();
        next.perform(action, step, events)?;
        *self = next;
        Ok(())
    }

    /// Ends the deal, in anyone's turn. It is scored as a blocked one, in which `seat` has the worst hand.
    pub fn resign(&mut self, seat: usize, events: Sink) -> Result<(), Error> {
        self.rules.require_seat(seat)?;
        if !self.rules.is_present(seat) {
            return Err(Breach::DroppedOut(seat).by(CardSet::EMPTY));
        }
        self.require_running()?;
        self.finish(End::Resigned, Some(seat), events);
        Ok(())
    }

    /// Lets `choose` move for the player whose turn it is. Its play is not judged, and what its searches
    /// showed is remembered.
    pub(crate) fn apply_trusted(&mut self, choose: impl FnOnce(&View) -> Result<Action, Error>) -> Result<(), Error> {
        let view = self.view(self.public.seat());
        let action = choose(&view)?;
        let step = trusted_step(&view, &action)?;
        self.can_play[self.public.seat()] = view.known_can_play();
        self.perform(action, step, &mut |_| ())
    }

    /// As `apply_trusted`, but `choose` may decline to move, and `events` is told what happens.
    #[cfg(feature = "python")]
    pub(crate) fn apply_trusted_if(
        &mut self,
        choose: impl FnOnce(&View) -> Option<Action>,
        events: Sink,
    ) -> Result<(), Error> {
        let view = self.view(self.public.seat());
        let chosen = choose(&view).map(|action| trusted_step(&view, &action).map(|step| (action, step))).transpose()?;
        self.can_play[self.public.seat()] = view.known_can_play();
        chosen.map_or(Ok(()), |(action, step)| self.perform(action, step, events))
    }

    fn perform(&mut self, action: Action, mut step: Open, events: Sink) -> Result<(), Error> {
        let seat = self.public.seat();
        self.public.count_move();
        let had_opened = self.public.has_opened(seat);
        match action {
            Action::Draw => {}
            Action::Play(play) => {
                events(Event::Played { seat, cards: play.cards });
                self.last_play = Some(LastPlay { seat, cards: play.cards, is_first: !had_opened });
                self.set_hand(seat, self.hands[seat] - play.cards);
                self.public.record_play(play);
                self.can_play = [None; MAX_PLAYERS];
            }
            Action::Pass | Action::Forfeit => {
                events(if action == Action::Pass { Event::Passed { seat } } else { Event::Forfeited { seat } });
                self.public.note_pass();
            }
            Action::Knock => {
                events(Event::Knocked { seat });
                self.close(End::Knock, seat, events);
                step = Open { draws: 0, to: None };
            }
        }
        self.public.note_chance(&self.rules);
        let is_from_hand = |opening: &Opening| !opening.uses_table && !opening.then_table;
        if !had_opened && self.public.has_opened(seat) && self.rules.opening.as_ref().is_some_and(is_from_hand) {
            self.public.last_chances[seat].newly_melded = u16::MAX;
        }
        self.advance(step, events)
    }

    /// What follows every action: going out, the step's draws, and the next phase.
    pub(super) fn advance(&mut self, step: Open, events: Sink) -> Result<(), Error> {
        let is_out = self.hands[self.public.seat()].is_empty();
        if is_out {
            self.close_if_out(events);
        }
        if self.public.end.is_none() && !is_out {
            self.draw(self.public.seat(), step.draws.into(), events);
            self.go_to(step.to, events);
        }
        self.settle(events)
    }
}

#[inline]
fn trusted_step(view: &View, action: &Action) -> Result<Open, Error> {
    if let Action::Play(play) = action {
        debug_assert_eq!(view.position().check(play.table.clone(), Some(play.loose)).ok().as_ref(), Some(play));
        if let Some(step) = view.own_step(play)? {
            return Ok(step);
        }
    }
    view.step_for(&action.verb())
}
