//! Saving and loading the core's deals and matches. Loading replays a save, and judges every move.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::migrations;
use super::moves::Move;
use super::params::{Params, shown};
use super::record::{Json, Record, options_of};
use super::saved_match::{Outcome, SavedMatch, Stored};
use super::text_of;
use super::typed::{typed, whole};
use crate::cards::Error;
use crate::game::{Game, MOST_DEALS, Match, Ruleset};
use crate::rules::Rules;
use crate::rules::options::Options;
use crate::score::Score;

const MOST_DATA_BYTES: usize = 1 << 20;

/// What a file says of its rules.
pub(super) struct Named<'a> {
    pub format: u64,
    pub variant: &'a str,
    pub players: i64,
    pub options: Options,
}

/// Finds the rules that a file names, or makes those that it holds.
pub(super) trait Library {
    fn by_name(&mut self, named: Named) -> Result<Arc<Ruleset>, Error>;
    fn held(&mut self, rules: &RawValue) -> Result<Arc<Ruleset>, Error>;
}

/// A deal that is played by itself.
pub(super) struct LoneDeal {
    pub ruleset: Arc<Ruleset>,
    pub game: Game,
    /// The seed, and the deal's number in its series.
    pub series: [u64; 2],
    /// For a deal that was taken from a match, the standing as its record had it.
    pub standing: Option<Json>,
    pub data: Option<Json>,
}

/// As much of a match's standing as the rules of a deal can depend on, without a hook.
#[derive(Serialize, Deserialize)]
struct RecordedStanding {
    #[serde(deserialize_with = "whole")]
    deal: u32,
    #[serde(deserialize_with = "whole")]
    playing: Vec<usize>,
}

impl Ruleset {
    /// Reads and checks what `remeld rules NAME --json` prints.
    pub fn from_json(text: &str) -> Result<Ruleset, Error> {
        let (rules, members) = (Rules::from_json(text)?, Params::read(text)?);
        let options = members.get("options", "an object", |own| own.as_object().cloned())?.unwrap_or_default();
        // The options may be written out again, in today's format.
        let format = members.get("format", "a number", |format| format.as_f64())?.unwrap_or_default();
        let options = migrations::options(format as u64, options, &[]);
        let given = RawValue::from_string(text.trim_start_matches('\u{FEFF}').into()).ok();
        Ok(Ruleset { given, ..Ruleset::named(rules, options) })
    }
}

impl Match {
    /// The text of a save, which every binding opens. It shows every card.
    pub fn to_json(&self) -> String {
        let ruleset = self.ruleset();
        let record = |(place, game): (usize, &Game)| {
            let rules = game.deal().rules();
            let deal = if rules.changes_by_deal { place as u32 } else { 0 };
            let mut record = record_of(ruleset, game, [self.seed(), self.deal_number(place)]);
            if deal > 0 || !rules.absent.is_empty() {
                record.standing = Some(json_of(&RecordedStanding { deal, playing: rules.seats_from(0).collect() }));
            }
            json_of(&record)
        };
        let (options, series) = (json_of(&ruleset.options), [self.seed(), self.number()]);
        let (deals, outcome) = (self.games().enumerate().map(record).collect(), self.result().map(outcome_of));
        text_of(&SavedMatch::new(&ruleset.rules, options, series, deals, outcome, self.extras.clone()))
    }

    /// The match that a save holds, with every move checked. It must have been played by these rules.
    pub fn from_json(text: &str, mut ruleset: Arc<Ruleset>) -> Result<Match, Error> {
        match Stored::read(text.trim_start_matches('\u{FEFF}')).map_err(within("the save"))? {
            Stored::Match(saved) => load_match(saved, &mut ruleset),
            Stored::Deal(_) => Err(within("the save")(Error::expected("a match", "one deal"))),
        }
    }

    /// The JSON of the app's own object, which a save keeps.
    pub fn data(&self) -> &str {
        data_of(&self.extras[2])
    }

    /// Replaces the app's own object with this JSON, of up to 1 MiB.
    pub fn set_data(&mut self, json: &str) -> Result<(), Error> {
        checked_data(json).map(|data| self.extras[2] = data)
    }
}

