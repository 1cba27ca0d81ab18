//! A series of deals, to an agreed end.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::one_deal::Game;
use super::ruleset::Ruleset;
use crate::cards::Error;
use crate::deal::{Action, Deal, Layout, View};
use crate::score::{Score, Standing};

/// The most deals in one match.
pub(crate) const MOST_DEALS: u32 = 10_000;
/// How far apart a seed's matches are in its series of deals. Every number of players divides it, so seat 0 starts each.
pub(crate) const DEALS_BETWEEN_MATCHES: u64 = 10_080;

/// A match. When a deal ends the next is dealt, until the match is over. A change that fails leaves it as it was.
#[derive(Clone)]
pub struct Match {
    ruleset: Arc<Ruleset>,
    seed: u64,
    number: u64,
    /// Never empty. The last is in play, unless the match is over.
    rounds: Vec<Round>,
    standing: Standing,
    result: Option<Score>,
    /// The `seats`, `plugins` and `data` of a save, which go from one save to the next as they are.
    pub(crate) extras: [Option<Box<RawValue>>; 3],
}

#[derive(Clone)]
struct Round {
    game: Game,
    before: Standing,
    starter: usize,
}

impl Match {
    /// Match `number` of the series that `seed` gives. It refuses rules whose matches need a Python hook.
    pub fn new(ruleset: Arc<Ruleset>, seed: u64, number: u64) -> Result<Match, Error> {
        let mut opened = Match::undealt(ruleset, seed, number)?;
        opened.deal(0)?;
        opened.advance().map(|()| opened)
    }

    /// A match whose first deal has the cards of `layout`. The others are shuffled from `seed`.
    pub fn from_layout(ruleset: Arc<Ruleset>, layout: &Layout, seed: u64) -> Result<Match, Error> {
        let game = Game::new(Deal::from_layout(ruleset.rules.clone(), layout)?);
        let mut opened = Match::undealt(ruleset, seed, 0)?;
        opened.rounds.push(Round { game, before: opened.standing.clone(), starter: layout.first });
        opened.advance().map(|()| opened)
    }

    fn undealt(ruleset: Arc<Ruleset>, seed: u64, number: u64) -> Result<Match, Error> {
        ruleset.require_no_match_hook()?;
        Error::unless_within("the match", number, u64::MAX / DEALS_BETWEEN_MATCHES - 1)?;
        let standing = Standing::first(&ruleset.rules);
        Ok(Match { ruleset, seed, number, rounds: Vec::new(), standing, result: None, extras: Default::default() })
    }

    /// Its rules. Those of the deal in play are `game().deal().rules()`.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.ruleset
    }

    /// The seed of every shuffle. It reveals every card, so keep it from the players.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its number in the seed's series.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The deal in play, or the last one.
    pub fn game(&self) -> &Game {
        &self.rounds[self.rounds.len() - 1].game
    }

    /// Every deal so far.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.rounds.iter().map(|round| &round.game)
    }

    /// The view of the seat to move.
    pub fn mover(&self) -> View<'_> {
        self.game().mover()
    }

    /// Where it stands after its finished deals.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The final scores, with any bonuses, and the winners, once it is over.
    pub fn result(&self) -> Option<&Score> {
        self.result.as_ref()
    }

    /// How many moves have been made in all its deals, counting resignations.
    pub fn move_count(&self) -> usize {
        self.games().map(Game::move_count).sum()
    }

    /// Makes a move for the seat whose turn it is.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        self.step(|game| game.apply(action))
    }

    /// Ends the deal as [`Deal::resign`] does, and `seat` drops out of the match with any partners.
    pub fn resign(&mut self, seat: usize) -> Result<(), Error> {
        self.step(|game| game.resign(seat))
    }

    /// Takes back the last move, even one that ended a deal.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.rewind(self.move_count().checked_sub(1).ok_or(Error::NothingToUndo)?)
    }

    /// Keeps only the first `moves` moves, counted through all the deals.
    pub fn rewind(&mut self, moves: usize) -> Result<(), Error> {
        let (mut place, mut left) = (0, moves);
        if Error::unless_within("the number of moves", moves as u64, self.move_count() as u64)? < self.move_count() {
            while left >= self.rounds[place].game.move_count() {
                left -= self.rounds[place].game.move_count();
                place += 1;
            }
            self.rounds[place].game.rewind(left)?;
            self.reopen(place);
        }
        Ok(())
    }

    /// The number in the seed's series of the deal at `place`.
    pub(crate) fn deal_number(&self, place: usize) -> u64 {
        self.number * DEALS_BETWEEN_MATCHES + place as u64
    }

    /// Puts a saved `game` in place of the deal in play.
    pub(crate) fn take_up(&mut self, game: Game) -> Result<(), Error> {
        // Only a first deal of chosen cards decides its own starter.
        if let [first] = &mut self.rounds[..] {
            first.starter = game.start().public().seat();
        }
        *self.game_mut() = game;
        self.advance()
    }

    fn game_mut(&mut self) -> &mut Game {
        &mut self.rounds.last_mut().expect("a match has a deal").game
    }

    /// Changes the deal in play, and takes that back if the match cannot go on from there.
    fn step(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Error>) -> Result<(), Error> {
        let (place, mark) = (self.rounds.len() - 1, self.game().mark());
        change(self.game_mut())?;
        self.advance().inspect_err(|_| {
            self.reopen(place);
            self.game_mut().return_to(mark);
        })
    }

    /// Makes the deal at `place` the one in play.
    fn reopen(&mut self, place: usize) {
        self.rounds.truncate(place + 1);
        (self.standing, self.result) = (self.rounds[place].before.clone(), None);
    }

    /// Deals again while the deal is over and the match is not.
    fn advance(&mut self) -> Result<(), Error> {
        while self.result.is_none()
            && let Some(score) = self.game().deal().score()
        {
            let (rules, resigned) = (self.game().deal().rules().clone(), self.game().resigned());
            if let Some(leaver) = resigned {
                self.standing.playing.retain(|&seat| !rules.match_rule.are_one_side(seat, leaver));
            }
            self.result = self.standing.advance(&rules, &score);
            match self.result {
                Some(_) => {}
                None if self.standing.deal >= MOST_DEALS => return Err(rules.match_rule.endless(MOST_DEALS)),
                None => self.deal(self.standing.starter(self.rounds[self.rounds.len() - 1].starter + 1))?,
            }
        }
        Ok(())
    }

    fn deal(&mut self, starter: usize) -> Result<(), Error> {
        let rules = self.ruleset.for_deal(self.standing.deal, &self.standing.playing)?;
        let layout = Layout::shuffled_from(&rules, self.seed, self.deal_number(self.rounds.len()), starter)?;
        let game = Game::new(Deal::begin(rules, &layout)?);
        self.rounds.push(Round { game, before: self.standing.clone(), starter });
        Ok(())
    }
}
