//! The params and the results of advice and reviews.

use serde::{Deserialize, Serialize};

use super::documents::ViewDocument;
use super::moves::Move;
use super::requests::{Seed, params};
use super::values::{CardsText, Numbers, RankedBy, Whole};
use crate::advice::adviser::assumption;
use crate::advice::schedule::{MOST_LAPSES, MOST_SAMPLES};
use crate::advice::{Appraisal, Estimate, Lapse};
use crate::cards::{Error, Notation};

params! {
    pub(crate) struct Situation {
        /// How many cards each other player holds, in the order of play.
        pub others: Numbers,
        /// The size of the stock, as a check. By default, all the rest.
        pub stock: Option<Whole>,
        /// The other seats that have made no play. By default all on an empty table, and otherwise none.
        pub others_unopened: Option<Numbers>,
        /// The seats that have passed on an empty stock since the last play.
        pub passed: Option<Numbers>,
        /// Cards that have left the game.
        pub retired: Option<CardsText>,
        /// Where the turn is. By default, where cards can first be laid.
        pub phase: Option<String>,
        /// In a last round, how many turns follow this one.
        pub turns_left: Option<Whole>,
    }

    pub(crate) struct Sampling {
        /// What moves are ranked by: "wins" (the default) or "score".
        pub goal: Option<RankedBy>,
        /// On how many sampled deals a move is measured. By default 200, and 100 in a review.
        pub samples: Option<Whole<2, MOST_SAMPLES>>,
        /// The seed of the samples, by default 0.
        pub seed: Option<Seed>,
        /// The bot as which every seat plays on, by default "club".
        pub assume: Option<String>,
    }

    pub(crate) struct Reviewed {
        /// The seats whose moves are judged. By default, all.
        pub seats: Option<Numbers>,
        /// How many lapses to give at most, by default 5.
        pub worst: Option<Whole<1, MOST_LAPSES>>,
        /// One deal's place in its match. By default, every deal.
        pub deal: Option<Whole>,
    }
}

/// A move, and what to expect after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Appraisal"))]
struct AppraisalDocument {
    #[cfg_attr(test, schemars(with = "super::moves::WrittenMove"))]
    r#move: Move,
    /// The chance to win the deal, from 0 to 1.
    win: Estimate,
    /// The score of the deal.
    score: Estimate,
    /// How much worse it does for the goal than the best move. If `low` is not above 0, that may be luck.
    behind: Estimate,
}

/// The sensible moves of a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Advice {
    /// Best first.
    moves: Vec<AppraisalDocument>,
    /// The bot as which every seat is taken to play on.
    assume: String,
    /// That as a sentence, to be shown with the figures.
    assumption: String,
}

/// A move that lost ground. What it lost is the `behind` of `made`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Lapse"))]
struct LapseDocument<'a> {
    /// The deal's place in its match.
    deal: usize,
    /// The move's number in the deal, counted from 1.
    number: u32,
    seat: usize,
    /// What that seat knew before the move.
    #[cfg_attr(test, schemars(with = "super::documents::SeatView"))]
    view: ViewDocument<'a>,
    made: AppraisalDocument,
    best: AppraisalDocument,
}

/// The moves of a game that lost the most.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GameReview<'a> {
    /// Costliest first.
    lapses: Vec<LapseDocument<'a>>,
    /// The bot as which every seat is taken to play on.
    assume: String,
    /// That as a sentence, to be shown with the figures.
    assumption: String,
}

impl AppraisalDocument {
    fn of(&Appraisal { ref action, win, score, behind }: &Appraisal, notation: Notation) -> AppraisalDocument {
        AppraisalDocument { r#move: Move::of(action, notation), win, score, behind }
    }
}

impl Advice {
    pub fn of(appraisals: &[Appraisal], assume: String, notation: Notation) -> Advice {
        let moves = appraisals.iter().map(|one| AppraisalDocument::of(one, notation)).collect();
        Advice { moves, assumption: assumption(&assume), assume }
    }
}

impl<'a> GameReview<'a> {
    /// The lapses' deals are counted from `first_deal`.
    pub fn of(lapses: &'a [Lapse], first_deal: usize, assume: String, notation: Notation) -> Result<Self, Error> {
        let written = |lapse: &'a Lapse| {
            let view = lapse.view();
            Ok(LapseDocument {
                deal: first_deal + lapse.deal,
                number: view.public.moves() + 1,
                seat: view.seat,
                view: ViewDocument::of(&view, true, "{}", notation)?,
                made: AppraisalDocument::of(&lapse.made, notation),
                best: AppraisalDocument::of(&lapse.best, notation),
            })
        };
        let lapses = lapses.iter().map(written).collect::<Result<_, Error>>()?;
        Ok(GameReview { lapses, assumption: assumption(&assume), assume })
    }
}
