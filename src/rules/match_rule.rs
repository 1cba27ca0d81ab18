//! When a match ends, and who wins it.

use serde::{Deserialize, Serialize};

use crate::cards::Error;

/// What wins a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchWinner {
    /// The best total.
    #[default]
    Points,
    /// Most deals, with the totals to break a tie.
    Deals,
}

/// When a match ends, and who wins it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchRule {
    /// It ends after this many deals.
    pub deals: Option<u32>,
    /// It ends once the total of a player who is still in it reaches this.
    pub target: Option<i64>,
    /// A player leaves once their total is this far on the losing side.
    pub drop_out_at: Option<u32>,
    /// Whether deals are scored.
    pub scored: bool,
    /// What wins it.
    pub winner: MatchWinner,
    /// The seats of each team. Any other seat plays alone.
    pub teams: Vec<Vec<usize>>,
    /// The bonus for winning it.
    pub match_bonus: i32,
    /// The bonus at its end for each deal won.
    pub deal_bonus: i32,
    /// Whether its winners get the deals' bonuses too.
    pub winner_deal_bonus: bool,
    /// Whether a Python hook can end it or drop a player out.
    pub ends_by_hook: bool,
    /// Whether a Python hook has the last word on its result.
    pub scored_by_hook: bool,
}

impl MatchRule {
    /// Whether two seats are one, or partners.
    pub fn are_one_side(&self, seat: usize, other: usize) -> bool {
        seat == other || self.teams.iter().any(|team| team.contains(&seat) && team.contains(&other))
    }

    /// The fault of a match that has had the most `deals` allowed.
    pub(crate) fn endless(&self, deals: u32) -> Error {
        let cause = match (self.target, self.drop_out_at) {
            (Some(target), _) => format!("no total has reached match_target {target}"),
            (_, Some(limit)) => format!("drop_out_at {limit} has not left one winner"),
            _ => "the plugin has not ended the match".into(),
        };
        Error::EndlessMatch { cause, deals }
    }

    /// For each seat, the sum of its team's `values`.
    pub(crate) fn pooled(&self, values: &[i64]) -> Vec<i64> {
        let side = |seat| values.iter().enumerate().filter(move |&(other, _)| self.are_one_side(seat, other));
        (0..values.len()).map(|seat| side(seat).map(|(_, value)| value).sum()).collect()
    }

    /// `seats` and their partners, in order.
    pub(crate) fn with_partners(&self, seats: &[usize], players: u8) -> Vec<usize> {
        (0..players.into()).filter(|&other| seats.iter().any(|&seat| self.are_one_side(seat, other))).collect()
    }
}
