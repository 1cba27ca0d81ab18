//! The rules of every deal of a match.

use std::sync::Arc;

use serde_json::value::RawValue;

use crate::cards::{Error, RulesFault};
use crate::rules::Rules;
use crate::rules::options::Options;
use crate::words::{DEALS_SHOWN, Notes, Section, Writer};

/// Gives the rules of a match's deal, counted from 0.
pub(crate) type LaterRules = Arc<dyn Fn(u32) -> Result<Rules, Error> + Send + Sync>;

/// The rules of every deal of a match, with the options by which a save names them.
#[derive(Clone)]
pub struct Ruleset {
    /// Those of the first deal.
    pub(crate) rules: Arc<Rules>,
    /// Every option's value.
    pub(crate) options: Options,
    /// The JSON that they came as, unless they came by name.
    pub(crate) given: Option<Box<RawValue>>,
    /// Those of the other deals, where they differ.
    pub(crate) later: Option<LaterRules>,
    /// Whether the variant is a user's own, which may have changed by the time that a save is opened.
    pub(crate) is_plugin: bool,
    /// What the plugin adds to the rules in words.
    pub(crate) notes: Arc<Notes>,
    /// The variant's rules with no option set, to tell what the options change.
    pub(crate) usual: Option<LaterRules>,
}

impl Ruleset {
    pub(crate) fn named(rules: Rules, options: Options) -> Ruleset {
        Ruleset {
            rules: Arc::new(rules),
            options,
            given: None,
            later: None,
            is_plugin: false,
            notes: Arc::default(),
            usual: None,
        }
    }

    /// The rules of the first deal.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The rules in words that are fit to show a player, with what the options and the later deals change.
    pub fn describe(&self) -> Vec<Section> {
        let (usual, deals) = self.background(0);
        Writer::new(&self.rules, &self.notes).describe(usual.as_ref(), &deals)
    }

    /// What [`Writer::describe`] takes for the rules of a `deal`.
    pub(crate) fn background(&self, deal: u32) -> (Option<Rules>, Vec<Arc<Rules>>) {
        let count = self.rules.match_rule.deals.unwrap_or(DEALS_SHOWN).min(DEALS_SHOWN);
        let shown = if deal == 0 && self.later.is_some() { 0..count } else { 0..0 };
        let usual = self.usual.as_ref().and_then(|usual| usual(deal).ok());
        (usual, shown.map_while(|deal| self.of_deal(deal).ok()).collect())
    }

    /// The rules of a match's `deal`, if everyone takes part.
    pub(crate) fn of_deal(&self, deal: u32) -> Result<Arc<Rules>, Error> {
        match &self.later {
            Some(later) if deal > 0 => later(deal).map(Arc::new),
            _ => Ok(self.rules.clone()),
        }
    }

    /// The rules of a match's `deal`, which only those who are `playing` take part in.
    pub(crate) fn for_deal(&self, deal: u32, playing: &[usize]) -> Result<Arc<Rules>, Error> {
        let mut rules = self.of_deal(deal)?;
        let absent: Vec<u8> = (0..rules.players).filter(|&seat| !playing.contains(&seat.into())).collect();
        if absent != rules.absent {
            Arc::make_mut(&mut rules).absent = absent;
            rules.validate()?;
        }
        Ok(rules)
    }

    /// Refuses rules whose matches the core would not play as Python does.
    pub(crate) fn require_no_match_hook(&self) -> Result<(), Error> {
        let rules = &self.rules;
        let scorers =
            [(rules.scoring.by_hook, "remeld_score_deal"), (rules.match_rule.scored_by_hook, "remeld_score_match")];
        let scorer = scorers.into_iter().find(|one| one.0).map(|one| one.1);
        let variant = rules.variant.clone();
        Err(Error::Rules(match scorer.or(rules.match_hooks.first().map(String::as_str)) {
            Some(hook) => RulesFault::MatchNeedsHook { variant, hook: hook.into() },
            None if rules.move_hooks => RulesFault::HooksNeedPython(variant),
            None if rules.changes_by_deal && self.later.is_none() => RulesFault::RulesOfOneDeal(variant),
            None => return Ok(()),
        }))
    }

    /// The JSON of one deal's rules, as `remeld rules NAME --json` prints it.
    pub(crate) fn json_of(&self, rules: &Rules) -> String {
        rules.to_json_with(self.options.clone())
    }
}
