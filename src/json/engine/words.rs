//! The methods that give words for players.

use super::open_game::OpenGame;
use crate::cards::Error;
use crate::game::Ruleset;
use crate::json::failure::Failure;
use crate::json::requests::{Naming, Span, Watching, WhichDeal};
use crate::json::text_of;
use crate::json::words::{Handbook, lines};
use crate::rules::Rules;
use crate::words::{Writer, seat_names};

/// The handbook of `rules`, which are those of a match's `deal`.
pub(super) fn describe(ruleset: &Ruleset, rules: &Rules, deal: u32, tiles: bool) -> String {
    let (usual, deals) = ruleset.background(deal);
    let writer = Writer { rules, notes: &ruleset.notes, notation: rules.notation().or_tiles(tiles) };
    text_of(&Handbook::of(writer, &ruleset.options, usual.as_ref(), &deals))
}

impl OpenGame {
    pub fn describe(&self, deal: WhichDeal) -> Result<String, Failure> {
        let place = deal.deal.map_or_else(|| self.place(), |place| place.0 as u32);
        Ok(describe(self.ruleset(), self.game_at(deal)?.deal().rules(), place, self.notation().is_tiles()))
    }

    pub fn narrate(&self, watching: Watching, naming: Naming, span: Span, deal: WhichDeal) -> Result<String, Failure> {
        let (watcher, names) = (self.seat(watching.seat.0)?, naming.names.map(|names| names.0).unwrap_or_default());
        let players = self.deal().rules().players.into();
        if (1..players).contains(&names.len()) {
            return Err(Error::NotOnePerSeat { what: "names", count: names.len(), players }.into());
        }
        let seen = self.seen(watching, span, deal)?.into_iter().map(|(happening, _)| happening).collect();
        Ok(text_of(&lines(seen, &seat_names(watcher, names), self.notation())))
    }
}
