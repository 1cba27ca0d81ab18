//! Which bot is meant.

use super::hoarding::Hoard;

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
    /// Holds back, searches the endgame, and plays out candidate moves on sampled deals.
    Master {
        /// How hard it thinks. At 1 it only follows its heuristic; `expert` has 10, and `master` 100.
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
    /// Whether it lays its plays as a hint would, which takes longer. The melds decide later moves, so a bot is as
    /// tidy in a simulation as in front of a person.
    pub tidy: bool,
}

impl From<Strategy> for Bot {
    /// Opponents for people are tidy, and yardsticks are quick.
    fn from(strategy: Strategy) -> Bot {
        Bot { strategy, seed: 0, tidy: matches!(strategy, Strategy::Ladder { .. } | Strategy::Master { .. }) }
    }
}
