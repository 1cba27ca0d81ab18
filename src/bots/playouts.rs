//! Moves played out to the end of sampled deals. Scoring the endings is left to the caller.

use super::guess::{Guess, has_grown};
use super::heuristic::heuristic_move;
use super::seeding::chance_for;
use super::{ladder, simple};
use crate::cards::{Card, CardSet, Error, Play, Weights};
use crate::chance::Chance;
use crate::deal::{Action, Deal, View};
use crate::judge::Position;
use crate::rules::{Rules, Verb};
use crate::search::{Budget, Constraints};

/// A large hand is slower to search: each this many cards count as one more move.
const CARDS_A_MOVE: usize = 6;
/// A cap makes a search about this much slower.
const MOVES_UNDER_A_CAP: usize = 3;
/// The general search is about this much slower than the tuned one.
const MOVES_WITH_OTHER_MELDS: usize = 10;
/// A small play lays at most this many cards more than the rules demand.
const SMALL_PLAY: usize = 3;

/// The moves of the seat to move, and where each leads. The `master` bot and advice are built on this.
///
/// In a playout this seat follows [`Playouts::heuristic_move`]. Opponents whose hands have grown hold their cards back, and
/// the others are greedy. A plugin's own actions and vetoes are left out.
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

    /// The move chosen without playouts: it ends the deal if it can, and otherwise holds back while that is safe.
    pub fn heuristic_move(&self) -> Result<Action, Error> {
        cautious_move(&self.view, self.for_score)
    }

    /// The sensible moves, the heuristic one first. No two lay the same cards.
    pub fn moves(&self) -> Result<Vec<Action>, Error> {
        let view = &self.view;
        let mut moves = plain_moves(view, &self.heuristic_move()?)?;
        moves.extend(simple::best_play(view, Weights::ones(), &Constraints::NONE)?.map(Action::Play));
        moves.push(ladder::choose(view, 7, 0)?);
        Ok(distinct(moves))
    }

    /// For each playable card, a small play that lays it, if there is one.
    pub fn small_plays(&self) -> Result<Vec<Action>, Error> {
        let (view, mut plays) = (&self.view, Vec::new());
        let Some(least) = simple::smallest_play(view)?.map(|play| play.cards.len()) else { return Ok(plays) };
        for card in view.position().playable_cards(&Constraints::NONE, &mut Budget::default())?.distinct() {
            let of_at_most = |most| {
                view.best_play(Weights::ones(), &Constraints { most, must_lay: card.into(), ..Constraints::NONE })
            };
            let play = (least..=least + SMALL_PLAY).find_map(|most| of_at_most(most).transpose()).transpose()?;
            plays.extend(play.map(Action::Play));
        }
        Ok(distinct(plays))
    }

    /// For the table after `play`, or as it is: the share of the unseen cards that could be laid there singly,
    /// and how many of its own cards this seat could still lay.
    pub fn leaves(&self, play: Option<&Play>) -> Result<(f64, usize), Error> {
        let mut after = Position { opened: true, ..self.view.position() };
        if let Some(play) = play {
            let melded = after.melded + play.cards + (after.loose - play.loose);
            after = Position { table: &play.table, melded, hand: after.hand - play.cards, loose: play.loose, ..after };
        }
        let open = self.share_of_unseen(|card| {
            Position { hand: card.into(), ..after }.can_play(&Constraints::NONE, &mut Budget::default())
        })?;
        let spare = after.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
        Ok((open, spare.map_or(0, |play| play.cards.len())))
    }

    /// The share of the unseen cards that would let this seat go out, if it drew one.
    pub fn outs(&self) -> Result<f64, Error> {
        let now = Position { opened: true, ..self.view.position() };
        self.share_of_unseen(|card| {
            Ok(Position { hand: now.hand + card.into(), ..now }.going_out(&mut Budget::default())?.is_some())
        })
    }

    fn share_of_unseen(&self, counts: impl Fn(Card) -> Result<bool, Error>) -> Result<f64, Error> {
        let (unseen, mut total) = (self.view.unseen(), 0);
        for (card, copies) in unseen.counted() {
            total += if counts(card)? { copies } else { 0 };
        }
        Ok(total as f64 / unseen.len().max(1) as f64)
    }

    /// The approximate work of a playout that lasts until the stock is gone, in the units of [`Playouts::endings`].
    pub fn longest(&self) -> usize {
        cost_of_playout(&self.view) * slowness(self.view.rules)
    }

    /// How sample number `sample` ends after each of `moves`, and the work that it took, in moves of a small hand.
    /// Given every seat's `hands`, only the order of the stock is sampled.
    pub fn endings(
        &self,
        moves: &[Action],
        sample: u64,
        hands: Option<&[CardSet]>,
    ) -> Result<(Vec<Deal>, usize), Error> {
        let (view, chance, mut work) = (&self.view, &mut Chance::new(&[self.seed, sample]), 0);
        let guess = match hands {
            Some(hands) => Guess::knowing(view, hands, chance)?,
            None => Guess::new(view, chance)?,
        };
        let play_out = |first| {
            let mut deal = guess.deal.clone();
            deal.apply(first, &mut |_| ())?;
            work += 1;
            while deal.public().end().is_none() {
                work += cost_of_move(view.rules, deal.public().hand_size(deal.public().seat()));
                deal.apply_trusted(|next| match next.seat {
                    seat if seat == view.seat => cautious_move(next, self.for_score),
                    seat if guess.holds[seat] => heuristic_move(next, false),
                    _ => simple::greedy(next, Weights::ones()),
                })?;
            }
            Ok(deal)
        };
        let endings = moves.iter().map(play_out).collect::<Result<_, Error>>()?;
        Ok((endings, work * slowness(view.rules)))
    }
}

