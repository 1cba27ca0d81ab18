//! A kind of meld as a small automaton, and the two kinds that every variant has.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::cards::Card;

/// One kind of meld. A meld is a path from the first state to a complete one, and is built from its ends inwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: String,
    /// The fewest tiles, however many places they fill.
    pub fewest: u8,
    pub states: Vec<State>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub complete: bool,
    pub next: Vec<Transition>,
}

/// One more place in a meld. In JSON it is an array, since there may be thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition(
    /// The card that the place calls for, and counts as.
    pub Option<Card>,
    /// The special tile that alone may lie there.
    pub Option<Card>,
    /// Whether the place is the outermost one left on the right, as opposed to the left.
    pub bool,
    /// The state that follows.
    pub u32,
);

impl Shape {
    /// Every natural card, in order.
    pub fn naturals(&self) -> impl Iterator<Item = Card> + use<> {
        let suits = self.suits;
        (1..=self.ranks).flat_map(move |rank| (0..suits).filter_map(move |suit| Card::tile(rank, suit)))
    }

    /// A state is the last card, and how many more may follow.
    pub(super) fn runs(&self) -> Kind {
        let first = |rank, suit| (rank, suit, self.ace.room(rank, self.ranks));
        let next = |(rank, suit, room): (u8, u8, u8)| {
            let rank = rank % self.ranks + 1;
            room.checked_sub(1).map(|room| (rank, suit, (rank, suit, room))).into_iter().collect()
        };
        self.unfolded("run", self.melding.min_run, first, next)
    }

    /// A state is the rank, and the suits that may not come again.
    pub(super) fn groups(&self) -> Kind {
        let bit = |suit: u8| u8::from(!self.melding.repeat_suits) << suit;
        let next = |(rank, used): (u8, u8)| {
            let open = (0..self.suits).filter(|suit| used >> suit & 1 == 0);
            open.map(|suit| (rank, suit, (rank, used | bit(suit)))).collect()
        };
        self.unfolded("group", self.melding.min_group, |rank, suit| (rank, bit(suit)), next)
    }

    /// The kind that any card may start, in the state that `first` gives, and that may end anywhere.
    fn unfolded<S: Copy + Eq + Hash>(
        &self,
        name: &str,
        fewest: u8,
        first: impl Fn(u8, u8) -> S,
        next: impl Fn(S) -> Vec<(u8, u8, S)>,
    ) -> Kind {
        let states = walk(None, |state| {
            let starts =
                self.naturals().filter_map(Card::rank_and_suit).map(|(rank, suit)| (rank, suit, first(rank, suit)));
            let ways = state.map_or_else(|| starts.collect(), &next);
            (
                true,
                ways.into_iter().map(|(rank, suit, then)| (Card::tile(rank, suit), None, false, Some(then))).collect(),
            )
        });
        Kind { name: name.into(), fewest, states }
    }
}

/// Numbers every state that `first` leads to. `next` says whether a state is complete, and lists its transitions.
pub(super) fn walk<S: Copy + Eq + Hash>(
    first: S,
    next: impl Fn(S) -> (bool, Vec<(Option<Card>, Option<Card>, bool, S)>),
) -> Vec<State> {
    let (mut numbers, mut found, mut states) = (FxHashMap::from_iter([(first, 0)]), vec![first], Vec::new());
    while let Some(&state) = found.get(states.len()) {
        let (complete, ways) = next(state);
        let transition = |(card, tile, is_right, then)| {
            let number = *numbers.entry(then).or_insert_with(|| {
                found.push(then);
                found.len() as u32 - 1
            });
            Transition(card, tile, is_right, number)
        };
        states.push(State { complete, next: ways.into_iter().map(transition).collect() });
    }
    states
}
