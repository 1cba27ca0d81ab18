//! The results of questions about a position.

use serde::Serialize;
use serde_json::value::RawValue;

use super::documents::{CardWord, MeldWord, PlayDocument, cards, melds};
use super::if_in_time;
use crate::cards::{CardSet, Error, Notation, Play, Written};
use crate::judge::Position;
use crate::search::{Budget, Hint, Instruction};

/// A position, checked and written plainly.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Layout {
    pub table: Vec<MeldWord>,
    pub hand: Vec<CardWord>,
    pub loose: Vec<CardWord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heap: Vec<CardWord>,
}

/// A position's play, as `remeld solve --batch` gives it. With no play, `cards` is empty.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Answer {
    /// The position's own, or null. A hint in a game has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Box<RawValue>>,
    #[serde(flatten)]
    pub play: PlayDocument,
    /// For a position with a heap, the cards that are still in no meld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<Vec<CardWord>>,
    /// False if the play is the best for the goal, but another might win the tie.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub exact: bool,
    /// For a hint in a game, that a veto left too many plays to try.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Answer {
    /// With no play, no cards and the table as it was, with its heap in melds if that can be.
    pub fn of(position: &Position, play: Option<&Play>, notation: Notation) -> Result<Answer, Error> {
        let heap = position.heap();
        let (play, left) = match play {
            Some(play) => (PlayDocument::of(play, notation), CardSet::EMPTY),
            None => {
                let mut play = PlayDocument::of_parts(CardSet::EMPTY, position.table(), position.loose(), notation);
                let arrange = || position.rules.arrange(heap, &mut Budget::default());
                let melded = if heap.is_empty() { None } else { if_in_time(arrange())?.flatten() };
                play.table.extend(melded.iter().flat_map(|table| melds(table, notation)));
                (play, if melded.is_some() { CardSet::EMPTY } else { heap })
            }
        };
        let heap = (!heap.is_empty()).then(|| cards(left, notation));
        Ok(Answer { id: None, play, heap, exact: true, warnings: Vec::new() })
    }
}

/// One play for each choice of cards that can be laid.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlayList {
    pub plays: Vec<PlayDocument>,
    /// Whether those are all.
    pub exact: bool,
}

/// A play, and how to make it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Hinted{T}"))]
pub(crate) struct Hinted<T> {
    #[serde(flatten)]
    pub play: T,
    /// What to do, in words.
    pub steps: Vec<String>,
    /// The same steps, as data.
    instructions: Vec<InstructionDocument>,
    /// How many melds are neither intact nor merely extended.
    broken: usize,
    /// Whether no arrangement breaks fewer.
    exact: bool,
}

impl<T> Hinted<T> {
    pub fn of(play: T, hint: Option<&Hint>, notation: Notation) -> Hinted<T> {
        let steps = hint.map_or(&[][..], |hint| &hint.steps);
        Hinted {
            play,
            steps: steps.iter().map(|step| step.text(notation)).collect(),
            instructions: steps.iter().map(|step| InstructionDocument::of(step, notation)).collect(),
            broken: hint.map_or(0, |hint| hint.broken),
            exact: hint.is_none_or(|hint| hint.exact),
        }
    }
}

/// Where the cards of one meld come from.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Instruction"))]
struct InstructionDocument {
    /// The meld as it ends up.
    meld: MeldWord,
    /// The old meld that it extends, if any.
    extends: Option<MeldWord>,
    taken: Vec<Taking>,
    loose: Vec<CardWord>,
    /// The cards from the hand.
    laid: Vec<CardWord>,
    /// The cards from the heap, if the position has one.
    heap: Vec<CardWord>,
}

/// Cards taken from a meld, which is written as it lay before the play.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Taking {
    cards: Vec<CardWord>,
    meld: MeldWord,
}

impl InstructionDocument {
    fn of(step: &Instruction, notation: Notation) -> InstructionDocument {
        let taken = step.taken.iter();
        InstructionDocument {
            meld: MeldWord::of(step.meld, notation),
            extends: step.extends.map(|old| MeldWord::of(old, notation)),
            taken: taken
                .map(|&(some, old)| Taking { cards: cards(some, notation), meld: MeldWord::of(old, notation) })
                .collect(),
            loose: cards(step.loose, notation),
            laid: cards(step.laid, notation),
            heap: cards(step.heap, notation),
        }
    }
}
