//! Plays, turns and the end of a deal, in words.

use super::prose::{counted, joined, when};
use super::writer::{Writer, say};
use crate::rules::{Condition, EmptyStock, MustPlay, Phase, Step, StepLimits, Verb};

impl Writer<'_> {
    pub(super) fn plays(&self, out: &mut Vec<String>) {
        let (limits, piece) = (&self.rules.limits, self.piece());
        let (amount, able) = (amount(limits.fewest, limits.most), limits.fewest_if_able);
        say!(out, "A play lays {amount} {piece}s from the hand and may rearrange the table, leaving only valid melds.");
        if let Some(most) = limits.most_per_turn {
            say!(out, "All the plays of one turn together lay at most {most}.");
        }
        say!(out, if able > limits.fewest, "A player who can lay {able} or more must lay at least that many.");
        say!(out, if !limits.required.is_empty(), "Every play must lay {}.", self.cards(limits.required));
        say!(out, if !limits.barred.is_empty(), "No play may lay {}.", self.cards(limits.barred));
    }

    pub(super) fn turn(&self, out: &mut Vec<String>) {
        let turn = &self.rules.turn;
        for (place, phase) in turn.phases.iter().enumerate() {
            let at = format!("{} \"{}\". ", if place > 0 { "At" } else { "A turn starts at" }, phase.name);
            say!(out, "{}Do one of:", when(turn.phases.len() > 1, &at));
            out.extend(phase.steps.iter().map(|step| self.step(phase, step)));
            let may_be_stuck = phase.steps.iter().all(|step| !step.when.is_empty() || step.action == Verb::Play);
            say!(out, if place > 0 && may_be_stuck, "- if you can do none of these, the turn ends");
        }
        let [who, forfeit] = match turn.must_play {
            MustPlay::Always => ["A player", " With no stock, nor may they forfeit."],
            _ => ["With no stock, a player", " Nor may they forfeit."],
        };
        let forfeit = when(turn.steps().any(|step| step.action == Verb::Forfeit), forfeit);
        if turn.must_play != MustPlay::Never {
            say!(out, "{who} who has a play may not draw or pass in its place.{forfeit}");
        }
        for (start, whom) in [
            (&turn.last_round, "the stock is gone, everyone"),
            (&turn.after_out, "a player has gone out, everyone else"),
            (&turn.after_knock, "a player has knocked, everyone else"),
        ] {
            out.extend(
                start.iter().map(|start| format!("Once {whom} has one more turn, which starts at \"{start}\".")),
            );
        }
        let drawing = turn.phases.iter().filter(|phase| phase.has(&Verb::Draw));
        let skipping = drawing.clone().filter(|phase| phase.empty_stock == EmptyStock::Skip);
        let skipping: Vec<_> = skipping.map(|phase| format!("\"{}\"", phase.name)).collect();
        say!(out, if !skipping.is_empty(), "With no stock, the draw at {} is skipped.", joined(&skipping));
        if skipping.len() < drawing.count() {
            let which = if skipping.is_empty() { "a" } else { "any other" };
            say!(out, "With no stock, a player passes in place of {which} draw, ending the turn.");
        }
    }

    fn step(&self, phase: &Phase, step: &Step) -> String {
        let drawing = format!("draw {}", counted(step.draws, self.piece()));
        let action = match &step.action {
            Verb::Draw => drawing.clone(),
            Verb::Knock if self.rules.turn.after_knock.is_none() => "knock, which ends the deal".into(),
            Verb::Forfeit => "forfeit a rearrangement that you cannot finish".into(),
            Verb::Custom(name) => format!("{name} (see Special rules)"),
            other => other.name().into(),
        };
        let mut parts = vec![action + &step.limits.as_ref().map(|limits| self.step_limits(limits)).unwrap_or_default()];
        if step.draws > 0 && !matches!(step.action, Verb::Draw | Verb::Knock) {
            parts.push(drawing);
        }
        let next = |to: &String| if *to == phase.name { "choose again".into() } else { format!("go to \"{to}\"") };
        parts.extend(step.to.iter().map(next));
        let conditions: Vec<_> = step.when.iter().map(|&condition| self.condition(condition)).collect();
        format!("- {}{}", when(!conditions.is_empty(), &format!("if {}, ", joined(&conditions))), parts.join(", then "))
    }

    fn step_limits(&self, limits: &StepLimits) -> String {
        let amount = match limits.most == Some(limits.fewest) {
            true => format!("exactly {}", counted(limits.fewest, self.piece())),
            false => format!("{} {}s", amount(limits.fewest, limits.most), self.piece()),
        };
        let mut details = Vec::new();
        say!(details, if !limits.uses_table, "as new melds from the hand alone");
        say!(details, if !limits.required.is_empty(), "with {}", self.cards(limits.required));
        say!(details, if !limits.barred.is_empty(), "without {}", self.cards(limits.barred));
        format!(" {amount}{}{}", when(!details.is_empty(), ", "), joined(&details))
    }

    fn condition(&self, condition: Condition) -> String {
        let cards = |words: &str, count: u16| format!("{words} {}", counted(count, self.piece()));
        match condition {
            Condition::CanPlay(can) => format!("you have {} play", if can { "a" } else { "no" }),
            Condition::Opened(has) => {
                format!("you have {} played in this deal", if has { "already" } else { "not yet" })
            }
            Condition::StockEmpty(is) => format!("the stock is {}empty", when(!is, "not ")),
            Condition::HandAtMost(points) => format!("your hand counts {points} or less"),
            Condition::HandOver(points) => format!("your hand counts more than {points}"),
            Condition::CardsAtMost(count) => cards("you hold at most", count),
            Condition::CardsOver(count) => cards("you hold more than", count),
            Condition::StockAtMost(count) => cards("the stock has at most", count),
            Condition::StockOver(count) => cards("the stock has more than", count),
            Condition::TurnAtMost(turn) => format!("it is turn {turn} of the deal or earlier"),
            Condition::TurnOver(turn) => format!("it is past turn {turn} of the deal"),
        }
    }

    pub(super) fn ends(&self, out: &mut Vec<String>) {
        let turn = &self.rules.turn;
        let wait = |start: &Option<String>| when(start.is_some(), " and the others have had their last turns");
        let knock = format!(", when a player knocks{}", wait(&turn.after_knock));
        let knock = when(turn.steps().any(|step| step.action == Verb::Knock), &knock);
        let last = match turn.last_round {
            Some(_) => "the last round is over",
            None if turn.ends_with_stock => "a turn ends with the stock gone",
            None => "it is blocked: the stock is gone and everyone has passed since the last play",
        };
        let wait = wait(&turn.after_out);
        say!(out, "The deal ends when a player goes out by emptying their hand{wait}{knock}, or when {last}.");
    }
}

fn amount(fewest: u8, most: Option<u8>) -> String {
    most.map_or_else(|| format!("{fewest} or more"), |most| format!("{fewest} to {most}"))
}
