//! Lower and upper bounds on an allotment, and their propagation.

use super::capacity::Capacity;
use super::layers::{Layers, other_aces};
use super::shares::Shares;
use crate::cards::Cells;

/// The least and the most of each card that may be melded, and that may go to runs and to groups.
#[derive(Clone, Copy)]
pub struct Bounds<const N: usize> {
    pub needed: Layers<N>,
    pub cards: Layers<N>,
    pub least: Shares<N>,
    pub most: Shares<N>,
}

/// A count to branch on, at one cell.
#[derive(Clone, Copy)]
pub enum Variable {
    Melded(Cells),
    InRuns(Cells),
    InGroups(Cells),
}

impl<const N: usize> Bounds<N> {
    /// The copies that runs and groups can have, without those that the other must have.
    #[inline(always)]
    fn unclaimed(&self) -> Shares<N> {
        let cards = self.cards - self.least.runs.other_aces();
        Shares { runs: cards - self.least.groups, groups: cards - self.least.runs }
    }

    /// Lowers the upper bounds. Gives the copies that may still be melded, unless the bounds have crossed.
    #[inline(always)]
    pub fn lower_most<const B: bool>(&mut self, capacity: &Capacity<N, B>) -> Option<Layers<N>> {
        let (unclaimed, least, most) = (self.unclaimed(), self.least, &mut self.most);
        most.runs = capacity.in_runs(most.runs & unclaimed.runs);
        most.groups = capacity.in_groups(most.groups & unclaimed.groups);
        let live = self.cards & most.total();
        let crossed = self.needed.exceeds(live) | least.runs.exceeds(most.runs) | least.groups.exceeds(most.groups);
        crossed.is_empty().then_some(live)
    }

    /// Raises the lower bounds. False if that takes nothing from the upper ones.
    #[inline(always)]
    pub fn raise_least<const B: bool>(&mut self, capacity: &Capacity<N, B>) -> bool {
        let (least, most) = (&mut self.least, self.most);
        let needed = self.needed - most.runs.other_aces();
        least.runs = capacity.with_run_partners(least.runs | (needed - most.groups), most.runs);
        least.groups = capacity.with_group_partners(least.groups | (needed - most.runs), most.groups);
        let unclaimed = self.unclaimed();
        (most.runs.exceeds(unclaimed.runs) | most.groups.exceeds(unclaimed.groups)).any()
    }

    /// Valid melds that are as close to the `guess` as the bounds allow, and that take what they can of the `wanted` cards.
    #[inline(always)]
    pub fn nearest<const B: bool>(&self, capacity: &Capacity<N, B>, guess: Shares<N>, wanted: Layers<N>) -> Shares<N> {
        let (least, most) = (self.least, self.most);
        let cards = self.cards & (wanted | least.total());
        let free = cards - capacity.in_groups((guess.groups | least.groups) & most.groups & cards);
        let high_aces = ((guess.runs | least.runs) & most.runs).within(!Cells::NATURALS);
        let runs =
            capacity.in_runs((free - high_aces.other_aces()).choosing(free & high_aces, !Cells::NATURALS) & most.runs);
        Shares { runs, groups: capacity.in_groups((cards - runs - runs.other_aces()) & most.groups) }
    }

    /// The count to branch on for `cell`, of which `shares` melds too few copies.
    #[inline(always)]
    pub fn variable(&self, cell: Cells, shares: Shares<N>) -> Variable {
        let (least, most, places) = (self.least, self.most, cell | other_aces(cell));
        let (open_runs, open_groups) = (most.runs.exceeds(least.runs), most.groups.exceeds(least.groups));
        let lacks_run = places & least.runs.exceeds(shares.runs);
        let (runs, groups) = if !self.needed.exceeds(shares.total()).meets(cell) {
            return Variable::Melded(cell);
        } else if self.needed.exceeds(least.total()).meets(cell) {
            (open_runs & places, open_groups & places)
        } else if lacks_run.any() {
            let beside =
                |ranks: u32| Cells::from_bits(lacks_run.bits() << (4 * ranks) | lacks_run.bits() >> (4 * ranks));
            let near = open_runs & (beside(1) | beside(2));
            (near.prefer(most.runs.exceeds(shares.runs)).prefer(beside(1)), Cells::EMPTY)
        } else {
            (Cells::EMPTY, (open_groups & cell.whole_ranks()).prefer(most.groups.exceeds(shares.groups)))
        };
        let (runs, groups) = if (runs | groups).any() { (runs, groups) } else { (open_runs, open_groups) };
        if runs.any() { Variable::InRuns(runs.lowest()) } else { Variable::InGroups(groups.lowest()) }
    }

    /// Fixes this count at its lower bound, and gives the bounds in which it is greater.
    #[inline(always)]
    pub fn split(&mut self, variable: Variable) -> Bounds<N> {
        let mut more = *self;
        let (least, most, cells) = match variable {
            Variable::Melded(cell) => (&mut more.needed, &mut self.cards, cell | other_aces(cell)),
            Variable::InRuns(cell) => (&mut more.least.runs, &mut self.most.runs, cell),
            Variable::InGroups(cell) => (&mut more.least.groups, &mut self.most.groups, cell | other_aces(cell)),
        };
        *most = most.choosing(*least, cells);
        *least = *least + Layers::once(cells);
        more
    }
}
