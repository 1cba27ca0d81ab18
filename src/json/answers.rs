//! The answer for a position, and a hint.

use serde::Serialize;
use serde_json::value::RawValue;

use super::documents::{PlayDocument, melds, words};
use super::{Allowance, if_in_time};
use crate::cards::{Error, Play, Style, Written};
use crate::judge::Position;
use crate::search::{Hint, Instruction};

/// The object of `remeld solve --batch`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Answer {
    /// Only a hint in a game has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Box<RawValue>>,
    #[serde(flatten)]
    pub play: PlayDocument,
    /// For a position with a heap, the cards that are still in no meld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<Vec<String>>,
    /// False if a play that is as good for the goal might win the tie, or if a veto was ignored.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub exact: bool,
    /// Any veto that was ignored.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Answer {
    /// With no play, no cards and the table as it was, with its heap in melds if that can be.
    pub fn of(position: &Position, play: Option<&Play>, style: Style, allowance: Allowance) -> Result<Answer, Error> {
        let heap = position.heap();
        let (play, left) = match play {
            Some(play) => (PlayDocument::of(play, style), Vec::new()),
            None => {
                let mut play = PlayDocument::of_parts(Default::default(), position.table(), position.loose(), style);
                let arrange = || position.rules.arrange(heap, &mut Allowance { steps: None, ..allowance }.for_search());
                let melded = if heap.is_empty() { None } else { if_in_time(arrange())?.flatten() };
                play.table.extend(melded.iter().flat_map(|table| melds(table, style)));
                (play, if melded.is_some() { Vec::new() } else { words(heap.iter(), style) })
            }
        };
        Ok(Answer { id: None, play, heap: (!heap.is_empty()).then_some(left), exact: true, warnings: Vec::new() })
    }
}

/// A play, or an [`Answer`], with the way to make it.
#[derive(Serialize)]
pub(crate) struct Hinted<T> {
    #[serde(flatten)]
    pub play: T,
    pub steps: Vec<String>,
    instructions: Vec<InstructionDocument>,
    broken: usize,
    exact: bool,
}

impl<T> Hinted<T> {
    pub fn of(play: T, hint: Option<&Hint>, style: Style) -> Hinted<T> {
        let steps = hint.map_or(&[][..], |hint| &hint.steps);
        Hinted {
            play,
            steps: steps.iter().map(|step| step.text_in(style)).collect(),
            instructions: steps.iter().map(|step| InstructionDocument::of(step, style)).collect(),
            broken: hint.map_or(0, |hint| hint.broken),
            exact: hint.is_none_or(|hint| hint.exact),
        }
    }
}

#[derive(Serialize)]
struct InstructionDocument {
    meld: String,
    extends: Option<String>,
    taken: Vec<Taking>,
    loose: Vec<String>,
    laid: Vec<String>,
    heap: Vec<String>,
}

#[derive(Serialize)]
struct Taking {
    cards: Vec<String>,
    meld: String,
}

impl InstructionDocument {
    fn of(step: &Instruction, style: Style) -> InstructionDocument {
        let taken = step.taken.iter();
        InstructionDocument {
            meld: step.meld.text_in(style),
            extends: step.extends.map(|old| old.text_in(style)),
            taken: taken
                .map(|(some, old)| Taking { cards: words(some.iter(), style), meld: old.text_in(style) })
                .collect(),
            loose: words(step.loose.iter(), style),
            laid: words(step.laid.iter(), style),
            heap: words(step.heap.iter(), style),
        }
    }
}
