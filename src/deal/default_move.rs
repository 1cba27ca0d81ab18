//! The move of a player whose time is up.

use super::action::Action;
use super::view::View;
use crate::cards::{Breach, CardSet, Error};
use crate::rules::Verb;
use crate::search::{Budget, Constraints};

impl View<'_> {
    /// The move that does least: a pass, or else a draw, or else whatever the turn demands.
    pub fn default_action(&self) -> Result<Action, Error> {
        match self.default_but(&[])? {
            Some(action) => Ok(action),
            None if self.public.end.is_some() => Err(Breach::DealOver.by(CardSet::EMPTY)),
            None if self.seat != self.public.seat() => {
                Err(Breach::OutOfTurn { seat: self.seat, to_move: self.public.seat() }.by(CardSet::EMPTY))
            }
            None => Err(Error::BotHasNoMove(self.phase().name.clone())),
        }
    }

    /// As [`View::default_action`], but of no kind that a plugin has `refused`.
    pub(crate) fn default_but(&self, refused: &[Verb]) -> Result<Option<Action>, Error> {
        for verb in [Verb::Pass, Verb::Draw, Verb::Play, Verb::Knock].iter().filter(|verb| !refused.contains(verb)) {
            if self.open(verb)?.is_none() {
                continue;
            }
            if *verb != Verb::Play {
                return Ok(Action::simple(verb));
            }
            let position = self.position();
            if let Some(play) = position.any_play(&Constraints::NONE, &mut Budget::default())? {
                return Ok(Some(Action::Play(position.hint(&play, &mut Budget::new(Budget::HINT))?.play)));
            }
        }
        Ok(None)
    }
}
