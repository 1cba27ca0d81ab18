//! Comparing moves by playouts on the same sampled deals.
//!
//! It hands out one playout at a time and is told what the ending was worth. So the core can score by the rules' data,
//! and Python by a plugin's hooks.

use super::habits::{Habits, Lineup};
use super::heuristic::decides_the_order;
use super::playouts::cost_of_round;
use crate::cards::Error;
use crate::chance::Chance;
use crate::deal::{Deal, View};

/// For one decision, each unit of effort allows this much work, and one more sample.
const WORK_AN_EFFORT: usize = 60;
/// A move is dropped once it can hardly gain this much.
const NEGLIGIBLE: f64 = 0.03;

/// What it takes to overrule the usual move: so many samples, and a lead of so many standard errors.
#[derive(Clone, Copy)]
struct Evidence {
    samples: usize,
    errors: f64,
    /// How many samples such a lead usually takes to show.
    likely_samples: usize,
}

/// One needless play undoes a whole deal of holding back.
const TO_STOP_HOLDING: Evidence = Evidence { samples: 16, errors: 2.5, likely_samples: 64 };
const TO_PLAY_OTHERWISE: Evidence = Evidence { samples: 8, errors: 1.5, likely_samples: 16 };
/// The heuristic is weakest here.
const NEAR_THE_END: Evidence = Evidence { samples: 8, errors: 1.0, likely_samples: 8 };

impl Evidence {
    fn needed(view: &View, is_holding: bool) -> Evidence {
        match is_holding {
            _ if view.public.stock() == 0 => NEAR_THE_END,
            true if decides_the_order(view) => NEAR_THE_END,
            true => TO_STOP_HOLDING,
            false => TO_PLAY_OTHERWISE,
        }
    }
}

/// A comparison of moves, which it knows by their numbers. The usual move is number 0.
pub struct Comparison {
    chance: Chance,
    habits: Habits,
    evidence: Evidence,
    /// The moves still in the running, the usual one first, and how each has done against that.
    leads: Vec<(usize, Lead)>,
    sample: Option<(Deal, Lineup)>,
    /// What each of those moves has come to on this sample, so far.
    worths: Vec<f64>,
    effort: usize,
    work: usize,
    playouts: usize,
}

impl Comparison {
    /// Whether `effort` pays for enough playouts of `moves` moves, if each lasts until the stock is gone.
    pub fn is_affordable(view: &View, effort: usize, moves: usize, is_holding: bool) -> bool {
        let samples = Evidence::needed(view, is_holding).likely_samples;
        let playout = (view.public.stock() / usize::from(view.rules.present()) + 1) * cost_of_round(view);
        moves > 1 && effort >= samples && playout <= effort * WORK_AN_EFFORT / (moves * samples)
    }

    pub fn new(
        view: &View,
        effort: usize,
        moves: usize,
        is_holding: bool,
        mut chance: Chance,
    ) -> Result<Comparison, Error> {
        let (habits, evidence) = (Habits::weigh(view, &mut chance)?, Evidence::needed(view, is_holding));
        let leads = (0..moves).map(|number| (number, Lead::default())).collect();
        Ok(Comparison {
            chance,
            habits,
            evidence,
            leads,
            sample: None,
            worths: Vec::new(),
            effort,
            work: 0,
            playouts: 0,
        })
    }

    /// The next playout: a move's number, the deal to make it in, and how the other seats play. None once it is over.
    pub fn next(&mut self, view: &View) -> Result<Option<(usize, Deal, Lineup)>, Error> {
        let (allowed, samples, moves) = (self.effort * WORK_AN_EFFORT, self.leads[0].1.count, self.leads.len());
        let owed = (self.evidence.samples.saturating_sub(samples) * moves).saturating_sub(self.worths.len());
        let is_too_slow = owed > 0 && self.work + owed * (self.work / self.playouts.max(1)) > 2 * allowed;
        let is_spent = owed == 0 && self.worths.is_empty() && (self.work >= allowed || samples >= self.effort);
        if moves < 2 || is_too_slow || is_spent {
            return Ok(None);
        }
        if self.worths.is_empty() {
            self.sample = Some(self.habits.sample(view, &mut self.chance)?);
            self.work += 2 * cost_of_round(view);
        }
        Ok(self.sample.clone().map(|(deal, bots)| (self.leads[self.worths.len()].0, deal, bots)))
    }

    /// Takes what the last playout was worth, and how many `turns` it lasted.
    pub fn report(&mut self, view: &View, worth: f64, turns: usize) {
        self.work += 1 + turns * cost_of_round(view) / usize::from(view.rules.present());
        self.playouts += 1;
        self.worths.push(worth);
        if self.worths.len() < self.leads.len() {
            return;
        }
        self.leads.iter_mut().zip(&self.worths).for_each(|((_, lead), worth)| lead.add(worth - self.worths[0]));
        self.worths.clear();
        if self.leads[0].1.count >= NEAR_THE_END.samples {
            let bar = self.leads.iter().map(|(_, lead)| lead.plus(-1.0)).fold(NEGLIGIBLE, f64::max);
            self.leads.retain(|(number, lead)| *number == 0 || lead.plus(1.0) > bar);
        }
    }

    /// Of the moves whose lead is proven, the one that leads by most, or else the usual one.
    pub fn best(&self) -> usize {
        let tried = self.leads.iter().filter(|(_, lead)| lead.count >= self.evidence.samples);
        let proven = tried.map(|(number, lead)| (*number, lead.plus(-self.evidence.errors)));
        proven.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
    }
}

/// The differences between one move's results and the usual move's.
#[derive(Default)]
struct Lead {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Lead {
    fn add(&mut self, difference: f64) {
        *self =
            Lead { count: self.count + 1, sum: self.sum + difference, squares: self.squares + difference * difference };
    }

    /// The mean plus some standard errors. The half keeps a run of ties from looking certain.
    fn plus(&self, errors: f64) -> f64 {
        let count = self.count as f64;
        (self.sum + errors * (self.squares - self.sum * self.sum / count + 0.5).sqrt()) / count
    }
}
