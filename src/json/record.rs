//! The record of one deal: the cards as dealt, and the moves. Every binding reads and writes this type.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::moves::Move;
use super::params::{Melds, shown};
use super::text_of;
use super::typed::{Cards, typed, whole};
use crate::cards::{CardSet, Error, MAX_MOVES};
use crate::deal::{Action, Deal, Layout};
use crate::rules::{Dialect, Rules, with_whole_numbers};

pub(super) const FORMAT: u64 = 3;
pub(super) const WHAT: &str = "a record or a save";

/// JSON that belongs to a plugin, an app or another type, and is kept exactly as it was written.
pub(crate) type Json = Box<RawValue>;

/// `docs/formats.md` describes each member.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(deserialize_with = "whole")]
    pub format: u64,
    version: String,
    pub variant: String,
    #[serde(deserialize_with = "whole")]
    pub players: i64,
    pub options: Option<Json>,
    #[serde(deserialize_with = "seed")]
    pub seed: u64,
    #[serde(deserialize_with = "whole")]
    pub deal: u64,
    #[serde(deserialize_with = "whole")]
    pub first: usize,
    hands: Vec<Cards>,
    loose: Cards,
    stock: Cards,
    /// Each is a [`RecordedMove`], held as text: a batch can then write them on any thread as it plays.
    moves: Vec<Json>,
    pub end: Option<String>,
    #[serde(default, deserialize_with = "whole")]
    pub winners: Option<Vec<i64>>,
    #[serde(default, deserialize_with = "whole")]
    pub scores: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Melds>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Vec::is_empty")]
    opened: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retired: Option<Cards>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pub resigned: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Json>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RecordedMove {
    #[serde(deserialize_with = "whole")]
    pub seat: usize,
    #[serde(flatten)]
    pub made: Move,
    /// What a plugin picked at random during the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<Json>,
}

pub(super) fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    whole(deserializer).map_err(|_| D::Error::custom(format!("the seed must be a whole number from 0 to {}", u64::MAX)))
}

/// What can be read of a file in any format.
#[derive(Deserialize)]
struct Versioned {
    #[serde(deserialize_with = "whole")]
    format: u64,
    deals: Option<serde::de::IgnoredAny>,
}

/// Refuses an unknown format first, since a newer one may have any shape.
pub(super) fn holds_a_match(json: &str) -> Result<bool, Error> {
    match typed(json, WHAT)? {
        Versioned { format, deals } if (1..=FORMAT).contains(&format) => Ok(deals.is_some()),
        Versioned { format: found, .. } => Err(Error::UnknownFormat { found, newest: FORMAT }),
    }
}

pub(crate) fn options_of(json: Option<&Json>) -> Result<Map<String, Value>, Error> {
    let given = json.map(|json| typed::<Map<_, _>>(json.get(), "an object of options"));
    Ok(given.transpose()?.into_iter().flatten().map(|(name, value)| (name, with_whole_numbers(value))).collect())
}

impl Record {
    /// The cards of a deal in which nobody has moved. The caller fills in what a `Deal` does not know.
    pub fn of(deal: &Deal) -> Record {
        let (rules, public, notation) = (deal.rules(), deal.public(), deal.rules().notation());
        let written = |cards: CardSet| Cards::of(cards.iter(), notation);
        Record {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            variant: rules.variant.clone(),
            players: rules.players.into(),
            first: public.seat(),
            hands: deal.hands().iter().copied().map(written).collect(),
            loose: written(public.loose()),
            stock: Cards::of(deal.stock(), notation),
            table: (!public.table().is_empty()).then(|| Melds::written(public.table(), notation)),
            opened: (0..deal.hands().len()).filter(|&seat| public.has_opened(seat)).collect(),
            retired: (!public.retired().is_empty()).then(|| written(public.retired())),
            ..Record::default()
        }
    }

    pub fn add(&mut self, seat: usize, made: Move, chance: Option<Json>) {
        self.moves.push(to_raw_value(&RecordedMove { seat, made, chance }).expect("plain data"));
    }

