//! Views, events and actions. Their doc comments are also the descriptions in the published schemas.

use serde::Serialize;
use serde_json::value::RawValue;

use super::values::schema;
use crate::cards::{CardSet, Error, Meld, Notation, Play, Written};
use crate::deal::View;
use crate::rules::Verb;

/// The format of views, and of the engine's JSON as a whole.
pub(crate) const FORMAT: u8 = 3;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CardWord(String);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MeldWord(String);

schema!(CardWord, {
    "description": "One card or tile, such as \"7H\", \"r12\" or \"JK\".",
    "type": "string",
    "pattern": format!("^{}$", vocabulary::card_pattern()),
});
schema!(MeldWord, {
    "description": "A meld's cards with spaces between, and its jokers declared: \"8H 9H JK=TH\".",
    "type": "string",
    "pattern": format!("^{0}( {0}){{1,30}}$", vocabulary::melded_pattern()),
});

/// What the schemas allow.
#[cfg(test)]
pub(super) mod vocabulary {
    pub const EVENT_KINDS: [&str; 14] = [
        "drew",
        "played",
        "passed",
        "knocked",
        "forfeited",
        "one_card",
        "missed",
        "gave",
        "retired",
        "acted",
        "announced",
        "last_round",
        "ended",
        "recovered",
    ];
    /// A tile's colour may be in a user's own letters.
    const NATURAL: &str = "[A2-9TJQK][CDHS]|[^ =0-9]+(2[0-6]|1[0-9]|[1-9])";
    const WILD: &str = "[a-z]{2,16}";

    pub fn card_pattern() -> String {
        format!("({NATURAL}|{WILD}|JK|j)")
    }

    pub fn melded_pattern() -> String {
        format!("({NATURAL}|{WILD}|{}=({NATURAL}))", card_pattern())
    }
}

impl MeldWord {
    pub fn of(meld: Meld, notation: Notation) -> MeldWord {
        MeldWord(meld.text(notation))
    }
}

pub(crate) fn cards(cards: CardSet, notation: Notation) -> Vec<CardWord> {
    cards.iter().map(|card| CardWord(card.text(notation))).collect()
}

pub(crate) fn melds(table: &[Meld], notation: Notation) -> Vec<MeldWord> {
    table.iter().map(|&meld| MeldWord::of(meld, notation)).collect()
}

/// The cards that a play lays, and what it leaves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Play"))]
pub(crate) struct PlayDocument {
    /// The cards laid from the hand.
    pub cards: Vec<CardWord>,
    /// Every meld afterwards.
    pub table: Vec<MeldWord>,
    /// The cards still loose afterwards.
    pub loose: Vec<CardWord>,
}

impl PlayDocument {
    pub fn of(play: &Play, notation: Notation) -> PlayDocument {
        PlayDocument::of_parts(play.cards, &play.table, play.loose, notation)
    }

    pub(super) fn of_parts(laid: CardSet, table: &[Meld], loose: CardSet, notation: Notation) -> PlayDocument {
        PlayDocument { cards: cards(laid, notation), table: melds(table, notation), loose: cards(loose, notation) }
    }
}

/// Something that happened, as one seat saw it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Event"))]
pub(crate) struct EventDocument<'a> {
    #[cfg_attr(test, schemars(extend("enum" = vocabulary::EVENT_KINDS)))]
    pub kind: &'a str,
    /// The move that caused it, counted from 1; 0 is before the first.
    pub r#move: u32,
    #[cfg_attr(test, schemars(range(max = 7)))]
    pub seat: Option<usize>,
    /// Null where there are none, or they are hidden.
    pub cards: Option<Vec<CardWord>>,
    /// How many cards there were, hidden or not.
    pub count: usize,
    /// The seat that was given a card.
    #[cfg_attr(test, schemars(range(max = 7)))]
    pub to: Option<usize>,
    /// A plugin's action or words, or the way that the deal ended.
    pub detail: Option<&'a str>,
    /// For a play: every meld afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<MeldWord>>,
    /// For a play: the cards still loose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loose: Option<Vec<CardWord>>,
    /// In a whole match's events: the deal's place in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<u32>,
}

/// What an onlooker may know of a deal. `hand_sizes`, `opened`, `passed` and `missed_turns` go by seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PublicView<'a> {
    format: u8,
    variant: &'a str,
    #[cfg_attr(test, schemars(range(min = 2, max = 8)))]
    players: u8,
    /// Whose turn it is.
    #[cfg_attr(test, schemars(range(max = 7)))]
    to_move: usize,
    /// The phase that the turn is in.
    phase: &'a str,
    table: Vec<MeldWord>,
    /// Face-up cards that any play may meld.
    loose: Vec<CardWord>,
    /// Cards that have left the game.
    retired: Vec<CardWord>,
    stock_size: usize,
    hand_sizes: Vec<usize>,
    /// Who has made a first play.
    opened: Vec<bool>,
    /// Who has passed, with no stock, since the last play.
    passed: Vec<bool>,
    /// How many turns each seat has yet to miss.
    missed_turns: Vec<usize>,
    last_round: bool,
    /// How many moves have been made.
    moves: u32,
    /// How many turns have been started.
    turns: u32,
    is_over: bool,
    /// As much of the plugin's state as may be seen.
    #[cfg_attr(test, schemars(extend("type" = "object")))]
    state: &'a RawValue,
}

/// What one seat may know of a deal. `hand_sizes`, `opened`, `passed` and `missed_turns` go by seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "View"))]
pub(crate) struct SeatView<'a> {
    #[serde(flatten)]
    public: PublicView<'a>,
    /// Whose view it is.
    #[cfg_attr(test, schemars(range(max = 7)))]
    seat: usize,
    hand: Vec<CardWord>,
    may_forfeit: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ViewDocument<'a> {
    Public(PublicView<'a>),
    Seated(SeatView<'a>),
}

impl<'a> ViewDocument<'a> {
    /// `state` is the JSON of as much of a plugin's state as may be seen.
    pub fn of(view: &View<'a>, is_seated: bool, state: &'a str, notation: Notation) -> Result<ViewDocument<'a>, Error> {
        let View { rules, public, .. } = *view;
        let seats = || 0..usize::from(rules.players);
        let public = PublicView {
            format: FORMAT,
            variant: &rules.variant,
            players: rules.players,
            to_move: public.seat(),
            phase: &view.phase().name,
            table: melds(public.table(), notation),
            loose: cards(public.loose(), notation),
            retired: cards(public.retired(), notation),
            stock_size: public.stock(),
            hand_sizes: seats().map(|seat| public.hand_size(seat)).collect(),
            opened: seats().map(|seat| public.has_opened(seat)).collect(),
            passed: seats().map(|seat| public.has_passed(seat)).collect(),
            missed_turns: seats().map(|seat| public.missed_turns(seat)).collect(),
            last_round: public.last_round(),
            moves: public.moves(),
            turns: public.turns(),
            is_over: public.end().is_some(),
            state: raw(state)?,
        };
        if !is_seated {
            return Ok(ViewDocument::Public(public));
        }
        let (hand, may_forfeit) = (cards(view.hand, notation), view.open(&Verb::Forfeit)?.is_some());
        Ok(ViewDocument::Seated(SeatView { public, seat: view.seat, hand, may_forfeit }))
    }
}

pub(crate) fn text_of(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document is plain data")
}

/// JSON that is passed on as it is.
pub(crate) fn raw(json: &str) -> Result<&RawValue, Error> {
    serde_json::from_str(json).map_err(|error| Error::expected("JSON", error.to_string()))
}
