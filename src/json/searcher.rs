//! The searches that questions are made of.

use super::arranging::Arranged;
use super::laying::Laid;
use super::{Allowance, text_of};
use crate::cards::{CardSet, Error, Meld, Notation, Play, Weights};
use crate::judge::Position;
use crate::search::{Constraints, Solution, Ties};

/// A position that has been read, and how it is to be answered.
pub(crate) struct Asked<'a> {
    pub position: Position<'a>,
    pub notation: Notation,
    pub allowance: Allowance,
}

pub(crate) type PlayIterator<'a> = Box<dyn Iterator<Item = Result<Play, Error>> + 'a>;

/// The core's own searches, unless a binding has a veto to ask and so replaces them.
pub(crate) trait Searcher {
    fn solve(
        &self,
        asked: &Asked,
        weights: &Weights,
        limits: &Constraints,
        ties: Ties,
    ) -> Result<Option<Solution>, Error>;
    fn lay(&self, asked: &Asked, laid: &Laid) -> Result<Solution, Error>;
    fn check(&self, asked: &Asked, table: Vec<Meld>, loose: Option<CardSet>) -> Result<Play, Error>;
    fn can_play(&self, asked: &Asked, limits: &Constraints) -> Result<bool, Error>;
    fn playable_cards(&self, asked: &Asked, limits: &Constraints) -> Result<CardSet, Error>;
    fn plays<'a>(&'a self, asked: &'a Asked, limits: &Constraints) -> Result<PlayIterator<'a>, Error>;
    /// The JSON of an [`Arranged`], for the position's hand.
    fn arranged(&self, asked: &Asked, limit: Option<usize>) -> Result<String, Error>;
}

/// The searches of rules that are wholly data.
pub(crate) struct CoreSearcher;

impl Searcher for CoreSearcher {
    fn solve(
        &self,
        asked: &Asked,
        weights: &Weights,
        limits: &Constraints,
        ties: Ties,
    ) -> Result<Option<Solution>, Error> {
        asked.position.solve(weights, limits, ties, &mut asked.allowance.for_search())
    }

    fn lay(&self, asked: &Asked, laid: &Laid) -> Result<Solution, Error> {
        laid.tidiest(&asked.position, asked.allowance)
    }

    fn check(&self, asked: &Asked, table: Vec<Meld>, loose: Option<CardSet>) -> Result<Play, Error> {
        asked.position.check(table, loose)
    }

    fn can_play(&self, asked: &Asked, limits: &Constraints) -> Result<bool, Error> {
        asked.position.can_play(limits, &mut asked.allowance.for_search())
    }

    fn playable_cards(&self, asked: &Asked, limits: &Constraints) -> Result<CardSet, Error> {
        asked.position.playable_cards(limits, &mut asked.allowance.for_search())
    }

    fn plays<'a>(&'a self, asked: &'a Asked, limits: &Constraints) -> Result<PlayIterator<'a>, Error> {
        let mut left = asked.position.plays(limits, &mut asked.allowance.for_search())?;
        Ok(Box::new(std::iter::from_fn(move || {
            left.next(&asked.position, &mut asked.allowance.for_search()).transpose()
        })))
    }

    fn arranged(&self, Asked { position, notation, allowance }: &Asked, limit: Option<usize>) -> Result<String, Error> {
        Ok(text_of(&Arranged::of(position.rules, position.hand(), limit, *notation, *allowance)?))
    }
}
