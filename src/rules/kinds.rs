//! A kind of meld as a small automaton.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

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
