//! The methods of `remeld engine` that need no Python.

mod bundle;
mod open_deal;
mod saves;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use super::documents::{FORMAT, cards};
use super::failure::Failure;
use super::methods::{Command, Question, unknown_method};
use super::requests::{Choice, Dealing, Game, MOST_STEPS, Writing};
use super::searcher::CoreSearcher;
use super::statuses::{About, Deck, EngineLimits};
use super::text_of;
use crate::bots::table;
use crate::cards::Error;
use crate::deal::{Deal, Layout};
use bundle::Bundle;
use open_deal::OpenDeal;

const MOST_GAMES: usize = 1000;

/// The methods of `remeld engine` that need no Python, JSON in and JSON out. The bindings for C and JavaScript are this.
pub struct Engine {
    bundle: Bundle,
    open: BTreeMap<u64, OpenDeal>,
    /// How many games have ever been opened.
    opened: u64,
}

impl Engine {
    /// An engine with the variants of a `bundle`, which `remeld bundle` prints.
    pub fn new(bundle: &str) -> Result<Engine, Failure> {
        Ok(Engine { bundle: Bundle::read(bundle)?, open: BTreeMap::new(), opened: 0 })
    }

    /// The result of a method, given its `params` as an object, or as a list.
    pub fn call(&mut self, method: &str, params: &str) -> Result<String, Failure> {
        if let Some(question) = Question::read(method, params)? {
            return question.answer(&self.bundle.chosen(question.choice())?.rules, &CoreSearcher);
        }
        let command = Command::read(method, params)?;
        self.carry_out(command.ok_or_else(|| unknown_method(method, &[Question::NAMES, Command::NAMES]))?)
    }

    fn carry_out(&mut self, command: Command) -> Result<String, Failure> {
        let Engine { bundle, open, .. } = self;
        match command {
            Command::About { .. } => {
                let (version, limits) =
                    (env!("CARGO_PKG_VERSION"), EngineLimits { games: MOST_GAMES, budget: MOST_STEPS });
                Ok(text_of(&About { version, format: FORMAT, bots: table::names().collect(), limits }))
            }
            Command::Bots { .. } => Ok(table::BOTS.replace('\n', "")),
            Command::Variants { .. } => Ok(bundle.variants()),
            Command::Rules { choice } => Ok(bundle.chosen(&choice)?.to_json()),
            Command::Deck { choice } => {
                let chosen = bundle.chosen(&choice)?;
                let (rules, notation) = (&chosen.rules, chosen.rules.notation());
                let (tiles, cards) = (notation.is_tiles(), cards(rules.cards(), notation));
                Ok(text_of(&Deck { tiles, cards, players: rules.players, options: &chosen.options }))
            }
            Command::Create { choice, dealing, writing } => self.create(&choice, dealing, writing),
            Command::Load { save, writing } => {
                let loaded = saves::load(&save.save.0.0, bundle)?;
                self.add(loaded, writing)
            }
            Command::Games { .. } => Ok(text_of(&open.keys().collect::<Vec<_>>())),
            Command::Close { game: Game { game } } => {
                open.remove(&game.0).ok_or(Error::UnknownGame(game.0))?;
                Ok("null".into())
            }
            Command::Status { game } => Ok(text_of(&find(open, game)?.status())),
            Command::Outcome { game } => Ok(text_of(&find(open, game)?.ending())),
            Command::View { game, watching, deal } => find(open, game)?.view(watching, deal),
            Command::Events { game, watching, span, deal } => find(open, game)?.events(watching, span, deal),
            Command::Actions { game, mover } => find(open, game)?.actions(mover),
            Command::HintMove { game, mover } => find(open, game)?.hint_move(mover),
            Command::CheckMove { game, moving, mover } => find(open, game)?.check_move(moving, mover),
            Command::Apply { game, moving, mover } => find(open, game)?.apply(moving, mover),
            Command::BotMove { game, bot, mover } => find(open, game)?.bot_move(bot.bot.parse()?, bot.tidy, mover),
            Command::Undo { game } => find(open, game)?.undo(),
            Command::Save { game } => Ok(saves::save(find(open, game)?)),
        }
    }

    fn create(&mut self, choice: &Choice, dealing: Dealing, writing: Writing) -> Result<String, Failure> {
        if dealing.r#match == Some(true) {
            return Err(Error::MatchNeedsPython.into());
        }
        let chosen = self.bundle.chosen(choice)?;
        // Small enough for every reader of JSON.
        let seed = dealing.seed.map_or_else(|| RandomState::new().hash_one(0) >> 11, |seed| seed.0);
        let number = dealing.number.unwrap_or_default().0;
        let deal = Deal::begin(chosen.rules.clone(), &Layout::shuffled(&chosen.rules, seed, number)?)?;
        self.add(OpenDeal::new(chosen, deal, [seed, number]), writing)
    }

    fn add(&mut self, mut deal: OpenDeal, writing: Writing) -> Result<String, Failure> {
        if self.open.len() >= MOST_GAMES {
            return Err(Error::TooManyGames(MOST_GAMES).into());
        }
        self.opened += 1;
        (deal.number, deal.tiles) = (self.opened, writing.tiles.unwrap_or(false));
        Ok(text_of(&self.open.entry(self.opened).or_insert(deal).status()))
    }
}

fn find(open: &mut BTreeMap<u64, OpenDeal>, Game { game }: Game) -> Result<&mut OpenDeal, Error> {
    open.get_mut(&game.0).ok_or(Error::UnknownGame(game.0))
}
