//! An error as the error object of a response.

use serde::Serialize;
use serde_json::value::RawValue;

use super::answers::Answer;
use super::documents::{CardWord, MeldWord, cards, melds};
use super::text_of;
use crate::cards::{CardSet, Error, Notation};

const LONGEST_MESSAGE: usize = 2000;

/// Why a request failed, as `remeld engine` says it. The request has changed nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    #[serde(rename = "code")]
    number: i32,
    message: String,
    data: Box<ErrorData>,
}

/// What an error says besides its number.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ErrorData {
    /// Exactly what went wrong, such as `bad_card` or `invalid_meld`.
    code: &'static str,
    #[serde(flatten)]
    refusal: Option<Reason>,
    /// What a programmer could set to mend it. It is not for a player.
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'static str>,
    /// For `search_limit`, the best answer found, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<Answer>>,
}

/// A refusal, less its code.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Reason {
    /// The reason in words, for a player.
    message: String,
    /// The cards at fault.
    cards: Vec<CardWord>,
    /// For an ambiguous joker, each way to write its meld.
    choices: Vec<MeldWord>,
}

/// Why a meld or a move is not allowed.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Refusal {
    /// The rule that it breaks. A code never changes; more may be added.
    code: &'static str,
    /// The reason in words, for a player.
    message: String,
    /// The cards at fault.
    cards: Vec<CardWord>,
    /// For an ambiguous joker, each way to write its meld.
    choices: Vec<MeldWord>,
}

/// An error as a [`Refusal`].
pub(super) fn refusal_json(error: &Error, notation: Notation) -> Box<RawValue> {
    let Failure { message, data, .. } = Failure::of(error.clone(), notation);
    let (cards, choices) = data.refusal.map(|reason| (reason.cards, reason.choices)).unwrap_or_default();
    RawValue::from_string(text_of(&Refusal { code: data.code, message, cards, choices })).expect("it was just written")
}

impl Failure {
    /// The JSON-RPC number, which tells the kind of failure.
    pub fn number(&self) -> i32 {
        self.number
    }

    /// Exactly what went wrong, such as `bad_card` or `invalid_meld`.
    pub fn code(&self) -> &'static str {
        self.data.code
    }

    /// The error object of a response.
    pub fn to_json(&self) -> String {
        text_of(self)
    }

    /// The error, with its cards in `notation`.
    pub(super) fn of(error: Error, notation: Notation) -> Failure {
        let message: String = error.message_in(notation).chars().take(LONGEST_MESSAGE).collect();
        let reason = |at_fault, choices| Reason {
            message: message.clone(),
            cards: cards(at_fault, notation),
            choices: melds(choices, notation),
        };
        let refusal = match &error {
            Error::Illegal(refusal) => Some(reason(refusal.cards, &[])),
            Error::Ambiguous { choices, .. } => {
                let places = choices.iter().take(1).flat_map(|choice| choice.places());
                let jokers: CardSet = places.filter(|one| one.stands_for().is_some()).map(|one| one.tile).collect();
                Some(reason(jokers, choices))
            }
            _ => None,
        };
        let data = Box::new(ErrorData { code: error.code(), refusal, advice: error.advice(), best: None });
        Failure { number: error.kind().number(), message, data }
    }

    pub(super) fn with_best(mut self, best: Option<Answer>) -> Failure {
        self.data.best = Some(best);
        self
    }

    /// A refusal with `advice`. Any other failure stays as it is.
    pub(super) fn advising(mut self, advice: &'static str) -> Failure {
        if self.data.refusal.as_ref().is_some_and(|refusal| refusal.choices.is_empty()) {
            self.data.advice = Some(advice);
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::of(error, Notation::default())
    }
}
