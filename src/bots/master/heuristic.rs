//! The move that the master makes unless it finds a better one. It also plays on by this rule in playouts.

use crate::bots::simple;
use crate::cards::{CardSet, Error, Play, Weights};
use crate::deal::{Action, View};
use crate::judge::Position;
use crate::rules::{Rules, ScoringMethod, Verb};
use crate::search::{Budget, Constraints};

/// Under penalty scoring, an opponent with this few cards is a reason to lay everything.
const NEARLY_OUT: usize = 2;
/// A cap below this leaves no room for a hoard.
const SMALL_CAP: usize = 8;
/// A table of this many cards is worth opening for.
const USEFUL_TABLE: usize = 10;

pub fn heuristic_move(view: &View, for_score: bool) -> Result<Action, Error> {
    let (rules, public) = (view.rules, view.public);
    let lay_most = || simple::greedy(view, &rules.card_points);
    if let Some(play) = simple::ending_play(view)? {
        return Ok(Action::Play(play));
    }
    if !for_score && is_withholding(view) {
        return withhold(view);
    }
    let Some(waiting) = simple::without_playing(view)? else {
        return if for_score || public.stock() == 0 { lay_most() } else { simple::least_move(view) };
    };
    let is_last_turn = public.last_round() || rules.turn.ends_with_stock && public.stock() <= rules.present().into();
    let is_threatened = for_score && !rules.high_wins && view.others().any(|seat| public.hand_size(seat) <= NEARLY_OUT);
    if is_last_turn || public.stock() == 0 {
        return lay_most();
    }
    let jokers = rules.wild_among(view.hand);
    if simple::must_open_first(view) {
        if !for_score && can_wait_to_open(view) {
            return Ok(waiting);
        }
        let opening = match smallest_play(view, jokers)? {
            None if !jokers.is_empty() => smallest_play(view, CardSet::EMPTY)?,
            without_jokers => without_jokers,
        };
        return Ok(opening.map_or(waiting, Action::Play));
    }
    if is_threatened {
        return lay_most();
    }
    // A hand beyond the cap cannot go out, so it is kept within it, and its jokers are saved for the last play.
    let play = match simple::excess(view) {
        _ if view.position().cap().is_some_and(|cap| cap < SMALL_CAP) => simple::shed(view, usize::MAX, jokers)?,
        0 => None,
        excess => simple::shed(view, excess, jokers)?,
    };
    Ok(play.map_or(waiting, Action::Play))
}

/// An opening costs a draw and some spare cards, which decide an endgame for two. It gains nothing until the table is
/// worth using, and can still be made once the stock is gone.
fn can_wait_to_open(view: &View) -> bool {
    let is_duel = view.rules.present() == 2 && has_endgame(view.rules);
    is_duel && view.public.melded.len() < USEFUL_TABLE && simple::excess(view) == 0
}

/// Whether play goes on without a limit once the stock is gone.
fn has_endgame(rules: &Rules) -> bool {
    rules.turn.last_round.is_none() && !rules.turn.ends_with_stock
}

/// Whether this is the player's last draw before an endgame in which it matters who moves first.
pub fn decides_the_order(view: &View) -> bool {
    let players = usize::from(view.rules.present());
    players > 2 && view.public.stock() <= players && has_endgame(view.rules)
}

/// Whether only the others' cards can bring this hand nearer to going out, so that its own plays just help them.
pub fn is_withholding(view: &View) -> bool {
    let fits_in_a_play = view.position().cap().is_none_or(|cap| view.hand.len() <= cap);
    view.public.stock() == 0 && !view.public.last_round() && has_endgame(view.rules) && fits_in_a_play
}

/// Passes while that cannot lose a blocked deal, and otherwise lays as little as it can.
fn withhold(view: &View) -> Result<Action, Error> {
    let waiting = simple::without_playing(view)?;
    let is_hoarding = |seat| !view.public.has_passed(seat) && has_grown(view, seat);
    // With more players, a hoarder who has yet to pass is likely to keep the deal going.
    let can_wait = view.rules.present() > 2 && view.others().any(is_hoarding) && !simple::must_open_first(view);
    match &waiting {
        Some(Action::Pass) if view.public.played || can_wait || has_lowest_hand(view) => return Ok(Action::Pass),
        Some(Action::Pass) | None => {}
        Some(other) => return Ok(other.clone()),
    }
    // With two players the unseen cards are the other hand, so a play that would let it out is known.
    let (mut jokers, mut unsafe_cards) = (view.rules.wild_among(view.hand), CardSet::EMPTY);
    loop {
        let Some(play) = smallest_play(view, jokers | unsafe_cards)? else {
            if std::mem::take(&mut jokers).is_empty() {
                break;
            }
            continue;
        };
        let theirs = || Position { hand: view.unseen(), ..after(view, &play) };
        if view.rules.present() > 2 || theirs().going_out(&mut Budget::default())?.is_none() {
            return Ok(Action::Play(play));
        }
        unsafe_cards = unsafe_cards | view.hand.only(|card| play.cards.contains(card));
    }
    waiting.map_or_else(|| simple::greedy(view, &view.rules.card_points), Ok)
}

/// Whether this hand would win a blocked deal, if the others held average cards.
fn has_lowest_hand(view: &View) -> bool {
    let (unseen, points) = (view.unseen(), |cards| i64::from(view.rules.card_points.sum(cards)));
    let is_lower =
        |seat| points(view.hand) * (unseen.len() as i64) < points(unseen) * view.public.hand_size(seat) as i64;
    let scoring = &view.rules.scoring;
    let counts_hand = scoring.unopened_penalty.is_none() || view.public.has_opened(view.seat);
    scoring.method != ScoringMethod::None && counts_hand && view.others().all(is_lower)
}

/// Whether the hand of `seat` is larger than laying cards would leave it.
pub fn has_grown(view: &View, seat: usize) -> bool {
    view.public.hand_size(seat) > view.rules.deck.hand_size.into()
}

/// A play of as few cards as possible that leaves `must_keep` in the hand, if the turn allows one now.
pub fn smallest_play(view: &View, must_keep: CardSet) -> Result<Option<Play>, Error> {
    if view.open(&Verb::Play)?.is_none() || view.known_can_play() == Some(false) {
        return Ok(None);
    }
    let keeping = Constraints { must_keep, ..Constraints::NONE };
    let Some(found) = view.position().any_play(&keeping, &mut Budget::default())? else { return Ok(None) };
    let of_at_most = |most| view.best_play(Weights::ones(), &Constraints { most, ..keeping }).transpose();
    (1..found.cards.len()).find_map(of_at_most).unwrap_or(Ok(found)).map(Some)
}

/// The position that `play` leaves to its player.
pub fn after<'a>(view: &View<'a>, play: &'a Play) -> Position<'a> {
    let before = view.position();
    let melded = before.melded + play.cards + (before.loose - play.loose);
    Position { table: &play.table, melded, hand: before.hand - play.cards, loose: play.loose, opened: true, ..before }
}
