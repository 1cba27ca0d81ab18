//! Reading cards as people type them, and cutting a table into its melds.
//!
//! Text as Remeld writes it takes the path in [`plain`]. Any other is cut into [`tokens`], which make [`phrases`],
//! which make [`typed`] cards. The words are in `words.txt`, and [`colours`] says which colour is which.

mod colours;
mod gaps;
mod jokers;
mod phrases;
pub(crate) mod plain;
mod scanner;
mod tokens;
mod typed;
mod values;
mod vocabulary;

use std::str::FromStr;

pub(crate) use scanner::{MAX_TEXT, Pile, Scanner};
pub(crate) use values::{MOST_ITEMS, is_one_card, text_of_cards};

use crate::cards::card::Card;
use crate::cards::cardset::CardSet;
use crate::cards::error::Error;
use crate::cards::notation::Notation;
pub(crate) use crate::cards::unknown::quoted;

/// Reads text, and remembers its notation so that the answer can be given in the same.
///
/// ```
/// use remeld::{Ace, JokerRule, Reader};
///
/// let table = Reader::default().table("[8♥ 9♥ *] [2c, 2d, S2]", Ace::Either, JokerRule::Pinned)?;
/// assert_eq!(table[0].to_string(), "8H 9H JK=TH");
/// # Ok::<(), remeld::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    /// [`Notation::Tiles`] once any tile has been read.
    pub notation: Notation,
}

impl Reader {
    /// Reads exactly one card.
    pub fn card(&mut self, text: &str) -> Result<Card, Error> {
        self.scanning(|scanner| scanner.card(text))
    }

    /// Reads any number of cards. A declared joker counts as a joker.
    pub fn cards(&mut self, text: &str) -> Result<CardSet, Error> {
        self.scanning(|scanner| scanner.cards(text))
    }

    pub(crate) fn scanning<T>(&mut self, read: impl FnOnce(&mut Scanner) -> T) -> T {
        let mut scanner = Scanner::new(self.notation);
        let found = read(&mut scanner);
        self.notation = scanner.notation();
        found
    }
}

/// Whether `word` spells a card or a part of one, so that a plugin's wild tile may not have it for its name.
pub(crate) fn is_reserved(word: &str) -> bool {
    vocabulary::is_reserved(word)
        || Card::named(word).is_none() && word.len() == 2 && word.parse::<Card>().is_ok_and(Card::is_natural)
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Card, Error> {
        Reader::default().card(text)
    }
}

impl FromStr for CardSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<CardSet, Error> {
        Reader::default().cards(text)
    }
}

impl TryFrom<String> for Card {
    type Error = Error;

    fn try_from(text: String) -> Result<Card, Error> {
        text.parse()
    }
}

impl TryFrom<String> for CardSet {
    type Error = Error;

    fn try_from(text: String) -> Result<CardSet, Error> {
        text.parse()
    }
}
