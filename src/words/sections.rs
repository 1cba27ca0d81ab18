//! A variant's rules in words, under their headings.

use std::sync::Arc;

use super::changes::{Section, changes};
use super::writer::{Notes, Writer, say};
use crate::rules::Rules;

/// Of rules that change by deal, how many deals are told of.
pub(crate) const DEALS_SHOWN: u32 = 14;

impl Rules {
    /// The rules in words that are fit to show a player.
    pub fn describe(&self) -> Vec<Section> {
        Writer::new(self, &Notes::default()).describe(None, &[])
    }
}

impl<'a> Writer<'a> {
    /// Every section that has something to say. `usual` are the variant's rules with no option set.
    /// Where the rules change by deal, `deals` has those of the first deals that can be played.
    pub fn describe(&self, usual: Option<&Rules>, deals: &[Arc<Rules>]) -> Vec<Section> {
        let (Rules { variant, players, .. }, sections) = (self.rules, self.sections());
        let differences = usual.map(|usual| changes(&self.sections_of(usual), &sections)).unwrap_or_default();
        let differences = differences.iter().map(|(heading, words)| format!("- {heading}: {words}")).collect();
        let mut all = vec![(format!("Differences from {variant}"), differences)];
        all.extend(sections);
        all.push(("By deal".into(), self.by_deal(deals)));
        all.retain(|(_, paragraphs)| !paragraphs.is_empty());
        all.insert(0, (format!("{variant}, for {players} players"), self.notes.on("about")));
        all
    }

    /// The same headings for any rules, some of them empty.
    pub fn sections(&self) -> Vec<Section> {
        type Write<'a> = fn(&Writer<'a>, &mut Vec<String>);
        let writers: [(&str, Write); _] = [
            ("Cards", Writer::deck),
            ("Melds", Writer::melds),
            ("Jokers", Writer::jokers),
            ("Opening", Writer::opening),
            ("Plays", Writer::plays),
            ("A turn", Writer::turn),
            ("Special rules", |writer, out| out.extend(writer.notes.on("special"))),
            ("End of a deal", Writer::ends),
            ("Scoring", Writer::scoring),
            ("Match", Writer::whole_match),
        ];
        let section = |&(heading, write): &(&str, Write<'a>)| {
            let mut paragraphs = Vec::new();
            write(self, &mut paragraphs);
            (heading.into(), paragraphs)
        };
        writers.iter().map(section).collect()
    }

    fn sections_of(&self, rules: &Rules) -> Vec<Section> {
        // Options can make a deck of cards one of tiles, and the other way round.
        let is_asked_for = self.notation != self.rules.notation();
        Writer { rules, notes: self.notes, notation: rules.notation().or_tiles(is_asked_for) }.sections()
    }

    /// What each deal changes from the one before.
    fn by_deal(&self, deals: &[Arc<Rules>]) -> Vec<String> {
        let mut out = self.notes.on("by_standing");
        let (shown, count) = (deals.len() as u32, self.rules.match_rule.deals.unwrap_or(u32::MAX));
        if shown == 0 {
            return out;
        }
        out.push("The rules above are for the first deal.".into());
        for (number, pair) in (2..).zip(deals.windows(2)) {
            let changed = changes(&self.sections_of(&pair[0]), &self.sections_of(&pair[1]));
            let words: Vec<_> = changed.into_iter().map(|(_, words)| words).collect();
            say!(out, if !words.is_empty(), "- Deal {number}: {}", words.join(" "));
        }
        if shown < count.min(DEALS_SHOWN) {
            say!(out, "- Deal {} cannot be played{}.", shown + 1, self.notes.on("deal_fault").concat());
        } else if count > DEALS_SHOWN {
            say!(out, "Deals after the first {DEALS_SHOWN} may differ too.");
        }
        out
    }
}
