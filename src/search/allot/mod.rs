//! A search over counts, not melds: it decides how many copies of each card go to runs, and how many to groups.
//! It is tried first on every case whose melds are only runs and groups.

mod allotter;
mod assemble;
mod board;
mod bounds;
mod capacity;
mod jokers;
mod layers;
mod melds;
mod puzzle;
mod shares;
mod word;

use allotter::Allotter;
use board::Board;
use jokers::MOST_JOKERS;
use layers::Layers;
use melds::Kept;
use puzzle::Puzzle;
use shares::Shares;
use word::Word;

use super::forms::IS_DOWNLOADED;
use super::incumbent::{Done, Incumbent};
use super::task::Case;
use crate::cards::{Cells, Play};

/// The most different cards in a hand for which this search places several jokers better than the tuned one does.
const SMALL_HAND: u32 = 16;

/// The best solution found, with its loss and its play if that is legal, and whether there is none better.
type Allotted = (Option<(i32, Option<Play>)>, bool);
type Run<W> = fn(&Puzzle<W>, &mut Incumbent, u64) -> Allotted;

/// How far allotting has got with a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// No play of the case beats the incumbent's now.
    Solved,
    /// The best solution is no legal play, so it takes a search that counts cards, points or jokers.
    NeedsCounters,
    Unsolved,
}

/// Looks for a better play than the incumbent's. `is_tuned` says whether the tuned search would take the case next.
#[inline]
pub fn solve(case: &Case, is_tuned: bool, incumbent: &mut Incumbent) -> Result<Progress, Done> {
    // The search is compiled for a few numbers of copies. Any that is large enough gives the same answer.
    if let Some(board) = Board::<u64>::of(case.rules) {
        solve_on(board, case, is_tuned, incumbent, |puzzle| match (puzzle.depth(), puzzle.jokers) {
            (..=2, 0) if !IS_DOWNLOADED => Some(run::<_, 2, 2>),
            (..=2, _) => Some(run::<_, 2, 6>),
            (3, _) if !IS_DOWNLOADED && !board.has_high_aces() => Some(run::<_, 3, 6>),
            (3, _) if !IS_DOWNLOADED => Some(run::<_, 3, 9>),
            (3..=4, _) => Some(run::<_, 4, 10>),
            _ => None,
        })
    } else if let Some(board) = Board::<u128>::of(case.rules) {
        solve_on(board, case, is_tuned, incumbent, |puzzle| match (puzzle.depth(), puzzle.jokers) {
            (..=2, 0) if !IS_DOWNLOADED => Some(run::<_, 2, 2>),
            (..=2, _) if !IS_DOWNLOADED => Some(run::<_, 2, 6>),
            (..=4, _) => Some(run::<_, 4, 10>),
            _ => None,
        })
    } else {
        Ok(Progress::Unsolved)
    }
}

fn solve_on<W: Word>(
    board: Board<W>,
    case: &Case,
    is_tuned: bool,
    incumbent: &mut Incumbent,
    choose: impl Fn(&Puzzle<W>) -> Option<Run<W>>,
) -> Result<Progress, Done> {
    // A series learns from the tuned search which cards caused a failure, until it has a focus. Allotting cannot say.
    let is_in_series = is_tuned && incumbent.series.is_some();
    if is_in_series && incumbent.focus.is_empty() {
        return Ok(Progress::Unsolved);
    }
    let Some(puzzle) = &Puzzle::of(case, board, incumbent.weights) else { return Ok(Progress::Unsolved) };
    let Some(run) = choose(puzzle).filter(|_| puzzle.jokers <= if is_in_series { 0 } else { MOST_JOKERS }) else {
        return Ok(Progress::Unsolved);
    };
    if puzzle.potential < incumbent.wanted {
        incumbent.blame.add(Cells::ALL, incumbent.focus);
        return incumbent.step().map(|()| Progress::Solved);
    }
    let (found, is_least) = run(puzzle, incumbent, most_steps(puzzle, is_tuned));
    let is_legal = found.map_or(Ok(true), |(loss, play)| incumbent.accept(play, puzzle.potential - loss))?;
    if is_least && is_legal {
        incumbent.blame.add(Cells::ALL, incumbent.focus);
    }
    // The tuned search keeps to one joker a meld without any counter.
    let has_joker_limit = puzzle.jokers > 0 && case.rules.most_jokers() == 1;
    Ok(match (is_least, is_legal) {
        (true, true) => Progress::Solved,
        (true, false) if !has_joker_limit => Progress::NeedsCounters,
        _ => Progress::Unsolved,
    })
}

/// The steps after which this search, which learns nothing from failure, leaves a case to the next.
fn most_steps<W: Word>(puzzle: &Puzzle<W>, is_tuned: bool) -> u64 {
    match puzzle.jokers {
        // A step of the general search takes far longer.
        _ if !is_tuned => 5000,
        2.. if puzzle.in_hand.present().count() <= SMALL_HAND => 1500,
        2.. if puzzle.depth() <= 2 => 60,
        _ => 300,
    }
}

fn run<W: Word, const N: usize, const C: usize>(puzzle: &Puzzle<W>, incumbent: &mut Incumbent, steps: u64) -> Allotted {
    let (slack, first_will_do) = (puzzle.potential - incumbent.wanted, incumbent.first_will_do);
    incumbent.budget.within(steps, |budget| {
        let mut allotter = Allotter::<W, N, C>::new(puzzle, slack, first_will_do, budget);
        let stand_ins = if C > N && puzzle.jokers > 0 { puzzle.stand_ins() } else { Layers::EMPTY };
        allotter.improve(allotter.bounds(stand_ins), stand_ins);
        let is_exact = puzzle.jokers == 0 || !puzzle.roaming_aces().any();
        if C > N && puzzle.jokers > 0 && is_exact {
            allotter.place_jokers();
        }
        let play = |best: Shares<W, N>| {
            let kept = Kept::of::<N, C>(puzzle, allotter.table.unwrap_or(Shares::EMPTY), best);
            puzzle.play(melds::lay::<W, N, C>(puzzle, best, kept), kept, best.total::<N>(&puzzle.board).resized())
        };
        (allotter.best.map(|(loss, best)| (loss, play(best))), is_exact && !allotter.stopped)
    })
}
