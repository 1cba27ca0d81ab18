//! Reading the texts of one user, for one deck.

use super::colours::Usage;
use super::gaps::{Gap, parts_words};
use super::plain;
use super::tokens::Fault;
use super::typed::{MOST_CARDS, Text, Typed};
use super::values::text_of_json;
use super::vocabulary::{HUES, Meaning, meanings};
use crate::cards::card::Card;
use crate::cards::cardset::CardSet;
use crate::cards::error::Error;
use crate::cards::flaw::Flaw;
use crate::cards::meld::LONGEST;
use crate::cards::notation::{Notation, Written};
use crate::cards::place::Place;
use crate::cards::refusal::Breach;
use crate::cards::unknown::quoted;

/// The longest text that is read, in bytes. Four packs with every flourish take a fraction of it.
pub const MAX_TEXT: usize = 16_384;
/// Likewise for JSON, which may have a long `id` for each tile.
const MAX_JSON: usize = 16 * MAX_TEXT;
/// The gaps that may part melds, widest first.
const FENCES: [Gap; 5] = [Gap::Bracket, Gap::Quote, Gap::Semicolon, Gap::Comma, Gap::SpacedDash];

/// Reads texts, and learns from them how the answer is to be written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scanner {
    notation: Notation,
    usage: Usage,
    /// How many suits and ranks there are, if that is known.
    deck: Option<(u8, u8)>,
    /// Whether the texts are a whole position, whose colours are judged once all are read.
    is_whole: bool,
}

/// Cards of a table that lie together, valid or not.
pub(crate) struct Pile {
    pub places: Vec<Place>,
    /// Whether nothing in the text says where melds end, so that it may be several.
    pub is_unparted: bool,
}

impl Scanner {
    #[inline]
    pub fn new(notation: Notation) -> Scanner {
        Scanner { notation, ..Scanner::default() }
    }

    #[inline]
    pub fn for_deck(self, suits: u8, ranks: u8) -> Scanner {
        Scanner { deck: Some((suits, ranks)), ..self }
    }

    fn deck(&self) -> (u8, u8) {
        self.deck.unwrap_or((Card::MOST_SUITS, Card::MOST_RANKS))
    }

    /// Runs `read` on texts that belong together, with the colours that the user has `named`. Without those, it
    /// runs it again as often as the texts prove to be of another set than was thought, such as one with green.
    #[inline]
    pub fn together<T, E: From<Error>>(
        &mut self,
        named: Option<&str>,
        mut read: impl FnMut(&mut Scanner) -> Result<T, E>,
    ) -> Result<T, E> {
        let (suits, is_game_of_tiles) = (self.deck().0, self.notation.is_tiles());
        if let Some(names) = named {
            self.notation = Notation::of_colours(names, suits)?;
            return read(self);
        }
        self.is_whole = true;
        loop {
            let (assumed, found) = (self.notation, read(self));
            // A value among the texts has brought its own colours, which are as good as named.
            if self.notation != assumed && self.has_own_colours() {
                return read(self);
            }
            self.usage.has_odd_suit &= is_game_of_tiles;
            self.usage.require_one_reading(true)?;
            if self.usage.is_usual(suits) {
                return found;
            }
            let notation = self.usage.notation(suits)?;
            if std::mem::replace(&mut self.notation, notation).or_tiles(true) == notation {
                return found;
            }
        }
    }

    /// The notation for an answer: tiles, if any were read. A lone `j` is a tile unless it lies among cards.
    #[inline]
    pub fn notation(&self) -> Notation {
        self.notation.or_tiles(self.usage.has_colours() || self.usage.has_lone_j && self.usage.suit.is_none())
    }

    /// Takes account of a value that is given in place of text, and is written in `notation`.
    #[cfg(feature = "python")]
    pub fn note_notation(&mut self, notation: &Notation) {
        if notation.is_tiles() && !self.has_own_colours() {
            self.notation = *notation;
        }
    }

    #[inline]
    fn has_own_colours(&self) -> bool {
        matches!(self.notation, Notation::OwnColours(_))
    }

    /// Reads exactly one card. A declared joker counts as a joker.
    pub fn card(&mut self, text: &str) -> Result<Card, Error> {
        self.place(text).map(|place| place.tile)
    }

    /// Reads exactly one card, with what it stands for.
    pub fn place(&mut self, text: &str) -> Result<Place, Error> {
        match self.places(text, false)?[..] {
            [place] => self.require_jokers(&[place], |_| false).map(|()| place),
            _ => Err(Error::Unreadable(format!("expected one {}, not {}", self.notation().noun(), quoted(text)))),
        }
    }

