//! A match between its deals.

use super::ending::{Score, best};
use crate::rules::{MatchWinner, Rules, ScoringMethod};

/// Where a match stands. Give each method the rules that it was made for, or those of one of its deals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// How many deals are finished.
    pub deal: u32,
    /// The seats that have not dropped out, in order.
    pub playing: Vec<usize>,
    /// Each seat's total.
    pub totals: Vec<i64>,
    /// How many deals each seat has won.
    pub wins: Vec<u32>,
}

impl Standing {
    /// A match before its first deal.
    pub fn first(rules: &Rules) -> Standing {
        let players = rules.players.into();
        Standing { deal: 0, playing: (0..players).collect(), totals: vec![0; players], wins: vec![0; players] }
    }

    /// Counts a finished deal, drops out those who must leave, and gives the match's result if it is now over.
    pub fn advance(&mut self, rules: &Rules, deal: &Score) -> Option<Score> {
        self.count(deal);
        self.settle(rules, &[]).then(|| self.with_bonuses(rules, self.leaders(rules)))
    }

    /// The rules of the next deal, which those who have dropped out sit out.
    pub fn next_rules(&self, rules: &Rules) -> Rules {
        let mut next = rules.clone();
        next.absent = (0..rules.players).filter(|&seat| !self.playing.contains(&seat.into())).collect();
        next
    }

    /// Who starts a deal that is due to start at `seat`: the first from there on who is still playing.
    pub fn starter(&self, seat: usize) -> usize {
        self.playing.iter().find(|&&other| other >= seat).or(self.playing.first()).copied().unwrap_or(seat)
    }

    pub(crate) fn count(&mut self, deal: &Score) {
        self.deal += 1;
        for (seat, (total, score)) in self.totals.iter_mut().zip(&deal.scores).enumerate() {
            *total += score;
            self.wins[seat] += u32::from(deal.winners.contains(&seat));
        }
    }

    /// Drops out those who are `leaving` and those at the limit, and says whether the match is over.
    /// If that would leave nobody, nobody drops out, and it is over.
    pub(crate) fn settle(&mut self, rules: &Rules, leaving: &[usize]) -> bool {
        let rule = &rules.match_rule;
        let is_at_limit = |seat| rule.drop_out_at.is_some_and(|limit| -self.worth(rules, seat) >= limit.into());
        let stays = |seat: &usize| !leaving.contains(seat) && !is_at_limit(*seat);
        let staying: Vec<_> = self.playing.iter().copied().filter(stays).collect();
        let Some(&first) = staying.first() else { return true };
        self.playing = staying;
        self.playing.iter().all(|&seat| rule.are_one_side(seat, first))
            || rule.deals == Some(self.deal)
            || rule.target.is_some_and(|target| self.playing.iter().any(|&seat| self.totals[seat] >= target))
    }

    /// The seats that would win if the match ended now.
    pub fn leaders(&self, rules: &Rules) -> Vec<usize> {
        let (rule, has_no_scores) = (&rules.match_rule, rules.scoring.method == ScoringMethod::None);
        let has_no_wins = self.wins.iter().all(|&wins| wins == 0);
        let leaders = match rule.winner {
            MatchWinner::Deals if has_no_wins && !rule.scored => Vec::new(),
            MatchWinner::Deals => best(&self.playing, |seat| (self.wins[seat], self.worth(rules, seat))),
            MatchWinner::Points if has_no_scores && has_no_wins => Vec::new(),
            MatchWinner::Points if has_no_scores => best(&self.playing, |seat| self.wins[seat]),
            MatchWinner::Points => best(&self.playing, |seat| self.worth(rules, seat)),
        };
        rule.with_partners(&leaders, rules.players)
    }

    /// The final totals of a match that has these `winners`.
    pub(crate) fn with_bonuses(&self, rules: &Rules, winners: Vec<usize>) -> Score {
        let rule = &rules.match_rule;
        let sign = if rules.high_wins || rules.scoring.method.high_wins() { 1 } else { -1 };
        let bonus = |seat: usize| {
            let for_deals = i64::from(rule.deal_bonus) * i64::from(self.wins[seat]);
            match winners.contains(&seat) {
                true => i64::from(rule.match_bonus) + for_deals * i64::from(rule.winner_deal_bonus),
                false => for_deals,
            }
        };
        let scores = self.totals.iter().enumerate().map(|(seat, total)| total + sign * bonus(seat)).collect();
        Score { scores, winners }
    }

    /// A seat's total, signed so that more is better.
    fn worth(&self, rules: &Rules, seat: usize) -> i64 {
        if rules.high_wins { self.totals[seat] } else { -self.totals[seat] }
    }
}
