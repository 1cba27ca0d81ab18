//! The bot that samples the hidden cards and plays out candidate moves.

use super::guess::most_dealt;
use super::heuristic::heuristic_move;
use super::playouts::{cost_of_move, cost_of_playout, plain_moves};
use super::{hoarding, simple};
use crate::cards::{Card, Error, Weights};
use crate::chance::Chance;
use crate::deal::{Action, Deal, View};
use crate::rules::{MAX_PLAYERS, ScoringMethod};
use crate::search::Constraints;

/// How many moves it plays out, for one decision, for each unit of effort.
const MOVES_AN_EFFORT: usize = 20;
/// Sampling a deal takes about as long as this many moves.
const MOVES_A_SAMPLE: usize = 6;

/// The evidence needed to overrule the heuristic move: samples, and a lead in standard errors.
struct Evidence {
    samples: usize,
    errors: f64,
}

/// One needless play undoes a whole deal of holding back, so it takes strong evidence.
const TO_STOP_HOLDING: Evidence = Evidence { samples: 24, errors: 2.5 };
const OTHERWISE: Evidence = Evidence { samples: 6, errors: 1.0 };

pub fn choose(view: &View, effort: u32, for_score: bool, chance: &mut Chance) -> Result<Action, Error> {
    let usual = heuristic_move(view, for_score)?;
    if matches!(&usual, Action::Play(play) if play.cards == view.hand) {
        return Ok(usual);
    }
    match improvement(view, &usual, effort, for_score, chance) {
        Err(error @ (Error::SearchLimit(_) | Error::Interrupted)) => Err(error),
        // A playout cannot get through a phase that offers only a plugin's own actions.
        better => Ok(better.ok().flatten().unwrap_or(usual)),
    }
}

/// A move that does clearly better than `usual` when both are played out on the same sampled deals.
fn improvement(
    view: &View,
    usual: &Action,
    effort: u32,
    for_score: bool,
    chance: &mut Chance,
) -> Result<Option<Action>, Error> {
    let allowed = effort as usize * MOVES_AN_EFFORT;
    let is_holding = !matches!(usual, Action::Play(_));
    let evidence = if is_holding { TO_STOP_HOLDING } else { OTHERWISE };
    // A sample takes at least two playouts.
    if is_holding && 2 * cost_of_playout(view) * evidence.samples > allowed {
        return Ok(None);
    }
    let mut rivals: Vec<_> =
        plain_moves(view, usual)?.into_iter().skip(1).map(|action| (action, Differences::default())).collect();
    let (mut spent, mut samples) = (0, 0);
    while spent < allowed && !rivals.is_empty() {
        let guess = Guess::new(view, chance)?;
        let standard = guess.worth(usual, for_score, &mut spent)?;
        for (action, lead) in &mut rivals {
            lead.add(guess.worth(action, for_score, &mut spent)? - standard);
        }
        (spent, samples) = (spent + MOVES_A_SAMPLE, samples + 1);
        rivals.retain(|(_, lead)| samples < OTHERWISE.samples || lead.plus_errors(1.0) > 0.0);
    }
    let proven = rivals.into_iter().map(|(action, lead)| (action, lead.plus_errors(-evidence.errors)));
    let best = proven.filter(|(_, lead)| *lead > 0.0 && samples >= evidence.samples).max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(best.map(|(action, _)| action))
}

/// The differences between one move's results and the usual move's.
#[derive(Default)]
struct Differences {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Differences {
    fn add(&mut self, difference: f64) {
        *self = Differences {
            count: self.count + 1.0,
            sum: self.sum + difference,
            squares: self.squares + difference * difference,
        };
    }

    /// The mean plus some standard errors. The half keeps a run of ties from looking certain.
    fn plus_errors(&self, errors: f64) -> f64 {
        (self.sum + errors * (self.squares - self.sum * self.sum / self.count + 0.5).sqrt()) / self.count
    }
}

/// A deal that fits the view, and which of the other seats seem to be hoarding in it.
struct Guess {
    deal: Deal,
    seat: usize,
    hoards: [bool; MAX_PLAYERS],
}

impl Guess {
    fn new(view: &View, chance: &mut Chance) -> Result<Guess, Error> {
        let mut unseen = view.shuffled_unseen(chance);
        let (public, mut hoards, mut start) = (view.public, [false; MAX_PLAYERS], 0);
        for seat in view.others() {
            let end = start + public.hand_size(seat);
            let theirs = |unseen: &[Card]| {
                View::new(view.rules, public, seat, unseen[start..end].iter().copied().collect(), None)
            };
            if !public.has_opened(seat) {
                hoards[seat] = end - start > most_dealt(view.rules, seat) + 1 && theirs(&unseen).can_play()?;
            }
            // A player who has been laying cards is unlikely to hold playable ones, so those are sampled again.
            for _ in 0..if public.has_opened(seat) && end < unseen.len() { 2 } else { 0 } {
                let Some(play) = theirs(&unseen).best_play(Weights::ones(), &Constraints::NONE)? else { break };
                for at in start..end {
                    if play.cards.contains(unseen[at]) {
                        let other = end + chance.below(unseen.len() - end);
                        unseen.swap(at, other);
                    }
                }
            }
            start = end;
        }
        Ok(Guess { deal: view.with_unseen(&unseen), seat: view.seat, hoards })
    }

    /// Plays the deal out after `first`, and scores it. The work is added to `spent`.
    fn worth(&self, first: &Action, for_score: bool, spent: &mut usize) -> Result<f64, Error> {
        let mut deal = self.deal.clone();
        deal.apply_trusted(|_| Ok(first.clone()))?;
        while deal.public().end().is_none() {
            *spent += cost_of_move(deal.rules(), deal.public().hand_size(deal.public().seat()));
            deal.apply_trusted(|view| match view.seat {
                seat if seat == self.seat => heuristic_move(view, for_score),
                seat if self.hoards[seat] => hoarding::hoarder(view),
                _ => simple::greedy(view, Weights::ones()),
            })?;
        }
        Ok(worth_of_ending(&deal, self.seat, for_score))
    }
}

/// What a finished deal is worth to `seat`, by the rules' data. More is better.
fn worth_of_ending(deal: &Deal, seat: usize, for_score: bool) -> f64 {
    let method = deal.rules().scoring.method;
    deal.score_by_data().map_or(0.0, |score| match method {
        _ if !for_score || method == ScoringMethod::None => score.winners.contains(&seat).into(),
        _ if method.high_wins() => score.scores[seat] as f64,
        _ => -score.scores[seat] as f64,
    })
}
