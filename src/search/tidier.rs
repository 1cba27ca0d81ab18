//! Among some plays, one that breaks the fewest of the table's melds.

use super::budget::Budget;
use super::incumbent::Blame;
use super::instructions;
use super::solver::Solver;
use super::task::{MOST_INTACT, Pin, Task};
use crate::cards::{Cells, Error, Meld, Play, Weights};
use crate::judge::Position;

/// A conflict is narrowed no further once so many melds in a row could not be spared.
const MOST_MISSES: u32 = 2;

/// Of the plays of `task` that weigh as much as `play`, which is one, the tidiest. The melds that survive are in
/// their old order, with new ones after them. False if a tidier one may exist.
pub fn tidiest(
    position: &Position,
    task: Task,
    weights: &Weights,
    play: Play,
    budget: &mut Budget,
) -> Result<(Play, bool), Error> {
    tidiest_with(position, &[], task, weights, play, budget)
}

/// As [`tidiest`], where the position's heap has declared jokers.
pub fn tidiest_with(
    position: &Position,
    pins: &[Pin],
    task: Task,
    weights: &Weights,
    play: Play,
    budget: &mut Budget,
) -> Result<(Play, bool), Error> {
    let (table, floor) = (position.table, weights.sum(play.cards));
    let (all, kept) = ((1 << table.len().min(MOST_INTACT)) - 1, survivors(table, &play));
    let mut tidier = Tidier {
        solver: Solver::in_series(position).with_pins(pins),
        table,
        task,
        weights,
        floor,
        all,
        best: play,
        kept,
        keepable: vec![kept],
        doubtful: Vec::new(),
        awkward: Cells::EMPTY,
        start: budget.spent(),
        budget,
    };
    let is_settled = match tidier.keep_most() {
        Ok(()) => table.len() <= MOST_INTACT,
        Err(Error::SearchLimit(_)) => false,
        Err(error) => return Err(error),
    };
    let mut play = tidier.best;
    let successors = instructions::successors(table, &play.table);
    let mut new: Vec<Meld> =
        (0..play.table.len()).filter(|&at| !successors.contains(&Some(at))).map(|at| play.table[at]).collect();
    // The heap's melds are not a first play's to add to.
    if !position.has_heap || position.opening().is_none() && !task.by_steps {
        instructions::join_runs(&mut new, position);
    }
    let survivor = |(old, successor): (&Meld, &Option<usize>)| {
        successor.map(|at| if play.table[at] == *old { *old } else { play.table[at] })
    };
    play.table = table.iter().zip(&successors).filter_map(survivor).chain(new).collect();
    Ok((play, is_settled || !successors.contains(&None)))
}

/// A bit for each meld of `table` that `play` leaves intact or merely extends.
fn survivors(table: &[Meld], play: &Play) -> u64 {
    let successors = instructions::successors(&table[..table.len().min(MOST_INTACT)], &play.table);
    successors.iter().enumerate().map(|(place, successor)| u64::from(successor.is_some()) << place).sum()
}

/// Finds the most melds that can be kept by collecting conflicts: sets of melds that cannot all be kept.
/// Once the fewest breaks that touch every known conflict prove to be enough, they are the fewest of all.
struct Tidier<'a, 'b> {
    solver: Solver<'a>,
    table: &'a [Meld],
    task: Task,
    weights: &'a Weights,
    floor: i32,
    all: u64,
    best: Play,
    kept: u64,
    /// What each play found has kept.
    keepable: Vec<u64>,
    /// What short searches have failed to refute. A part of one would be harder still.
    doubtful: Vec<u64>,
    /// The cards behind the latest obstacle.
    awkward: Cells,
    /// What the budget had spent before.
    start: u64,
    budget: &'a mut Budget<'b>,
}

impl Tidier<'_, '_> {
    fn keep_most(&mut self) -> Result<(), Error> {
        let (mut conflicts, mut least) = (Vec::new(), 0);
        while least < (self.all & !self.kept).count_ones() {
            let Some(mut broken) = self.hitting_set(&conflicts, 0, 0, least)? else {
                least += 1;
                continue;
            };
            // Breaking whole conflicts until the rest can be kept finds several of them at a time.
            while let Some(suspects) = self.obstacle(self.all & !broken, u64::MAX, Cells::EMPTY)? {
                let conflict = self.narrowed(suspects)?;
                conflicts.insert(
                    conflicts.partition_point(|known: &u64| known.count_ones() < conflict.count_ones()),
                    conflict,
                );
                broken |= conflict;
            }
        }
        Ok(())
    }

