//! How each opponent is likely to play, judged by what they have done.

use super::heuristic::has_grown;
use crate::bots::guess::guess;
use crate::bots::hoarding::Hoard;
use crate::bots::strategy::{Bot, Strategy};
use crate::cards::Error;
use crate::chance::Chance;
use crate::deal::{Deal, View};
use crate::rules::MAX_PLAYERS;

/// How many random hands show how often a hand of some size has no play.
const HANDS_TRIED: usize = 6;
/// How many hands are tried for each opponent in one sample.
const MOST_HANDS: u32 = 8;
/// An opening takes a hoarder about this many cards and draws.
const OPENING: usize = 4;
/// Each further card that a player has laid, or not drawn, makes hoarding this much less likely.
const A_CARD_LAID: f64 = 0.6;
/// For one who has laid cards, each card by which the hand has grown makes eager play this much less likely.
const A_CARD_GAINED: f64 = 0.8;
/// No habit is ruled out, since a player may change.
const LEAST: f64 = 0.01;

/// A bot for each seat.
pub type Lineup = [Bot; MAX_PLAYERS];

/// For each seat, the weights of: laying all it can, playing as `club`, hoarding until the stock is gone, and
/// withholding to the end.
#[derive(Clone, Debug)]
pub struct Habits([[f64; 4]; MAX_PLAYERS]);

impl Habits {
    pub fn weigh(view: &View, chance: &mut Chance) -> Result<Habits, Error> {
        let (rules, public, mut weights) = (view.rules, view.public, [[0.0; 4]; MAX_PLAYERS]);
        // If nobody had laid a card, every hand would be about this large.
        let hoard = (rules.cards().len() - public.stock() - public.loose().len()) / usize::from(rules.present());
        let mut unseen: Vec<_> = view.unseen().iter().collect();
        for seat in view.others() {
            let (size, mut stuck) = (public.hand_size(seat), 0);
            // A hand that has grown, or has passed, was either stuck or held back.
            let needs_excuse = has_grown(view, seat) || public.has_passed(seat);
            for _ in 0..if needs_excuse { HANDS_TRIED } else { 0 } {
                chance.shuffle(&mut unseen);
                let hand = unseen[..size].iter().copied().collect();
                stuck += u32::from(!View::new(rules, public, seat, hand, None).can_play()?);
            }
            let is_stuck = f64::from(stuck) / HANDS_TRIED as f64;
            let kept = view.position().cap().map_or(hoard, |cap| hoard.min(cap));
            let excused = size + if rules.opening.is_some() { OPENING } else { 1 };
            let laid = if public.has_opened(seat) { kept.saturating_sub(excused) } else { 0 };
            let hoards = power(A_CARD_LAID, laid);
            let growth = size.saturating_sub(rules.deck.hand_size.into());
            let lays = if growth > 0 { is_stuck.max((1.0 - hoards) * power(A_CARD_GAINED, growth)) } else { 1.0 };
            let dumps = if public.has_passed(seat) { hoards * is_stuck } else { hoards };
            // With no stock, one who withholds lays a card at a time.
            let withholds = if public.stock() == 0 && has_grown(view, seat) { 1.0 - is_stuck } else { hoards };
            weights[seat] = [2.0 * lays, lays, dumps, withholds].map(|weight| weight + LEAST);
        }
        Ok(Habits(weights))
    }

    /// A habit for each opponent, and a deal that fits the view if they have played so.
    pub fn sample(&self, view: &View, chance: &mut Chance) -> Result<(Deal, Lineup), Error> {
        const STEPS: usize = 1 << 16;
        let withholder = Strategy::Master { effort: 1, for_score: false };
        let habits = [Strategy::Greedy, Strategy::CLUB, Strategy::FairHoarder(Hoard::default()), withholder];
        let mut bots = [Bot::from(withholder); MAX_PLAYERS];
        for seat in view.others() {
            let mut rest = self.0[seat].iter().sum::<f64>() * chance.below(STEPS) as f64 / STEPS as f64;
            let picked = self.0[seat].iter().position(|weight| {
                rest -= weight;
                rest < 0.0
            });
            bots[seat] = habits[picked.unwrap_or(0)].into();
        }
        Ok((guess(view, MOST_HANDS, chance, &mut |theirs| bots[theirs.seat].choose_quickly(theirs))?, bots))
    }
}

/// Unlike `powi`, this gives the same bits on every platform.
pub fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
