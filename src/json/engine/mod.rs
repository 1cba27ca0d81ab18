//! The methods of `remeld engine` that need no Python.

mod bundle;
mod saves;
mod sitting;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use serde_json::json;

use super::documents::words;
use super::failure::Failure;
use super::params::{Params, required, unknown};
use super::questions::{self, Asker};
use super::{Allowance, text_of};
use crate::deal::{Deal, Layout};
use crate::rules::Dialect;
use bundle::Bundle;
use sitting::Sitting;

const MOST_GAMES: usize = 1000;
const MOST_STEPS: u64 = 100_000_000;
const MOST_LISTED: u64 = 1000;

type Method = fn(&mut Engine, &Params) -> Result<String, Failure>;

/// Each method with its params.
const METHODS: [(&str, &[&str], Method); 9] = [
    ("about", &[], Engine::about),
    ("variants", &[], |engine, _| Ok(engine.bundle.variants())),
    ("rules", &["variant", "players", "options"], |engine, params| Ok(engine.bundle.chosen(params)?.to_json())),
    ("deck", &["variant", "players", "options"], Engine::deck),
    ("points", &["variant", "cards", "players", "options"], Engine::points),
    ("create", &["variant", "players", "options", "seed", "number", "tiles", "match"], Engine::create),
    ("load", &["save", "tiles"], Engine::load),
    ("games", &[], |engine, _| Ok(text_of(&engine.open.keys().collect::<Vec<_>>()))),
    ("close", &["game"], Engine::close),
];

/// The methods of `remeld engine` that need no Python, JSON in and JSON out. The bindings for C and JavaScript are this.
pub struct Engine {
    bundle: Bundle,
    open: BTreeMap<u64, Sitting>,
    /// How many games have ever been opened.
    opened: u64,
}

impl Engine {
    /// An engine with the variants and the bots of a `bundle`, which `remeld bundle` prints.
    pub fn new(bundle: &str) -> Result<Engine, Failure> {
        Ok(Engine { bundle: Bundle::read(bundle)?, open: BTreeMap::new(), opened: 0 })
    }

    /// The result of a method, given an object of `params`.
    pub fn call(&mut self, method: &str, params: &str) -> Result<String, Failure> {
        let params = Params::read(params)?;
        if questions::methods().any(|name| name == method) {
            let (rules, interrupt) = (&self.bundle.chosen(&params)?.rules, Allowance::USUAL.interrupt);
            let asker = Asker { rules, veto: None, most_steps: MOST_STEPS, most_listed: MOST_LISTED, interrupt };
            return asker.ask(method, &params);
        }
        if let Some((_, known, method)) = METHODS.iter().find(|one| one.0 == method) {
            params.only(known)?;
            return method(self, &params);
        }
        let Some((_, known, method)) = sitting::METHODS.iter().find(|one| one.0 == method) else {
            let own = METHODS.iter().map(|one| one.0).chain(sitting::METHODS.iter().map(|one| one.0));
            return Err(Failure::unknown_method(&unknown("method", method, questions::methods().chain(own))));
        };
        params.only(known)?;
        let game = self.game(&params)?;
        method(self.open.get_mut(&game).expect("it is open"), &params, &self.bundle)
    }

    fn about(&mut self, _: &Params) -> Result<String, Failure> {
        let (version, limits) = (env!("CARGO_PKG_VERSION"), json!({"games": MOST_GAMES, "budget": MOST_STEPS}));
        Ok(json!({"version": version, "format": 1, "bots": self.bundle.native_bots(), "limits": limits}).to_string())
    }

    fn deck(&mut self, params: &Params) -> Result<String, Failure> {
        let chosen = self.bundle.chosen(params)?;
        let style = chosen.rules.style();
        let (tiles, cards) = (style.is_tiles(), words(chosen.rules.cards().iter(), style));
        Ok(json!({"tiles": tiles, "cards": cards, "players": chosen.rules.players, "options": chosen.options})
            .to_string())
    }

    fn points(&mut self, params: &Params) -> Result<String, Failure> {
        let rules = &self.bundle.chosen(params)?.rules;
        let cards = Dialect::Of(rules).scanner().cards(&required(params.cards("cards")?, "cards")?)?;
        Ok(rules.card_points.sum(cards).to_string())
    }

    fn create(&mut self, params: &Params) -> Result<String, Failure> {
        if params.flag("match")? == Some(true) {
            return Err(Failure::invalid("bad_params", "a match needs Python's scoring; create each of its deals"));
        }
        let chosen = self.bundle.chosen(params)?;
        // Small enough for every reader of JSON.
        let seed = params.whole("seed", 0..=u64::MAX)?.unwrap_or_else(|| RandomState::new().hash_one(0) >> 11);
        let number = params.whole("number", 0..=u64::MAX)?.unwrap_or(0);
        let deal = Deal::begin(chosen.rules.clone(), &Layout::shuffled(&chosen.rules, seed, number)?)?;
        self.add(Sitting::new(chosen, deal, [seed, number]), params)
    }

    fn load(&mut self, params: &Params) -> Result<String, Failure> {
        let sitting = saves::load(required(params.raw("save"), "save")?, &mut self.bundle)?;
        self.add(sitting, params)
    }

    fn close(&mut self, params: &Params) -> Result<String, Failure> {
        self.open.remove(&self.game(params)?);
        Ok("null".into())
    }

    fn add(&mut self, mut sitting: Sitting, params: &Params) -> Result<String, Failure> {
        if self.open.len() >= MOST_GAMES {
            return Err(Failure::over_limit(
                "too_many_games",
                &format!("{MOST_GAMES} games are open; close one first"),
            ));
        }
        sitting.tiles = params.flag("tiles")?.unwrap_or(false);
        self.opened += 1;
        sitting.number = self.opened;
        Ok(text_of(&self.open.entry(self.opened).or_insert(sitting).status()))
    }

    /// The number of the open game that `params` name.
    fn game(&self, params: &Params) -> Result<u64, Failure> {
        let game = required(params.whole("game", 0..=u64::MAX)?, "game")?;
        let closed = || Failure::invalid("unknown_game", &format!("no game {game} is open"));
        self.open.contains_key(&game).then_some(game).ok_or_else(closed)
    }
}
