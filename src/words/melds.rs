//! A variant's melds, jokers and opening, in words.

use super::faces::rank_label;
use super::prose::{joined, spelled, when};
use super::writer::{Writer, say};
use crate::rules::{Ace, GroupJoker, JokerRule, OpeningJokers};

impl Writer<'_> {
    pub(super) fn melds(&self, out: &mut Vec<String>) {
        let (deck, melding, piece) = (&self.rules.deck, &self.rules.melding, self.piece());
        let [rank, suit] = self.notation.word(["rank", "suit"], ["number", "colour"]);
        let span = |fewest: u8, most: u8| match most - fewest {
            0 => most.to_string(),
            more => format!("{fewest} {} {most}", if more == 1 { "or" } else { "to" }),
        };
        let [groups, runs] = if melding.kinds.is_empty() { ["Groups", "Runs"] } else { ["Plain groups", "Plain runs"] };
        if melding.groups && melding.repeat_suits {
            say!(out, "A group is {} or more {piece}s of one {rank}, of any {suit}s.", melding.min_group);
        } else if melding.groups && melding.min_group <= deck.suits {
            let size = span(melding.min_group, deck.suits);
            say!(out, "A group is {size} {piece}s of one {rank}, all of different {suit}s.");
        } else {
            say!(out, "{groups} are not melds.");
        }
        if melding.runs && melding.min_run <= deck.ranks {
            say!(out, "A run is {} consecutive {piece}s of one {suit}.", span(melding.min_run, deck.ranks));
            out.push(self.ace());
        } else {
            say!(out, "{runs} are not melds.");
        }
        if !melding.kinds.is_empty() {
            let kinds = melding.kinds.iter().map(|kind| format!("{} (at least {} {piece}s)", kind.name, kind.fewest));
            say!(out, "These are melds too: {}.", joined(&kinds.collect::<Vec<_>>()));
            out.extend(self.notes.on("meld_kinds"));
        }
    }

    fn ace(&self) -> String {
        let (top, ace) = (self.rules.deck.ranks, self.rank(1));
        let length = self.rules.melding.min_run.max(3).min(top);
        let run = |first: u8| {
            let ranks = (0..length).map(|later| rank_label((first + later) % top + 1, self.notation));
            ranks.collect::<Vec<_>>().join("-")
        };
        let (low, high, corner) = (run(0), run(top + 1 - length), run(top - 1));
        match self.rules.ace {
            // With so few ranks, the examples would all be the same cards.
            Ace::Wrap if length == top => "A run may go round the corner.".into(),
            rule if length == top => format!("The {ace} is {}.", ["low", "high", "high or low"][rule as usize]),
            Ace::Low => format!("The {ace} is low: {low} is a run, and {high} is not."),
            Ace::High => format!("The {ace} is high: {high} is a run, and {low} is not."),
            Ace::Either => format!("The {ace} is high or low: {low} and {high} are runs, and {corner} is not."),
            Ace::Wrap => format!("A run may go round the corner: {low}, {high} and {corner} are all runs."),
        }
    }

    fn has_jokers(&self) -> bool {
        let deck = &self.rules.deck;
        deck.jokers > 0 || !self.rules.melding.wild_ranks.is_empty() || deck.wilds.iter().any(|wild| wild.is_joker())
    }

    pub(super) fn jokers(&self, out: &mut Vec<String>) {
        let (rules, melding, piece) = (self.rules, &self.rules.melding, self.piece());
        let ranks: Vec<_> = melding.wild_ranks.iter().map(|&rank| format!("every {}", self.rank(rank))).collect();
        say!(out, if !ranks.is_empty(), "Wild, and so a joker that may also be itself: {}.", joined(&ranks));
        if self.has_jokers() {
            say!(out, "A joker in a meld is declared as one exact {piece}, and never returns to a hand.");
            out.push(self.joker_rule());
            let release = if melding.group_joker == GroupJoker::Both {
                "it takes all of them to release it"
            } else {
                "any one of them releases it"
            };
            let binds = melding.groups && rules.joker_rule != JokerRule::Free;
            if binds && melding.group_joker != GroupJoker::Declared {
                say!(out, "In a group, a joker may be any {piece} that the group lacks, and {release}.");
            }
        }
        self.wilds(out);
        let (most, has_wilds) = (rules.most_jokers(), !rules.deck.wilds.is_empty());
        if most < u8::MAX.into() && (has_wilds || self.has_jokers()) {
            let wilds = format!(", counting every wild {piece}");
            let (number, plural) = (spelled(most as u8), when(most > 1, "s"));
            say!(out, "A meld holds {number} joker{plural} at most{}.", when(has_wilds, &wilds));
        }
    }

    fn joker_rule(&self) -> String {
        let piece = self.piece();
        match self.rules.joker_rule {
            JokerRule::Free => "Jokers are free. Any play may move a joker and declare it anew.".into(),
            JokerRule::Pinned => format!(
                "Jokers are pinned. A joker may move between melds, but keeps its declaration until the real {piece} \
                 is on the table."
            ),
            JokerRule::Anchored => format!(
                "Jokers are anchored. Until the real {piece} is on the table, a joker keeps its declaration, and stays \
                 in a run or in a group."
            ),
            JokerRule::Frozen => format!(
                "Jokers are frozen. The {piece}s of a meld with a joker stay together, with the declaration unchanged, \
                 until the real {piece} is laid from the hand. Natural {piece}s may be added to it."
            ),
        }
    }

    fn wilds(&self, out: &mut Vec<String>) {
        let (wilds, piece) = (&self.rules.deck.wilds, self.piece());
        for wild in wilds {
            let name = wild.tile;
            let fills = match wild.fills {
                0 => "lies only where a kind of meld calls for it".into(),
                1 => "fills one place of any meld".into(),
                more => format!("fills {} neighbouring places of any meld", spelled(more)),
            };
            let only = wild.only.map(|only| format!(", as any of {}", self.cards(only))).unwrap_or_default();
            let counts = wild.counts.filter(|_| self.rules.opening.is_some());
            let counts = counts.map(|counts| format!(" It counts {counts} in an opening.")).unwrap_or_default();
            out.push(match wild.is_joker() {
                true => format!("- {name}: a joker under another name."),
                false => format!("- {name}: a wild {piece} that {fills}{only}, and that any play may move.{counts}"),
            });
        }
        if !wilds.is_empty() {
            out.extend(self.notes.on("wilds"));
        }
    }

    pub(super) fn opening(&self, out: &mut Vec<String>) {
        let Some(opening) = &self.rules.opening else { return };
        let (piece, wilds) = (self.piece(), &self.rules.deck.wilds);
        let mut worth = format!("The {piece}s that it lays");
        let first_play = if opening.uses_table || opening.then_table && opening.points == 0 {
            "may rearrange the table"
        } else if opening.then_table {
            worth = "Those melds".into();
            "must include new melds from the hand alone, and may go on to use the table"
        } else {
            "is new melds from the hand alone, and leaves the table's melds as they are"
        };
        say!(out, "A player's first play {first_play}.");
        let length = spelled(self.rules.melding.min_run);
        say!(out, if opening.run, "It must lay {length} natural {piece}s from the hand that form a run.");
        if opening.points == 0 {
            return;
        }
        let counts = opening.jokers == OpeningJokers::Count;
        let values_jokers = opening.uses_table && counts;
        say!(out, "{worth} must be worth {} or more: {}.", opening.points, self.values(&opening.values, values_jokers));
        let lacks_own_worth = wilds.iter().any(|wild| !counts || wild.counts.is_none());
        if (self.has_jokers() || lacks_own_worth) && !values_jokers {
            match opening.jokers {
                OpeningJokers::Count => say!(out, "A joker counts as the {piece} that it stands for."),
                OpeningJokers::Barred if !opening.uses_table => out.push("A meld with a joker counts nothing.".into()),
                _ => out.push("A joker counts nothing.".into()),
            }
        }
    }

    /// What a first play must do, in a sentence for a player who has yet to make it.
    pub fn opening_reminder(&self) -> Option<String> {
        let opening = self.rules.opening.as_ref()?;
        let (points, mut demands) = (opening.points, Vec::new());
        let goes_on = opening.then_table && !opening.uses_table;
        let worth = if goes_on { "include melds from your hand alone" } else { "be" };
        say!(demands, if points != 0, "{worth} worth {points}");
        say!(demands, if opening.run, "lay a run of {} from your hand", spelled(self.rules.melding.min_run));
        say!(demands, if !opening.uses_table && !goes_on, "be new melds from your hand alone");
        (!demands.is_empty()).then(|| format!("Your first play must {}.", joined(&demands)))
    }
}
