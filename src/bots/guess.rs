//! Sampling the hidden cards, in the light of the sizes of the other hands.

use std::ops::Range;

use super::simple;
use crate::cards::{Card, CardSet, Error, Weights};
use crate::chance::Chance;
use crate::deal::{Deal, View};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::search::Constraints;

/// How often the cards that a player would have laid are drawn again.
const REDRAWS: usize = 3;

/// A deal that fits a view, and which of the other seats seem to be holding cards back in it.
pub struct Guess {
    pub deal: Deal,
    pub holds: [bool; MAX_PLAYERS],
}

impl Guess {
    /// A player who has been laying cards, or who cannot open, is given a hand with no play.
    pub fn new(view: &View, chance: &mut Chance) -> Result<Guess, Error> {
        let (mut unseen, mut holds) = (view.shuffled_unseen(chance), [false; MAX_PLAYERS]);
        let (mut stuck, mut spare, mut start) = (Vec::new(), Vec::new(), 0);
        for seat in view.others() {
            let places = start..start + view.public.hand_size(seat);
            start = places.end;
            holds[seat] = is_holding(&view_of(view, seat, &unseen[places.clone()]))?;
            if holds[seat] {
                spare.extend(places.filter(|&at| !view.rules.deck.given.contains(unseen[at])));
            } else if view.public.has_opened(seat) || places.len() > most_dealt(view.rules, seat) {
                stuck.push((seat, places));
            }
        }
        spare.extend(start..unseen.len());
        for (seat, places) in stuck.into_iter().filter(|_| !spare.is_empty()) {
            redraw(view, seat, places, &mut unseen, || spare[chance.below(spare.len())])?;
        }
        Ok(Guess { deal: view.with_unseen(&unseen), holds })
    }

    /// Only the order of the stock is guessed.
    pub fn knowing(view: &View, hands: &[CardSet], chance: &mut Chance) -> Result<Guess, Error> {
        let (mut unseen, mut stock, mut holds) = (Vec::new(), view.unseen(), [false; MAX_PLAYERS]);
        for seat in view.others() {
            let fits = |hand: &&CardSet| hand.len() == view.public.hand_size(seat) && hand.is_subset(stock);
            let misfit = || Error::HandDoesNotFit(seat);
            let hand = *hands.get(seat).filter(fits).ok_or_else(misfit)?;
            holds[seat] = is_holding(&View::new(view.rules, view.public, seat, hand, None))?;
            unseen.extend(hand.iter());
            stock -= hand;
        }
        let held = unseen.len();
        unseen.extend(stock.iter());
        chance.shuffle(&mut unseen[held..]);
        Ok(Guess { deal: view.with_unseen(&unseen), holds })
    }
}

fn view_of<'a>(view: &View<'a>, seat: usize, hand: &[Card]) -> View<'a> {
    View::new(view.rules, view.public, seat, hand.iter().copied().collect(), None)
}

fn is_holding(theirs: &View) -> Result<bool, Error> {
    let waits_to_open = simple::is_shut_out(theirs) && theirs.public.stock() > 0;
    Ok(has_grown(theirs, theirs.seat) && !waits_to_open && theirs.can_play()?)
}

/// Whether the hand of `seat` is larger than laying cards would leave it.
pub fn has_grown(view: &View, seat: usize) -> bool {
    view.public.hand_size(seat) >= most_dealt(view.rules, seat) + if view.public.has_opened(seat) { 0 } else { 2 }
}

/// Swaps the cards at `places` that `seat` could lay for those at `spare` places.
fn redraw(
    view: &View,
    seat: usize,
    places: Range<usize>,
    unseen: &mut [Card],
    mut spare: impl FnMut() -> usize,
) -> Result<(), Error> {
    let given = if view.public.has_opened(seat) { CardSet::EMPTY } else { view.rules.deck.given };
    for _ in 0..REDRAWS {
        let theirs = view_of(view, seat, &unseen[places.clone()]);
        let Some(play) = theirs.best_play(Weights::ones(), &Constraints::NONE)? else { break };
        for at in places.clone() {
            if play.cards.contains(unseen[at]) && !given.contains(unseen[at]) {
                unseen.swap(at, spare());
            }
        }
    }
    Ok(())
}

/// The most cards that `seat` can have been dealt, whoever started.
pub fn most_dealt(rules: &Rules, seat: usize) -> usize {
    let hands = (0..rules.players.into()).flat_map(|first| rules.hand_sizes(first));
    hands.filter(|hand| hand.0 == seat).map(|(_, size)| size).max().unwrap_or(0)
}
