//! Which plays a search may choose from.

use crate::cards::{CardSet, Meld, Place};
use crate::judge::Position;
use crate::rules::{Opening, Rules, StepLimits};

/// How many melds can be kept intact: with six jokers, a tuned puzzle's restrictions then fit 64 bits.
pub const MOST_INTACT: usize = 58;

/// Conditions on a play, beyond those of the rules. The default sets none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraints {
    /// Cards that must be laid.
    pub must_lay: CardSet,
    /// Cards that must stay in the hand.
    pub must_keep: CardSet,
    /// The fewest cards to lay.
    pub fewest: usize,
    /// The most cards to lay.
    pub most: usize,
}

impl Constraints {
    /// No conditions.
    pub const NONE: Constraints =
        Constraints { must_lay: CardSet::EMPTY, must_keep: CardSet::EMPTY, fewest: 1, most: usize::MAX };
}

impl Default for Constraints {
    fn default() -> Constraints {
        Constraints::NONE
    }
}

/// Which plays a search may choose from.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// Hand cards that must be laid, and all that may be.
    pub required: CardSet,
    pub allowed: CardSet,
    /// Loose cards that must be melded, and all that may be.
    pub loose_required: CardSet,
    pub loose_allowed: CardSet,
    pub fewest: usize,
    pub most: usize,
    /// The melds that must stay together, a bit for each place on the table.
    pub intact: u64,
    /// Whether the play must also meet the limits of one of the position's steps.
    pub by_steps: bool,
    /// Whether it may rearrange the table and use loose cards, as far as its step goes.
    pub uses_table: bool,
}

impl Task {
    /// Every play that the rules' limits allow, of at least `fewest` cards.
    #[inline]
    pub fn new(position: &Position, fewest: usize) -> Task {
        let limits = &position.rules.limits;
        Task {
            required: limits.required,
            allowed: position.hand.without_any(limits.barred),
            loose_required: CardSet::EMPTY,
            loose_allowed: position.loose,
            fewest,
            most: limits.most_after(position.situation.laid),
            intact: 0,
            by_steps: position.situation.steps != 0,
            uses_table: true,
        }
    }

    /// The plays of this task that meet the `limits` of one step.
    pub fn within(&self, limits: &StepLimits) -> Task {
        Task {
            required: self.required | limits.required,
            allowed: self.allowed.without_any(limits.barred),
            fewest: self.fewest.max(*limits.counts().start()),
            most: self.most.min(*limits.counts().end()),
            by_steps: false,
            uses_table: limits.uses_table,
            ..*self
        }
    }

    #[inline]
    pub fn is_capped(&self) -> bool {
        self.most != usize::MAX && self.most < self.allowed.len()
    }
}

/// A task with a decision for each bound joker. Either search can solve it.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub rules: &'a Rules,
    pub task: &'a Task,
    /// The melds that may be rearranged.
    pub table: &'a [Meld],
    /// The table's cards that the play must meld again, those of `pins` and `blocks` included.
    pub melded: &'a CardSet,
    pub pins: &'a [Pin],
    /// Cards that must lie together in one meld, each block in its own. They may include required hand cards.
    pub blocks: &'a [Meld],
    /// The melds that the play must leave alone, and every loose card.
    pub untouched: &'a [Meld],
    pub loose: &'a CardSet,
    /// The opening, if the play has to reach its points.
    pub threshold: Option<&'a Opening>,
}

/// A joker that may move, but must be declared as one card.
#[derive(Clone, Copy)]
pub struct Pin {
    pub place: Place,
    /// Whether it must be in a group or must not, if either.
    pub in_group: Option<bool>,
}
