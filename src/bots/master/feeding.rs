//! Small plays, and what each would give to the other players.

use super::habits::{Habits, power};
use super::heuristic::{after, smallest_play};
use crate::bots::simple::distinct;
use crate::cards::{Card, CardSet, Error, Play, Weights};
use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::judge::Position;
use crate::search::{Budget, Constraints};

/// A small play lays at most this many cards more than the rules demand.
const SMALL_PLAY: usize = 3;
/// How many hands may be tried on a table, for each unit of effort.
const HANDS_AN_EFFORT: usize = 4;
/// Each card that a hand is short of going out multiplies the risk by this.
const RISK_A_CARD: f64 = 0.25;

/// For each playable card, a small play that lays it, if there is one.
pub fn small_plays(view: &View) -> Result<Vec<Action>, Error> {
    let mut plays = Vec::new();
    let Some(least) = smallest_play(view, CardSet::EMPTY)?.map(|play| play.cards.len()) else { return Ok(plays) };
    for card in view.position().playable_cards(&Constraints::NONE, &mut Budget::default())?.distinct() {
        let of_at_most =
            |most| view.best_play(Weights::ones(), &Constraints { most, must_lay: card.into(), ..Constraints::NONE });
        let play = (least..=least + SMALL_PLAY).find_map(|most| of_at_most(most).transpose()).transpose()?;
        plays.extend(play.map(Action::Play));
    }
    Ok(distinct(plays))
}

/// The share of the unseen cards that could be laid singly on the table of `position`.
pub fn open_share(view: &View, position: Position) -> Result<f64, Error> {
    share_of_unseen(view, &|card| {
        Position { hand: card.into(), opened: true, ..position }.can_play(&Constraints::NONE, &mut Budget::default())
    })
}

pub fn share_of_unseen(view: &View, counts: &dyn Fn(Card) -> Result<bool, Error>) -> Result<f64, Error> {
    let (unseen, mut total) = (view.unseen(), 0);
    for (card, copies) in unseen.counted() {
        total += if counts(card)? { copies } else { 0 };
    }
    Ok(total as f64 / unseen.len().max(1) as f64)
}

/// Of `usual` and other small plays, the one that withholds most of what the others need on sampled deals.
pub fn safest_play(view: &View, usual: &Play, effort: usize, chance: &mut Chance) -> Result<Play, Error> {
    let allowed = effort * HANDS_AN_EFFORT;
    let (mut plays, mut must_keep) = (vec![(usual.clone(), 0.0)], CardSet::EMPTY);
    while plays.len().pow(2) < allowed / 4 {
        must_keep = must_keep | view.hand.only(|card| plays[plays.len() - 1].0.cards.contains(card));
        let Some(play) = smallest_play(view, must_keep)? else { break };
        plays.push((play, 0.0));
    }
    if plays.len() == 1 {
        return Ok(usual.clone());
    }
    let (habits, mut tried) = (Habits::weigh(view, chance)?, 0);
    let rivals = || view.others().filter(|&seat| !view.rules.match_rule.are_one_side(seat, view.seat));
    while tried < allowed {
        let (deal, _) = habits.sample(view, chance)?;
        for (play, risk) in &mut plays {
            tried += 1;
            for seat in rivals() {
                let theirs = Position { hand: deal.hands()[seat], ..after(view, play) };
                let reply = theirs.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
                let left = theirs.hand.len() - reply.map_or(0, |reply| reply.cards.len());
                *risk += power(RISK_A_CARD, left);
                tried += 1;
            }
        }
    }
    let safest = (0..plays.len()).fold(0, |best, at| if plays[at].1 < plays[best].1 { at } else { best });
    Ok(plays.swap_remove(safest).0)
}
