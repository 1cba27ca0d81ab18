//! Whether rules can make a game.

use super::bounds::{MAX_PLAYERS, MOST_LOOSE, within};
use super::definition::Rules;
use crate::cards::{Error, RulesFault};

impl Rules {
    /// Checks that the rules can make a game. Call it after changing a field.
    pub fn validate(&self) -> Result<(), Error> {
        let limits = &self.limits;
        self.validate_deal()?;
        within("fewest", limits.fewest.into(), 1..=255)?;
        for (name, most) in [("max_play", limits.most), ("max_turn", limits.most_per_turn)] {
            let least = limits.fewest.max(limits.fewest_if_able).max(3);
            most.map_or(Ok(()), |most| within(name, most.into(), least.into()..=255))?;
        }
        self.validate_step_limits()?;
        self.opening.iter().try_for_each(|opening| self.validate_opening(opening))?;
        self.validate_melds()?;
        if !(limits.required & limits.barred).is_empty() {
            return Err(Error::Rules(RulesFault::RequiredAndBarred((limits.required & limits.barred).to_string())));
        }
        self.turn.validate()
    }

    pub(crate) fn validate_deal(&self) -> Result<(), Error> {
        let deck = &self.deck;
        within("players", self.players.into(), 2..=MAX_PLAYERS as i32)?;
        within("packs", deck.packs.into(), 1..=4)?;
        within("jokers", deck.jokers.into(), 0..=6)?;
        if !deck.is_standard() {
            self.grammar()?;
        }
        within("hand_size", deck.hand_size.into(), 1..=255)?;
        within("loose", deck.loose.into(), 0..=MOST_LOOSE as i32)?;
        within("batch", deck.batch.into(), 1..=255)?;
        self.validate_hands()
    }
}