/// As [`heuristic_move`], but with no stock it passes only if a player with a large hand has yet to pass.
/// Otherwise the deal might end blocked.
fn cautious_move(view: &View, for_score: bool) -> Result<Action, Error> {
    let may_be_blocked = || view.others().all(|seat| view.public.has_passed(seat) || !has_grown(view, seat));
    match heuristic_move(view, for_score)? {
        Action::Pass if view.public.stock() == 0 && view.open(&Verb::Play)?.is_some() && may_be_blocked() => {
            simple::greedy(view, &view.rules.card_points)
        }
        action => Ok(action),
    }
}

/// `usual`, each way not to play, and plays of the most points, the most points but no joker, and the fewest cards.
pub fn plain_moves(view: &View, usual: &Action) -> Result<Vec<Action>, Error> {
    let mut moves = vec![usual.clone()];
    for action in [Action::Knock, Action::Draw, Action::Pass] {
        moves.extend(view.open(&action.verb())?.map(|_| action));
    }
    for must_keep in [CardSet::EMPTY, view.rules.wild_among(view.hand)] {
        let constraints = Constraints { must_keep, ..Constraints::NONE };
        moves.extend(simple::best_play(view, &view.rules.card_points, &constraints)?.map(Action::Play));
    }
    moves.extend(simple::smallest_play(view)?.map(Action::Play));
    Ok(distinct(moves))
}

fn distinct(moves: Vec<Action>) -> Vec<Action> {
    let key = |action: &Action| (action.verb(), if let Action::Play(play) = action { Some(play.cards) } else { None });
    let is_new = |&at: &usize| moves[..at].iter().all(|earlier| key(earlier) != key(&moves[at]));
    (0..moves.len()).filter(is_new).map(|at| moves[at].clone()).collect()
}

pub fn cost_of_move(rules: &Rules, hand_size: usize) -> usize {
    (1 + hand_size / CARDS_A_MOVE)
        * if rules.limits.most.or(rules.limits.most_per_turn).is_some() { MOVES_UNDER_A_CAP } else { 1 }
}

/// The cost of a playout that lasts until the stock is gone.
pub fn cost_of_playout(view: &View) -> usize {
    let round: usize = view.rules.seats_from(0).map(|seat| cost_of_move(view.rules, view.public.hand_size(seat))).sum();
    (view.public.stock() / usize::from(view.rules.present()) + 1) * round
}

fn slowness(rules: &Rules) -> usize {
    if rules.has_classic_melds() { 1 } else { MOVES_WITH_OTHER_MELDS }
}
