//! Scoring a finished deal.

use crate::deal::{Deal, End};
use crate::rules::{Rules, ScoringMethod, TiedWinners};

/// The result of a deal or of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// A number for each seat.
    pub scores: Vec<i64>,
    /// The seats that win, in order: one, several or none.
    pub winners: Vec<usize>,
}

impl Score {
    /// Each seat has its team's sum, and a winner's partners win too.
    pub(crate) fn for_teams(self, rules: &Rules) -> Score {
        let rule = &rules.match_rule;
        Score { scores: rule.pooled(&self.scores), winners: rule.with_partners(&self.winners, rules.players) }
    }
}

/// What scoring needs to know of a finished deal.
pub(crate) struct Ending<'a> {
    /// The name of its [`End`].
    pub end: &'a str,
    pub seat: Option<usize>,
    /// What each hand counts.
    pub points: Vec<i64>,
    /// Whether each hand is empty.
    pub is_empty: Vec<bool>,
}

impl Deal {
    /// What each seat's hand counts if the deal ends now.
    pub fn points(&self) -> Vec<i64> {
        let rules = self.rules();
        let counted = self.hands().iter().enumerate().map(|(seat, &hand)| match rules.scoring.unopened_penalty {
            Some(penalty) if !self.public().has_opened(seat) && !hand.is_empty() => penalty,
            _ => rules.card_points.sum(hand),
        });
        counted.map(i64::from).collect()
    }

    /// The deal's scores and winners. There are none until it is over, or if only a Python hook can score it.
    pub fn score(&self) -> Option<Score> {
        self.score_by_data().filter(|_| !self.rules().scoring.by_hook)
    }

    /// As [`Deal::score`], but leaving out any hook.
    pub(crate) fn score_by_data(&self) -> Option<Score> {
        let (end, seat) = self.public().end()?;
        let is_empty = self.hands().iter().map(|hand| hand.is_empty()).collect();
        let (rules, mut ending) = (self.rules(), Ending { end: end.name(), seat, points: self.points(), is_empty });
        let Some(leaver) = seat.filter(|_| *end == End::Resigned) else {
            return Some(ending.score(rules).for_teams(rules));
        };
        (ending.end, ending.seat) = (End::Blocked.name(), None);
        ending.points[leaver] = resigned_points(rules, &ending.points, leaver);
        let Score { scores, winners } = ending.score(rules).for_teams(rules);
        Some(Score { scores, winners: resigned_winners(rules, &winners, leaver) })
    }
}

impl Ending<'_> {
    /// Each seat's own score, before teams are summed.
    pub fn score(&self, rules: &Rules) -> Score {
        let (scoring, playing) = (&rules.scoring, rules.seats_from(0).collect::<Vec<_>>());
        let mut scores = vec![0; self.points.len()];
        if scoring.method == ScoringMethod::None {
            return Score { scores, winners: self.seat.into_iter().collect() };
        }
        let (winners, bonus) = self.winners(rules, &playing);
        if scoring.method == ScoringMethod::Penalty {
            for seat in playing {
                scores[seat] = self.points[seat] - if winners.contains(&seat) { bonus } else { 0 };
            }
            return Score { scores, winners };
        }
        let least = winners.first().map_or(0, |&seat| self.points[seat]);
        let loss = |seat: usize| (self.points[seat] - least).max(0);
        let (sum, count) = (playing.iter().map(|&seat| loss(seat)).sum::<i64>(), winners.len() as i64);
        if scoring.method == ScoringMethod::Collect {
            playing.iter().for_each(|&seat| scores[seat] = -loss(seat));
        }
        for (place, &seat) in (0..).zip(&winners) {
            let gain = match scoring.tied_winners {
                TiedWinners::Each => sum,
                TiedWinners::Share => sum / count + i64::from(place < sum % count),
            };
            scores[seat] = gain + bonus;
        }
        Score { scores, winners }
    }

    /// The winners, and the bonus that each gets.
    fn winners(&self, rules: &Rules, playing: &[usize]) -> (Vec<usize>, i64) {
        let (scoring, rule) = (&rules.scoring, &rules.match_rule);
        // Under penalties a team's hands are compared together.
        let is_penalty = scoring.method == ScoringMethod::Penalty;
        let points = if is_penalty { rule.pooled(&self.points) } else { self.points.clone() };
        let lowest = best(playing, |seat| -points[seat]);
        if self.end == End::Out.name() {
            let winners = match self.seat {
                Some(seat) if is_penalty => vec![seat],
                _ if is_penalty || scoring.lowest_wins => lowest,
                _ => best(playing, |seat| (self.is_empty[seat], -points[seat])),
            };
            return (winners, scoring.out_bonus.into());
        }
        if let (Some(knocker), Some(bonus)) = (self.seat, scoring.undercut_bonus)
            && self.end == End::Knock.name()
        {
            let is_rival = |&seat: &usize| if is_penalty { !rule.are_one_side(seat, knocker) } else { seat != knocker };
            let rivals: Vec<_> = lowest.iter().copied().filter(is_rival).collect();
            if !rivals.is_empty() {
                return (rivals, bonus.into());
            }
        }
        (lowest, 0)
    }
}

/// What the hand of a `leaver` who resigns counts: at least a point more than every opponent's.
pub(crate) fn resigned_points(rules: &Rules, points: &[i64], leaver: usize) -> i64 {
    opponents(rules, leaver).map(|seat| points[seat] + 1).fold(points[leaver], i64::max)
}

/// The opponents among the `winners` of a deal that `leaver` resigned or, if there are none, all of them.
pub(crate) fn resigned_winners(rules: &Rules, winners: &[usize], leaver: usize) -> Vec<usize> {
    let has_winner = opponents(rules, leaver).any(|seat| winners.contains(&seat));
    opponents(rules, leaver).filter(|seat| !has_winner || winners.contains(seat)).collect()
}

fn opponents(rules: &Rules, seat: usize) -> impl Iterator<Item = usize> {
    rules.seats_from(0).filter(move |&other| !rules.match_rule.are_one_side(seat, other))
}

/// Those of `seats` that share the greatest `key`.
pub(super) fn best<K: Ord>(seats: &[usize], key: impl Fn(usize) -> K) -> Vec<usize> {
    let greatest = seats.iter().map(|&seat| key(seat)).max();
    seats.iter().copied().filter(|&seat| Some(key(seat)) == greatest).collect()
}
