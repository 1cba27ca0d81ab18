//! What every section of the rules in words is written from.

use serde::Deserialize;
use serde_json::Value;

use super::faces::rank_name;
use crate::cards::{CardSet, Notation, Written};
use crate::rules::Rules;

/// What only a plugin can say of its variant, as `_variants/notes.py` writes it.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Notes(Value);

impl Notes {
    /// The paragraphs on one topic, which is mostly the name of a hook.
    pub(super) fn on(&self, topic: &str) -> Vec<String> {
        self.0[topic].as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from).collect()
    }

    /// Whether a hook answers in place of the rules' data.
    pub(super) fn replaces(&self, topic: &str) -> bool {
        self.on("replaced").iter().any(|hook| hook == topic)
    }
}

/// Puts one set of rules into words.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'a> {
    pub rules: &'a Rules,
    pub notes: &'a Notes,
    pub notation: Notation,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules, notes: &'a Notes) -> Writer<'a> {
        Writer { rules, notes, notation: rules.notation() }
    }

    pub(super) fn piece(&self) -> &'static str {
        self.notation.noun()
    }

    pub(super) fn rank(&self, rank: u8) -> String {
        rank_name(rank, self.notation)
    }

    pub(super) fn cards(&self, cards: CardSet) -> String {
        cards.text(self.notation)
    }
}

/// Adds a formatted paragraph to a list. After `if`, only where the condition holds.
macro_rules! say {
    ($out:ident, if $condition:expr, $($words:tt)+) => {
        if $condition {
            $out.push(format!($($words)+));
        }
    };
    ($out:ident, $($words:tt)+) => {
        $out.push(format!($($words)+))
    };
}
pub(super) use say;
