//! Which cards to lay when something must be laid: a linear evaluation, fitted by `benches/fitting.py`.

use super::feeding::{open_share, share_of_unseen, small_plays};
use super::habits::power;
use super::heuristic::after;
use crate::bots::simple::{self, distinct};
use crate::cards::{CardSet, Error, Weights};
use crate::deal::{Action, View};
use crate::judge::Position;
use crate::search::{Budget, Constraints};

/// A play's features, in the order of [`WEIGHTS`].
pub type Features = [f64; 9];

/// What a unit of each feature adds to the chance of winning.
const WEIGHTS: Features = [
    -0.1256, // Of the unseen cards that had no place on the table, the share that now has one.
    -0.038,  // How many opponents that lets out, if they hold only such cards.
    -0.011,  // The cards laid.
    -0.0009, // Those, divided by the size of the smallest other hand.
    -0.0085, // 1 if it leaves nothing to lay in the next turn. Each of the rest is 0 unless this is 1.
    -0.0745, // The share of the unseen cards with which the player could go out.
    0.0792,  // The share of them that has a place on the table.
    -0.0251, // One over the number of the player's cards that have no place.
    0.0045,  // One over the size of the smallest other hand.
];

/// Whether the seat has to play, and its `usual` move does not go out.
pub fn is_forced(view: &View, usual: &Action) -> Result<bool, Error> {
    Ok(matches!(usual, Action::Play(play) if play.cards != view.hand) && simple::without_playing(view)?.is_none())
}

/// Up to `most` plays, best first, whose chance of winning is `within` so much of the best one's.
pub fn best_plays(view: &View, most: usize, within: f64) -> Result<Vec<Action>, Error> {
    let value =
        |features: &Features| features.iter().zip(WEIGHTS).map(|(feature, weight)| feature * weight).sum::<f64>();
    let (mut rest, mut best, mut bar) = (candidates(view)?, Vec::new(), f64::MIN);
    while best.len() < most && !rest.is_empty() {
        let top = (0..rest.len()).fold(0, |top, at| if value(&rest[at].1) > value(&rest[top].1) { at } else { top });
        let (play, features) = rest.remove(top);
        bar = bar.max(value(&features) - within);
        best.extend((value(&features) >= bar).then_some(play));
    }
    Ok(best)
}

/// The plays to evaluate, with their features.
pub fn candidates(view: &View) -> Result<Vec<(Action, Features)>, Error> {
    let mut plays = small_plays(view)?;
    for must_keep in [CardSet::EMPTY, view.rules.wild_among(view.hand)] {
        plays.extend(simple::play_keeping(view, must_keep)?.map(Action::Play));
    }
    let now = Position { opened: true, ..view.position() };
    let outs = share_of_unseen(view, &|card| {
        Ok(Position { hand: now.hand + card.into(), ..now }.going_out(&mut Budget::default())?.is_some())
    })?;
    let layable = now.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
    let stuck = (view.hand.len() - layable.map_or(0, |play| play.cards.len())).max(1) as f64;
    let sizes = || view.others().map(|seat| view.public.hand_size(seat).max(1));
    let (was_open, fewest, mut found) = (open_share(view, now)?, sizes().min().unwrap_or(1) as f64, Vec::new());
    for action in distinct(plays) {
        let Action::Play(play) = &action else { continue };
        let (left, laid) = (after(view, play), play.cards.len() as f64);
        let is_open = open_share(view, left)?;
        let opens = if is_open > was_open { (is_open - was_open) / (1.0 - was_open) } else { 0.0 };
        let lets_out = sizes().map(|size| power(opens, size)).sum();
        let draws = f64::from(!left.can_play(&Constraints::NONE, &mut Budget::default())?);
        let features =
            [opens, lets_out, laid, laid / fewest, draws, draws * outs, draws * is_open, draws / stuck, draws / fewest];
        found.push((action, features));
    }
    Ok(found)
}
