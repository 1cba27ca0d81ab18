//! Moves played out to the end of sampled deals, what that costs, and what an ending is worth.

use super::candidates::sensible_moves;
use super::habits::Habits;
use crate::bots::seeding::chance_for;
use crate::bots::strategy::{Bot, Strategy};
use crate::cards::Error;
use crate::chance::Chance;
use crate::deal::{Action, Deal, View};
use crate::rules::{Rules, ScoringMethod};
use crate::score::Score;

/// A large hand is slower to search: each this many cards count as one more move.
const CARDS_A_MOVE: usize = 6;
/// A cap makes a search about this much slower.
const MOVES_UNDER_A_CAP: usize = 3;
/// The general search is about this much slower than the tuned one.
const MOVES_WITH_OTHER_MELDS: usize = 10;

/// The moves of the seat to move, and where each leads if all play on as the `master` bot supposes.
#[derive(Clone, Debug)]
pub struct Playouts<'a> {
    view: View<'a>,
    seed: u64,
    for_score: bool,
}

impl<'a> Playouts<'a> {
    /// The playouts from `view`, for a player who plays `for_score`, or else for wins. `seed` and the view decide the samples.
    pub fn new(view: View<'a>, seed: u64, for_score: bool) -> Playouts<'a> {
        let seed = chance_for(seed, &view).word();
        Playouts { view, seed, for_score }
    }

    /// The sensible moves. No two lay the same cards.
    pub fn moves(&self) -> Result<Vec<Action>, Error> {
        sensible_moves(&self.view, self.for_score)
    }

    /// How sample number `sample` ends after each of `moves`.
    pub fn endings(&self, moves: &[Action], sample: u64) -> Result<Vec<Deal>, Error> {
        let (view, chance) = (&self.view, &mut Chance::new(&[self.seed, sample]));
        let (deal, mut bots) = Habits::weigh(view, chance)?.sample(view, chance)?;
        bots[view.seat] = Strategy::Master { effort: 1, for_score: self.for_score }.into();
        let ending = |first| {
            let mut deal = deal.clone();
            deal.apply(first, &mut |_| ())?;
            play_out(deal, &bots)
        };
        moves.iter().map(ending).collect()
    }
}

/// `deal` at its end.
pub fn play_out(mut deal: Deal, bots: &[Bot]) -> Result<Deal, Error> {
    while deal.public().end().is_none() {
        deal.apply_trusted(|view| bots[view.seat].choose_quickly(view))?;
    }
    Ok(deal)
}

/// What a deal's `score` is worth to `seat`: its own score, or its share of the win. More is better.
pub fn worth(rules: &Rules, score: &Score, seat: usize, for_score: bool) -> f64 {
    if for_score && (rules.scoring.by_hook || rules.scoring.method != ScoringMethod::None) {
        return (if rules.high_wins { score.scores[seat] } else { -score.scores[seat] }) as f64;
    }
    let on_its_side = score.winners.iter().filter(|&&winner| rules.match_rule.are_one_side(seat, winner));
    on_its_side.count() as f64 / score.winners.len().max(1) as f64
}

/// The work of a turn of each player, in moves of a small hand. It is not a time, so that every machine moves alike.
pub fn cost_of_round(view: &View) -> usize {
    let rules = view.rules;
    let moves: usize = rules.seats_from(0).map(|seat| 1 + view.public.hand_size(seat) / CARDS_A_MOVE).sum();
    let is_capped = rules.limits.most.or(rules.limits.most_per_turn).is_some();
    moves * if is_capped { MOVES_UNDER_A_CAP } else { 1 } * slowness(rules)
}

/// How many times as long a search takes under these rules as under the usual ones.
pub fn slowness(rules: &Rules) -> usize {
    if rules.has_classic_melds() { 1 } else { MOVES_WITH_OTHER_MELDS }
}
