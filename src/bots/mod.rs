//! The native bots. Each sees only its seat's view.

mod expert;
mod guess;
mod heuristic;
mod hoarding;
mod ladder;
mod playouts;
mod seeding;
mod simple;
pub(crate) mod table;

pub use hoarding::{Hoard, Keep};
pub use playouts::Playouts;

use crate::cards::{Error, Weights};
use crate::chance::Chance;
use crate::deal::{Action, View};

/// How a [`Bot`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any kind of action with equal chance, and a play of a random part of its hand.
    Random,
    /// Lays the most cards whenever it can, and knocks when it may.
    Greedy,
    /// As `Greedy`, but sheds the most points.
    Points,
    /// Plays only when it must, when it can end the deal, or when the stock is empty.
    Hoarder,
    /// As `Hoarder`, but it stays able to go out: it opens where that must come first, and keeps its hand within a cap.
    FairHoarder(Hoard),
    /// Samples the hidden cards and plays out candidate moves.
    Expert {
        /// How hard it thinks: it plays out up to twenty times this many moves for one decision.
        effort: u32,
        /// Whether it plays for score, as opposed to wins.
        for_score: bool,
    },
    /// Plays as a person does.
    Ladder {
        /// How well, from 1 to 8.
        level: u8,
    },
}

impl Strategy {
    /// Lays new melds and adds to others, and sometimes overlooks a card.
    pub const BEGINNER: Strategy = Strategy::Ladder { level: 1 };
    /// As `BEGINNER`, but more attentive, and it takes up to two melds apart.
    pub const CASUAL: Strategy = Strategy::Ladder { level: 5 };
    /// Sees every rearrangement, keeps useful cards and jokers back, and sheds points as the end nears.
    pub const CLUB: Strategy = Strategy::Ladder { level: 7 };
}

/// A strategy and the seed of its own generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bot {
    /// How it plays.
    pub strategy: Strategy,
    /// With the view, this decides its chance, so the same view always gets the same action.
    pub seed: u64,
}

impl From<Strategy> for Bot {
    fn from(strategy: Strategy) -> Bot {
        Bot { strategy, seed: 0 }
    }
}

impl Bot {
    /// The bot's move. It must be the turn of the view's seat.
    pub fn choose(&self, view: &View) -> Result<Action, Error> {
        self.choose_quickly(view)
    }

    /// The bot's move, with a play's table as the search left it.
    pub fn choose_quickly(&self, view: &View) -> Result<Action, Error> {
        match self.strategy {
            Strategy::Random => simple::random(view, &mut self.chance(view)),
            Strategy::Greedy => simple::greedy(view, Weights::ones()),
            Strategy::Points => simple::greedy(view, &view.rules.card_points),
            Strategy::Hoarder => hoarding::hoarder(view),
            Strategy::FairHoarder(hoard) => hoarding::fair_hoarder(view, hoard),
            Strategy::Expert { effort, for_score } => expert::choose(view, effort, for_score, &mut self.chance(view)),
            Strategy::Ladder { level } => ladder::choose(view, level, self.seed),
        }
    }

    pub(crate) fn chance(&self, view: &View) -> Chance {
        seeding::chance_for(self.seed, view)
    }
}
