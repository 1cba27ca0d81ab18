//! The search is compiled once for each form of puzzle, without the code for what that form lacks.

use super::puzzle::{Pool, Puzzle, State, Strictness};
use crate::cards::{Cells, Counts};

/// What a puzzle may have. Its methods change nothing: they only let the compiler see what is absent.
pub trait Form {
    /// The form that is left once the jokers are spent.
    type Spent: Form;

    const JOKERS: bool = true;
    /// Restrictions, or loose cards.
    const RESTRICTED: bool = true;
    /// Counters, four copies of a card, or a fractional form.
    const FULL: bool = false;

    #[inline(always)]
    fn pool(cards: Pool) -> Pool {
        if Self::FULL { cards } else { Counts([cards.0[0], cards.0[1], Cells::EMPTY]) }
    }

    #[inline(always)]
    fn state(state: &State) -> State {
        let counters = if Self::FULL { *state } else { State { room: u8::MAX, ..State::default() } };
        let (jokers, restrictions) =
            (if Self::JOKERS { state.jokers } else { 0 }, if Self::RESTRICTED { state.restrictions } else { 0 });
        State { cards: Self::pool(state.cards), jokers, restrictions, ..counters }
    }

    #[inline(always)]
    fn puzzle<'a>(puzzle: &Puzzle<'a>) -> Puzzle<'a> {
        Puzzle {
            optional: Self::pool(puzzle.optional),
            loose: if Self::RESTRICTED { Self::pool(puzzle.loose) } else { Pool::default() },
            strictness: if Self::FULL { puzzle.strictness } else { Strictness::Relaxed },
            ..*puzzle
        }
    }
}

pub struct NoJokers;
pub struct WithJokers;
pub struct Restricted;
pub struct RestrictedNoJokers;
pub struct Full;

impl Form for NoJokers {
    type Spent = NoJokers;
    const JOKERS: bool = false;
    const RESTRICTED: bool = false;
}

impl Form for WithJokers {
    type Spent = NoJokers;
    const RESTRICTED: bool = false;
}

impl Form for Restricted {
    type Spent = RestrictedNoJokers;
}

impl Form for RestrictedNoJokers {
    type Spent = RestrictedNoJokers;
    const JOKERS: bool = false;
}

impl Form for Full {
    type Spent = Full;
    const FULL: bool = true;
}
