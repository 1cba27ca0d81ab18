//! Advice and reviews for rules that are wholly data, with a built-in bot.

use serde_json::Value;

use super::contest::{Aim, Figures};
use super::estimate::Estimate;
use super::playouts::outcomes;
use super::schedule::{MOST_LAPSES, MOST_SAMPLES, Schedule};
use super::typed::within;
use crate::bots::master::sensible_moves;
use crate::bots::table::Spec;
use crate::bots::{Bot, Strategy};
use crate::cards::{Error, RulesFault};
use crate::deal::{Action, Deal, View};
use crate::game::Game;
use crate::rules::Rules;
use crate::search::Budget;

/// The bot that advice assumes unless it is told another.
pub(crate) const DEFAULT_ASSUMED: &str = "club";

/// What a review takes unless it is told otherwise.
pub(crate) const REVIEW_SAMPLES: u32 = 100;
pub(crate) const WORST: u32 = 5;

/// A built-in bot's name with its settings, spelled as Python spells them. A bot that plays moves out would take hours
/// inside playouts, so its effort is 1 unless one is given.
pub(crate) fn assumed(text: &str) -> Result<String, Error> {
    let mut spec = Spec::read(text, &[])?;
    if spec.takes("effort") {
        spec.given.entry("effort").or_insert(1.into());
    }
    let setting = |(key, value): (&String, &Value)| format!(":{key}={value}").replace('"', "");
    Ok(spec.name + &spec.given.iter().map(setting).collect::<String>())
}

/// What is said wherever figures are shown, given the name of the assumed `bot`.
pub(crate) fn assumption(bot: &str) -> String {
    format!("The figures assume that every player, the one advised too, plays on as the bot {bot}.")
}

/// How moves are appraised. Change the members of [`Adviser::default`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adviser {
    /// The bot as which every seat has played and plays on, the one advised too. By default, `club`.
    pub assume: Bot,
    /// Whether moves are ranked by score, as opposed to wins.
    pub for_score: bool,
    /// On how many sampled deals a move is measured, from 2 to 5,000. By default, 200.
    pub samples: u32,
    /// With the view, this decides the samples.
    pub seed: u64,
}

/// A move, and what to expect after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The move.
    pub action: Action,
    /// The chance to win the deal, alone or with others.
    pub win: Estimate,
    /// The score of the deal.
    pub score: Estimate,
    /// How much worse it does for the goal than the best move, on the same samples.
    pub behind: Estimate,
}

/// A move that lost ground.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lapse {
    /// Its deal's place among those reviewed.
    pub deal: usize,
    /// The move that was made. What it lost is its `behind`.
    pub made: Appraisal,
    /// The best move.
    pub best: Appraisal,
    before: Deal,
}

impl Lapse {
    /// What the player knew just before the move.
    pub fn view(&self) -> View<'_> {
        mover(&self.before)
    }
}

impl Default for Adviser {
    fn default() -> Adviser {
        Adviser { assume: Strategy::CLUB.into(), for_score: false, samples: 200, seed: 0 }
    }
}

impl Adviser {
    /// The sensible moves of the seat to move, best first.
    pub fn advise(&self, view: &View) -> Result<Vec<Appraisal>, Error> {
        require_mover(view)?;
        let (aim, turns) = (self.aim(view.rules)?, [self.turn(view, None)?]);
        let found = self.run(Schedule::advice(aim, turns[0].moves.len()), &turns)?;
        Ok(found.iter().flat_map(|(_, all)| all).map(|figures| turns[0].appraisal(figures)).collect())
    }

