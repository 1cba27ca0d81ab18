//! A deal as a record, which Python reads too. It has no winners and no scores.

use serde_json::json;
use serde_json::value::RawValue;

use super::bundle::{Bundle, Chosen};
use super::moves;
use super::sitting::Sitting;
use crate::cards::{CardSet, Error, MAX_MOVES};
use crate::deal::{Deal, Layout};
use crate::json::documents::{ActionDocument, melds, words};
use crate::json::failure::Failure;
use crate::json::params::{Params, joined, listed, required, text};
use crate::json::record::RecordBody;
use crate::json::text_of;
use crate::rules::{Dialect, MAX_PLAYERS};

const FORMAT: u64 = 3;

pub(super) fn save(sitting: &Sitting) -> String {
    let Sitting { chosen, start, series: [seed, number], .. } = sitting;
    let Chosen { rules, options, given, .. } = &**chosen;
    let (mut body, public) = (RecordBody::of(start), start.public());
    for made in &sitting.moves {
        body.add(made.seat, ActionDocument::of(&made.action, body.style), None);
    }
    let opened: Vec<_> = (0..start.hands().len()).filter(|&seat| public.has_opened(seat)).collect();
    let midgame = [
        ("table", text_of(&melds(public.table(), body.style))),
        ("opened", text_of(&opened)),
        ("retired", text_of(&words(public.retired().iter(), body.style))),
    ];
    let mut later: Vec<_> = midgame.into_iter().filter(|member| member.1 != "[]").collect();
    let end = sitting.deal().public().end().map(|(end, _)| end.name());
    later.extend(
        [("rules", given), ("data", &sitting.data)]
            .map(|(name, json)| Some((name, json.as_ref()?.get().into())))
            .into_iter()
            .flatten(),
    );
    let (version, variant, players) = (env!("CARGO_PKG_VERSION"), json!(rules.variant), rules.players);
    let (options, body, end) = (text_of(options), String::from_utf8(body.finish()).expect("JSON is UTF-8"), json!(end));
    let later: String = later.iter().map(|(name, json)| format!(r#","{name}":{json}"#)).collect();
    format!(
        r#"{{"format":{FORMAT},"version":"{version}","variant":{variant},"players":{players},"options":{options},"seed":{seed},"deal":{number},{body},"end":{end},"winners":null,"scores":null{later}}}"#
    )
}

/// Replays a record, judging every move.
pub(super) fn load(save: &RawValue, bundle: &mut Bundle) -> Result<Sitting, Failure> {
    let within = |place: &str, error: Error| Failure::invalid("bad_save", &format!("{place}: {error}"));
    let record = Params::within(save, "it").and_then(readable).map_err(|error| within("the save", error))?;
    let chosen = match record.raw("rules") {
        Some(rules) => bundle.chosen(&Params::of("variant", rules)),
        None => stored_rules(&record, bundle),
    };
    let chosen = chosen.map_err(|error| within("the rules", error))?;
    let (start, series) = dealt(&record, &chosen).map_err(|error| within("the deal", error))?;
    let mut sitting = Sitting::new(chosen, start, series);
    sitting.data = record.raw("data").map(RawValue::to_owned);
    let made = record.raw("moves").and_then(|moves| serde_json::from_str::<Vec<&RawValue>>(moves.get()).ok());
    let wanted = || Error::Input(format!("it must have a list of up to {MAX_MOVES} \"moves\""));
    let made = made.filter(|made| made.len() <= MAX_MOVES as usize).ok_or_else(|| within("the save", wanted()))?;
    for (number, made) in (1..).zip(made) {
        replay(made, &mut sitting).map_err(|error| within(&format!("move {number}"), error))?;
    }
    let end = sitting.deal().public().end().map(|(end, _)| end.name());
    if record.text("end").map_err(|error| within("the save", error))?.as_deref() != end {
        return Err(within("the save", Error::Input(format!("its \"end\" is not {}, as the moves give", json!(end)))));
    }
    Ok(sitting)
}

fn stored_rules(record: &Params, bundle: &Bundle) -> Result<std::sync::Arc<Chosen>, Error> {
    let (format, name) = (required(record.whole("format", 0..=u64::MAX)?, "format")?, record.text("variant")?);
    let players = record.get("players", "a whole number", |players| players.as_i64())?;
    let options = record.get("options", "an object", |options| options.as_object().cloned())?;
    bundle.stored(format, &required(name, "variant")?, players, options.unwrap_or_default())
}

fn readable(record: Params) -> Result<Params, Error> {
    let format = required(record.whole("format", 0..=u64::MAX)?, "format")?;
    if !(1..=FORMAT).contains(&format) {
        return Err(Error::Input(format!("it is in format {format}; this version reads 1 to {FORMAT}")));
    }
    let scored = [("deals", "a match"), ("standing", "a later deal of a match"), ("resigned", "a resignation")];
    match scored.iter().find(|(member, _)| record.raw(member).is_some()) {
        Some((_, what)) => Err(Error::Input(format!("it holds {what}, which needs Python's scoring"))),
        None => Ok(record),
    }
}

fn dealt(record: &Params, chosen: &Chosen) -> Result<(Deal, [u64; 2]), Error> {
    let (dialect, last_seat) = (Dialect::Of(&chosen.rules), MAX_PLAYERS as u64 - 1);
    let mut scanner = dialect.scanner();
    let hands = record.get("hands", "a list of hands", |hands| listed(hands, |hand| joined(hand, " ")))?;
    let stock = record.get("stock", "a list of cards", |stock| listed(stock, text))?;
    let seats = |seats| listed(seats, |seat| Some(seat.as_u64().filter(|&seat| seat <= last_seat)? as usize));
    let mut pile = |name| record.cards(name)?.map_or(Ok(CardSet::EMPTY), |cards| scanner.cards(&cards));
    let (loose, retired) = (pile("loose")?, pile("retired")?);
    let layout = Layout {
        first: required(record.whole("first", 0..=last_seat)?, "first")? as usize,
        hands: required(hands, "hands")?.iter().map(|hand| scanner.cards(hand)).collect::<Result<_, _>>()?,
        loose,
        stock: required(stock, "stock")?.iter().map(|card| scanner.card(card)).collect::<Result<_, _>>()?,
        table: record.melds("table")?.map_or(Ok(Vec::new()), |table| table.read(&mut scanner, dialect))?,
        opened: record.get("opened", "a list of seats", seats)?.unwrap_or_default(),
        retired,
    };
    let number = |name| required(record.whole(name, 0..=u64::MAX)?, name);
    Ok((Deal::from_layout(chosen.rules.clone(), &layout)?, [number("seed")?, number("deal")?]))
}

fn replay(made: &RawValue, sitting: &mut Sitting) -> Result<(), Error> {
    let (members, view) = (Params::within(made, "it")?, sitting.mover());
    sitting.deal().require_running()?;
    let seat = view.seat as u64;
    required(
        members.get("seat", &format!("{seat}, whose turn it is"), |given| (given == seat).then_some(()))?,
        "seat",
    )?;
    let name = required(members.text("action")?, "action")?;
    let action = moves::of_members(&name, &members, &view, &mut Dialect::Of(view.rules).scanner())?;
    sitting.moves.push(sitting.after(action)?);
    Ok(())
}