    /// The steps of a search that only saves later work, of which there is more the harder the table proves.
    fn short_search(&self) -> u64 {
        50 + (self.budget.spent() - self.start) / 400
    }

    /// Some of `intact` that cannot all be kept, if a search of at most `steps` about the `focus` shows that.
    fn obstacle(&mut self, intact: u64, steps: u64, focus: Cells) -> Result<Option<u64>, Error> {
        let (is_short, has_it) = (steps != u64::MAX, |melds: &u64| intact & !melds == 0);
        if self.keepable.iter().any(has_it) || is_short && self.doubtful.iter().any(has_it) {
            return Ok(None);
        }
        let task = Task { intact, ..self.task };
        (self.solver.focus, self.solver.blame) = (focus, Blame::default());
        match self.budget.within(steps, |budget| self.solver.reaching(&task, self.weights, self.floor, budget)) {
            Ok(Some(play)) => {
                let kept = survivors(self.table, &play);
                self.keepable.push(kept);
                if kept.count_ones() > self.kept.count_ones() {
                    (self.best, self.kept) = (play, kept);
                }
                Ok(None)
            }
            Ok(None) => {
                // Breaking a meld helps only if that frees a joker or a scarce card.
                let Blame { scarce, awkward } = self.solver.blame;
                let helps =
                    |meld: &Meld| meld.classic().is_none_or(|meld| meld.jokers.any() || meld.cells.meets(scarce));
                let melds = self.table.iter().take(MOST_INTACT).enumerate();
                let helpful = intact & melds.map(|(place, meld)| u64::from(helps(meld)) << place).sum::<u64>();
                self.awkward = awkward;
                Ok(Some(if helpful == 0 { intact } else { helpful }))
            }
            Err(Error::SearchLimit(_)) if is_short && !self.budget.is_spent() => {
                self.doubtful.push(intact);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// `conflict` without the melds that short searches show to be needless.
    fn narrowed(&mut self, mut conflict: u64) -> Result<u64, Error> {
        if self.awkward.is_empty() {
            return self.halved(0, conflict, false);
        }
        let (mut untried, steps, mut misses) = (conflict, self.short_search(), 0);
        while untried != 0 && misses < MOST_MISSES {
            // A meld that some play keeps is the likelier to be needless.
            let meld = 1 << (if untried & self.kept == 0 { untried } else { untried & self.kept }).trailing_zeros();
            let smaller = self.obstacle(conflict & !meld, steps, self.awkward)?;
            (conflict, misses) = smaller.map_or((conflict, misses + 1), |smaller| (smaller, 0));
            untried &= conflict & !meld;
        }
        Ok(conflict)
    }

    /// A minimal part of `suspects` that cannot be kept along with `given`, for a search that names no cards.
    fn halved(&mut self, given: u64, suspects: u64, given_grew: bool) -> Result<u64, Error> {
        if given_grew && self.obstacle(given, u64::MAX, Cells::EMPTY)?.is_some() {
            return Ok(0);
        }
        let count = suspects.count_ones();
        if count == 1 {
            return Ok(suspects);
        }
        let upper = (0..count / 2).fold(suspects, |rest, _| rest & (rest - 1));
        let lower = suspects & !upper;
        let in_upper = self.halved(given | lower, upper, true)?;
        Ok(in_upper | self.halved(given | in_upper, lower, in_upper != 0)?)
    }

    /// `broken` with at most `more` melds added, none of them `spared`, so that it touches every conflict.
    fn hitting_set(
        &mut self,
        conflicts: &[u64],
        broken: u64,
        mut spared: u64,
        more: u32,
    ) -> Result<Option<u64>, Error> {
        if !self.budget.step() {
            return Err(self.budget.refusal());
        }
        let (mut smallest, mut claimed, mut disjoint) = (u64::MAX, 0, 0);
        for open in conflicts.iter().filter(|&conflict| conflict & broken == 0).map(|conflict| conflict & !spared) {
            smallest = std::cmp::min_by_key(smallest, open, |melds| melds.count_ones());
            if open & claimed == 0 {
                (claimed, disjoint) = (claimed | open, disjoint + 1);
            }
        }
        if disjoint == 0 || disjoint > more {
            return Ok((disjoint == 0).then_some(broken));
        }
        while smallest != 0 {
            let meld = 1 << smallest.trailing_zeros();
            if let Some(found) = self.hitting_set(conflicts, broken | meld, spared, more - 1)? {
                return Ok(Some(found));
            }
            (smallest, spared) = (smallest & !meld, spared | meld);
        }
        Ok(None)
    }
}
