//! How a deal is scored.

use serde::{Deserialize, Serialize};

/// How the hands become scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScoringMethod {
    /// Each hand's points are its penalty.
    Penalty,
    /// Each loser loses what their hand counts above the winner's, and the winner gains the sum.
    Collect,
    /// The winner gains that sum, and the others score 0.
    Differences,
    /// Nothing is scored. Going out wins, and a blocked deal has no winner.
    None,
}

impl ScoringMethod {
    /// Whether its scores are rewards.
    pub fn high_wins(self) -> bool {
        matches!(self, ScoringMethod::Collect | ScoringMethod::Differences)
    }
}

/// What tied winners get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TiedWinners {
    /// Each takes the whole sum.
    Each,
    /// They share it, and what is left over goes a point each to the lowest seats.
    Share,
}

/// How a deal is scored. A bonus is added to a reward or taken off a penalty, and nobody pays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scoring {
    /// How the hands become scores.
    pub method: ScoringMethod,
    /// The bonus for going out.
    pub out_bonus: i32,
    /// If there is one, a knocker who is tied or beaten does not win, and those who do get this bonus.
    pub undercut_bonus: Option<i32>,
    /// What the hand of a player who never opened counts, in place of its cards.
    pub unopened_penalty: Option<i32>,
    /// What tied winners get.
    pub tied_winners: TiedWinners,
    /// Whether a Python hook has the last word on scores. The rest is then only a guide for bots.
    pub by_hook: bool,
    /// Whether a hand that counts 0 or less is as good as going out, as it was in formats 1 and 2.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lowest_wins: bool,
}

impl Scoring {
    /// For rules in formats 1 and 2, which left all scoring to hooks and say only which way it counts.
    pub(super) fn unstated(high_wins: bool) -> Scoring {
        Scoring {
            method: if high_wins { ScoringMethod::Collect } else { ScoringMethod::Penalty },
            out_bonus: 0,
            undercut_bonus: None,
            unopened_penalty: None,
            tied_winners: TiedWinners::Each,
            by_hook: true,
            lowest_wins: false,
        }
    }
}
