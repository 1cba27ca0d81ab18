//! A variant's rules, as data.

mod condition;
mod dealing;
mod deck;
mod description;
mod format;
mod grammar;
mod jokers;
mod limits;
mod melds;
mod memo;
mod opening;
pub(crate) mod options;
mod reading;
mod splitting;
mod turn;
mod turn_faults;
mod wilds;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use condition::Condition;
pub(crate) use condition::Measure;
pub use deck::Deck;
pub(crate) use description::Description;
pub(crate) use format::with_whole_numbers;
pub(crate) use grammar::{Catalogue, Grammar, Pattern, Section, Sheaf, Symbols, Tally, Word};
pub(crate) use jokers::{Bond, Thaw};
pub use jokers::{GroupJoker, JokerRule};
pub use limits::Limits;
pub use melds::{Ace, Melding};
pub use opening::{Opening, OpeningJokers};
pub(crate) use reading::Dialect;
pub use turn::{EmptyStock, Phase, Step, Turn, Verb};
#[cfg(feature = "python")]
pub(crate) use wilds::tile_named;

use crate::cards::{Error, Meld, Notation, Style, Weights};

/// The most players in a deal.
pub const MAX_PLAYERS: usize = 8;
pub(crate) const MOST_LOOSE: usize = 12;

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
    /// Whether a high score is good. Only bots read this.
    pub high_wins: bool,
    /// Whether Python hooks veto, add or react to moves. The core cannot run those.
    pub move_hooks: bool,
    /// Whether the game is played with tiles.
    #[serde(default)]
    pub tiles: bool,
    #[serde(skip)]
    grammars: memo::Memo<grammar::Shape, Result<Grammar, Error>>,
}

impl Rules {
    /// Checks that the rules can make a game. Call it after changing a field.
    pub fn validate(&self) -> Result<(), Error> {
        let limits = &self.limits;
        self.validate_deal()?;
        within("fewest", limits.fewest.into(), 1..=255)?;
        if let Some(most) = limits.most {
            within("max_play", most.into(), i32::from(limits.fewest.max(limits.fewest_if_able).max(3))..=255)?;
        }
        self.opening.iter().try_for_each(|opening| self.validate_opening(opening))?;
        self.validate_melds()?;
        if !(limits.required & limits.barred).is_empty() {
            return Err(Error::Rules(format!("{} is both required and barred", limits.required & limits.barred)));
        }
        self.turn.validate()
    }

    pub(crate) fn validate_deal(&self) -> Result<(), Error> {
        let deck = &self.deck;
        within("players", self.players.into(), 2..=MAX_PLAYERS as i32)?;
        within("packs", deck.packs.into(), 1..=4)?;
        within("jokers", deck.jokers.into(), 0..=6)?;
        if !deck.is_standard() {
            self.grammar()?;
        }
        within("hand_size", deck.hand_size.into(), 1..=255)?;
        within("loose", deck.loose.into(), 0..=MOST_LOOSE as i32)?;
        within("batch", deck.batch.into(), 1..=255)?;
        self.validate_hands()
    }

    /// Reads a table, such as `8H 9H JK=TH / 2C 2D 2S`.
    pub fn table(&self, text: &str) -> Result<Vec<Meld>, Error> {
        Dialect::Of(self).scanner().table(text, Dialect::Of(self))
    }

    /// How this game's cards are written. A deck that no pack of cards can hold is of tiles.
    #[inline]
    pub fn style(&self) -> Style {
        Notation::Cards.or_tiles(self.tiles || self.deck.suits > 4 || self.deck.ranks > 13)
    }
}

fn within(name: &str, value: i32, range: RangeInclusive<i32>) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Rules(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
}
