//! The results of the methods on variants and open deals.

use serde::Serialize;
use serde_json::{Map, Value};

use super::documents::CardWord;
use super::moves::Move;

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

/// What every seat may know of an open deal.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Status<'a> {
    pub game: u64,
    pub variant: &'a str,
    pub players: u8,
    pub r#match: bool,
    pub deal: u8,
    pub moves: u32,
    pub to_move: Option<usize>,
    pub is_over: bool,
    pub result: Option<Ending<'a>>,
}

/// A finished deal. The lists go by seat, but for `winners`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ending<'a> {
    #[cfg_attr(test, schemars(extend("enum" = ["out", "knock", "stock", "blocked"])))]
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

/// A move that has been made.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MoveMade<'a> {
    pub seat: usize,
    #[cfg_attr(test, schemars(with = "super::moves::WrittenMove"))]
    pub r#move: Move,
    pub status: Status<'a>,
}
