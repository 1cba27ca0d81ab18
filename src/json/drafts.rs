//! A draft as JSON, and back. The doc comments are also the descriptions in the published schemas.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::documents::{CardWord, cards};
use super::failure::refusal_json;
use super::params::{Params, listed, text};
use super::values::schema;
use crate::cards::read::MOST_ITEMS;
use crate::cards::{Breach, CardSet, Error, Notation, Place, Written};
use crate::deal::View;
use crate::draft::{Draft, OpeningTotal};
use crate::rules::Dialect;

/// It leaves room for more piles than anyone will make.
const HIGHEST_NUMBER: u32 = 1 << 30;

#[derive(Serialize)]
struct PiledCard(String);
schema!(PiledCard, {
    "type": "string",
    "pattern": format!("^({}|JK|j)$", super::documents::vocabulary::melded_pattern()),
});

/// Cards that lie together in a draft. They are a meld unless there is a `problem`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Pile"))]
pub(crate) struct PileDocument {
    number: u32,
    cards: Vec<PiledCard>,
    #[cfg_attr(test, schemars(with = "Option<super::failure::Refusal>"))]
    problem: Option<Box<RawValue>>,
    /// The pile that this one was part of, if it split off by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    split_from: Option<u32>,
}

impl PileDocument {
    pub fn new(
        (number, split_from): (u32, Option<u32>),
        places: impl Iterator<Item = Place>,
        problem: Option<Box<RawValue>>,
        notation: Notation,
    ) -> PileDocument {
        PileDocument {
            number,
            cards: places.map(|place| PiledCard(place.text(notation))).collect(),
            problem,
            split_from,
        }
    }

    pub fn all_of(draft: &Draft, notation: Notation) -> Vec<PileDocument> {
        let problem = |error| refusal_json(error, notation);
        let piles = draft.piles().map(|pile| {
            PileDocument::new((pile.number, pile.split_from), pile.places(), pile.meld().err().map(problem), notation)
        });
        piles.collect()
    }
}

/// A turn in the making. It can be committed when there are no `problems`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Draft"))]
pub(crate) struct DraftDocument {
    #[cfg_attr(test, schemars(range(max = 7)))]
    seat: usize,
    hand: Vec<CardWord>,
    /// The cards that have left the hand.
    laid: Vec<CardWord>,
    loose: Vec<CardWord>,
    piles: Vec<PileDocument>,
    #[cfg_attr(test, schemars(with = "Vec<super::failure::Refusal>"))]
    problems: Vec<Box<RawValue>>,
    /// Only while an opening's points are needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<OpeningTotal>,
}

impl DraftDocument {
    /// The `problems` are given, since a veto in Python may add one.
    pub fn of(draft: &Draft, problems: Vec<Box<RawValue>>, notation: Notation) -> Result<DraftDocument, Error> {
        let [hand, laid, loose] = [draft.hand(), draft.laid(), draft.loose()].map(|some| cards(some, notation));
        let piles = PileDocument::all_of(draft, notation);
        Ok(DraftDocument { seat: draft.seat(), hand, laid, loose, piles, problems, opening: draft.opening()? })
    }
}

/// What the others see of a turn in the making.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PublicDraft {
    #[cfg_attr(test, schemars(range(max = 7)))]
    pub seat: usize,
    pub piles: Vec<PileDocument>,
    pub loose: Vec<CardWord>,
    pub hand_size: usize,
}

/// Whether a draft has a change to take back, and one to make again.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DraftHistory {
    pub can_undo: bool,
    pub can_redo: bool,
}

/// As much of a draft's JSON as is read back, with cards in any notation.
pub(crate) struct StoredDraft {
    pub seat: usize,
    hand: String,
    loose: String,
    numbers: Vec<(u32, Option<u32>)>,
    piles: Vec<String>,
}

impl StoredDraft {
    pub fn read(json: &RawValue) -> Result<StoredDraft, Error> {
        StoredDraft::of(json).map_err(|cause| Error::WrongShape { what: "a draft", cause: cause.to_string() })
    }

    fn of(json: &RawValue) -> Result<StoredDraft, Error> {
        let draft = Params::within(json, "it")?;
        draft.only(&["seat", "hand", "laid", "loose", "piles", "problems", "opening"])?;
        let seat = required(number(&draft, "seat")?, "seat")? as usize;
        let (hand, loose) = (words(&draft, "hand")?, words(&draft, "loose")?);
        let given = required(draft.raw("piles"), "piles")?.get();
        let given = serde_json::from_str::<Vec<&RawValue>>(given).ok().filter(|piles| piles.len() <= MOST_ITEMS);
        let (mut numbers, mut piles) = (Vec::<(u32, Option<u32>)>::new(), Vec::new());
        for pile in given.ok_or_else(|| Error::expected("\"piles\" to be a list of up to 1,000", "that"))? {
            let pile = Params::within(pile, "a pile")?;
            pile.only(&["number", "cards", "problem", "split_from"])?;
            let own = required(number(&pile, "number")?, "number")?;
            if numbers.iter().any(|known| known.0 == own) {
                return Err(Error::expected("each pile to have a number of its own", format!("{own} twice")));
            }
            numbers.push((own, number(&pile, "split_from")?));
            piles.push(words(&pile, "cards")?);
        }
        Ok(StoredDraft { seat, hand, loose, numbers, piles })
    }

    /// The draft, in a game that stands as it did. It has no undos.
    pub fn restored(&self, now: &View) -> Result<Draft, Error> {
        let (mut draft, mut scanner) = (Draft::new(now), Dialect::Of(now.rules).scanner());
        let piles = self.piles.iter().map(|pile| scanner.places(pile, true)).collect::<Result<Vec<_>, _>>()?;
        draft.arrange(&piles, Some(scanner.cards(&self.loose)?))?;
        if draft.hand() != scanner.cards(&self.hand)? || draft.piles().count() != piles.len() {
            return Err(Breach::StaleDraft.by(CardSet::EMPTY));
        }
        draft.restart_with(self.numbers.iter().copied());
        Ok(draft)
    }
}

fn required<T>(member: Option<T>, name: &str) -> Result<T, Error> {
    member.ok_or_else(|| Error::MissingKey(name.into()))
}

fn number(object: &Params, name: &str) -> Result<Option<u32>, Error> {
    let convert = |value: Value| u32::try_from(value.as_u64()?).ok().filter(|&number| number <= HIGHEST_NUMBER);
    object.get(name, "a whole number from 0 to 2^30", convert)
}

fn words(object: &Params, name: &str) -> Result<String, Error> {
    required(object.get(name, "a list of cards", |value| listed(value, text))?, name).map(|words| words.join(" "))
}
