//! The methods of `remeld engine` that need no Python.

mod advising;
mod bundle;
mod drafting;
mod open_game;
mod opening;
mod variant;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::decoding::{decode, keys_of};
use super::documents::{FORMAT, cards};
use super::failure::Failure;
use super::methods::{Command, Question, checked, unknown_method};
use super::requests::{BundleFile, Choice, Game, MOST_STEPS, Writing};
use super::searcher::CoreSearcher;
use super::statuses::{About, Deck, EngineLimits};
use super::text_of;
use crate::bots::table;
use crate::cards::Error;
use crate::draft::Draft;
use crate::game::{MOST_DEALS, Ruleset};
use bundle::Bundle;
use open_game::{OpenGame, Played};

const MOST_GAMES: usize = 1000;

/// The methods of `remeld engine` that need no Python, JSON in and JSON out. The bindings for C and JavaScript are this.
pub struct Engine {
    bundle: Bundle,
    open: BTreeMap<u64, OpenGame>,
    /// How many games have ever been opened.
    opened: u64,
}

impl Engine {
    /// An engine with the variants of a `bundle`, which `remeld bundle` prints.
    pub fn new(bundle: &str) -> Result<Engine, Failure> {
        let file = checked(bundle, keys_of::<BundleFile>(), &[]).and_then(|members| decode(&members));
        let file = file.map_err(|error| bundle::unreadable(error.to_string()))?;
        Ok(Engine { bundle: Bundle::new(file)?, open: BTreeMap::new(), opened: 0 })
    }

    /// The result of a method, given its `params` as an object, or as a list.
    pub fn call(&mut self, method: &str, params: &str) -> Result<String, Failure> {
        if let Some(question) = Question::read(method, params)? {
            return question.answer(&self.bundle.chosen(question.choice())?.rules, &CoreSearcher);
        }
        let command = Command::read(method, params)?;
        self.carry_out(command.ok_or_else(|| unknown_method(method, &[Question::NAMES, Command::NAMES]))?)
    }

    /// As [`Engine::call`], but long work asks `should_stop` every few milliseconds, and then fails with `cancelled`.
    pub fn call_until(
        &mut self,
        method: &str,
        params: &str,
        should_stop: impl FnMut() -> bool + 'static,
    ) -> Result<String, Failure> {
        crate::interrupt::watch(should_stop, || self.call(method, params))
    }

