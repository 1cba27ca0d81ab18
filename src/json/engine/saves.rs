//! Saving and loading a deal.

use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use super::bundle::{Bundle, Chosen};
use super::open_deal::OpenDeal;
use crate::cards::Error;
use crate::json::failure::Failure;
use crate::json::moves::Move;
use crate::json::record::Record;
use crate::json::requests::Choice;
use crate::json::text_of;

pub(super) fn save(open: &OpenDeal) -> String {
    let Chosen { rules, options, given } = &*open.chosen;
    let mut record = Record::of(&open.start);
    for made in &open.moves {
        record.add(made.seat, Move::of(&made.action, rules.notation()), None);
    }
    [record.seed, record.deal] = open.series;
    record.options = Some(to_raw_value(options).expect("plain data"));
    record.end = end_of(open);
    (record.scores, record.winners) = score_of(open).unzip();
    (record.rules, record.data) = (given.clone(), open.data.clone());
    text_of(&record)
}

/// Replays a record, judging every move.
pub(super) fn load(save: &RawValue, bundle: &mut Bundle) -> Result<OpenDeal, Failure> {
    let within =
        |place: &str, error: Error| Failure::from(Error::BadSave { place: place.into(), cause: Box::new(error) });
    let mut record = Record::read(save.get()).and_then(unscored).map_err(|error| within("the save", error))?;
    let chosen = rules_of(&record, bundle).map_err(|error| within("the rules", error))?;
    let start = record.start(chosen.rules.clone()).map_err(|error| within("the deal", error))?;
    let mut open = OpenDeal::new(chosen, start, [record.seed, record.deal]);
    open.data = record.data.take();
    for place in 0..record.move_count() {
        let deal = open.deal();
        let made = record.move_at(place, deal).and_then(|made| open.after(made.action(deal)?));
        open.moves.push(made.map_err(|error| within(&format!("move {}", place + 1), error))?);
    }
    if let (Some(found), Some(said)) = (score_of(&open), &record.scores)
        && found.0 != *said
    {
        let wanted = format!("\"scores\" to be {}, as the moves give", text_of(&found.0));
        return Err(within("the save", Error::expected(wanted, text_of(said))));
    }
    match end_of(&open) {
        end if end == record.end => Ok(open),
        end => {
            let wanted = format!("\"end\" to be {}, as the moves give", text_of(&end));
            Err(within("the save", Error::expected(wanted, text_of(&record.end))))
        }
    }
}

fn end_of(open: &OpenDeal) -> Option<String> {
    open.deal().public().end().map(|(end, _)| end.name().into())
}

/// The scores and the winners, if the deal is over and needs no hook to score it.
fn score_of(open: &OpenDeal) -> Option<(Vec<i64>, Vec<i64>)> {
    open.deal().score().map(|score| (score.scores, score.winners.iter().map(|&seat| seat as i64).collect()))
}

fn unscored(record: Record) -> Result<Record, Error> {
    match (&record.standing, record.resigned) {
        (Some(_), _) => Err(Error::NeedsScoring("a later deal of a match")),
        (_, Some(_)) => Err(Error::NeedsScoring("a resignation")),
        _ => Ok(record),
    }
}

fn rules_of(record: &Record, bundle: &mut Bundle) -> Result<Arc<Chosen>, Error> {
    match &record.rules {
        Some(rules) => bundle.chosen(&Choice::of_rules(rules)),
        None => bundle.stored(record.format, &record.variant, Some(record.players), record.options()?),
    }
}
