//! Lower and upper bounds on an allotment, and their propagation.

use super::board::Board;
use super::capacity::Capacity;
use super::layers::Layers;
use super::shares::Shares;
use super::word::Word;

/// The least and the most of each card that may be melded, and that may go to runs and to groups. Runs never need
/// more of a card than the `N` natural copies that any card has, nor do groups. With jokers, both together may need `C`.
#[derive(Clone, Copy)]
pub struct Bounds<W, const N: usize, const C: usize> {
    pub needed: Layers<W, N>,
    pub cards: Layers<W, C>,
    pub least: Shares<W, N>,
    pub most: Shares<W, N>,
}

/// A count to branch on, at one cell.
#[derive(Clone, Copy)]
pub enum Variable<W> {
    Melded(W),
    InRuns(W),
    InGroups(W),
}

impl<W: Word, const N: usize, const C: usize> Bounds<W, N, C> {
    /// Takes from runs and from groups the copies that the other must have. False if there are none to take.
    #[inline(always)]
    pub fn share_out(&mut self, board: &Board<W>) -> bool {
        let (least, most) = (self.least, self.most);
        let cards = if board.has_high_aces() { self.cards - board.other_aces(least.runs) } else { self.cards };
        let (runs, groups) = ((cards - least.groups).resized(), (cards - least.runs).resized());
        self.most = Shares { runs: most.runs & runs, groups: most.groups & groups };
        (most.runs.exceeds(runs) | most.groups.exceeds(groups)).any()
    }

    /// Lowers the upper bounds. Gives the copies that may still be melded, unless the bounds have crossed.
    #[inline(always)]
    pub fn lower_most(&mut self, capacity: &Capacity<W, N>) -> Option<Layers<W, N>> {
        let (least, most) = (self.least, &mut self.most);
        *most = Shares { runs: capacity.in_runs(most.runs), groups: capacity.in_groups(most.groups) };
        let live = self.cards.resized() & most.total(&capacity.board);
        let crossed = self.needed.exceeds(live) | least.runs.exceeds(most.runs) | least.groups.exceeds(most.groups);
        (!crossed.any()).then_some(live)
    }

    #[inline(always)]
    pub fn raise_least(&mut self, capacity: &Capacity<W, N>) {
        let (least, most) = (&mut self.least, self.most);
        let needed = self.needed - capacity.board.other_aces(most.runs);
        least.runs = capacity.with_run_partners(least.runs | (needed - most.groups), most.runs);
        least.groups = capacity.with_group_partners(least.groups | (needed - most.runs), most.groups);
    }

    /// Whether a run is cut short where every count is fixed.
    #[inline(always)]
    pub fn has_short_run(&self, capacity: &Capacity<W, N>) -> bool {
        let (cut, open) = (capacity.cut_short(self.least.runs), self.most.runs.exceeds(self.least.runs));
        cut.any() && cut.meets(!(0..capacity.board.min_run).fold(open, |cells, _| cells | cells.up()))
    }

    /// Shares that are as close to the `guess` as the bounds allow, and that take what they can of the `wanted` cards.
    /// They are valid melds unless a long run is cut short.
    #[inline(always)]
    pub fn nearest(&self, capacity: &Capacity<W, N>, guess: Shares<W, N>, wanted: Layers<W, C>) -> Shares<W, N> {
        let (least, most, board) = (self.least, self.most, &capacity.board);
        let cards = self.cards & (wanted | least.total(board));
        let free = cards - capacity.in_groups((guess.groups | least.groups) & most.groups & cards.resized());
        let high_aces = ((guess.runs | least.runs) & most.runs).within(!board.homes);
        let for_runs =
            (free - board.other_aces(high_aces)).resized().choosing(free.resized() & high_aces, !board.homes);
        let runs = capacity.in_runs(for_runs & most.runs);
        Shares { runs, groups: capacity.in_groups((cards - runs - board.other_aces(runs)).resized() & most.groups) }
    }

    /// The count to branch on for `cell`, of which `shares` melds too few copies. `None` if every count is fixed.
    #[inline(always)]
    pub fn variable(&self, board: &Board<W>, cell: W, shares: Shares<W, N>) -> Option<Variable<W>> {
        let (least, most, places) = (self.least, self.most, board.both(cell));
        let (open_runs, open_groups) = (most.runs.exceeds(least.runs), most.groups.exceeds(least.groups));
        let lacks_run = places & least.runs.exceeds(shares.runs);
        let (runs, groups) = if cell.any() && !self.needed.exceeds(shares.total(board)).meets(cell) {
            return Some(Variable::Melded(cell));
        } else if self.needed.exceeds(least.total(board)).meets(cell) {
            (open_runs & places, open_groups & places)
        } else if lacks_run.any() {
            let near = open_runs & lacks_run.spread(board.min_run - 1) & !lacks_run;
            (near.prefer(most.runs.exceeds(shares.runs)).prefer(lacks_run.spread(1)), W::EMPTY)
        } else {
            (W::EMPTY, (open_groups & cell.whole_rows()).prefer(most.groups.exceeds(shares.groups)))
        };
        let (runs, groups) = if (runs | groups).any() { (runs, groups) } else { (open_runs, open_groups) };
        let in_groups = groups.any().then_some(Variable::InGroups(groups.lowest()));
        if runs.any() { Some(Variable::InRuns(runs.lowest())) } else { in_groups }
    }

    /// The count to branch on for a run that is cut short at `cell`.
    pub fn run_variable(&self, board: &Board<W>, cell: W) -> Option<Variable<W>> {
        let run = (0..board.min_run).fold(cell, |cells, _| cells | cells.down());
        let open = self.most.runs.exceeds(self.least.runs).prefer(run);
        open.any().then_some(Variable::InRuns(open.lowest()))
    }

    /// Fixes this count at its lower bound, and gives the bounds in which it is greater.
    #[inline(always)]
    pub fn split(&mut self, board: &Board<W>, variable: Variable<W>) -> Self {
        let mut more = *self;
        let (least, cells) = match variable {
            Variable::Melded(cell) => {
                self.cards = self.cards.choosing(self.needed.resized(), board.both(cell));
                (&mut more.needed, board.both(cell))
            }
            Variable::InRuns(cell) => {
                self.most.runs = self.most.runs.choosing(self.least.runs, cell);
                (&mut more.least.runs, cell)
            }
            Variable::InGroups(cell) => {
                self.most.groups = self.most.groups.choosing(self.least.groups, board.both(cell));
                (&mut more.least.groups, board.both(cell))
            }
        };
        *least = *least + Layers([cells]);
        more
    }
}
