//! Advice on a typed position or an open game, and the review of a game.

use super::bundle::Bundle;
use super::open_game::OpenGame;
use crate::advice::Adviser;
use crate::advice::adviser::{DEFAULT_ASSUMED, REVIEW_SAMPLES, WORST, assumed};
use crate::advice::typed::Surroundings;
use crate::cards::{CardSet, Error};
use crate::json::advice::{Advice, GameReview, Reviewed, Sampling, Situation};
use crate::json::failure::Failure;
use crate::json::questions::{scanner_like, with_position};
use crate::json::requests::{Choice, GivenPosition, Mover, WhichDeal};
use crate::json::text_of;
use crate::json::values::Whole;

impl Sampling {
    /// The adviser, and the name of the bot that it assumes.
    fn adviser(&self, usual_samples: u32) -> Result<(Adviser, String), Error> {
        let name = assumed(self.assume.as_deref().unwrap_or(DEFAULT_ASSUMED))?;
        let adviser = Adviser {
            assume: name.parse()?,
            for_score: self.goal.as_ref().is_some_and(|goal| goal.0 == "score"),
            samples: self.samples.map_or(usual_samples, |samples| samples.0 as u32),
            seed: self.seed.unwrap_or_default().0,
        };
        Ok((adviser, name))
    }
}

pub(super) fn advise(
    bundle: &mut Bundle,
    mut choice: Choice,
    given: &GivenPosition,
    situation: Situation,
    sampling: &Sampling,
) -> Result<String, Failure> {
    let Situation { others, stock, others_unopened, passed, retired, phase, turns_left } = situation;
    choice.players.get_or_insert(Whole(others.0.len() as u64 + 1));
    let rules = &bundle.chosen(&choice)?.rules;
    let around = Surroundings {
        others: others.0,
        stock: stock.map(|stock| stock.0),
        unopened: others_unopened.map(|seats| seats.0),
        passed: passed.map_or(Vec::new(), |seats| seats.0),
        phase,
        turns_left: turns_left.map(|turns| turns.0),
    };
    with_position(rules, given, &|position, notation| {
        let advice = || {
            let gone = retired.as_ref().map(|cards| scanner_like(notation, rules).cards(&cards.0)).transpose()?;
            let deal = around.deal(rules, &position, gone.unwrap_or(CardSet::EMPTY), notation)?;
            let (adviser, name) = sampling.adviser(Adviser::default().samples)?;
            Ok(text_of(&Advice::of(&adviser.advise(&deal.view(0))?, name, notation)))
        };
        advice().map_err(|error| Failure::of(error, notation))
    })
}

pub(super) fn advise_move(game: &OpenGame, mover: Mover, sampling: &Sampling) -> Result<String, Failure> {
    game.require_turn(mover)?;
    let (adviser, name) = sampling.adviser(Adviser::default().samples)?;
    Ok(text_of(&Advice::of(&adviser.advise(&game.mover())?, name, game.notation())))
}

pub(super) fn review_game(game: &OpenGame, reviewed: Reviewed, sampling: &Sampling) -> Result<String, Failure> {
    let Reviewed { seats, worst, deal } = reviewed;
    let (adviser, name) = sampling.adviser(REVIEW_SAMPLES)?;
    let mut chosen = Vec::new();
    for seat in seats.map_or_else(|| (0..game.deal().rules().players.into()).collect(), |seats| seats.0) {
        chosen.extend(game.seat(Some(seat))?);
    }
    let games = if deal.is_some() { vec![game.game_at(WhichDeal { deal })?] } else { game.games() };
    let lapses = adviser.review(&games, &chosen, worst.map_or(WORST, |worst| worst.0 as u32))?;
    Ok(text_of(&GameReview::of(&lapses, deal.unwrap_or_default().0 as usize, name, game.notation())?))
}
