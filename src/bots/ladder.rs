//! Bots that play as people do, from a beginner to a club player.

use super::simple;
use crate::cards::{Card, CardSet, Error, Play};
use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::rules::Verb;
use crate::search::{Budget, Constraints};

/// How well a player sees the position.
#[derive(Clone, Copy)]
pub struct Skill {
    /// How many melds it takes apart in one play.
    breaks: usize,
    /// It overlooks one card in this many.
    overlooks: usize,
}

pub const BEGINNER: Skill = Skill { breaks: 0, overlooks: 10 };
pub const CASUAL: Skill = Skill { breaks: 2, overlooks: 25 };

/// An opponent with this few cards may soon go out.
const FEW_CARDS: usize = 3;

/// Lays the most cards that it sees how to.
pub fn amateur(view: &View, skill: Skill, chance: &mut Chance) -> Result<Action, Error> {
    let overlooked = view.hand.iter().filter(|_| chance.below(skill.overlooks) == 0).collect();
    let fallback = chance.word() as u32 as usize;
    if let Some(play) = seen_play(view, skill.breaks, fallback, overlooked)? {
        return Ok(Action::Play(play));
    }
    if let Some(action) = simple::without_playing(view)? {
        return Ok(action);
    }
    // A player who has to play looks again without overlooking anything, and at last searches in full.
    let play = seen_play(view, CASUAL.breaks, fallback, CardSet::EMPTY)?;
    play.map_or_else(|| least_play(view), |play| Ok(Action::Play(play)))
}

fn seen_play(view: &View, breaks: usize, fallback: usize, must_keep: CardSet) -> Result<Option<Play>, Error> {
    if view.open(&Verb::Play)?.is_none() || view.known_can_play() == Some(false) {
        return Ok(None);
    }
    let constraints = Constraints { must_keep, ..Constraints::NONE };
    view.position().play_with_few_breaks(breaks, fallback, &constraints, &mut Budget::default())
}

fn least_play(view: &View) -> Result<Action, Error> {
    simple::smallest_play(view)?.map(Action::Play).ok_or_else(|| simple::stuck(view))
}

pub fn club(view: &View) -> Result<Action, Error> {
    if let Some(play) = simple::ending_play(view)? {
        return Ok(Action::Play(play));
    }
    let (rules, public) = (view.rules, view.public);
    let is_near_end = public.last_round()
        || public.stock() < rules.present().into()
        || view.others().any(|seat| public.hand_size(seat) <= FEW_CARDS);
    if is_near_end {
        return simple::greedy(view, &rules.card_points);
    }
    let keeping =
        |must_keep| simple::best_play(view, &rules.card_points, &Constraints { must_keep, ..Constraints::NONE });
    let jokers = rules.wild_among(view.hand);
    let play = match keeping(jokers)? {
        None if simple::is_shut_out(view) => keeping(CardSet::EMPTY)?,
        // Under a cap, cards that are kept back would take too many turns to lay.
        Some(play) if simple::excess(view) == 0 && !simple::is_shut_out(view) => {
            let left = view.hand - play.cards;
            keeping(jokers + play.cards.only(|card| left.distinct().any(|other| are_partners(card, other))))?
        }
        play => play,
    };
    match play {
        Some(play) => Ok(Action::Play(play)),
        None => simple::without_playing(view)?.map_or_else(|| least_play(view), Ok),
    }
}

/// Whether one more card could make a group or a run of these two.
fn are_partners(one: Card, other: Card) -> bool {
    one.rank_and_suit().zip(other.rank_and_suit()).is_some_and(|((rank, suit), (other_rank, other_suit))| {
        if suit == other_suit { rank.abs_diff(other_rank) == 1 } else { rank == other_rank }
    })
}
