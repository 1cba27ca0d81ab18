//! Which melds there are, and what jokers may do in them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kinds::Kind;

/// What may happen to a joker that is already in a meld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JokerRule {
    /// Anything.
    Free,
    /// It keeps its declaration until the natural card is melded.
    Pinned,
    /// As `Pinned`, and it stays in a run or stays in a group.
    Anchored,
    /// Its meld stays together until the natural card is laid from the hand. One joker to a meld, unless stated.
    Frozen,
}

impl JokerRule {
    /// The most jokers in one meld, where the rules state no limit of their own.
    #[inline]
    pub(crate) fn usual_limit(self) -> Option<u8> {
        (self == JokerRule::Frozen).then_some(1)
    }
}

/// What releases a bound joker from a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GroupJoker {
    /// The card that it is declared to be.
    Declared,
    /// Any card that the group lacks. Until then it may be declared anew as any of those.
    Either,
    /// Likewise, but it takes all of them.
    Both,
}

/// Which melds there are, beyond where the ace may stand. The default is runs and groups of three or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Melding {
    /// The fewest cards in a run.
    pub min_run: u8,
    /// The fewest cards in a group.
    pub min_group: u8,
    /// Whether runs are melds.
    pub runs: bool,
    /// Whether groups are melds.
    pub groups: bool,
    /// Whether a group may repeat a suit.
    pub repeat_suits: bool,
    /// The most jokers in one meld. `None` is one under [`JokerRule::Frozen`], and else any number.
    pub jokers_per_meld: Option<u8>,
    /// What releases a bound joker from a group.
    pub group_joker: GroupJoker,
    /// The ranks whose cards are jokers too.
    pub wild_ranks: Vec<u8>,
    /// The kinds of meld that a plugin adds.
    pub(crate) kinds: Arc<Vec<Kind>>,
}

impl Default for Melding {
    fn default() -> Melding {
        Melding {
            min_run: 3,
            min_group: 3,
            runs: true,
            groups: true,
            repeat_suits: false,
            jokers_per_meld: None,
            group_joker: GroupJoker::Declared,
            wild_ranks: Vec::new(),
            kinds: Arc::default(),
        }
    }
}

impl Melding {
    /// The fewest cards in any meld.
    pub(crate) fn smallest(&self) -> usize {
        let described = self.kinds.iter().map(|kind| kind.fewest);
        let built_in = [self.runs.then_some(self.min_run), self.groups.then_some(self.min_group)];
        described.chain(built_in.into_iter().flatten()).min().unwrap_or(self.min_run).into()
    }
}
