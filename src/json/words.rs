//! The results of the methods that give words for players.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::cards::{Notation, Written};
use crate::rules::{Rules, Verb};
use crate::words::{Happening, Section, Writer, sentences, title};

/// All that an app needs to draw a variant's cards and to explain its rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Handbook<'a> {
    variant: &'a str,
    /// The variant's name as a player reads it.
    title: String,
    players: u8,
    /// The value of every option.
    #[cfg_attr(test, schemars(with = "super::values::Options"))]
    options: &'a Map<String, Value>,
    /// Whether the cards are tiles.
    tiles: bool,
    /// How each different card looks.
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, crate::words::Face>"))]
    faces: Value,
    /// How many of each the deck has.
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, u8>"))]
    copies: Value,
    /// Whether every play ends the turn.
    play_ends_turn: bool,
    /// The rules: each heading with its paragraphs. A paragraph that starts with "- " is an item of a list.
    sections: Vec<Section>,
    /// What a first play must do, for a player who has yet to make it.
    opening: Option<String>,
    /// When the match ends, for a match in play.
    match_end: String,
}

impl<'a> Handbook<'a> {
    /// [`Writer::describe`] says what `usual` and `deals` are.
    pub fn of(
        writer: Writer<'a>,
        options: &'a Map<String, Value>,
        usual: Option<&Rules>,
        deals: &[Arc<Rules>],
    ) -> Handbook<'a> {
        let Writer { rules, notation, .. } = writer;
        let (mut faces, mut copies) = (json!({}), json!({}));
        for (card, count) in rules.cards().counted() {
            faces[card.text(notation)] = json!(card.face(notation));
            copies[card.text(notation)] = count.into();
        }
        Handbook {
            variant: &rules.variant,
            title: title(&rules.variant),
            players: rules.players,
            options,
            tiles: notation.is_tiles(),
            faces,
            copies,
            play_ends_turn: rules.turn.steps().all(|step| step.action != Verb::Play || step.to.is_none()),
            sections: writer.describe(usual, deals),
            opening: writer.opening_reminder(),
            match_end: writer.match_end(true),
        }
    }
}

/// One thing that happened, in words. It has no full stop.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Line {
    /// The move that it tells of, or the first of several draws.
    r#move: u32,
    /// In a whole match's lines: the deal's place in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<u32>,
    /// Pieces of text, and lists of cards to draw between them.
    #[cfg_attr(test, schemars(with = "Vec<LinePart>"))]
    parts: Vec<Value>,
    /// The same, with the cards written out.
    text: String,
}

#[cfg(test)]
struct LinePart;
super::values::schema!(LinePart, {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]});

pub(crate) fn lines(happenings: Vec<Happening>, names: &[String], notation: Notation) -> Vec<Line> {
    let mut lines = Vec::new();
    for (Happening { r#move, deal, .. }, sentence) in sentences(happenings, names, notation) {
        let (text, cards) = (sentence.text(notation), sentence.cards.iter().map(|card| card.text(notation)));
        let mut parts = vec![sentence.before.into()];
        parts.extend((!sentence.cards.is_empty()).then(|| cards.collect::<Value>()));
        parts.extend((!sentence.after.is_empty()).then(|| sentence.after.into()));
        lines.push(Line { r#move, deal, parts, text });
    }
    lines
}