    /// Reads any number of cards. A declared joker counts as a joker.
    pub fn cards(&mut self, text: &str) -> Result<CardSet, Error> {
        let mut cards = CardSet::EMPTY;
        if self.scan_plain(text, |place| {
            (place.tile == place.face || !place.tile.is_natural()) && cards.insert(place.tile)
        }) {
            return Ok(cards);
        }
        let places = self.places(text, false)?;
        self.require_jokers(&places, |_| false)?;
        self.set_of(&places)
    }

    /// Refuses a natural card that stands for another, unless it `is_wild`.
    pub fn require_jokers(&self, places: &[Place], is_wild: impl Fn(Card) -> bool) -> Result<(), Error> {
        let is_impostor =
            |place: &&Place| place.tile.is_natural() && place.stands_for().is_some() && !is_wild(place.tile);
        places.iter().find(is_impostor).map_or(Ok(()), |place| {
            let (word, noun) = (quoted(&place.text(self.notation())), self.notation().noun());
            Err(Error::Unreadable(format!("{word} is not a {noun}: only a joker can stand for another")))
        })
    }

    pub fn set_of(&self, places: &[Place]) -> Result<CardSet, Error> {
        let mut cards = CardSet::EMPTY;
        let surplus = places.iter().find(|place| !cards.insert(place.tile));
        surplus.map_or(Ok(cards), |place| Err(Error::BeyondAnyDeck(place.tile.text(self.notation()))))
    }

    /// Refuses more cards than any meld has, and more copies than a set holds.
    pub fn require_meld_size(&self, places: &[Place]) -> Result<(), Error> {
        let cards = self.set_of(places)?;
        if places.len() > LONGEST { Err(Breach::InvalidMeld(Flaw::LongMeld(LONGEST)).by(cards)) } else { Ok(()) }
    }

    /// Reads cards as they are written: those of one meld, valid or not, or else any.
    pub fn places(&mut self, text: &str, is_meld: bool) -> Result<Vec<Place>, Error> {
        if let Some(places) = self.plain_places(text) {
            return Ok(places);
        }
        let plain = plain_text(text)?;
        Ok(self.typed(&self.text(plain.as_deref().unwrap_or(text)), is_meld)?.iter().map(|card| card.place).collect())
    }

    /// Cuts the text of a table into the cards of each meld, valid or not. A meld has at least `fewest` cards.
    pub fn piles(&mut self, text: &str, fewest: usize) -> Result<Vec<Pile>, Error> {
        let plain = plain_text(text)?;
        let text = plain.as_deref().unwrap_or(text);
        let (is_parted, mut trial) = (text.contains(['/', '|']), *self);
        let plain_pile = |piece: &str| {
            let places = trial.plain_places(piece.trim_matches(' ')).filter(|places| !places.is_empty())?;
            Some(Pile { places, is_unparted: !is_parted })
        };
        if let Some(piles) = text.split('/').map(plain_pile).collect() {
            *self = trial;
            return Ok(piles);
        }
        let mut words = text.split(|mark| Gap::of_mark(mark).is_some());
        if let Some(label) = words.find(|word| meanings(word) == [Meaning::Unmelded]).map(quoted) {
            return Err(Error::Unreadable(format!("the row {label} is no part of the table's melds; give it apart")));
        }
        let (text, mut piles) = (self.text(text), Vec::new());
        for line in self.typed(&text, true)?.chunk_by(|a, b| text.gap(a, b) < Gap::Wall) {
            let pieces = cut_at_fences(line, &text, &FENCES, fewest);
            let is_unparted = !is_parted && pieces.len() == 1;
            let pile = |piece: &[Typed]| Pile { places: piece.iter().map(|card| card.place).collect(), is_unparted };
            piles.extend(pieces.into_iter().map(pile));
        }
        Ok(piles)
    }

