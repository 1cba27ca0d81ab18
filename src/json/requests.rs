//! The params of the methods that every binding has. A method takes one or more of these structs.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{
    AnyJson, AnyObject, CardWeights, CardsText, Colours, Goal, Hands, NameOrRules, Names, Numbers, OpenedSeats,
    Options, Raw, TableText, TieRule, VariantChoice, Watcher, Whole, Zone,
};

/// The greatest `budget`.
pub(crate) const MOST_STEPS: u64 = 100_000_000;
/// The greatest `limit` on a list, which is also the default.
pub(super) const MOST_LISTED: u64 = 1000;

pub(super) type Seed = Whole<0, { u64::MAX }>;

/// Declares structs of params.
macro_rules! params {
    ($(pub(crate) struct $name:ident { $($(#[$meta:meta])* $visible:vis $key:ident: $kind:ty,)* })*) => {$(
        #[derive(Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
        pub(crate) struct $name {
            $($(#[$meta])* $visible $key: $kind,)*
        }
    )*};
}
pub(super) use params;

params! {
    pub(crate) struct Choice {
        /// The variant's name.
        pub variant: VariantChoice,
        /// How many play. By default four, or the nearest number that can play.
        pub players: Option<Whole>,
        /// The variant's options, by name.
        pub options: Option<Options>,
    }

    pub(crate) struct GivenPosition {
        /// The player's cards.
        pub hand: CardsText,
        /// The melds on the table.
        pub table: Option<TableText>,
        /// Face-up cards that a play may meld or leave.
        pub loose: Option<CardsText>,
        /// Whether the player has made a first play. By default true, unless the table and the heap are empty.
        pub opened: Option<bool>,
        /// Any JSON, which comes back in the answer.
        pub id: Option<AnyJson>,
        /// Cards on the table in no known meld, all of which a play must leave melded.
        pub heap: Option<CardsText>,
        /// The letters of another set's colours.
        pub colours: Option<Colours>,
    }

    pub(crate) struct GivenCards {
        pub cards: CardsText,
        /// The letters of another set's colours.
        pub colours: Option<Colours>,
    }

    pub(crate) struct Limits {
        /// Cards that must be laid.
        pub must_lay: Option<CardsText>,
        /// Cards that must stay in the hand.
        pub must_keep: Option<CardsText>,
        /// The fewest cards to lay.
        pub fewest: Option<Whole>,
        /// The most cards to lay.
        pub most: Option<Whole>,
    }

    pub(crate) struct Aim {
        /// What to lay the most of: "cards" (the default) or "points".
        pub goal: Option<Goal>,
        /// What chosen cards are worth, in place of the goal's values.
        pub weights: Option<CardWeights>,
        /// How to choose among equally good plays: "all" (the default), "quick", "points" or "none".
        pub ties: Option<TieRule>,
    }

    pub(crate) struct Effort {
        /// The steps that a search may take before it gives `search_limit`.
        pub budget: Option<Whole<1, MOST_STEPS>>,
    }

    pub(crate) struct Listing {
        /// How many to list at most.
        pub limit: Option<Whole<0, MOST_LISTED>>,
    }

    pub(crate) struct Writing {
        /// Whether to write the cards as tiles.
        pub tiles: Option<bool>,
    }

    pub(crate) struct Proposal {
        /// The melds after the play.
        pub new_table: TableText,
        /// The cards still loose after it.
        pub new_loose: Option<CardsText>,
    }

    pub(crate) struct ChosenCards {
        /// The cards to lay, in place of the best play.
        pub cards: Option<CardsText>,
    }

    pub(crate) struct Dealing {
        /// By default, one picked at random.
        pub seed: Option<Seed>,
        /// Whether to play a whole match.
        pub r#match: Option<bool>,
    }

    pub(crate) struct Series {
        /// Which deal or match of the seed's series, counted from 0.
        pub number: Option<Seed>,
    }

    pub(crate) struct ChosenDeal {
        /// The cards of each seat.
        pub hands: Hands,
        /// The top of the stock, top card first. The rest of the deck lies in order below it.
        pub stock: Option<CardsText>,
        /// Face-up cards that a play may meld.
        pub loose: Option<CardsText>,
        /// The melds on the table.
        pub table: Option<TableText>,
        /// The seats that have made a first play, or true for all.
        pub opened: Option<OpenedSeats>,
        /// The seat that starts.
        pub first: Option<Whole>,
        /// Whether `stock` is all of it, with the rest of the deck out of the game.
        pub whole_stock: Option<bool>,
    }

    pub(crate) struct Seated {
        pub seat: Whole,
    }

    pub(crate) struct Unfinished {
        pub table: TableText,
        pub loose: Option<CardsText>,
    }

    pub(crate) struct Audience {
        pub public: Option<bool>,
    }

    pub(crate) struct Shift {
        pub cards: CardsText,
        pub source: Zone,
        /// By default, a new pile.
        pub target: Option<Zone>,
        /// The place in the target at which the cards go in, by default its end.
        pub at: Option<Whole>,
        /// Where a pile holds a card twice, the place there of each of the cards.
        pub picked: Option<Numbers>,
        /// Whether piles come apart and together again as real ones do: a 5 dropped on 3 to 7 makes two runs.
        pub split: Option<bool>,
    }

    pub(crate) struct Declaration {
        pub pile: Whole,
        pub cards: CardsText,
    }

    pub(crate) struct KeptDraft {
        pub draft: AnyObject,
        pub moves: Option<Whole>,
    }

    pub(crate) struct AppData {
        pub data: Option<AnyObject>,
    }

    pub(crate) struct Rewinding {
        /// How many moves to keep: of the `deal` if one is given, or else of the whole game.
        pub moves: Whole,
    }

    pub(crate) struct Save {
        pub save: AnyJson,
    }

    pub(crate) struct Game {
        /// The number that `create` or `load` gave.
        pub game: Seed,
    }

    pub(crate) struct Mover {
        /// The seat that asks. By default, the seat to move.
        pub seat: Option<Whole>,
    }

    pub(crate) struct Watching {
        pub seat: Watcher,
    }

    pub(crate) struct Naming {
        /// What to call each seat. By default "You", or as in "Player 0".
        pub names: Option<Names>,
    }

    pub(crate) struct BundleFile {
        pub format: Whole,
        pub variants: AnyJson,
    }

    pub(crate) struct WhichDeal {
        /// A deal's place in its match. By default, the deal in play.
        pub deal: Option<Whole>,
    }

    pub(crate) struct Span {
        /// The first move to tell of. Moves count from 1.
        pub since: Option<Whole>,
        /// Whether to tell of every deal, with moves numbered through the match.
        pub whole_match: Option<bool>,
    }

    pub(crate) struct Moving {
        /// A word such as "draw", or an object of the `move` schema.
        pub r#move: AnyJson,
    }

    pub(crate) struct BotChoice {
        /// A name such as "club" or "expert:effort=50".
        #[serde(default = "greedy")]
        pub bot: String,
        /// Whether a play is laid as tidily as a hint, or else as the bot lays it, which is faster for a yardstick.
        #[serde(default = "yes")]
        pub tidy: bool,
    }
}

impl Choice {
    pub(super) fn of_rules(rules: &RawValue) -> Choice {
        Choice { variant: VariantChoice(NameOrRules::Rules(Raw(rules.to_owned()))), players: None, options: None }
    }
}

fn greedy() -> String {
    "greedy".into()
}

fn yes() -> bool {
    true
}

/// The params of a method that takes none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Nothing {}
