//! A move as JSON: what a client asks for, what a reply says was done, and what a record holds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Allowance;
use super::decoding::require_known_keys;
use super::laying::Laid;
use super::params::Melds;
use super::typed::{Cards, typed, whole};
use crate::cards::read::Scanner;
use crate::cards::{Error, Notation, Play};
use crate::deal::{Action, View};
use crate::rules::{Dialect, Verb};

/// A move as a client may give it, with cards in any notation. A play needs only its `cards` or its `table`.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Move {
    #[serde(default = "play")]
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<super::values::CardsText>"))]
    pub cards: Option<Cards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<super::values::TableText>"))]
    pub table: Option<Melds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<super::values::CardsText>"))]
    pub loose: Option<Cards>,
    /// Those of a plugin's action.
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<super::values::Options>"))]
    pub arguments: Option<Map<String, Value>>,
}

/// A move, in full. Only a play has `cards`, `table` and `loose`, and only a plugin's action has `arguments`.
#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[schemars(rename = "Action")]
#[expect(dead_code, reason = "it is the schema of a `Move` as that is written")]
pub(crate) struct WrittenMove {
    /// draw, play, pass, knock, forfeit, or the name of a plugin's action.
    action: String,
    #[serde(flatten)]
    play: Option<super::documents::PlayDocument>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<super::values::Options>,
}

fn play() -> String {
    Verb::Play.into()
}

impl Move {
    pub fn named(action: String) -> Move {
        Move { action, cards: None, table: None, loose: None, arguments: None }
    }

    pub fn of(action: &Action, notation: Notation) -> Move {
        let named = Move::named(action.verb().into());
        let Action::Play(Play { cards, table, loose }) = action else { return named };
        Move {
            cards: Some(Cards::of(cards.iter(), notation)),
            table: Some(Melds::written(table, notation)),
            loose: Some(Cards::of(loose.iter(), notation)),
            ..named
        }
    }

    /// Reads a word such as "draw", or an object.
    pub fn read(json: &str) -> Result<Move, Error> {
        serde_json::from_str(json).map(Move::named).or_else(|_| {
            require_known_keys::<Move>(json)?;
            typed(json, "a move")
        })
    }

    /// Whether it is one of a plugin's own actions, which only Python can carry out.
    #[cfg(feature = "python")]
    pub fn is_custom(&self) -> bool {
        matches!(Verb::from(&*self.action), Verb::Custom(_)) && !self.has_cards()
    }

    /// What it asks of the view's seat.
    pub fn action(&self, view: &View, scanner: &mut Scanner) -> Result<Action, Error> {
        let verb = Verb::from(&*self.action);
        if verb != Verb::Play && self.has_cards() {
            return Err(Error::CardsWithoutPlay(self.action.clone()));
        }
        // That the turn does not allow it matters more than what else is wrong with it.
        view.step_for(&verb)?;
        if self.arguments.as_ref().is_some_and(|arguments| !arguments.is_empty()) {
            return Err(Error::NeedlessArguments(verb.into()));
        }
        Action::simple(&verb).map_or_else(|| self.play(view, scanner).map(Action::Play), Ok)
    }

    fn has_cards(&self) -> bool {
        self.cards.is_some() || self.table.is_some() || self.loose.is_some()
    }

    fn play(&self, view: &View, scanner: &mut Scanner) -> Result<Play, Error> {
        let position = view.position();
        let laid = self.cards.as_ref().map(|cards| Laid::read(&cards.0, scanner, view.rules)).transpose()?;
        let loose = self.loose.as_ref().map(|cards| scanner.cards(&cards.0)).transpose()?;
        let table = self.table.as_ref().map(|table| table.read(scanner, Dialect::Of(view.rules))).transpose()?;
        match (laid, table) {
            (Some(laid), Some(table)) => laid.leaving(&position, table, loose),
            (None, Some(table)) => position.check(table, loose),
            (Some(laid), None) if loose.is_none() => Ok(laid.tidiest(&position, Allowance::USUAL)?.play),
            _ => Err(Error::IncompletePlay),
        }
    }
}
