//! A move as a client gives it.

use serde_json::value::RawValue;

use crate::cards::read::Scanner;
use crate::cards::{Error, Play};
use crate::deal::{Action, View};
use crate::json::Allowance;
use crate::json::laying::Laid;
use crate::json::params::Params;
use crate::rules::{Dialect, Verb};

/// The action that a word such as "draw", or an object of the `move` schema, asks of the view's seat.
pub(super) fn read(given: &RawValue, view: &View, scanner: &mut Scanner) -> Result<Action, Error> {
    let word = serde_json::from_str::<String>(given.get()).ok();
    let members = if word.is_some() { Params::NONE } else { Params::within(given, "a move that is no word")? };
    members.only(&["action", "cards", "table", "loose", "arguments"])?;
    of_members(word.or(members.text("action")?).as_deref().unwrap_or("play"), &members, view, scanner)
}

pub(super) fn of_members(name: &str, members: &Params, view: &View, scanner: &mut Scanner) -> Result<Action, Error> {
    let verb = Verb::from(name);
    if verb != Verb::Play && ["cards", "table", "loose"].iter().any(|name| members.raw(name).is_some()) {
        return Err(Error::CardsWithoutPlay(name.into()));
    }
    // That the turn does not allow it matters more than what else is wrong with it.
    view.step_for(&verb)?;
    let arguments = members.raw("arguments").map(|given| Params::within(given, "\"arguments\"")).transpose()?;
    if arguments.is_some_and(|arguments| arguments.names().next().is_some()) {
        return Err(Error::NeedlessArguments(verb.name().into()));
    }
    Action::simple(&verb).map_or_else(|| play(members, view, scanner).map(Action::Play), Ok)
}

fn play(members: &Params, view: &View, scanner: &mut Scanner) -> Result<Play, Error> {
    let position = view.position();
    let laid = members.cards("cards")?.map(|cards| Laid::read(&cards, scanner, view.rules)).transpose()?;
    let loose = members.cards("loose")?.map(|cards| scanner.cards(&cards)).transpose()?;
    let table = members.melds("table")?.map(|table| table.read(scanner, Dialect::Of(view.rules))).transpose()?;
    match (laid, table) {
        (Some(laid), Some(table)) => laid.leaving(&position, table, loose),
        (None, Some(table)) => position.check(table, loose),
        (Some(laid), None) if loose.is_none() => Ok(laid.tidiest(&position, Allowance::USUAL)?.play),
        _ => Err(Error::IncompletePlay),
    }
}