/// The only rules that a caller has.
impl Library for Arc<Ruleset> {
    fn by_name(&mut self, Named { format, variant, players, options }: Named) -> Result<Arc<Ruleset>, Error> {
        let mut said = migrations::options(format, options, &[]);
        said.retain(|name, value| self.options.get(name) != Some(value));
        if (variant, players) == (&self.rules.variant, self.rules.players.into()) && said.is_empty() {
            return Ok(self.clone());
        }
        let wanted = format!("{} for {} with the options given", self.rules.variant, self.rules.players);
        Err(Error::expected(wanted, shown(&format!("{variant} for {players} with {}", text_of(&said)))))
    }

    fn held(&mut self, _: &RawValue) -> Result<Arc<Ruleset>, Error> {
        Ok(self.clone())
    }
}

impl LoneDeal {
    pub fn to_json(&self) -> String {
        let mut record = record_of(&self.ruleset, &self.game, self.series);
        (record.standing, record.data) = (self.standing.clone(), self.data.clone());
        text_of(&record)
    }

    pub fn load(mut record: Record, library: &mut dyn Library) -> Result<LoneDeal, Error> {
        let (ruleset, rules) = rules_of(&record, library).map_err(within("the rules"))?;
        let game = replay(&record, rules)?;
        let (series, standing, data) = ([record.seed, record.deal], record.standing.take(), record.data.take());
        Ok(LoneDeal { ruleset, game, series, standing, data })
    }
}

/// Other programs may add keys to a save, so a `data` that is no object is not ours.
pub(super) fn data_of(data: &Option<Json>) -> &str {
    data.as_ref().map(|json| json.get()).filter(|json| json.starts_with('{')).unwrap_or("{}")
}

/// An app's data as a save holds it.
pub(super) fn checked_data(json: &str) -> Result<Option<Json>, Error> {
    if json.len() > MOST_DATA_BYTES {
        return Err(Error::expected(format!("data of up to {MOST_DATA_BYTES} bytes as JSON"), json.len().to_string()));
    }
    let members: Options = typed(json, "an object of data")?;
    Ok(RawValue::from_string(json.into()).ok().filter(|_| !members.is_empty()))
}

fn json_of(value: &impl Serialize) -> Json {
    to_raw_value(value).expect("plain data")
}

fn outcome_of(Score { scores, winners }: &Score) -> Outcome {
    (scores.clone(), winners.iter().map(|&seat| seat as i64).collect())
}

fn record_of(ruleset: &Ruleset, game: &Game, series: [u64; 2]) -> Record {
    let (mut record, rules) = (Record::of(game.start()), game.start().rules());
    for made in game.moves() {
        record.add(made.seat, Move::of(&made.action, rules.notation()), None);
    }
    [record.seed, record.deal] = series;
    (record.options, record.resigned) = (Some(json_of(&ruleset.options)), game.resigned());
    record.end = game.deal().public().end().map(|(end, _)| end.name().into());
    (record.scores, record.winners) = game.deal().score().as_ref().map(outcome_of).unzip();
    // A plugin may change before its game goes on. Once the game is over, its scores show any change that matters.
    if ruleset.given.is_some() || ruleset.is_plugin && !game.is_over() {
        let given = ruleset.given.clone().filter(|_| rules.absent == ruleset.rules.absent);
        record.rules = given.or_else(|| RawValue::from_string(ruleset.json_of(rules)).ok());
    }
    record
}

/// Says where in a save a fault is.
pub(super) fn within(place: &str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Interrupted => error,
        _ => Error::BadSave { place: place.into(), cause: Box::new(error) },
    }
}

