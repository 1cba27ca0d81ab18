//! The methods that only Python's engine has. Their params are declared here so that one reader checks every request.
#![cfg_attr(not(feature = "python"), expect(dead_code, reason = "the tests need only their schemas"))]

use serde::Deserialize;

use super::methods::{POSITION, methods};
use super::requests::{Choice, Game, GivenPosition, Mover, Seated, Seed, params};
use super::values::python::{DraftPlace, Numbers};
use super::values::{AnyObject, CardsText, TableText, Whole};

params! {
    pub(crate) struct Named {
        name: String,
    }

    pub(crate) struct Unfinished {
        table: TableText,
        loose: Option<CardsText>,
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

    pub(crate) struct Audience {
        public: Option<bool>,
    }

    pub(crate) struct Shift {
        cards: CardsText,
        source: DraftPlace,
        target: Option<DraftPlace>,
        at: Option<Whole>,
        picked: Option<Numbers>,
    }

    pub(crate) struct Declaration {
        pile: Whole,
        cards: CardsText,
    }

    pub(crate) struct KeptDraft {
        draft: AnyObject,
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
    /// The draft of a table that may be unfinished: each pile's problem, and what else stops a commit
    "review" Review { game: Game, unfinished: Unfinished, mover: Mover } -> Draft;
    /// That seat's draft, or with `public` what the others may see of it
    "draft" Draft { game: Game, seated: Seated, audience: Audience } -> Value;
    /// The draft, with the cards moved
    "draft_move" DraftMove { game: Game, seated: Seated, shift: Shift } -> Draft;
    /// The draft, with the jokers declared
    "draft_declare" DraftDeclare { game: Game, seated: Seated, declaration: Declaration } -> Draft;
    /// The draft before its last change
    "draft_undo" DraftUndo { game: Game, seated: Seated } -> Draft;
    /// The draft with that change made again
    "draft_redo" DraftRedo { game: Game, seated: Seated } -> Draft;
    /// The draft with every card put back
    "draft_reset" DraftReset { game: Game, seated: Seated } -> Draft;
    /// The draft that an earlier result held, which takes the place of its seat's
    "draft_load" DraftLoad { game: Game, draft: KeptDraft } -> Draft;
    /// As `apply`, for the draft's play
    "draft_commit" DraftCommit { game: Game, seated: Seated } -> Value;
}
