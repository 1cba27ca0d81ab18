//! The play of chosen cards, for a player who leaves the arranging to the engine.

use super::{Allowance, if_in_time};
use crate::cards::read::Scanner;
use crate::cards::{Breach, CardSet, Error, Meld, Place, Play, meld};
use crate::judge::Position;
use crate::rules::Rules;
use crate::search::{Budget, Constraints, Solution};

/// The cards that a move names.
pub(crate) struct Laid {
    pub cards: CardSet,
    /// The jokers among them that say what they stand for.
    pub declared: Vec<Place>,
}

impl Laid {
    pub fn read(text: &str, scanner: &mut Scanner, rules: &Rules) -> Result<Laid, Error> {
        Laid::of(scanner.places(text, false)?, scanner, rules)
    }

    pub fn of(mut places: Vec<Place>, scanner: &Scanner, rules: &Rules) -> Result<Laid, Error> {
        scanner.require_jokers(&places, |card| rules.is_wild(card))?;
        let cards = scanner.set_of(&places)?;
        places.retain(|place| place.stands_for().is_some());
        Ok(Laid { cards, declared: places })
    }

    /// The play of exactly these cards that disturbs the table least, or the rule that forbids any.
    pub fn tidiest(&self, position: &Position, allowance: Allowance) -> Result<Solution, Error> {
        let play = any_play(position, self.cards)?;
        if self.declared.is_empty() {
            let hint = position.hint(&play, &mut allowance.for_hint())?;
            return Ok(Solution { play: hint.play, exact: hint.exact });
        }
        let mut budget = allowance.for_search();
        position.lay_declared(self.cards, &self.declared, &mut budget)?.ok_or_else(|| self.refusal())
    }

    /// The play of these cards that leaves `table` and `loose`.
    pub fn leaving(&self, position: &Position, table: Vec<Meld>, loose: Option<CardSet>) -> Result<Play, Error> {
        let mut play = position.check(table, loose)?;
        if play.cards != self.cards {
            // A card that is both loose and in the hand has come from where the move says.
            let from_loose = meld::cards_of(&play.table) - position.melded - self.cards;
            (play.cards, play.loose) = (self.cards, loose.unwrap_or(position.loose() - from_loose));
        }
        if position.lays_as_declared(&play, &self.declared) { Ok(play) } else { Err(self.refusal()) }
    }

    fn refusal(&self) -> Error {
        Breach::NotAsDeclared(self.declared.clone()).by(self.cards)
    }
}

/// Some play of exactly the cards `laid`, or the rule that forbids any.
fn any_play(position: &Position, laid: CardSet) -> Result<Play, Error> {
    let hand = position.hand();
    Breach::NotHeld.unless_empty(laid - hand)?;
    let exactly = Constraints { must_lay: laid, must_keep: hand - laid, ..Constraints::NONE };
    if !laid.is_empty()
        && let Some(play) = position.any_play(&exactly, &mut Budget::default())?
    {
        return Ok(play);
    }
    // If the cards do make melds, some other rule is in the way, and the judge can name it.
    let judged = || {
        for (kept, cards) in [(position.table(), laid + position.heap()), (&[], laid + position.melded)] {
            if let Some(melds) = position.rules.arrange(cards, &mut Budget::default())? {
                return position.check([kept, &melds].concat(), Some(position.loose())).map(Some);
            }
        }
        Ok(None)
    };
    if_in_time(judged())?.flatten().ok_or_else(|| Breach::NoArrangement.by(laid))
}
