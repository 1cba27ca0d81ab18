//! The ways to open a game: from a seed, from chosen cards, and from a save.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use serde_json::value::RawValue;

use super::bundle::Bundle;
use super::open_game::Played;
use crate::cards::Error;
use crate::deal::{Deal, Layout};
use crate::game::{Game, Match, Ruleset};
use crate::json::failure::Failure;
use crate::json::requests::{Choice, ChosenDeal, Dealing, Series};
use crate::json::saved_match::Stored;
use crate::json::saves::{Library, LoneDeal, Named, load_match, within};
use crate::json::values::{Openers, Whole};
use crate::rules::{Dialect, Rules};

pub(super) fn create(bundle: &mut Bundle, choice: &Choice, dealing: Dealing, series: Series) -> Result<Played, Error> {
    let (ruleset, seed, number) = (bundle.chosen(choice)?, seed_of(&dealing), series.number.unwrap_or_default().0);
    if dealing.r#match == Some(true) {
        return Match::new(ruleset, seed, number).map(Played::Match);
    }
    let deal = Deal::begin(ruleset.rules.clone(), &Layout::shuffled(&ruleset.rules, seed, number)?)?;
    Ok(alone(ruleset, deal, [seed, number]))
}

pub(super) fn from_cards(
    bundle: &mut Bundle,
    mut choice: Choice,
    cards: ChosenDeal,
    dealing: Dealing,
) -> Result<Played, Failure> {
    choice.players.get_or_insert(Whole(cards.hands.0.len() as u64));
    let (ruleset, seed) = (bundle.chosen(&choice)?, seed_of(&dealing));
    let (rules, notation) = (ruleset.rules.clone(), ruleset.rules.notation());
    let played = layout_of(cards, &rules).and_then(|layout| match dealing.r#match {
        Some(true) => Match::from_layout(ruleset, &layout, seed).map(Played::Match),
        _ => Ok(alone(ruleset, Deal::from_layout(rules.clone(), &layout)?, [seed, 0])),
    });
    played.map_err(|error| Failure::of(error, notation))
}

pub(super) fn load(bundle: &mut Bundle, save: &RawValue) -> Result<Played, Error> {
    match Stored::read(save.get()).map_err(within("the save"))? {
        Stored::Deal(record) => LoneDeal::load(record, bundle).map(Played::Deal),
        Stored::Match(saved) => load_match(saved, bundle).map(Played::Match),
    }
}

impl Library for Bundle {
    fn by_name(&mut self, Named { format, variant, players, options }: Named) -> Result<Arc<Ruleset>, Error> {
        self.stored(format, variant, Some(players), options)
    }

    fn held(&mut self, rules: &RawValue) -> Result<Arc<Ruleset>, Error> {
        self.chosen(&Choice::of_rules(rules))
    }
}

fn seed_of(dealing: &Dealing) -> u64 {
    // Small enough for every reader of JSON.
    dealing.seed.map_or_else(|| RandomState::new().hash_one(0) >> 11, |seed| seed.0)
}

fn alone(ruleset: Arc<Ruleset>, deal: Deal, series: [u64; 2]) -> Played {
    Played::Deal(LoneDeal { ruleset, game: Game::new(deal), series, standing: None, data: None })
}

fn layout_of(cards: ChosenDeal, rules: &Rules) -> Result<Layout, Error> {
    let (dialect, last) = (Dialect::Of(rules), u64::from(rules.players) - 1);
    let mut scanner = dialect.scanner();
    let seat = |seat: u64| Error::unless_within("the seat", seat, last);
    let mut layout = Layout { first: seat(cards.first.unwrap_or_default().0)?, ..Layout::default() };
    for hand in &cards.hands.0 {
        layout.hands.push(scanner.cards(hand)?);
    }
    if let Some(loose) = cards.loose {
        layout.loose = scanner.cards(&loose.0)?;
    }
    if let Some(stock) = cards.stock {
        layout.stock = scanner.places(&stock.0, false)?.iter().map(|place| place.tile).collect();
    }
    if let Some(table) = cards.table {
        layout.table = table.0.read(&mut scanner, dialect)?;
    }
    layout.opened = match cards.opened.map(|opened| opened.0) {
        None | Some(Openers::All(false)) => Vec::new(),
        Some(Openers::All(true)) => rules.seats_from(0).collect(),
        Some(Openers::Seats(seats)) => seats.into_iter().map(seat).collect::<Result<_, _>>()?,
    };
    layout.fill(rules, cards.whole_stock == Some(true));
    Ok(layout)
}
