//! The results of methods, by the names that `methods.rs` gives them. It is built only for tests.
//!
//! The structs declared here describe what only Python writes. The tests hold its real output to them.
#![expect(dead_code, reason = "only their schemas are used")]

use schemars::JsonSchema;
pub(crate) use serde_json::Value;

pub(crate) use super::advice::{Advice, GameReview};
use super::answers::Hinted;
pub(crate) use super::answers::{Answer, Layout, PlayList};
pub(crate) use super::arranging::Arranged;
pub(crate) use super::documents::{CardWord, EventDocument as Event, PublicView};
pub(crate) use super::drafts::{DraftDocument as Draft, DraftHistory, PublicDraft};
pub(crate) use super::failure::Refusal;
pub(crate) use super::moves::WrittenMove as Action;
pub(crate) use super::statuses::{About, DealResult, Deck, GameResult, MatchResult, MoveMade, Standing, Status};
use super::values::schema;
pub(crate) use super::values::{AnyObject, Rules};
pub(crate) use super::words::{Handbook, Line};

/// A seat's own draft, or what the others see of it.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(crate) enum AnyDraft {
    Own(Draft),
    Public(PublicDraft),
}

pub(crate) type HintedAnswer = Hinted<Answer>;

#[derive(JsonSchema)]
pub(crate) struct Variant {
    name: String,
    /// The name as a player reads it.
    title: String,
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
    /// The name as a player reads it.
    label: String,
    help: String,
    low: Option<f64>,
    high: Option<f64>,
    choices: Vec<OptionChoice>,
    /// Each of the `choices` as a player reads it.
    choice_labels: Vec<String>,
    /// Whether few players would set it, so that a form may fold it away.
    rare: bool,
    /// False if only Python can give it another value.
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
