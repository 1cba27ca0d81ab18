//! Carrying a plan over to the table that other players have since left.

use super::pile::Pile;
use super::spread::Spread;
use crate::cards::{CardSet, Meld};
use crate::judge::Position;

/// As much of `plan`, which was made from `before`, as fits `now`. `None` if nothing does.
///
/// All of it fits if the melds and loose cards that it used are still there. Otherwise the piles that are kept are
/// those of the hand alone, and those that add from the hand to a meld that is still there.
pub(super) fn carried_over(plan: &Spread, before: &Position, now: &Position) -> Option<Spread> {
    let mut used = before.table.to_vec();
    let is_made = |pile: &&Pile| !pile.meld().is_ok_and(|meld| remove(&mut used, meld));
    let made: Vec<&Pile> = plan.piles.iter().map(|pile| &**pile).filter(is_made).collect();
    let (mut laid, from_loose) = (before.hand - plan.hand, before.loose - plan.loose);

    let mut spread = Spread::of(now);
    if from_loose.is_subset(now.loose) && used.iter().all(|&meld| lift(&mut spread, meld)) {
        made.iter().for_each(|pile| spread.add(&pile.placed, now.rules));
        (spread.hand, spread.loose) = (now.hand - laid, now.loose - from_loose);
        return (!made.is_empty()).then_some(spread);
    }
    spread = Spread::of(now);
    for pile in made {
        let cards = pile.cards();
        let is_base = |meld: &Meld| meld.cards().is_subset(cards) && (cards - meld.cards()).is_subset(laid);
        let base = used.iter().copied().filter(is_base).find(|&meld| lift(&mut spread, meld));
        let from_hand = cards - base.map_or(CardSet::EMPTY, Meld::cards);
        if from_hand.is_subset(laid) {
            if let Some(meld) = base {
                remove(&mut used, meld);
            }
            spread.add(&pile.placed, now.rules);
            spread.hand -= from_hand;
            laid -= from_hand;
        }
    }
    (spread.hand != now.hand).then_some(spread)
}

fn remove(melds: &mut Vec<Meld>, meld: Meld) -> bool {
    melds.iter().position(|&one| one == meld).map(|at| melds.remove(at)).is_some()
}

/// Takes a meld off the table, and says whether it was there.
fn lift(spread: &mut Spread, meld: Meld) -> bool {
    let at = spread.piles.iter().position(|pile| pile.meld().is_ok_and(|one| one == meld));
    at.map(|at| spread.piles.remove(at)).is_some()
}
