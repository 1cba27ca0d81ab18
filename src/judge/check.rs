//! Reading a proposed table as a play, and judging it.

use super::position::Position;
use crate::cards::{CardSet, Error, Meld, Play, meld};
use crate::rules::MOST_LOOSE;
use crate::sorting::SmallSort;

/// Facts about other possible plays, which some rules depend on. The search supplies them.
pub(crate) trait SearchFacts {
    /// The fewest cards that the rules let this player lay, given what the player is able to lay.
    fn fewest_cards(&self) -> Result<usize, Error>;

    /// New melds of some of `cards` that would make the opening by themselves, if there are any.
    fn opening_among(&self, cards: CardSet) -> Result<Option<Vec<Meld>>, Error>;
}

impl Position<'_> {
    /// The play that leaves `table` and `loose`, or the rule that it breaks. Without `loose`, a card that
    /// could have come from the hand or from the loose cards is read as laid from the hand,
    /// unless only another reading is legal.
    pub fn check(&self, table: Vec<Meld>, loose: Option<CardSet>) -> Result<Play, Error> {
        let fewest = std::cell::OnceCell::new();
        let judge = |table, loose| {
            let play = self.judge(table, loose, self.rules.limits.fewest.into())?;
            if play.cards.len() >= self.rules.limits.fewest_if_able.into() {
                return Ok(play);
            }
            self.judge(play.table, loose, fewest.get_or_init(|| SearchFacts::fewest_cards(self)).clone()?)
        };
        if let Some(loose) = loose.or(self.loose.is_empty().then_some(CardSet::EMPTY)) {
            return judge(table, loose);
        }
        let added = meld::checked_cards_of(&table).unwrap_or_default() - self.melded;
        let from_loose = added - self.hand;
        let refusal = match judge(table.clone(), self.loose - from_loose) {
            Err(refusal @ Error::Illegal(_)) => refusal,
            outcome => return outcome,
        };
        let ambiguous: Vec<_> = ((added & self.loose) - from_loose).iter().take(MOST_LOOSE).collect();
        let mut readings: Vec<u32> = (1..1 << ambiguous.len()).collect();
        readings.small_sort_by_key(|reading| reading.count_ones());
        let taken =
            |reading: u32| (0..ambiguous.len()).filter(|at| reading >> at & 1 == 1).map(|at| ambiguous[at]).collect();
        readings
            .into_iter()
            .find_map(|one| judge(table.clone(), self.loose - from_loose - taken(one)).ok())
            .ok_or(refusal)
    }
}
