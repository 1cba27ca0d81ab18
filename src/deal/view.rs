//! What one seat may know of a deal, and what the turn lets it do.

use std::cell::Cell;
use std::sync::Arc;

use super::action::Action;
use super::public::Public;
use crate::cards::{Breach, CardSet, Error, Play, Weights};
use crate::judge::Position;
use crate::rules::{Condition, EmptyStock, Measure, MustPlay, Phase, Rules, Situation, Step, Verb};
use crate::search::{Budget, Constraints};

/// What an open step does after its action.
#[derive(Clone, Copy)]
pub(crate) struct Open {
    pub draws: u8,
    pub to: Option<u8>,
}

/// What one seat may know: its hand and what is [`Public`].
#[derive(Clone, Debug)]
pub struct View<'a> {
    /// The rules.
    pub rules: &'a Arc<Rules>,
    /// What everyone can see.
    pub public: &'a Public,
    /// The seat whose view this is.
    pub seat: usize,
    /// That seat's hand.
    pub hand: CardSet,
    can_play: Cell<Option<bool>>,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        rules: &'a Arc<Rules>,
        public: &'a Public,
        seat: usize,
        hand: CardSet,
        can_play: Option<bool>,
    ) -> Self {
        View { rules, public, seat, hand, can_play: Cell::new(can_play) }
    }

    /// The table and this seat's hand, for the search.
    pub fn position(&self) -> Position<'a> {
        let Public { table, melded, loose, .. } = self.public;
        let opened = self.public.has_opened(self.seat);
        let (rules, hand, situation) = (self.rules, self.hand, Situation::default());
        let mut position =
            Position { rules, table, melded: *melded, has_heap: false, hand, loose: *loose, opened, situation };
        if let Some(laid) = self.public.laid {
            position.situation = self.situation(&position, laid);
        }
        position
    }

    /// A seat that is not to move looks ahead to the first play of its next turn.
    #[inline(never)]
    fn situation(&self, position: &Position, laid: u8) -> Situation {
        let (phase, laid) = if self.seat == self.public.seat() { (self.public.phase, laid) } else { (0, 0) };
        self.rules.situation(phase, laid, |measure| match measure {
            Measure::Stock => self.public.stock.into(),
            other => position.measure(other).unwrap_or(self.public.turns.into()),
        })
    }

    /// The phase that the turn is in.
    pub fn phase(&self) -> &'a Phase {
        &self.rules.turn.phases[usize::from(self.public.phase)]
    }

    /// The cards that this seat cannot see: the stock and the other hands.
    pub fn unseen(&self) -> CardSet {
        self.rules.cards() - self.public.melded - self.public.loose - self.public.retired - self.hand
    }

    /// The kinds of action that this seat may take now, `Forfeit` included; none if it is not its turn.
    /// `Play` is left out only if a short search shows that there is no play.
    pub fn verbs(&self) -> Result<Vec<Verb>, Error> {
        let mut verbs = self.open_verbs()?;
        if verbs.contains(&Verb::Play) && self.can_play.get().is_none() {
            match self.position().can_play(&Constraints::NONE, &mut Budget::new(Budget::LISTING)) {
                Err(Error::SearchLimit(_)) => {}
                can_play => self.can_play.set(Some(can_play?)),
            }
        }
        verbs.retain(|verb| *verb != Verb::Play || self.can_play.get() != Some(false));
        Ok(verbs)
    }

    /// The kinds of action that have an open step. It searches only if a step depends on whether there is a play.
    pub(crate) fn open_verbs(&self) -> Result<Vec<Verb>, Error> {
        let mut verbs = Vec::new();
        for verb in self.phase().steps.iter().filter_map(|step| self.verb_of(step)) {
            if !verbs.contains(verb) && self.open(verb)?.is_some() {
                verbs.push(verb.clone());
            }
        }
        Ok(verbs)
    }

    /// One legal action of each kind that the core can carry out, except `Forfeit`.
    ///
    /// A hard position must not keep a player from drawing or passing. So where the turn offers something else, a
    /// play is listed only if a short search finds it. [`Position::any_play`] searches in full.
    pub fn legal_actions(&self) -> Result<Vec<Action>, Error> {
        let verbs = self.open_verbs()?;
        let is_optional = verbs.iter().any(|verb| !matches!(verb, Verb::Play | Verb::Forfeit));
        let action = |verb: &Verb| match verb {
            Verb::Play if self.can_play.get() != Some(false) => {
                let is_short = is_optional && self.can_play.get().is_none();
                let mut budget = Budget::new(if is_short { Budget::LISTING } else { Budget::DEFAULT });
                match self.position().any_play(&Constraints::NONE, &mut budget) {
                    Err(Error::SearchLimit(_)) if is_optional => Ok(None),
                    play => Ok(play?.map(Action::Play)),
                }
            }
            Verb::Play | Verb::Forfeit => Ok(None),
            other => Ok(Action::simple(other)),
        };
        verbs.iter().filter_map(|verb| action(verb).transpose()).collect()
    }

    pub(crate) fn known_can_play(&self) -> Option<bool> {
        self.can_play.get()
    }

    /// Remembers what a search has shown.
    #[cfg(feature = "python")]
    pub(crate) fn note_can_play(&self, can_play: bool) {
        self.can_play.set(Some(can_play));
    }

    pub(crate) fn can_play(&self) -> Result<bool, Error> {
        if self.can_play.get().is_none() {
            self.can_play.set(Some(self.position().can_play(&Constraints::NONE, &mut Budget::default())?));
        }
        Ok(self.can_play.get() == Some(true))
    }

    /// The best play. A spent budget is an error, so that no bot plays less than its best in silence.
    pub(crate) fn best_play(&self, weights: &Weights, constraints: &Constraints) -> Result<Option<Play>, Error> {
        self.best_play_within(Budget::DEFAULT, weights, constraints)
    }

    #[inline]
    pub(super) fn best_play_within(
        &self,
        steps: u64,
        weights: &Weights,
        constraints: &Constraints,
    ) -> Result<Option<Play>, Error> {
        if self.can_play.get() == Some(false) {
            return Ok(None);
        }
        let play = match self.position().best_play(weights, constraints, &mut Budget::new(steps)) {
            Err(limit @ Error::SearchLimit(_)) => Some(self.whole_hand(weights, constraints)?.ok_or(limit)?),
            outcome => outcome?,
        };
        if play.is_some() || *constraints == Constraints::NONE {
            self.can_play.set(Some(play.is_some()));
        }
        Ok(play)
    }

    /// A play of the whole hand, if that must be the best one and a short search finds it.
    #[cold]
    fn whole_hand(&self, weights: &Weights, constraints: &Constraints) -> Result<Option<Play>, Error> {
        if constraints.must_lay == self.hand || self.hand.distinct().any(|card| weights.of(card) < 0) {
            return Ok(None);
        }
        let everything = Constraints { must_lay: self.hand, ..*constraints };
        match self.position().any_play(&everything, &mut Budget::new(Budget::HINT)) {
            Err(Error::SearchLimit(_)) => Ok(None),
            outcome => outcome,
        }
    }

    /// The open step for `verb`, if there is one. A play's step is open whether or not there is a play.
    pub(crate) fn open(&self, verb: &Verb) -> Result<Option<Open>, Error> {
        if self.public.end.is_some() || self.seat != self.public.seat() {
            return Ok(None);
        }
        for step in &self.phase().steps {
            if self.verb_of(step) == Some(verb) && self.holds(step)? && !self.must_play_instead(verb)? {
                let to = if step.action == *verb { self.destination(step) } else { None };
                return Ok(Some(Open { draws: step.draws, to }));
            }
        }
        Ok(None)
    }

    /// The step that `play` takes, if the open steps have limits that decide it.
    #[inline]
    pub(super) fn own_step(&self, play: &Play) -> Result<Option<Open>, Error> {
        if self.public.laid.is_none() {
            return Ok(None);
        }
        self.step_for(&Verb::Play)?;
        Ok(self.position().step_of(play)?.map(|step| Open { draws: step.draws, to: self.destination(step) }))
    }

    /// Whether the turn is at a point where `must_play` binds a player who has a play.
    #[inline]
    pub(crate) fn is_bound_to_play(&self) -> Result<bool, Error> {
        Ok(match self.rules.turn.must_play {
            MustPlay::Never => false,
            MustPlay::EmptyStock if self.public.stock > 0 => false,
            MustPlay::EmptyStock | MustPlay::Always => self.open(&Verb::Play)?.is_some(),
        })
    }

    /// Whether `must_play` rules out `verb`. Nobody is held to a play that the search cannot find.
    #[inline]
    fn must_play_instead(&self, verb: &Verb) -> Result<bool, Error> {
        let evades = matches!(verb, Verb::Draw | Verb::Pass) || matches!(verb, Verb::Forfeit) && self.public.stock == 0;
        if !evades || self.can_play.get() == Some(false) || !self.is_bound_to_play()? {
            return Ok(false);
        }
        match self.can_play() {
            Err(Error::SearchLimit(_)) => Ok(false),
            outcome => outcome,
        }
    }

    /// The phase that `step` leads to, unless it ends the turn.
    pub(crate) fn phase_after(&self, step: Open) -> Option<&'a Phase> {
        step.to.map(|phase| &self.rules.turn.phases[usize::from(phase)])
    }

    /// As [`View::open`], but refuses with the reason.
    pub(crate) fn step_for(&self, verb: &Verb) -> Result<Open, Error> {
        let breach = match self.open(verb)? {
            Some(step) => return Ok(step),
            None if self.public.end.is_some() => Breach::DealOver,
            None if self.is_closed_by_must_play(verb)? => Breach::MustPlay(verb.name().into()),
            None => {
                let allowed = self.verbs()?.iter().map(|verb| verb.name().into()).collect();
                Breach::NotAllowed { action: verb.name().chars().take(40).collect(), allowed }
            }
        };
        Err(breach.by(CardSet::EMPTY))
    }

    fn is_closed_by_must_play(&self, verb: &Verb) -> Result<bool, Error> {
        for step in self.phase().steps.iter().filter(|step| self.verb_of(step) == Some(verb)) {
            if self.holds(step)? {
                return self.must_play_instead(verb);
            }
        }
        Ok(false)
    }

    /// Where the turn goes by itself, if the player has no choice to make here.
    pub(super) fn automatic_step(&self) -> Result<Option<Option<u8>>, Error> {
        let steps = &self.phase().steps;
        for step in steps.iter().filter(|step| self.verb_of(step).is_none()) {
            if self.holds(step)? && !self.must_play_instead(&Verb::Draw)? {
                return Ok(Some(self.destination(step)));
            }
        }
        // A turn's first phase always offers something; checking it would cost a search.
        if self.public.phase == 0 {
            return Ok(None);
        }
        for step in steps.iter().filter(|step| !matches!(step.action, Verb::Play | Verb::Forfeit)) {
            if self.holds(step)? {
                return Ok(None);
            }
        }
        Ok((self.open(&Verb::Play)?.is_none() || !self.can_play()?).then_some(None))
    }

    /// The action that a step stands for now; `None` for a draw that is skipped.
    fn verb_of(&self, step: &'a Step) -> Option<&'a Verb> {
        static PASS: Verb = Verb::Pass;
        match self.phase().empty_stock {
            _ if self.public.stock > 0 || step.action != Verb::Draw => Some(&step.action),
            EmptyStock::Pass => Some(&PASS),
            EmptyStock::Skip => None,
        }
    }

    fn destination(&self, step: &Step) -> Option<u8> {
        step.to.as_ref().and_then(|name| self.rules.turn.index(name)).map(|phase| phase as u8)
    }

    fn holds(&self, step: &Step) -> Result<bool, Error> {
        // The one condition that takes a search is asked last.
        for is_search in [false, true] {
            for &condition in step.when.iter().filter(|when| matches!(when, Condition::CanPlay(_)) == is_search) {
                if !self.meets(condition)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    #[inline]
    pub(crate) fn meets(&self, condition: Condition) -> Result<bool, Error> {
        let (measure, wanted) = condition.span();
        Ok(wanted.contains(&match measure {
            Measure::CanPlay => self.can_play()?.into(),
            Measure::Opened => self.public.has_opened(self.seat).into(),
            Measure::Points => self.rules.card_points.sum(self.hand).into(),
            Measure::Cards => self.hand.len() as i64,
            Measure::Stock => self.public.stock.into(),
            Measure::Turn => self.public.turns.into(),
        }))
    }
}