    /// The fast path. Gives each card to `take`, and says whether it took all, and all were as Remeld writes them.
    #[inline]
    pub fn scan_plain(&mut self, text: &str, mut take: impl FnMut(Place) -> bool) -> bool {
        let (mut rest, mut suit, mut colours, mut has_lone_j) = (text, None, 0u8, false);
        if self.has_own_colours() || text.len() > MAX_TEXT {
            return false;
        }
        let (suits, ranks) = self.deck();
        let is_known = |card: Card| card.rank_and_suit().is_none_or(|(rank, suit)| rank <= ranks && suit < suits);
        while !rest.is_empty() {
            let (place, after) = if let Some(card) = plain::card(rest) {
                suit = Some(card.0.face.index() as u8 % 4);
                card
            } else if let Some(tile) = plain::tile(rest).filter(|tile| is_known(tile.0.face)) {
                has_lone_j |= tile.0.tile == Card::JOKER && rest.starts_with('j');
                let is_tile =
                    rest[..rest.len() - tile.1.len()].trim_end().ends_with(|last: char| last.is_ascii_digit());
                colours |= tile.0.face.suit().map_or(0, |suit| u8::from(is_tile) << suit);
                tile
            } else {
                return false;
            };
            if !take(place) {
                return false;
            }
            rest = after;
        }
        (self.usage.suit, self.usage.has_lone_j) = (suit.or(self.usage.suit), self.usage.has_lone_j || has_lone_j);
        (0..8).filter(|_| colours != 0).for_each(|hue| self.usage.names[hue] |= u64::from(colours >> hue & 1));
        true
    }

    fn plain_places(&mut self, text: &str) -> Option<Vec<Place>> {
        let mut places = Vec::new();
        let take = |place| {
            places.push(place);
            true
        };
        self.scan_plain(text, take).then_some(places)
    }

    fn text<'a>(&self, text: &'a str) -> Text<'a> {
        Text { text, notation: self.notation, deck: self.deck() }
    }

    fn typed(&mut self, text: &Text, are_melds: bool) -> Result<Vec<Typed>, Error> {
        let cards = text.cards(&mut self.usage, are_melds).map_err(|fault| self.refusal(fault, text.text))?;
        if cards.len() > MOST_CARDS {
            return Err(Error::TooManyCards(MOST_CARDS));
        }
        if !self.is_whole && !self.has_own_colours() {
            self.usage.require_one_reading(false)?;
        }
        Ok(cards)
    }

    fn refusal(&self, Fault { start, end, readings }: Fault, text: &str) -> Error {
        let start = text[..start].trim_end_matches(|mark| !parts_words(mark)).len();
        let end = text.len() - text[end..].trim_start_matches(|mark| !parts_words(mark)).len();
        let (word, notation, (suits, ranks)) =
            (quoted(&text[start..end]), self.notation(), self.deck.unwrap_or((4, 13)));
        let named = |suit: u8| match self.has_own_colours() {
            false => format!("{} ({})", notation.colour(suit), HUES[usize::from(suit)]),
            true => notation.colour(suit).into(),
        };
        let (listed, first) = ((0..suits).map(named).collect::<Vec<_>>().join(", "), notation.colour(0));
        match readings {
            Some(readings) => {
                Error::OtherColours(format!("{word} could be {readings}. Write each {} in full", notation.noun()))
            }
            None if notation.is_tiles() => Error::OtherColours(format!(
                "{word} is not a tile: write a colour and a number from 1 to {ranks}, as in {first}3, or j for a joker. \
                 The colours are {listed}"
            )),
            None => Error::Unreadable(format!(
                "{word} is not a card: write 7H, 10s, Q♦, JK, JK=7H, or a tile such as r7, in {listed}"
            )),
        }
    }
}

/// What is to be read in place of `text`, if it is JSON or has the wide letters of a Chinese keyboard.
fn plain_text(text: &str) -> Result<Option<String>, Error> {
    let narrow = |mark| match mark {
        '！'..='～' => char::from_u32(u32::from(mark) - 0xFEE0).unwrap_or(mark),
        _ => mark,
    };
    let plain = if text.len() <= MAX_JSON { text_of_json(text)? } else { None };
    match plain.as_deref().unwrap_or(text) {
        text if text.len() > MAX_TEXT => Err(Error::TextTooLong(MAX_TEXT)),
        text if text.is_ascii() => Ok(plain),
        text => Ok(Some(text.chars().map(narrow).collect())),
    }
}

/// A fence parts melds when it encloses enough cards for one; otherwise it only parts cards.
fn cut_at_fences<'a>(cards: &'a [Typed], text: &Text, fences: &[Gap], fewest: usize) -> Vec<&'a [Typed]> {
    let Some((&fence, weaker)) = fences.split_first() else { return vec![cards] };
    let pieces = || cards.chunk_by(|a, b| !text.has(fence, a, b));
    match pieces().any(|piece| piece.len() >= fewest) {
        true => pieces().flat_map(|piece| cut_at_fences(piece, text, weaker, fewest)).collect(),
        false => vec![cards],
    }
}
