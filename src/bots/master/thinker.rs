//! One decision of the master.

use super::candidates::with_alternatives;
use super::comparison::Comparison;
use super::heuristic::{decides_the_order, heuristic_move, is_withholding, smallest_play};
use super::playouts::{play_out, slowness, worth};
use super::{endgame, feeding, forced, steering};
use crate::bots::strategy::Strategy;
use crate::cards::Error;
use crate::chance::Chance;
use crate::deal::{Action, View};

/// The effort from which it evaluates every small play, to choose a forced one or to steer for the last round.
const EFFORT_TO_EVALUATE: usize = 20;
/// Playouts decide among this many forced plays, if their chances are this close.
const FORCED_PLAYS: (usize, f64) = (3, 0.04);

/// The master, about to move.
pub struct Thinker {
    pub effort: usize,
    pub for_score: bool,
    pub chance: Chance,
}

impl Thinker {
    /// The move, with playouts scored by the rules' data.
    pub fn choose(mut self, view: &View) -> Result<Action, Error> {
        let mut moves = self.shortlist(view)?;
        let best = if moves.len() > 1 { or_else(self.compare(view, &moves), 0)? } else { 0 };
        Ok(moves.swap_remove(best))
    }

    /// The move that it makes without playouts, and then those that it can afford to compare with that.
    pub fn shortlist(&mut self, view: &View) -> Result<Vec<Action>, Error> {
        let usual = heuristic_move(view, self.for_score)?;
        if self.effort == 1 || matches!(&usual, Action::Play(play) if play.cards == view.hand) {
            return Ok(vec![usual]);
        }
        or_else(self.improve(view, usual.clone()), vec![usual])
    }

    fn improve(&mut self, view: &View, mut usual: Action) -> Result<Vec<Action>, Error> {
        let (effort, has_stock) = (self.effort, view.public.stock() > 0);
        let searches = effort / slowness(view.rules);
        if !has_stock && view.rules.present() == 2 {
            return Ok(vec![endgame::best_move(view, &usual, searches, self.for_score, &mut self.chance)?]);
        }
        let evaluates = has_stock && !self.for_score && effort >= EFFORT_TO_EVALUATE;
        if evaluates && forced::is_forced(view, &usual)? {
            return forced::best_plays(view, FORCED_PLAYS.0, FORCED_PLAYS.1);
        }
        match &usual {
            Action::Draw if evaluates && decides_the_order(view) => {
                let small = smallest_play(view, view.rules.wild_among(view.hand))?;
                return Ok([usual].into_iter().chain(small.map(Action::Play)).collect());
            }
            Action::Draw if evaluates => {
                if let Some(play) = steering::steering_play(view)? {
                    return Ok(vec![play]);
                }
            }
            Action::Play(play) if !self.for_score && is_withholding(view) => {
                usual = Action::Play(feeding::safest_play(view, play, searches, &mut self.chance)?);
            }
            _ => {}
        }
        let is_affordable = Comparison::is_affordable(view, effort, 2, usual == Action::Draw);
        if is_affordable { with_alternatives(view, vec![usual]) } else { Ok(vec![usual]) }
    }

    fn compare(self, view: &View, moves: &[Action]) -> Result<usize, Error> {
        let (is_holding, for_score) = (moves[0] == Action::Draw, self.for_score);
        if !Comparison::is_affordable(view, self.effort, moves.len(), is_holding) {
            return Ok(0);
        }
        let mut comparison = Comparison::new(view, self.effort, moves.len(), is_holding, self.chance)?;
        while let Some((number, mut deal, mut bots)) = comparison.next(view)? {
            bots[view.seat] = Strategy::Master { effort: 1, for_score }.into();
            deal.apply_trusted(|_| Ok(moves[number].clone()))?;
            let ending = play_out(deal, &bots)?;
            let worth = ending.score_by_data().map_or(0.0, |score| worth(view.rules, &score, view.seat, for_score));
            comparison.report(view, worth, ending.public().turns().saturating_sub(view.public.turns()) as usize);
        }
        Ok(comparison.best())
    }
}

/// Looking ahead is optional. It fails where an imagined position is too hard, or offers only a plugin's own actions.
fn or_else<T>(looked_ahead: Result<T, Error>, usual: T) -> Result<T, Error> {
    match looked_ahead {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        outcome => Ok(outcome.unwrap_or(usual)),
    }
}
