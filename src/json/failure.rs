//! Every error as the error object of a response.

use serde::Serialize;

use super::answers::Answer;
use super::documents::words;
use super::text_of;
use crate::cards::{CardSet, Error, Style};

const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const LONGEST_MESSAGE: usize = 2000;

/// Why a request failed, as `remeld engine` says it. The request has changed nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    #[serde(rename = "code")]
    number: i32,
    message: String,
    data: Box<Data>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Data {
    code: &'static str,
    #[serde(flatten)]
    refusal: Option<Grounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<Answer>>,
}

/// With its code, a refusal.
#[derive(Clone, Debug, Serialize)]
struct Grounds {
    message: String,
    cards: Vec<String>,
    choices: Vec<String>,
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

    fn new(number: i32, code: &'static str, message: &str) -> Failure {
        let message = message.chars().take(LONGEST_MESSAGE).collect();
        Failure { number, message, data: Box::new(Data { code, ..Data::default() }) }
    }

    pub(crate) fn invalid(code: &'static str, message: &str) -> Failure {
        Failure::new(INVALID_PARAMS, code, message)
    }

    pub(crate) fn not_json(message: &str) -> Failure {
        Failure::new(-32700, "not_json", message)
    }

    pub(crate) fn internal(message: &str) -> Failure {
        Failure::new(-32603, "internal_error", message)
    }

    pub(super) fn unknown_method(message: &str) -> Failure {
        Failure::new(METHOD_NOT_FOUND, "unknown_method", message)
    }

    pub(super) fn over_limit(code: &'static str, message: &str) -> Failure {
        Failure::new(4, code, message)
    }

    pub(super) fn refused(code: &'static str, message: String, cards: Vec<String>, choices: Vec<String>) -> Failure {
        let mut failure = Failure::new(1, code, &message);
        failure.data.refusal = Some(Grounds { message, cards, choices });
        failure
    }

    /// An error that was met among cards of this `style`, and is written as they were.
    pub(super) fn of(error: Error, style: Style) -> Failure {
        Failure::written(error, [style; 2])
    }

    /// An error in a game, whose data are in `tiles` if they are asked for.
    pub(super) fn in_game(error: Error, style: Style, tiles: bool) -> Failure {
        Failure::written(error, [style, style.or_tiles(tiles)])
    }

    /// The styles are those of the message and of the data.
    fn written(error: Error, [style, data]: [Style; 2]) -> Failure {
        let message = error.message_in(style);
        match error {
            Error::Illegal(refusal) => {
                let cards = words(refusal.cards.iter(), data);
                Failure::refused(refusal.breach.code(), message, cards, Vec::new())
            }
            Error::Ambiguous { choices, .. } => {
                let declared = choices.iter().take(1).flat_map(|choice| choice.places());
                let jokers: CardSet = declared.filter(|one| one.stands_for().is_some()).map(|one| one.tile).collect();
                Failure::refused("ambiguous_joker", message, words(jokers.iter(), data), words(choices, data))
            }
            Error::Unreadable(_) => Failure::invalid("bad_card", &message),
            Error::Rules(_) => Failure::invalid("bad_rules", &message),
            Error::SearchLimit(_) => Failure::new(2, "search_limit", &message),
            Error::Endless => Failure::new(3, "endless_deal", &message),
            Error::Interrupted => Failure::internal(&message),
            _ => Failure::invalid("bad_params", &message),
        }
    }

    pub(super) fn with_best(mut self, best: Option<Answer>) -> Failure {
        self.data.best = Some(best);
        self
    }

    /// A refusal with `advice` after its reason. Any other failure stays as it is.
    pub(super) fn advising(mut self, advice: &str) -> Failure {
        if let Some(refusal) = self.data.refusal.as_mut().filter(|refusal| refusal.choices.is_empty()) {
            refusal.message = format!("{}. {advice}", refusal.message);
            self.message.clone_from(&refusal.message);
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::of(error, Style::default())
    }
}
