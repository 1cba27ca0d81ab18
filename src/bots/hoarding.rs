//! Bots that hold their cards back.

use super::simple::{self, ending_play, excess, greedy, shed};
use crate::cards::{CardSet, Error, Weights};
use crate::deal::{Action, View};

/// When a fair hoarder holds back, how much, and what. By default it is everything, until the stock is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hoard {
    /// It lays all that it can once the stock has at most this many cards.
    pub stock: u16,
    /// It lays all that it can while an opponent has at most this many cards.
    pub rival: u16,
    /// It lays enough to keep its hand to this many cards.
    pub hand: Option<u16>,
    /// What it holds back.
    pub keep: Keep,
}

/// The cards that a hoarder holds back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// Every card.
    #[default]
    All,
    /// Jokers, and the cards that have a partner in the hand.
    Pairs,
    /// Only jokers.
    Jokers,
}

pub fn hoarder(view: &View) -> Result<Action, Error> {
    if view.public.stock() == 0 {
        return greedy(view, Weights::ones());
    }
    match ending_play(view)? {
        Some(play) => Ok(Action::Play(play)),
        None => simple::least_move(view),
    }
}

pub fn fair_hoarder(view: &View, hoard: Hoard) -> Result<Action, Error> {
    let public = view.public;
    if public.stock() == 0 {
        return greedy(view, Weights::ones());
    }
    if let Some(play) = ending_play(view)? {
        return Ok(Action::Play(play));
    }
    let is_close = |seat| (1..=hoard.rival.into()).contains(&public.hand_size(seat));
    if public.stock() <= hoard.stock.into() || hoard.rival > 0 && view.others().any(is_close) {
        return greedy(view, Weights::ones());
    }
    let beyond_hand = hoard.hand.map_or(0, |most| (view.hand.len() + 1).saturating_sub(most.into()));
    let due = excess(view).max(beyond_hand).max(simple::must_open_first(view).into());
    let jokers = || view.rules.wild_among(view.hand);
    let unwanted = match hoard.keep {
        Keep::All => None,
        Keep::Pairs => simple::play_keeping(view, jokers() | simple::partnered(view.hand, view.hand))?,
        Keep::Jokers => simple::play_keeping(view, jokers())?,
    };
    let play = match unwanted.as_ref().map_or(0, |play| play.cards.len()) {
        laid if laid < due => shed(view, due, CardSet::EMPTY)?,
        _ => unwanted,
    };
    play.map_or_else(|| simple::least_move(view), |play| Ok(Action::Play(play)))
}
