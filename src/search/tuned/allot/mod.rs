//! A search over counts, not melds: it decides how many copies of each card go to runs, and how many to groups.

mod allotter;
mod bounds;
mod capacity;
mod jokers;
mod layers;
mod melds;
mod request;
mod shares;

use allotter::Allotter;
use jokers::Jokers;
use layers::Layers;
pub use request::{Allotted, Request};

use super::puzzle::{Move, Restriction, Strictness};
use crate::cards::{Cells, Counts};
use crate::rules::Ace;
use crate::search::budget::Budget;

/// The steps after which this search, which learns nothing from failure, leaves the rest to the cover search.
const MOST_STEPS: u64 = 300;

/// Looks for the solution of least loss, and puts its moves in `solution`. With several jokers, each stays the card that it is.
#[inline]
pub fn solve(request: &Request, budget: &mut Budget, solution: &mut Vec<Move>) -> Allotted {
    if !suits(request) {
        return Allotted::default();
    }
    let (jokers, has_blocks) =
        (Jokers::of(request), request.puzzle.blocks(request.state.restrictions).next().is_some());
    let copies = request.state.cards.plus(jokers.most());
    let [_, _, third, fourth] = Layers::of(copies).0;
    let run = match has_blocks {
        false if third.is_empty() => Allotter::<2, false>::run,
        true if third.is_empty() => Allotter::<2, true>::run,
        false if fourth.is_empty() => Allotter::<3, false>::run,
        _ if copies.exceeds(Counts::of(Cells::ALL, 4)).is_empty() => Allotter::<4, true>::run,
        _ => return Allotted::default(),
    };
    budget.within(MOST_STEPS, |budget| run(request, jokers, budget, solution))
}

/// Whether counts alone can express the puzzle.
#[inline]
fn suits(&Request { puzzle, state, .. }: &Request) -> bool {
    let is_expressible = |(_, restriction): (u64, &Restriction)| match *restriction {
        Restriction::Anchor { cell, group } => {
            !puzzle.restrictions.contains(&Restriction::Anchor { cell, group: !group })
        }
        // A longer run could grow to hold both a two and a high ace.
        Restriction::Block(block) => block.meld.size() < 9 || puzzle.ace != Ace::Either,
    };
    puzzle.strictness == Strictness::Relaxed
        && puzzle.ace != Ace::Wrap
        && puzzle.pending(state.restrictions).all(is_expressible)
}