    /// Checks the format and the shape, but no rule.
    pub fn read(json: &str) -> Result<Record, Error> {
        if holds_a_match(json)? {
            return Err(Error::expected("one deal", "a match"));
        }
        let record: Record = typed(json, WHAT)?;
        match record.move_count() {
            count if count > MAX_MOVES as usize => {
                Err(Error::expected(format!("up to {MAX_MOVES} moves"), count.to_string()))
            }
            _ => Ok(record),
        }
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    pub fn options(&self) -> Result<Map<String, Value>, Error> {
        options_of(self.options.as_ref())
    }

    /// Refuses a record that says other than its moves give: the `end`, and the scores and the winners.
    pub fn require_outcome(&self, end: Option<&str>, outcome: Option<(Vec<i64>, Vec<i64>)>) -> Result<(), Error> {
        let require = |member, said: String, found: String| match said == found {
            true => Ok(()),
            false => Err(Error::OtherEnd { member, said: shown(&said), found: end.map(|_| found) }),
        };
        require("end", text_of(&self.end), text_of(&end))?;
        // An engine without Python cannot run a scoring hook, and earlier ones scored nothing.
        if self.scores.is_none() && self.winners.is_none() {
            return Ok(());
        }
        let (scores, winners) = outcome.unwrap_or_default();
        let listed = |said: &Option<Vec<i64>>| said.as_ref().map_or("null".into(), |said| format!("{said:?}"));
        let is_reordered =
            |said: &Vec<i64>| said.len() == winners.len() && winners.iter().all(|one| said.contains(one));
        if !self.winners.as_ref().is_some_and(is_reordered) {
            require("winners", listed(&self.winners), format!("{winners:?}"))?;
        }
        require("scores", listed(&self.scores), format!("{scores:?}"))
    }

    /// The format that the variant's name and options are meant in: that of any `rules` that they were taken from.
    #[cfg(feature = "python")]
    pub fn rules_format(&self) -> u64 {
        let held = self.rules.as_ref().and_then(|json| typed::<Versioned>(json.get(), WHAT).ok());
        held.map_or(self.format, |held| held.format.min(self.format))
    }

    /// Refuses to go on by `named` rules that are not those that the record holds.
    #[cfg(feature = "python")]
    pub fn require_rules(&self, named: &Rules) -> Result<(), Error> {
        let Some(json) = &self.rules else { return Ok(()) };
        // The name may be an alias, and format 1 does not say whether the game has tiles.
        let mut held = Rules::from_json(json.get())?;
        (held.variant, held.tiles) = (named.variant.clone(), named.tiles);
        // Earlier formats do not say how a match goes on.
        (held.match_hooks, held.changes_by_deal) = (named.match_hooks.clone(), named.changes_by_deal);
        // Earlier formats hold nothing about scoring, and a hook's scoring cannot be held.
        if held.scoring.by_hook {
            (held.scoring, held.match_rule) = (named.scoring.clone(), named.match_rule.clone());
        }
        let [held, today] = [&held, named].map(|rules| serde_json::to_value(rules).expect("plain data"));
        let Some((path, [held, today])) = difference(&held, &today) else { return Ok(()) };
        Err(Error::OtherRules { variant: named.variant.clone(), member: path[1..].into(), held, today })
    }

    /// The deal before its first move.
    pub fn start(&self, rules: Arc<Rules>) -> Result<Deal, Error> {
        let dialect = Dialect::Of(&rules);
        let mut scanner = dialect.scanner();
        let layout = Layout {
            first: self.first,
            hands: self.hands.iter().map(|hand| scanner.cards(&hand.0)).collect::<Result<_, _>>()?,
            loose: scanner.cards(&self.loose.0)?,
            stock: self.stock.0.split_whitespace().map(|card| scanner.card(card)).collect::<Result<_, _>>()?,
            table: self.table.as_ref().map(|table| table.read(&mut scanner, dialect)).transpose()?.unwrap_or_default(),
            opened: self.opened.clone(),
            retired: self.retired.as_ref().map(|cards| scanner.cards(&cards.0)).transpose()?.unwrap_or_default(),
        };
        Deal::from_layout(rules.clone(), &layout)
    }

    /// The move at `place`, if it is that of the seat to move in `deal`.
    pub fn move_at(&self, place: usize, deal: &Deal) -> Result<RecordedMove, Error> {
        let read = |place: usize| typed::<RecordedMove>(self.moves[place].get(), "a move");
        let (mut found, to_move) = (read(place)?, deal.public().seat());
        deal.require_running()?;
        if found.seat != to_move {
            let before = place.checked_sub(1).map(read).transpose()?.filter(|before| before.seat == found.seat);
            return Err(Error::RecordedOutOfTurn {
                to_move,
                seat: found.seat,
                after: before.map(|one| one.made.action),
            });
        }
        // A program that writes the same members for every move may give a draw some empty cards.
        if found.made.action != "play" {
            (found.made.cards, found.made.table, found.made.loose) = (None, None, None);
        }
        Ok(found)
    }
}

impl RecordedMove {
    /// A record leaves nothing to the search, whose choices may change from release to release.
    pub fn action(&self, deal: &Deal) -> Result<Action, Error> {
        let Move { action, cards, table, .. } = &self.made;
        if action == "play" && (cards.is_none() || table.is_none()) {
            return Err(Error::IncompleteRecordedPlay);
        }
        self.made.action(&deal.view(self.seat), &mut Dialect::Of(deal.rules()).scanner())
    }
}

/// The path of the first member in which two values differ, and what each has there.
#[cfg(feature = "python")]
fn difference(one: &Value, other: &Value) -> Option<(String, [String; 2])> {
    let (Value::Object(members), Value::Object(others)) = (one, other) else {
        return (one != other).then(|| (String::new(), [one, other].map(|json| shown(&json.to_string()))));
    };
    let within = |key: &String| difference(&one[key], &other[key]).map(|(path, both)| (format!(".{key}{path}"), both));
    members.keys().chain(others.keys()).find_map(within)
}
