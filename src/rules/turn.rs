//! The shape of a turn, as data.

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::limits::StepLimits;

/// The phases of a turn. Each turn starts in the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Turn {
    /// The phases.
    pub phases: Vec<Phase>,
    /// If set, everyone has one last turn once the stock is gone, starting in this phase.
    pub last_round: Option<String>,
    /// If set, everyone else has one last turn once a player has gone out, starting in this phase.
    #[serde(default)]
    pub after_out: Option<String>,
    /// If set, everyone else has one last turn once a player has knocked, starting in this phase.
    #[serde(default)]
    pub after_knock: Option<String>,
    /// Whether the deal ends with the turn in which the stock runs out.
    #[serde(default)]
    pub ends_with_stock: bool,
    /// When a player who has a play must make one.
    #[serde(default)]
    pub must_play: MustPlay,
}

/// When a player who has a play may not draw or pass in its place. With no stock, nor may they forfeit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MustPlay {
    /// Only the steps' own conditions hold.
    #[default]
    Never,
    /// Once the stock is gone.
    EmptyStock,
    /// At every point of a turn that allows a play.
    Always,
}

/// A point in a turn, and what the player may do there. If no step is open, the turn ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Phase {
    /// The name by which steps lead here.
    pub name: String,
    /// The steps. Of two that are open for one action, the first counts; for a play, the first whose limits it meets.
    pub steps: Vec<Step>,
    /// What becomes of this phase's draws when there is no stock.
    pub empty_stock: EmptyStock,
}

/// What becomes of a draw when there is no stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EmptyStock {
    /// The player may pass in its place, which ends the turn.
    Pass,
    /// The turn moves on by itself to where the draw would have led.
    Skip,
}

/// An action that a phase allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// The action.
    pub action: Verb,
    /// How many cards the player takes from the stock after it.
    pub draws: u8,
    /// What must all hold for the step to be open.
    pub when: Vec<Condition>,
    /// The phase that follows; `None` ends the turn.
    pub to: Option<String>,
    /// A play's own limits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<Box<StepLimits>>,
}

/// A kind of action. In JSON, its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
#[non_exhaustive]
pub enum Verb {
    /// Take cards from the stock.
    Draw,
    /// Lay cards.
    Play,
    /// Do nothing.
    Pass,
    /// End the deal without going out.
    Knock,
    /// Give up an unfinished rearrangement. Never offered to bots.
    Forfeit,
    /// A plugin's own action, which only the plugin can carry out.
    Custom(Box<str>),
}

impl Verb {
    /// The name used in records.
    pub fn name(&self) -> &str {
        match self {
            Verb::Draw => "draw",
            Verb::Play => "play",
            Verb::Pass => "pass",
            Verb::Knock => "knock",
            Verb::Forfeit => "forfeit",
            Verb::Custom(name) => name,
        }
    }
}

impl From<&str> for Verb {
    fn from(name: &str) -> Verb {
        let built_in = [Verb::Draw, Verb::Play, Verb::Pass, Verb::Knock, Verb::Forfeit];
        built_in.into_iter().find(|verb| verb.name() == name).unwrap_or_else(|| Verb::Custom(name.into()))
    }
}

impl From<String> for Verb {
    fn from(name: String) -> Verb {
        name.as_str().into()
    }
}

impl From<Verb> for String {
    fn from(verb: Verb) -> String {
        verb.name().into()
    }
}

impl Step {
    pub(crate) fn limits(&self) -> &StepLimits {
        self.limits.as_deref().unwrap_or(&StepLimits::NONE)
    }
}

impl Turn {
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.phases.iter().flat_map(|phase| &phase.steps)
    }

    /// The steps that a player could take in place of a play.
    fn evasions(&mut self) -> impl Iterator<Item = &mut Step> {
        let steps = self.phases.iter_mut().filter(|phase| phase.has(&Verb::Play)).flat_map(|phase| &mut phase.steps);
        steps.filter(|step| matches!(step.action, Verb::Draw | Verb::Pass | Verb::Forfeit))
    }

    /// If the steps' own conditions come to [`MustPlay::Always`], the same turn without those conditions.
    pub(super) fn without_compulsion(mut self) -> Option<Turn> {
        let mut is_changed = false;
        for step in self.evasions() {
            step.when.remove(step.when.iter().position(|&condition| condition == Condition::CanPlay(false))?);
            is_changed = true;
        }
        is_changed.then_some(self)
    }

    pub(crate) fn index(&self, name: &str) -> Option<usize> {
        self.phases.iter().position(|phase| phase.name == name)
    }
}

impl Phase {
    pub(crate) fn has(&self, action: &Verb) -> bool {
        self.steps.iter().any(|step| step.action == *action)
    }
}
