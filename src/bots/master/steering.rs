//! Steering for a late turn in the last round, by drawing less.
//!
//! Players who hold back lay everything in that round, so a late turn has their cards to build on. The last turn is
//! best. It cannot be had without laying cards that let the player before go out, so the aim is the turn before it,
//! with only one card of the stock left for the last player.

use super::feeding::{open_share, small_plays};
use super::heuristic::after;
use crate::cards::Error;
use crate::deal::{Action, View};
use crate::rules::{Turn, Verb};

/// A small play that cuts this turn's draws short, if that cannot wait.
pub fn steering_play(view: &View) -> Result<Option<Action>, Error> {
    let (mut best, mut least) = (None, f64::MAX);
    for action in if must_draw_less(view) { small_plays(view)? } else { Vec::new() } {
        let Action::Play(play) = &action else { continue };
        let opens = open_share(view, after(view, play))?;
        if opens < least {
            (best, least) = (Some(action), opens);
        }
    }
    Ok(best)
}

fn must_draw_less(view: &View) -> bool {
    let (turn, public, seats) = (&view.rules.turn, view.public, usize::from(view.rules.present()));
    let ((whole_turn, a_turn), (due, optional)) = (draws(turn, 0), draws(turn, public.phase.into()));
    let are_holding = public.turns() as usize > seats && view.others().all(|seat| !public.has_opened(seat));
    if turn.last_round.is_none() || !are_holding || a_turn == 0 || !(1..public.stock()).contains(&due) {
        return false;
    }
    // If everyone only draws, this many whole rounds go by, and then `odd` cards are drawn before the last.
    let (a_round, later) = (whole_turn * seats, public.stock() - due - 1);
    let (rounds, odd) = (later / a_round, later % a_round);
    let is_last_or_last_but_one = !(whole_turn..a_round - whole_turn).contains(&odd);
    if is_last_or_last_but_one && !public.has_opened(view.seat) {
        return false;
    }
    // One turn is kept spare, since a turn may have no play.
    let can_wait = rounds.saturating_sub(1) * a_turn + optional;
    (due.max(can_wait + 1)..=rounds * a_turn + due).contains(&(a_round - odd))
}

/// The cards that a player takes who only draws from `phase` on, and how many of them come after the first draw.
fn draws(turn: &Turn, phase: usize) -> (usize, usize) {
    let draw_in = |phase: usize| turn.phases[phase].steps.iter().find(|step| step.action == Verb::Draw);
    let steps = std::iter::successors(draw_in(phase), |step| draw_in(turn.index(step.to.as_ref()?)?));
    let counts = steps.take(turn.phases.len()).map(|step| usize::from(step.draws));
    (counts.clone().sum(), counts.skip(1).sum())
}
