//! Views, events and actions, as the published schemas describe them.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::cards::{CardSet, Error, Meld, Play, Style, Written};
use crate::deal::View;
use crate::rules::{Rules, Verb};

/// Each card or meld as text.
pub(crate) fn words<T: Written>(items: impl IntoIterator<Item = T>, style: Style) -> Vec<String> {
    items.into_iter().map(|item| item.text_in(style)).collect()
}

pub(crate) fn melds(table: &[Meld], style: Style) -> Vec<String> {
    words(table.iter().copied(), style)
}

/// The `cards` that a play lays, and what it leaves.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlayDocument {
    pub cards: Vec<String>,
    pub table: Vec<String>,
    pub loose: Vec<String>,
}

impl PlayDocument {
    pub fn of(play: &Play, style: Style) -> PlayDocument {
        PlayDocument::of_parts(play.cards, &play.table, play.loose, style)
    }

    pub(super) fn of_parts(cards: CardSet, table: &[Meld], loose: CardSet, style: Style) -> PlayDocument {
        PlayDocument {
            cards: words(cards.iter(), style),
            table: melds(table, style),
            loose: words(loose.iter(), style),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct EventDocument<'a> {
    pub kind: &'a str,
    pub r#move: u32,
    pub seat: Option<usize>,
    /// `None` where there are none, or they are hidden.
    pub cards: Option<Vec<String>>,
    pub count: usize,
    pub to: Option<usize>,
    pub detail: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loose: Option<Vec<String>>,
    /// Its deal's place in a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<u32>,
}

/// An onlooker's has no `seat`, `hand` or `may_forfeit`.
#[derive(Serialize)]
pub(crate) struct ViewDocument<'a> {
    format: u8,
    variant: &'a str,
    players: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    to_move: usize,
    phase: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Vec<String>>,
    table: Vec<String>,
    loose: Vec<String>,
    retired: Vec<String>,
    stock_size: usize,
    hand_sizes: Vec<usize>,
    opened: Vec<bool>,
    passed: Vec<bool>,
    missed_turns: Vec<usize>,
    last_round: bool,
    moves: u32,
    turns: u32,
    is_over: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    may_forfeit: Option<bool>,
    state: &'a RawValue,
}

impl<'a> ViewDocument<'a> {
    /// `state` is the JSON of as much of a plugin's state as may be seen.
    pub fn of(view: &View<'a>, is_seated: bool, state: &'a str, style: Style) -> Result<ViewDocument<'a>, Error> {
        let View { rules, public, .. } = *view;
        let seats = || 0..usize::from(rules.players);
        Ok(ViewDocument {
            format: view_format(rules),
            variant: &rules.variant,
            players: rules.players,
            seat: is_seated.then_some(view.seat),
            to_move: public.seat(),
            phase: &view.phase().name,
            hand: is_seated.then(|| words(view.hand.iter(), style)),
            table: melds(public.table(), style),
            loose: words(public.loose().iter(), style),
            retired: words(public.retired().iter(), style),
            stock_size: public.stock(),
            hand_sizes: seats().map(|seat| public.hand_size(seat)).collect(),
            opened: seats().map(|seat| public.has_opened(seat)).collect(),
            passed: seats().map(|seat| public.has_passed(seat)).collect(),
            missed_turns: seats().map(|seat| public.missed_turns(seat)).collect(),
            last_round: public.last_round(),
            moves: public.moves(),
            turns: public.turns(),
            is_over: public.end().is_some(),
            may_forfeit: if is_seated { Some(view.open(&Verb::Forfeit)?.is_some()) } else { None },
            state: raw(state)?,
        })
    }
}

/// JSON that is passed on as it is.
pub(crate) fn raw(json: &str) -> Result<&RawValue, Error> {
    serde_json::from_str(json).map_err(|error| Error::expected("JSON", error.to_string()))
}

/// Format 1 has the 52 cards and the joker, in melds of 3 to 13.
fn view_format(rules: &Rules) -> u8 {
    let Rules { deck, melding, .. } = rules;
    let has_other_tiles = deck.suits > 4 || deck.ranks > 13 || !deck.wilds.is_empty() || !melding.wild_ranks.is_empty();
    let has_other_melds = melding.has_own_kinds() || melding.repeat_suits || melding.min_run.min(melding.min_group) < 3;
    if has_other_tiles || has_other_melds { 2 } else { 1 }
}
