//! Turning a solution's melds into a play, and finding a place for the jokers that are left over.

use super::board::Shape;
use super::layers::{Layers, MOST_COPIES};
use super::melds::Kept;
use super::puzzle::Puzzle;
use super::word::Word;
use crate::cards::{Card, CardSet, Meld, Play};
use crate::sorting::SmallSort;

impl<W: Word> Puzzle<'_, W> {
    /// The play of `melds` and the `kept` ones, which add the copies `melded` to the blocks, if it meets the conditions
    /// that the puzzle ignored.
    pub fn play(&self, mut melds: Vec<Shape<W>>, kept: Kept<W>, melded: Layers<W, MOST_COPIES>) -> Option<Play> {
        let case = self.case;
        let (rules, task) = (case.rules, case.task);
        let (mut cards, mut loose) = (task.required, *case.loose);
        let chosen = (melded & self.natural) - self.must;
        for layer in (chosen & self.in_hand).0 {
            match layer.as_standard() {
                Some(cells) => _ = cards.insert_cells(cells),
                None => cards.add_each(layer.each().map(W::card)),
            }
        }
        let mut loose_jokers = 0;
        if self.jokers > 0 || self.pinned.any() {
            let bound = case.pins.len() + self.blocks().map(jokers_in).sum::<usize>();
            let used = melds.iter().copied().map(jokers_in).sum::<usize>() - bound;
            (used..self.jokers_due).try_for_each(|_| self.add_joker(&mut melds))?;
            if melds.iter().any(|&meld| jokers_in(meld) > rules.most_jokers()) {
                return None;
            }
            (cards, loose_jokers) =
                (cards.with(Card::JOKER, task.allowed.count(Card::JOKER)), used.saturating_sub(self.jokers_due));
        }
        if !task.loose_allowed.is_empty() {
            let taken: CardSet = (chosen - self.in_hand).0.into_iter().flat_map(W::each).map(W::card).collect();
            loose = loose - task.loose_required - taken.with(Card::JOKER, loose_jokers);
        }
        if !(task.fewest..=task.most).contains(&cards.len()) {
            return None;
        }
        (case.threshold.is_none() || self.opens(cards, &melds)).then(|| Play {
            cards,
            table: self.table_of(melds, kept),
            loose,
        })
    }

    /// The `melds`, the `kept` ones and the untouched ones. They are in order if the table was.
    #[inline(always)]
    fn table_of(&self, mut melds: Vec<Shape<W>>, kept: Kept<W>) -> Vec<Meld> {
        let (case, board) = (self.case, &self.board);
        if case.blocks.is_empty() && case.untouched.is_empty() {
            melds.small_sort_by_key(|meld| board.home(meld.cells));
            let (mut table, mut new) = (Vec::with_capacity(case.table.len() + melds.len()), melds.iter().peekable());
            for (&meld, shape) in case.table.iter().zip(self.shapes()).filter(|(_, shape)| kept.has(**shape)) {
                while let Some(&lower) = new.next_if(|new| board.home(new.cells) < board.home(shape.cells)) {
                    table.push(board.write(lower));
                }
                table.push(meld);
            }
            table.extend(new.map(|&meld| board.write(meld)));
            return table;
        }
        // A block that has not changed keeps the order of its cards.
        let write = |(place, &shape): (usize, &Shape<W>)| {
            let unchanged = case.blocks.get(place).filter(|block| block.size() == shape.cells.count() as usize);
            unchanged.copied().unwrap_or_else(|| board.write(shape))
        };
        let mut table: Vec<Meld> = melds.iter().enumerate().map(write).chain(case.untouched.iter().copied()).collect();
        table.small_sort_by_key(|meld| {
            meld.classic().map_or_else(|| board.home(board.read(meld).cells), |meld| W::of_suits(meld.cells.bits(), 0))
        });
        table
    }

    /// Adds a joker to a meld that has room for it.
    fn add_joker(&self, melds: &mut [Shape<W>]) -> Option<()> {
        let (board, most) = (&self.board, self.case.rules.most_jokers());
        let meld = melds.iter_mut().find(|meld| jokers_in(**meld) < most && board.extensions(**meld).any())?;
        let open = board.extensions(*meld);
        let cell = (open & board.both(board.home(open).highest())).highest();
        *meld = Shape { cells: meld.cells | cell, jokers: meld.jokers | cell };
        Some(())
    }

    fn opens(&self, cards: CardSet, melds: &[Shape<W>]) -> bool {
        let (rules, Some(opening)) = (self.case.rules, self.case.threshold) else { return true };
        let worth: i32 = match opening.uses_table {
            true => cards.iter().map(|card| rules.card_worth(opening, card)).sum(),
            false => melds.iter().map(|&meld| rules.meld_worth(opening, &self.board.write(meld)).unwrap_or(0)).sum(),
        };
        worth >= opening.points
    }
}

#[inline(always)]
fn jokers_in<W: Word>(meld: Shape<W>) -> usize {
    meld.jokers.each().count()
}
