//! How a deal is scored, and the rules of a match, in words.

use super::prose::{capitalised, counted, joined, when};
use super::writer::{Writer, say};
use crate::rules::{MatchWinner, ScoringMethod, TiedWinners};

impl Writer<'_> {
    pub(super) fn scoring(&self, out: &mut Vec<String>) {
        let (scoring, piece) = (&self.rules.scoring, self.piece());
        say!(out, "{} points: {}.", capitalised(piece), self.values(&self.rules.card_points, true));
        if let Some(penalty) = scoring.unopened_penalty {
            say!(out, "The hand of a player who never opened counts {penalty}, in place of its {piece}s.");
        }
        if !self.notes.replaces("score_deal") {
            self.method(out);
        }
        out.extend(self.notes.on("score_deal"));
    }

    fn method(&self, out: &mut Vec<String>) {
        let scoring = &self.rules.scoring;
        let is_reward = scoring.method.high_wins();
        let gain = match scoring.method {
            ScoringMethod::None => {
                return out.push("Going out wins, and every score is 0. A blocked deal has no winner.".into());
            }
            ScoringMethod::Penalty => {
                "Each hand's points are its penalty. Whoever went out wins, or else the lowest hands do."
            }
            ScoringMethod::Collect => {
                "The others lose what their hands count above the winner's, and the winner gains the sum."
            }
            ScoringMethod::Differences => {
                "The winner gains the sum of its differences from the other hands, and the others score 0."
            }
        };
        let ties = match scoring.tied_winners {
            TiedWinners::Each => " Tied winners each gain the sum.",
            TiedWinners::Share => {
                " Tied winners share the sum, and what is left over goes a point each to the lowest seats among them."
            }
        };
        let winner = when(is_reward, "Whoever went out wins, or else the lowest hand does. ");
        say!(out, "{winner}{gain}{}", when(is_reward, ties));
        say!(out, if scoring.out_bonus != 0, "Going out earns {}.", bonus(scoring.out_bonus, is_reward));
        if let Some(points) = scoring.undercut_bonus {
            let earning = format!(", and earn {}", bonus(points, is_reward));
            let earning = when(points != 0, &earning);
            say!(out, "A knocker who is tied or beaten is undercut: the other lowest hands win{earning}.");
        }
    }

    fn has_drop_outs(&self) -> bool {
        self.rules.match_rule.drop_out_at.is_some() || !self.notes.on("drop_outs").is_empty()
    }

    /// When a match ends, in a sentence or more. The brief form is for a match in play.
    pub fn match_end(&self, is_brief: bool) -> String {
        let [subject, once, or] =
            if is_brief { ["The", "once", " or "] } else { ["A", "after the deal in which", ", or sooner, "] };
        let (rule, mut ends, mut sentences) = (&self.rules.match_rule, Vec::new(), Vec::new());
        ends.extend(rule.deals.map(|deals| format!("after {}", counted(deals, "deal"))));
        ends.extend(rule.target.map(|target| format!("{once} a total reaches {target}")));
        say!(ends, if self.has_drop_outs(), "when one {} is left", if rule.teams.is_empty() { "player" } else { "side" });
        say!(sentences, if !ends.is_empty(), "{subject} match ends {}.", ends.join(or));
        sentences.extend(self.notes.on("match_over"));
        sentences.join(" ")
    }

    pub(super) fn whole_match(&self, out: &mut Vec<String>) {
        let (rule, high_wins) = (&self.rules.match_rule, self.rules.high_wins);
        let starter = self.notes.on("next_starter").join(" ");
        let usual_starter = when(starter.is_empty(), "The next seat starts each new deal.");
        say!(out, "{} {starter}{usual_starter}", self.match_end(false));
        let seats = |team: &Vec<usize>| joined(&team.iter().map(usize::to_string).collect::<Vec<_>>());
        let teams: Vec<_> = rule.teams.iter().filter(|team| team.len() > 1).map(seats).collect();
        let teams = teams.join("; seats ");
        say!(out, if !teams.is_empty(), "Partners win together, and each scores their team's sum: seats {teams}.");
        out.extend(self.notes.on("after_deal"));
        if let Some(limit) = rule.drop_out_at {
            let reaches = if high_wins { "falls to -" } else { "reaches " };
            say!(out, "A player whose total {reaches}{limit} drops out and cannot win, unless all who are left would.");
        }
        out.extend(self.notes.on("drop_outs"));
        let by_hook = self.notes.on("score_match");
        if self.notes.replaces("score_match") {
            say!(out, if rule.scored, "{} scores are good.", if high_wins { "High" } else { "Low" });
            out.extend(by_hook);
            say!(out, if rule.winner == MatchWinner::Deals, "But {}", self.winner());
            return;
        }
        out.push(capitalised(&self.winner()));
        let is_reward = high_wins || self.rules.scoring.method.high_wins();
        say!(out, if rule.match_bonus != 0, "The winner then gets {}.", bonus(rule.match_bonus, is_reward));
        let (others, points) = (when(!rule.winner_deal_bonus, " else"), bonus(rule.deal_bonus, is_reward));
        say!(out, if rule.deal_bonus != 0, "Everyone{others} gets {points} for each deal won.");
        out.extend(by_hook);
    }

    fn winner(&self) -> String {
        let (rule, best) = (&self.rules.match_rule, if self.rules.high_wins { "highest" } else { "lowest" });
        let by_deals = rule.winner == MatchWinner::Deals;
        if by_deals && rule.scored {
            format!("whoever has won most deals wins the match, and the {best} total breaks a tie.")
        } else if by_deals || self.rules.scoring.method == ScoringMethod::None {
            "whoever has won most deals wins the match, and ties are shared.".into()
        } else {
            format!("the {best} total{} wins, and ties are shared.", when(self.has_drop_outs(), " of those left"))
        }
    }
}

fn bonus(points: i32, is_reward: bool) -> String {
    format!("{points} {}", if is_reward { "more" } else { "off the penalty" })
}