/// The rules of a record's match, and of its own deal.
fn rules_of(record: &Record, library: &mut dyn Library) -> Result<(Arc<Ruleset>, Arc<Rules>), Error> {
    let named = library.by_name(record.named()?).and_then(|ruleset| {
        let Some(json) = &record.standing else { return Ok((ruleset.clone(), ruleset.rules.clone())) };
        let RecordedStanding { deal, playing } = typed(json.get(), "a standing")?;
        Error::unless_within("the deal", deal.into(), u64::from(MOST_DEALS) - 1)?;
        Ok((ruleset.clone(), ruleset.for_deal(deal, &playing)?))
    });
    let Some(json) = &record.rules else { return named };
    let held = library.held(json)?;
    // Only a variant's name leads to the rules of its other deals.
    let is_plugins = |(ruleset, rules): &(Arc<Ruleset>, Arc<Rules>)| ruleset.is_plugin && *rules == held.rules;
    Ok(named.ok().filter(is_plugins).unwrap_or((held.clone(), held.rules.clone())))
}

impl Record {
    fn named(&self) -> Result<Named<'_>, Error> {
        Ok(Named { format: self.format, variant: &self.variant, players: self.players, options: self.options()? })
    }
}

fn replay(record: &Record, rules: Arc<Rules>) -> Result<Game, Error> {
    let mut game = Game::new(record.start(rules).map_err(within("the deal"))?);
    for place in 0..record.move_count() {
        let action = record.move_at(place, game.deal()).and_then(|made| made.action(game.deal()));
        action.and_then(|action| game.apply(action)).map_err(within(&format!("move {}", place + 1)))?;
    }
    record.resigned.map_or(Ok(()), |seat| game.resign(seat)).map_err(within("the resignation"))?;
    let (end, score) = (game.deal().public().end().map(|(end, _)| end.name()), game.deal().score());
    // The scores stand as they are where only a hook could check them.
    let outcome = score.as_ref().map(outcome_of).or(record.scores.clone().zip(record.winners.clone()));
    record.require_outcome(end, outcome.filter(|_| end.is_some())).map_err(within("the save"))?;
    Ok(game)
}

pub(super) fn load_match(saved: SavedMatch, library: &mut dyn Library) -> Result<Match, Error> {
    let mut loaded = ruleset_of(&saved, library)
        .and_then(|ruleset| Match::new(ruleset, saved.seed, saved.r#match))
        .map_err(within("the rules"))?;
    for place in 0..saved.deals.len() {
        take_up(&mut loaded, &saved, place, library).map_err(within(&format!("deal {place}")))?;
    }
    if loaded.standing().deal as usize >= saved.deals.len() {
        saved.require_outcome(loaded.result().map(outcome_of)).map_err(within("the save"))?;
    }
    loaded.extras = [saved.seats, saved.plugins, saved.data];
    Ok(loaded)
}

impl SavedMatch {
    fn named(&self) -> Result<Named<'_>, Error> {
        let options = options_of(Some(&self.options))?;
        Ok(Named { format: self.format, variant: &self.variant, players: self.players, options })
    }
}

/// A deal's record may hold rules that no name leads to.
fn ruleset_of(saved: &SavedMatch, library: &mut dyn Library) -> Result<Arc<Ruleset>, Error> {
    let holds_rules = |json: &&Json| Params::read(json.get()).is_ok_and(|members| members.raw("rules").is_some());
    match saved.deals.iter().rfind(holds_rules) {
        Some(json) => Ok(rules_of(&Record::read(json.get())?, library)?.0),
        None => library.by_name(saved.named()?),
    }
}

fn take_up(loaded: &mut Match, saved: &SavedMatch, place: usize, library: &mut dyn Library) -> Result<(), Error> {
    let is_over = loaded.result().is_some();
    if place > 0 && (is_over || loaded.standing().deal as usize != place) {
        return Err(Error::DealNotDue { is_over });
    }
    let (record, rules) = (Record::read(saved.deals[place].get())?, loaded.game().deal().rules().clone());
    let (own, of_match) = (record.named()?, saved.named()?);
    let has_rules = match &record.rules {
        Some(held) => Rules::from_json(held.get())? == *rules,
        None if (own.variant, own.players, &own.options) == (of_match.variant, of_match.players, &of_match.options) => {
            true
        }
        None => library.by_name(own)?.options == loaded.ruleset().options,
    };
    if !has_rules || [record.seed, record.deal] != [loaded.seed(), loaded.deal_number(place)] {
        return Err(Error::DealOfAnotherMatch);
    }
    loaded.take_up(replay(&record, rules)?)
}
