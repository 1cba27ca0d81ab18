//! The heuristic policy. The expert follows it in playouts, and in the game unless playouts show a better move.

use super::{hoarding, simple};
use crate::cards::Error;
use crate::deal::{Action, View};

/// Under penalty scoring, an opponent with this few cards is a reason to lay everything.
const NEARLY_OUT: usize = 2;
/// A cap below this leaves no room for a hoard.
const SMALL_CAP: usize = 8;

pub fn heuristic_move(view: &View, for_score: bool) -> Result<Action, Error> {
    let (rules, public) = (view.rules, view.public);
    let lay_most = || simple::greedy(view, &rules.card_points);
    if let Some(play) = simple::ending_play(view)? {
        return Ok(Action::Play(play));
    }
    let Some(waiting) = simple::without_playing(view)? else {
        return if for_score { lay_most() } else { hoarding::hoarder(view) };
    };
    if simple::must_open_first(view) {
        return Ok(simple::smallest_play(view)?.map_or(waiting, Action::Play));
    }
    let mut others = view.others();
    let is_time_up = match for_score {
        false => public.last_round() || others.all(|seat| public.has_passed(seat)),
        true => public.stock() == 0 || !rules.high_wins && others.any(|seat| public.hand_size(seat) <= NEARLY_OUT),
    };
    if is_time_up {
        return lay_most();
    }
    // A hand beyond the cap cannot go out, so it is kept within it, and its jokers are saved for the last play.
    let (excess, jokers) = (simple::excess(view), view.rules.wild_among(view.hand));
    let is_tight = view.position().cap().is_some_and(|cap| cap < SMALL_CAP);
    let play = match excess {
        _ if is_tight => simple::shed(view, usize::MAX, jokers)?,
        0 => None,
        _ => simple::shed(view, excess, jokers)?,
    };
    Ok(play.map_or(waiting, Action::Play))
}
