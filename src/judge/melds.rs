//! Whether the rules allow one meld.

use crate::cards::{Breach, Error, Flaw, Meld};
use crate::rules::Rules;

/// Whether these rules allow a meld, which may have been made under others.
#[inline]
pub(crate) fn check_meld(rules: &Rules, meld: &Meld) -> Result<(), Error> {
    let jokers = match meld.classic().filter(|_| rules.has_classic_melds()) {
        Some(classic) if !rules.ace.allows(classic) => {
            return Err(Breach::InvalidMeld(Flaw::MisplacedAce).by(meld.cards()));
        }
        Some(classic) if !classic.jokers.several() => return Ok(()),
        Some(classic) => classic.jokers.count() as usize,
        None => check_by_grammar(rules, meld)?,
    };
    let most = rules.most_jokers();
    if jokers <= most { Ok(()) } else { Err(Breach::TooManyJokers(most).by(meld.cards())) }
}

/// Refuses an invalid meld, and otherwise counts its wild cards.
fn check_by_grammar(rules: &Rules, meld: &Meld) -> Result<usize, Error> {
    let (grammar, places) = (rules.grammar()?, meld.listed());
    if !grammar.accepts(&places) {
        return Err(grammar.refusal(&places));
    }
    Ok(places.iter().filter(|place| rules.is_wild(place.tile)).count())
}
