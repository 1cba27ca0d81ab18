//! The methods that only Python's engine has. Their params are declared here so that one reader checks every request.
#![cfg_attr(not(feature = "python"), expect(dead_code, reason = "the tests need only their schemas"))]

use serde::Deserialize;

use super::methods::{POSITION, methods};
use super::requests::{Choice, Game, GivenPosition, Mover, Seed, params};

use super::values::{CardsText, Numbers, Whole};

params! {
    pub(crate) struct Named {
        name: String,
    }

    pub(crate) struct Situation {
        /// How many cards each other player holds, in the order of play.
        others: Numbers,
        stock: Option<Whole>,
        others_unopened: Option<Numbers>,
        passed: Option<Numbers>,
        retired: Option<CardsText>,
        phase: Option<String>,
        turns_left: Option<Whole>,
    }

    pub(crate) struct Sampling {
        /// "wins" or "score".
        goal: Option<String>,
        samples: Option<Whole>,
        seed: Option<Seed>,
    }

    pub(crate) struct Reviewed {
        seats: Option<Numbers>,
        worst: Option<Whole>,
    }
}

methods! {
    PythonCommand;

    /// One of the JSON Schemas, whose names `about` lists
    "schema" Schema { named: Named } -> Value;
    /// The `moves`, best first. Each has a `move` that `apply` takes, and estimates of `win`, `score` and `behind`
    "advise" Advise { choice: Choice, position: GivenPosition, situation: Situation, sampling: Sampling }
        -> Value, [POSITION, "others stock others_unopened passed retired phase turns_left goal samples seed"];
    /// As `advise`, for the seat to move
    "advise_move" AdviseMove { game: Game, mover: Mover, sampling: Sampling } -> Value;
    /// The `lapses`: each with its `deal`, the move's `number`, the `seat`, and what was `made` and `best`. It shows those seats' cards
    "review_game" ReviewGame { game: Game, reviewed: Reviewed, sampling: Sampling }
        -> Value, ["game seats goal worst samples seed"];
}
