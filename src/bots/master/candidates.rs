//! The moves that are worth a look.

use super::forced;
use super::heuristic::{heuristic_move, smallest_play};
use crate::bots::simple::{self, distinct};
use crate::bots::strategy::{Bot, Strategy};
use crate::cards::{CardSet, Error, Weights};
use crate::deal::{Action, View};
use crate::search::Constraints;

/// How many of the best forced plays are sensible.
const FORCED_PLAYS: usize = 4;

/// The sensible moves, the heuristic one first. No two lay the same cards.
pub fn sensible_moves(view: &View, for_score: bool) -> Result<Vec<Action>, Error> {
    let mut moves = with_alternatives(view, vec![heuristic_move(view, for_score)?])?;
    if forced::is_forced(view, &moves[0])? {
        moves.extend(forced::best_plays(view, FORCED_PLAYS, f64::MAX)?);
    }
    moves.extend(simple::best_play(view, Weights::ones(), &Constraints::NONE)?.map(Action::Play));
    moves.push(Bot::from(Strategy::CLUB).choose_quickly(view)?);
    Ok(distinct(moves))
}

/// `moves`, each way not to play, and plays of the most points, the most points but no joker, and the fewest cards.
pub fn with_alternatives(view: &View, mut moves: Vec<Action>) -> Result<Vec<Action>, Error> {
    moves.extend(simple::ways_not_to_play(view)?);
    for must_keep in [CardSet::EMPTY, view.rules.wild_among(view.hand)] {
        let constraints = Constraints { must_keep, ..Constraints::NONE };
        moves.extend(simple::best_play(view, &view.rules.card_points, &constraints)?.map(Action::Play));
    }
    moves.extend(smallest_play(view, CardSet::EMPTY)?.map(Action::Play));
    Ok(distinct(moves))
}
