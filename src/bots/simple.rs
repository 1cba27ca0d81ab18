//! Bots that follow a fixed rule.

use crate::cards::{Card, CardSet, Cells, Error, Play, Weights};
use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::rules::{Condition, Step, Verb};
use crate::search::Constraints;

pub fn greedy(view: &View, weights: &Weights) -> Result<Action, Error> {
    match best_play(view, weights, &Constraints::NONE)? {
        Some(play) => Ok(Action::Play(play)),
        None => without_playing(view)?.ok_or_else(|| stuck(view)),
    }
}

/// The move that lays least: none, or as few cards as possible if the player has to play.
pub fn least_move(view: &View) -> Result<Action, Error> {
    match without_playing(view)? {
        Some(action) => Ok(action),
        None => smallest_play(view)?.map(Action::Play).ok_or_else(|| stuck(view)),
    }
}

/// The play of the most cards that leaves `must_keep` in the hand.
pub fn play_keeping(view: &View, must_keep: CardSet) -> Result<Option<Play>, Error> {
    best_play(view, Weights::ones(), &Constraints { must_keep, ..Constraints::NONE })
}

/// Those of `cards` that one more card could join in a group or a run with one of `others`.
pub fn partnered(cards: CardSet, others: CardSet) -> CardSet {
    let are_partners = |one: Card, other: Card| {
        one.rank_and_suit().zip(other.rank_and_suit()).is_some_and(|((rank, suit), (other_rank, other_suit))| {
            if suit == other_suit { rank.abs_diff(other_rank) == 1 } else { rank == other_rank }
        })
    };
    cards.only(|card| others.distinct().any(|other| are_partners(card, other)))
}

/// Whether the table is of no use to the player until an opening has been made from the hand.
pub fn is_shut_out(view: &View) -> bool {
    view.position().opening().is_some_and(|opening| !opening.uses_table)
}

/// Whether that opening takes a play of its own, and so stands in the way of going out.
pub fn must_open_first(view: &View) -> bool {
    view.position().opening().is_some_and(|opening| !opening.uses_table && !opening.then_table)
}

/// How many cards must go for the hand, with one more drawn, to be within the cap on a play.
pub fn excess(view: &View) -> usize {
    view.position().cap().map_or(0, |cap| (view.hand.len() + 1).saturating_sub(cap))
}

/// The largest play of at most `count` cards, or failing that the smallest, that leaves `must_keep` in the hand.
pub fn shed(view: &View, count: usize, must_keep: CardSet) -> Result<Option<Play>, Error> {
    if view.open(&Verb::Play)?.is_none() || !view.can_play()? {
        return Ok(None);
    }
    let of_at_most = |most| view.best_play(Weights::ones(), &Constraints { most, must_keep, ..Constraints::NONE });
    let most = view.position().cap().unwrap_or(view.hand.len());
    (count.min(most)..=most).find_map(|most| of_at_most(most).transpose()).transpose()
}

pub fn random(view: &View, chance: &mut Chance) -> Result<Action, Error> {
    let mut verbs = view.open_verbs()?;
    let can_play = verbs.contains(&Verb::Play) && view.can_play()?;
    verbs.retain(|verb| !matches!(verb, Verb::Forfeit | Verb::Custom(_)) && (can_play || *verb != Verb::Play));
    if verbs.is_empty() {
        return Err(stuck(view));
    }
    if let Some(action) = Action::simple(&verbs[chance.below(verbs.len())]) {
        return Ok(action);
    }
    // Each try holds back about half as many cards as the one before, and the last none.
    let mut kept = Cells::ALL;
    loop {
        kept &= Cells::from_bits(chance.word());
        let must_keep = view.hand.only(|card| kept.meets(standard_card(card).cell()));
        let constraints = Constraints { must_keep, ..Constraints::NONE };
        match view.best_play(Weights::ones(), &constraints)? {
            Some(play) => return Ok(Action::Play(play)),
            None if constraints.must_keep.is_empty() => return Err(stuck(view)),
            None => {}
        }
    }
}

/// The standard card whose random bit decides whether `card` is kept. All wild tiles use the joker's, since
/// their indices differ between processes.
fn standard_card(card: Card) -> Card {
    if card.is_natural() { Card::at(card.index() % Card::KINDS) } else { Card::JOKER }
}

