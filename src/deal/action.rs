//! A move.

use crate::cards::Play;
use crate::rules::Verb;

/// A move by the player whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box would cost each play of a simulation an allocation")]
pub enum Action {
    /// Take cards from the stock.
    Draw,
    /// Lay cards.
    Play(Play),
    /// Do nothing.
    Pass,
    /// End the deal without going out.
    Knock,
    /// Give up an unfinished rearrangement and take the penalty.
    Forfeit,
}

impl Action {
    /// The kind of action.
    pub fn verb(&self) -> Verb {
        match self {
            Action::Draw => Verb::Draw,
            Action::Play(_) => Verb::Play,
            Action::Pass => Verb::Pass,
            Action::Knock => Verb::Knock,
            Action::Forfeit => Verb::Forfeit,
        }
    }

    /// The action of this kind, unless it needs cards or arguments.
    pub(crate) fn simple(verb: &Verb) -> Option<Action> {
        [Action::Draw, Action::Pass, Action::Knock, Action::Forfeit].into_iter().find(|action| action.verb() == *verb)
    }
}
