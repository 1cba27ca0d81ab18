//! The results of the methods on variants and open games.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::documents::{CardWord, cards};
use super::moves::Move;
use crate::cards::Notation;
use crate::deal::Deal;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct About<'a> {
    pub version: &'a str,
    pub format: u8,
    pub bots: Vec<&'a str>,
    pub limits: EngineLimits,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct EngineLimits {
    /// The most games that can be open at once.
    pub games: usize,
    /// The most steps that one search may be given.
    pub budget: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Deck<'a> {
    /// Whether the variant is shown as tiles.
    pub tiles: bool,
    pub cards: Vec<CardWord>,
    pub players: u8,
    /// The value of every option.
    #[cfg_attr(test, schemars(with = "super::values::Options"))]
    pub options: &'a Map<String, Value>,
}

/// What every seat may know of an open game.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Status<'a> {
    pub game: u64,
    pub variant: &'a str,
    pub players: u8,
    pub r#match: bool,
    /// The place in its match of the deal in play, from 0.
    pub deal: usize,
    /// How many moves that deal has had.
    pub moves: u32,
    /// How many the whole game has had, counting resignations, as its events number them.
    pub move_count: usize,
    pub to_move: Option<usize>,
    pub is_over: bool,
    /// Each seat's sum of scores, without the bonuses of a match's result.
    pub totals: Vec<i64>,
    pub result: Option<GameResult<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum GameResult<'a> {
    Deal(Ending<'a>),
    Match(MatchResult<'a>),
}

/// A finished deal.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DealResult<'a> {
    scores: Vec<i64>,
    winners: Vec<usize>,
    /// out, knock, stock, blocked, resigned, or a plugin's own.
    end: &'a str,
    turns: u32,
    /// The cards that each seat was left with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hands: Vec<Vec<CardWord>>,
}

/// A finished match. Its `scores` include any bonuses.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MatchResult<'a> {
    pub scores: Vec<i64>,
    pub winners: Vec<usize>,
    pub deals: Vec<DealResult<'a>>,
}

/// Where a match stands after its finished deals. `totals` and `wins` go by seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Standing<'a> {
    /// How many deals are finished.
    pub deal: u32,
    /// The seats that have not dropped out.
    pub playing: &'a [usize],
    pub totals: &'a [i64],
    /// How many deals each seat has won.
    pub wins: &'a [u32],
    /// The result of each finished deal.
    pub results: Vec<DealResult<'a>>,
    /// The seats of each team.
    pub teams: &'a [Vec<usize>],
    /// A plugin's memory of the match.
    #[cfg_attr(test, schemars(with = "super::values::AnyObject"))]
    pub state: &'a RawValue,
    /// The rules of the deal in play.
    #[cfg_attr(test, schemars(with = "super::values::Rules"))]
    pub rules: &'a RawValue,
}

/// A finished deal that was played by itself. The lists go by seat, but for `winners`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ending<'a> {
    #[cfg_attr(test, schemars(extend("enum" = ["out", "knock", "stock", "blocked", "resigned"])))]
    pub end: &'a str,
    /// Who ended it, if anyone did.
    pub seat: Option<usize>,
    pub turns: u32,
    pub hands: Vec<Vec<CardWord>>,
    /// What each hand counts.
    pub points: Vec<i64>,
    /// Null, as `winners` is, where only a Python hook can score the deal.
    pub scores: Option<Vec<i64>>,
    pub winners: Option<Vec<usize>>,
    pub opened: Vec<bool>,
    pub last_play: Option<LastPlay>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LastPlay {
    pub seat: usize,
    pub cards: Vec<CardWord>,
    /// Whether it was that seat's first play.
    pub is_first: bool,
}

impl<'a> DealResult<'a> {
    pub fn of(deal: &'a Deal, notation: Notation) -> Option<DealResult<'a>> {
        let Ending { end, turns, hands, scores, winners, .. } = Ending::of(deal, notation)?;
        Some(DealResult { scores: scores?, winners: winners?, end, turns, hands })
    }
}

impl<'a> Ending<'a> {
    pub fn of(deal: &'a Deal, notation: Notation) -> Option<Ending<'a>> {
        let ((end, seat), hands) = (deal.public().end()?, deal.hands());
        let (scores, winners) = deal.score().map(|score| (score.scores, score.winners)).unzip();
        Some(Ending {
            end: end.name(),
            seat,
            turns: deal.public().turns(),
            hands: hands.iter().map(|hand| cards(*hand, notation)).collect(),
            points: deal.points(),
            scores,
            winners,
            opened: (0..hands.len()).map(|seat| deal.public().has_opened(seat)).collect(),
            last_play: deal.last_play().map(|play| LastPlay {
                seat: play.seat,
                cards: cards(play.cards, notation),
                is_first: play.is_first,
            }),
        })
    }
}

/// A move that has been made.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MoveMade<'a> {
    pub seat: usize,
    #[cfg_attr(test, schemars(with = "super::moves::WrittenMove"))]
    pub r#move: Move,
    pub status: Status<'a>,
}
