//! One move, made a step at a time.

use super::slots::{COMMIT, DRAW, KNOCK, PASS, Slots};
use crate::cards::{CardSet, Error, Play};
use crate::deal::{Action, View};
use crate::rules::Verb;
use crate::search::{Budget, Constraints};

const SIMPLE: [(usize, Verb); 3] = [(DRAW, Verb::Draw), (PASS, Verb::Pass), (KNOCK, Verb::Knock)];

/// A move that is partly chosen. Every action that it offers can be completed.
#[derive(Clone, Default)]
pub struct Choice {
    /// The cards chosen so far.
    pub cards: CardSet,
    /// The cards of all the plays that lay those.
    pub reach: CardSet,
    /// The play of exactly those cards.
    commit: Option<Play>,
    /// Which of `SIMPLE` are offered.
    simple: [bool; 3],
    /// The cards of some plays that lay those chosen. They save most of the searches of the next steps.
    found: Vec<CardSet>,
}

impl Choice {
    /// The start of a move by the view's seat.
    pub fn first(view: &View, budget: &mut Budget) -> Result<Choice, Error> {
        let mut choice = Choice::default();
        if view.open(&Verb::Play)?.is_some() && view.known_can_play() != Some(false) {
            choice.reach = view.position().playable_beside(&mut choice.found, None, &Constraints::NONE, budget)?;
            view.note_can_play(!choice.reach.is_empty());
        }
        for (is_offered, (_, verb)) in choice.simple.iter_mut().zip(&SIMPLE) {
            *is_offered = view.open(verb)?.is_some();
        }
        Ok(choice)
    }

    /// The actions on offer, in no order.
    pub fn offered(&self, slots: &Slots, mut offer: impl FnMut(usize)) {
        (self.reach - self.cards).counted().for_each(|(card, _)| offer(slots.of_card(card)));
        self.commit.iter().for_each(|_| offer(COMMIT));
        SIMPLE.iter().zip(self.simple).filter(|&(_, is_offered)| is_offered).for_each(|((slot, _), _)| offer(*slot));
    }

    /// The only action on offer, if there is no other.
    pub fn forced(&self, slots: &Slots) -> Option<usize> {
        let (mut count, mut last) = (0, 0);
        self.offered(slots, |slot| (count, last) = (count + 1, slot));
        (count == 1).then_some(last)
    }

    /// Writes how often each action has been taken over the zeros of `taken`.
    pub fn write_taken(&self, slots: &Slots, taken: &mut [u8]) {
        self.cards.counted().for_each(|(card, count)| taken[slots.of_card(card)] = count as u8);
    }

    /// Takes an offered action, and gives the move if that completes it.
    pub fn take(
        &mut self,
        slot: usize,
        slots: &Slots,
        view: &View,
        budget: &mut Budget,
    ) -> Result<Option<Action>, Error> {
        let refusal = || Error::ActionMasked(slot);
        let Some(card) = slots.card_at(slot) else { return self.finished(slot).map(Some).ok_or_else(refusal) };
        if self.reach.count(card) == self.cards.count(card) {
            return Err(refusal());
        }
        let (position, cards) = (view.position(), self.cards + card.into());
        let within = |most| Constraints { must_lay: cards, must_keep: view.hand - most, ..Constraints::NONE };
        self.commit = position.any_play(&within(cards), budget)?;
        self.found.retain(|&found| cards.is_subset(found));
        if self.reach != cards {
            self.reach =
                position.playable_beside(&mut self.found, self.commit.as_ref(), &within(self.reach), budget)?;
        }
        (self.cards, self.simple) = (cards, [false; 3]);
        Ok(None)
    }

    fn finished(&mut self, slot: usize) -> Option<Action> {
        if slot == COMMIT {
            return self.commit.take().map(Action::Play);
        }
        let place = SIMPLE.iter().position(|(simple, _)| *simple == slot)?;
        Action::simple(&SIMPLE[place].1).filter(|_| self.simple[place])
    }
}
