//! The cards that free jokers may stand for.

use super::request::Request;
use crate::cards::{Cells, Counts, Meld};
use crate::search::tuned::pending::Pending;
use crate::search::tuned::puzzle::{Pool, Restriction};
use crate::search::tuned::support::{Supply, Ways};

#[derive(Clone, Copy, Default)]
pub struct Jokers {
    /// What they stand for on the table now.
    pub stand_ins: Pool,
    /// Every other card that might be of use, or `None` if unknown. With two jokers there are too many pairs.
    pub zone: Option<Cells>,
}

impl Jokers {
    #[inline]
    pub fn of(request: &Request) -> Jokers {
        if request.state.jokers == 0 {
            return Jokers { zone: Some(Cells::EMPTY), ..Jokers::default() };
        }
        let stand_ins = stand_ins(request);
        Jokers { stand_ins, zone: zone(request).map(|zone| zone & !stand_ins.present()) }
    }

    /// The most copies that they add to each card.
    #[inline]
    pub fn most(&self) -> Pool {
        self.stand_ins.plus(Counts::of(self.zone.unwrap_or_default(), 1))
    }
}

fn stand_ins(&Request { puzzle, state, table, pinned, .. }: &Request) -> Pool {
    let mut cards = Pool::default();
    table.iter().filter_map(Meld::classic).for_each(|meld| _ = cards.increment(meld.jokers & !pinned));
    cards =
        puzzle.blocks(state.restrictions).fold(cards, |rest, (_, block)| rest.minus(Counts::of(block.meld.jokers, 1)));
    if cards.few() <= state.jokers.into() && !puzzle.one_joker_a_meld { cards } else { Pool::default() }
}

/// The cards that a single joker can usefully be. It must be next to every card that has no meld without it.
fn zone(&Request { puzzle, state, .. }: &Request) -> Option<Cells> {
    let bars_it = |(_, restriction): (u64, &Restriction)| !matches!(restriction, Restriction::Block(block) if puzzle.jokers_allowed(block.meld) > 0);
    if state.jokers > 1 || puzzle.pending(state.restrictions).any(bars_it) {
        return None;
    }
    let (present, starts, pending) =
        (state.cards.present(), puzzle.ace.starts(3), Pending::of(puzzle, state.restrictions));
    let in_runs = (present.near_run_starts() & starts).runs_of_three();
    let useful = in_runs | present.suit_counts().ranks_with(2) | pending.beside_blocks(Cells::NATURALS).0;
    let melded = Ways::of(Supply::of(present), starts).one | pending.beside_blocks(present).0;
    let isolated = state.cards.exceeds(puzzle.optional) & !melded;
    Some(isolated.cards().fold(useful, |zone, card| zone & card.cell().neighbourhood() & !present))
}