    /// The moves of `seats` in some `games` that lost the most, costliest first. It gives up to `worst`, from 1 to 100.
    pub fn review(&self, games: &[&Game], seats: &[usize], worst: u32) -> Result<Vec<Lapse>, Error> {
        let worst = within(worst.into(), "worst", 1, MOST_LAPSES)? as usize;
        let Some(rules) = games.first().map(|game| game.deal().rules()) else { return Ok(Vec::new()) };
        seats.iter().try_for_each(|&seat| rules.require_seat(seat))?;
        let (aim, mut turns, mut places) = (self.aim(rules)?, Vec::new(), Vec::new());
        for (place, game) in games.iter().enumerate() {
            let mut deal = game.start().clone();
            for made in game.moves() {
                if seats.contains(&made.seat) {
                    turns.push(self.turn(&deal.view(made.seat), Some(&made.action))?);
                    places.push(place);
                }
                deal.apply(&made.action, &mut |_| ())?;
            }
        }
        let counts: Vec<_> = turns.iter().map(|turn| turn.moves.len()).collect();
        let lapse = |(at, pair): (usize, Vec<Figures>)| {
            let [best, made] = [0, 1].map(|which| turns[at].appraisal(&pair[which]));
            Lapse { deal: places[at], made, best, before: turns[at].deal.clone() }
        };
        Ok(self.run(Schedule::review(aim, &counts, worst), &turns)?.into_iter().map(lapse).collect())
    }

    fn aim(&self, rules: &Rules) -> Result<Aim, Error> {
        if rules.move_hooks || rules.scoring.by_hook {
            return Err(Error::Rules(RulesFault::HooksNeedPython(rules.variant.clone())));
        }
        let samples = within(self.samples.into(), "samples", 2, MOST_SAMPLES)? as u32;
        Ok(Aim { for_score: self.for_score, high_wins: rules.high_wins, samples })
    }

    fn turn(&self, view: &View, made: Option<&Action>) -> Result<Turn, Error> {
        let moves = moves_to_try(view, made, Some(self.assume.choose_quickly(view)?), self.for_score)?;
        Ok(Turn { deal: view.with_unseen_in_order(), moves })
    }

    fn run(&self, mut schedule: Schedule, turns: &[Turn]) -> Result<Vec<(usize, Vec<Figures>)>, Error> {
        while let Some(batch) = schedule.wanted() {
            let Turn { deal, moves } = &turns[batch.turn];
            let tried: Vec<_> = batch.moves.iter().map(|&place| &moves[place]).collect();
            schedule.record(&batch, &outcomes(&mover(deal), self.assume, self.seed, &tried, batch.samples.clone())?);
        }
        Ok(schedule.found())
    }
}

/// The moves to try in a view. The deal only holds that view: its hidden cards are not the real ones.
struct Turn {
    deal: Deal,
    moves: Vec<Action>,
}

impl Turn {
    fn appraisal(&self, &Figures { place, win, score, behind }: &Figures) -> Appraisal {
        Appraisal { action: self.moves[place].clone(), win, score, behind }
    }
}

fn mover(deal: &Deal) -> View<'_> {
    deal.view(deal.public().seat())
}

pub(crate) fn require_mover(view: &View) -> Result<(), Error> {
    match view.public.end() {
        Some(_) => Err(Error::AdviceAfterEnd),
        None if view.seat != view.public.seat() => Err(Error::AdviceOutOfTurn(view.seat)),
        None => Ok(()),
    }
}

/// The move that was `made`, as it is, and then the `usual` one and the other sensible ones, laid as a hint would lay them.
/// No two lay the same cards.
pub(crate) fn moves_to_try(
    view: &View,
    made: Option<&Action>,
    usual: Option<Action>,
    for_score: bool,
) -> Result<Vec<Action>, Error> {
    let laid = |action: &Action| if let Action::Play(play) = action { Some(play.cards) } else { None };
    let mut moves = Vec::from_iter(made.cloned());
    for action in usual.into_iter().chain(sensible_moves(view, for_score)?) {
        if moves.iter().all(|other| other.verb() != action.verb() || laid(other) != laid(&action)) {
            moves.push(match action {
                Action::Play(play) => Action::Play(view.position().hint(&play, &mut Budget::new(Budget::HINT))?.play),
                other => other,
            });
        }
    }
    Ok(moves)
}