    /// The rules for a [`Match`](crate::Match), given the params of the method `rules`.
    pub fn ruleset(&mut self, params: &str) -> Result<Arc<Ruleset>, Error> {
        self.bundle.chosen(&decode(&checked(params, keys_of::<Choice>(), &[])?)?)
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
            Command::Rules { choice } => Ok(bundle.chosen(&choice).map(|chosen| chosen.json_of(&chosen.rules))?),
            Command::Deck { choice } => {
                let chosen = bundle.chosen(&choice)?;
                let (rules, notation) = (&chosen.rules, chosen.rules.notation());
                let (tiles, cards) = (notation.is_tiles(), cards(rules.cards(), notation));
                Ok(text_of(&Deck { tiles, cards, players: rules.players, options: &chosen.options }))
            }
            Command::LoadVariants { file } => Ok(bundle.load(file)?),
            Command::Describe { choice, deal, writing } => {
                let deal =
                    Error::unless_within("the deal", deal.deal.unwrap_or_default().0, u64::from(MOST_DEALS) - 1)?;
                let (ruleset, deal) = (bundle.chosen(&choice)?, deal as u32);
                Ok(words::describe(&ruleset, &*ruleset.of_deal(deal)?, deal, writing.tiles == Some(true)))
            }
            Command::DescribeGame { game, deal } => find(open, game)?.describe(deal),
            Command::Narrate { game, watching, naming, span, deal } => {
                find(open, game)?.narrate(watching, naming, span, deal)
            }
            Command::Create { choice, dealing, series, writing } => {
                let played = opening::create(bundle, &choice, dealing, series)?;
                self.add(played, writing)
            }
            Command::FromCards { choice, cards, dealing, writing } => {
                let played = opening::from_cards(bundle, choice, cards, dealing)?;
                self.add(played, writing)
            }
            Command::Load { save, writing } => {
                let loaded = opening::load(bundle, &save.save.0.0)?;
                self.add(loaded, writing)
            }
            Command::Games { .. } => Ok(text_of(&open.keys().collect::<Vec<_>>())),
            Command::Close { game: Game { game } } => {
                open.remove(&game.0).ok_or(Error::UnknownGame(game.0))?;
                Ok("null".into())
            }
            Command::Status { game } => Ok(text_of(&find(open, game)?.status())),
            Command::Outcome { game } => Ok(text_of(&find(open, game)?.result())),
            Command::Standing { game } => find(open, game)?.standing(),
            Command::View { game, watching, deal } => find(open, game)?.view(watching, deal),
            Command::Events { game, watching, span, deal } => find(open, game)?.events(watching, span, deal),
            Command::Actions { game, mover } => find(open, game)?.actions(mover),
            Command::HintMove { game, mover } => find(open, game)?.hint_move(mover),
            Command::CheckMove { game, moving, mover } => find(open, game)?.check_move(moving, mover),
            Command::Apply { game, moving, mover } => find(open, game)?.apply(moving, mover),
            Command::BotMove { game, bot, mover } => find(open, game)?.bot_move(bot.bot.parse()?, bot.tidy, mover),
            Command::DefaultMove { game, mover } => find(open, game)?.default_move(mover),
            Command::Resign { game, seated } => find(open, game)?.resign(seated),
            Command::Advise { choice, position, situation, sampling } => {
                advising::advise(bundle, choice, &position, situation, &sampling)
            }
            Command::AdviseMove { game, mover, sampling } => advising::advise_move(find(open, game)?, mover, &sampling),
            Command::ReviewGame { game, reviewed, sampling } => {
                advising::review_game(find(open, game)?, reviewed, &sampling)
            }
            Command::Undo { game } => find(open, game)?.undo(),
            Command::Rewind { game, rewinding, deal } => find(open, game)?.rewind(rewinding, deal),
            Command::Data { game, data } => find(open, game)?.data(data),
            Command::Review { game, unfinished, mover } => find(open, game)?.review(&unfinished, mover),
            Command::Draft { game, seated, audience } => {
                find(open, game)?.show_draft(seated, audience.public == Some(true))
            }
            Command::DraftMove { game, seated, shift } => {
                find(open, game)?.change_draft(seated, &|draft| drafting::move_cards(draft, &shift))
            }
            Command::DraftDeclare { game, seated, declaration } => {
                find(open, game)?.change_draft(seated, &|draft| drafting::declare(draft, &declaration))
            }
            Command::DraftArrange { game, seated, unfinished } => {
                find(open, game)?.change_draft(seated, &|draft| drafting::arrange(draft, &unfinished))
            }
            Command::DraftUndo { game, seated } => find(open, game)?.change_draft(seated, &Draft::undo),
            Command::DraftRedo { game, seated } => find(open, game)?.change_draft(seated, &Draft::redo),
            Command::DraftHistory { game, seated } => find(open, game)?.draft_history(seated),
            Command::DraftReset { game, seated } => find(open, game)?.reset_draft(seated),
            Command::DraftLoad { game, draft } => find(open, game)?.load_draft(draft),
            Command::DraftCommit { game, seated } => find(open, game)?.commit_draft(seated),
            Command::Save { game } => Ok(find(open, game)?.save()),
        }
    }

    fn add(&mut self, played: Played, writing: Writing) -> Result<String, Failure> {
        if self.open.len() >= MOST_GAMES {
            return Err(Error::TooManyGames(MOST_GAMES).into());
        }
        self.opened += 1;
        let game = OpenGame::new(self.opened, played, writing.tiles.unwrap_or(false));
        Ok(text_of(&self.open.entry(self.opened).or_insert(game).status()))
    }
}

fn find(open: &mut BTreeMap<u64, OpenGame>, Game { game }: Game) -> Result<&mut OpenGame, Error> {
    open.get_mut(&game.0).ok_or(Error::UnknownGame(game.0))
}