/// The best play, if the turn allows one now.
pub fn best_play(view: &View, weights: &Weights, constraints: &Constraints) -> Result<Option<Play>, Error> {
    if view.open(&Verb::Play)?.is_none() {
        return Ok(None);
    }
    view.best_play(weights, constraints)
}

/// A play that goes out, or failing that one after which the player may knock.
pub fn ending_play(view: &View) -> Result<Option<Play>, Error> {
    if let Some(play) = best_play(view, Weights::zeros(), &laying(view.hand))? {
        return Ok(Some(play));
    }
    let Some(next) = view.open(&Verb::Play)?.and_then(|step| view.phase_after(step)) else { return Ok(None) };
    let knocks = next.steps.iter().filter(|step| step.action == Verb::Knock);
    let Some(limit) = knocks.clone().map(most_points).max() else { return Ok(None) };
    let counts_cards = |step: &Step| step.when.iter().any(|condition| matches!(condition, Condition::CardsAtMost(_)));
    let points = &view.rules.card_points;
    let weights = if knocks.clone().any(counts_cards) { Weights::ones() } else { points };
    let too_costly = view.hand.iter().filter(|&card| points.of(card) > limit).collect();
    let Some(play) = view.best_play(weights, &laying(too_costly))? else { return Ok(None) };
    let after = View::new(view.rules, view.public, view.seat, view.hand - play.cards, None);
    // The table is still as it was, so only conditions on the hand can be checked in advance.
    let may_hold = |&condition: &Condition| match condition {
        Condition::CanPlay(_) | Condition::Opened(_) | Condition::StockEmpty(_) => true,
        count => after.meets(count).is_ok_and(|holds| holds),
    };
    Ok(knocks.clone().any(|step| step.when.iter().all(may_hold)).then_some(play))
}

fn laying(must_lay: CardSet) -> Constraints {
    Constraints { must_lay, ..Constraints::NONE }
}

/// The most that a hand may count for `step` to be open.
fn most_points(step: &Step) -> i32 {
    let limit = |condition: &Condition| if let Condition::HandAtMost(points) = *condition { points } else { i32::MAX };
    step.when.iter().map(limit).min().unwrap_or(i32::MAX)
}

/// A play of as few cards as possible.
pub fn smallest_play(view: &View) -> Result<Option<Play>, Error> {
    shed(view, 1, CardSet::EMPTY)
}

/// The first of knocking, drawing and passing that the turn allows. A player who has played does not draw just to
/// play again.
pub fn without_playing(view: &View) -> Result<Option<Action>, Error> {
    for action in [Action::Knock, Action::Draw, Action::Pass] {
        if let Some(step) = view.open(&action.verb())? {
            let is_needless = action == Action::Draw
                && view.public.played
                && view.phase_after(step).is_some_and(|next| next.has(&Verb::Play))
                && view.open(&Verb::Pass)?.is_some();
            return Ok(Some(if is_needless { Action::Pass } else { action }));
        }
    }
    Ok(None)
}

/// Each of knocking, drawing and passing that the turn allows.
pub fn ways_not_to_play(view: &View) -> Result<Vec<Action>, Error> {
    let if_open = |action: Action| view.open(&action.verb()).map(|step| step.map(|_| action)).transpose();
    [Action::Knock, Action::Draw, Action::Pass].into_iter().filter_map(if_open).collect()
}

/// The first of `moves` of each kind, and the first play of each set of cards.
pub fn distinct(moves: Vec<Action>) -> Vec<Action> {
    let key = |action: &Action| (action.verb(), if let Action::Play(play) = action { Some(play.cards) } else { None });
    let is_new = |&at: &usize| moves[..at].iter().all(|earlier| key(earlier) != key(&moves[at]));
    (0..moves.len()).filter(is_new).map(|at| moves[at].clone()).collect()
}

pub fn stuck(view: &View) -> Error {
    match view.public.end() {
        Some(_) => Error::BotAfterEnd,
        None if view.seat != view.public.seat() => Error::BotOutOfTurn(view.seat),
        None => Error::BotHasNoMove(view.phase().name.clone()),
    }
}
