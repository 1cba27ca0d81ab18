//! The results of methods, by the names that `methods.rs` gives them. It is built only for tests.
//!
//! The structs declared here describe what only Python writes. The tests hold its real output to them.
#![expect(dead_code, reason = "only their schemas are used")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
pub(crate) use serde_json::Value;

use super::answers::Hinted;
pub(crate) use super::answers::{Answer, Layout, PlayList};
pub(crate) use super::arranging::Arranged;
use super::documents::vocabulary::melded_pattern;
pub(crate) use super::documents::{CardWord, EventDocument as Event, PublicView};
use super::failure::Reason;
pub(crate) use super::moves::WrittenMove as Action;
pub(crate) use super::statuses::{About, Deck, Ending, MoveMade, Status};
use super::values::{Options, schema};

pub(crate) type HintedAnswer = Hinted<Answer>;

/// Why a meld or a move is not allowed.
#[derive(JsonSchema)]
pub(crate) struct Refusal {
    /// The rule that it breaks. A code never changes; more may be added.
    code: String,
    #[serde(flatten)]
    reason: Reason,
}

struct PiledCard;
schema!(PiledCard, {"type": "string", "pattern": format!("^({}|JK|j)$", melded_pattern())});

/// Cards that lie together in a draft. They are a meld unless there is a `problem`.
#[derive(JsonSchema)]
struct Pile {
    number: u32,
    cards: Vec<PiledCard>,
    problem: Option<Refusal>,
}

/// What the cards laid so far are worth to the opening, and what it needs.
#[derive(JsonSchema)]
struct OpeningTotal {
    worth: i32,
    needed: i32,
}

/// A turn in the making. It can be committed when there are no `problems`.
#[derive(JsonSchema)]
pub(crate) struct Draft {
    #[schemars(range(max = 7))]
    seat: u8,
    hand: Vec<CardWord>,
    /// The cards that have left the hand.
    laid: Vec<CardWord>,
    loose: Vec<CardWord>,
    piles: Vec<Pile>,
    problems: Vec<Refusal>,
    /// Only while an opening's points are needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<OpeningTotal>,
}

/// What the others see of a turn in the making.
#[derive(JsonSchema)]
pub(crate) struct PublicDraft {
    #[schemars(range(max = 7))]
    seat: u8,
    piles: Vec<Pile>,
    loose: Vec<CardWord>,
    hand_size: usize,
}

/// A finished deal.
#[derive(JsonSchema)]
pub(crate) struct DealResult {
    scores: Vec<i64>,
    winners: Vec<usize>,
    /// out, knock, stock, blocked, or a plugin's own.
    end: String,
    turns: u32,
    /// The cards that each seat was left with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hands: Vec<Vec<CardWord>>,
}

/// A finished match. Its `scores` include any bonuses.
#[derive(JsonSchema)]
pub(crate) struct MatchResult {
    scores: Vec<i64>,
    winners: Vec<usize>,
    deals: Vec<DealResult>,
}

#[derive(JsonSchema)]
pub(crate) struct Variant {
    name: String,
    summary: String,
    players: Vec<usize>,
    base: Option<String>,
    aliases: Vec<String>,
    tiles: bool,
    options: Vec<VariantOption>,
}

struct OptionChoice;
schema!(OptionChoice, {"type": ["number", "string"]});

struct OptionValue;
schema!(OptionValue, {"type": ["boolean", "number", "string", "null"]});

#[derive(JsonSchema)]
struct VariantOption {
    name: String,
    default: OptionValue,
    help: String,
    low: Option<f64>,
    high: Option<f64>,
    choices: Vec<OptionChoice>,
    /// False if only Python can apply it. Print the rules with that option, and give those as the `variant`.
    portable: bool,
}

/// A bot, in words that are fit to show a player.
#[derive(JsonSchema)]
pub(crate) struct BotInfo {
    name: String,
    help: String,
    /// Whether it is a baseline for studies, as opposed to an opponent for people.
    yardstick: bool,
    /// What it takes besides `seed`.
    settings: Vec<BotSetting>,
    /// The ladder's levels, weakest first. Other bots have none.
    levels: Vec<BotLevel>,
}

#[derive(JsonSchema)]
struct BotSetting {
    name: String,
    default: OptionValue,
    help: String,
    low: Option<f64>,
    high: Option<f64>,
    choices: Vec<OptionChoice>,
}

#[derive(JsonSchema)]
struct BotLevel {
    /// What to give as the bot, such as "ladder:level=3".
    spec: String,
    title: String,
    help: String,
}

/// What `remeld rules NAME --json` prints.
#[derive(JsonSchema)]
pub(crate) struct Rules {
    format: u8,
    variant: String,
    players: u8,
    options: Options,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}
