//! All the rules of one deal.

use serde::{Deserialize, Serialize};

use super::ace::Ace;
use super::deck::Deck;
use super::grammar::{Grammar, Shape};
use super::limits::Limits;
use super::match_rule::MatchRule;
use super::melding::{JokerRule, Melding};
use super::memo::Memo;
use super::opening::Opening;
use super::scoring::Scoring;
use super::turn::Turn;
use crate::cards::{Card, CardSet, Error, Notation, Weights};

/// Everything that the core needs to know of a variant, for one number of players.
/// `remeld rules NAME --json` prints it, and [`Rules::from_json`] reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The variant's name. The core only repeats it.
    pub variant: String,
    /// How many play.
    pub players: u8,
    /// The seats that sit this deal out. They keep their numbers, hold no cards and have no turns.
    #[serde(default)]
    pub absent: Vec<u8>,
    /// The cards and the deal.
    pub deck: Deck,
    /// Where an ace may stand.
    pub ace: Ace,
    /// What binds a joker on the table.
    pub joker_rule: JokerRule,
    /// Which melds there are.
    #[serde(default)]
    pub melding: Melding,
    /// What each card counts in a hand.
    pub card_points: Weights,
    /// What a first play must be, if it is special.
    pub opening: Option<Opening>,
    /// Limits on every play.
    pub limits: Limits,
    /// The shape of a turn.
    pub turn: Turn,
    /// How a deal is scored.
    pub scoring: Scoring,
    /// When a match ends, and who wins it.
    #[serde(default, rename = "match")]
    pub match_rule: MatchRule,
    /// Whether a high score is good. It follows from the scoring, unless a hook scores.
    pub high_wins: bool,
    /// Whether Python hooks veto, add or react to moves. The core cannot run those.
    pub move_hooks: bool,
    /// The Python hooks that act between a match's deals, or ask how it stands. The core cannot run those either.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub match_hooks: Vec<String>,
    /// Whether a match's other deals may have other rules.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub changes_by_deal: bool,
    /// Whether the game is played with tiles.
    #[serde(default)]
    pub tiles: bool,
    #[serde(skip)]
    pub(super) grammars: Memo<Shape, Result<Grammar, Error>>,
}

impl Rules {
    /// The whole deck.
    pub fn cards(&self) -> CardSet {
        let Deck { packs, jokers, suits, ranks, ref wilds, .. } = self.deck;
        if self.deck.is_standard() {
            return CardSet::deck(packs, jokers);
        }
        let naturals = (1..=ranks).flat_map(|rank| (0..suits).filter_map(move |suit| Card::tile(rank, suit)));
        let others = wilds.iter().map(|wild| (wild.tile, wild.copies)).chain([(Card::JOKER, jokers)]);
        let counts = naturals.map(|card| (card, packs)).chain(others);
        counts.fold(CardSet::EMPTY, |cards, (card, count)| cards.with(card, count.into()))
    }

    /// How this game's cards are written. A deck that no pack of cards can hold is of tiles.
    #[inline]
    pub fn notation(&self) -> Notation {
        Notation::Cards.or_tiles(self.tiles || self.deck.suits > 4 || self.deck.ranks > 13)
    }
}
