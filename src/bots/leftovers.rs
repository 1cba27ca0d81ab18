//! How far a hand is from going out, for choosing among a plugin's own actions.

use super::simple;
use crate::cards::{CardSet, Error, Weights};
use crate::deal::View;
use crate::judge::Position;
use crate::search::{Budget, Constraints};

/// The cards of `hand` that its largest play would leave, and those of them that have a partner there.
/// A player who has yet to open is taken to lay any melds, but to have no use of the table.
pub fn leftovers(view: &View, hand: CardSet) -> Result<[CardSet; 2], Error> {
    let mut position = Position { hand, opened: true, ..view.position() };
    if simple::is_shut_out(view) {
        position = Position { table: &[], melded: CardSet::EMPTY, loose: CardSet::EMPTY, ..position };
    }
    let play = match position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::new(Budget::LISTING)) {
        Err(Error::SearchLimit(best)) => best.map(|play| *play),
        play => play?,
    };
    let left = play.map_or(hand, |play| hand - play.cards);
    Ok([left, simple::partnered(left, left)])
}
