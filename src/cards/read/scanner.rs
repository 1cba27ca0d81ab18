//! Reading the texts of one user, for one deck.

use super::atoms::Atom;
use super::habits::{Habits, OWN_COLOURS};
use super::typed::Typed;
use super::vocabulary::{Hue, Meaning, Spelling, UNMELDED};
use super::{MAX_TEXT, gaps, plain, quoted};
use crate::cards::card::Card;
use crate::cards::cardset::CardSet;
use crate::cards::cells::Cells;
use crate::cards::error::Error;
use crate::cards::flaw::Flaw;
use crate::cards::meld::LONGEST;
use crate::cards::notation::{Colours, Notation, Style, Written};
use crate::cards::place::Place;
use crate::cards::refusal::Breach;

/// Reads texts, and learns from them how the answer is to be written.
#[derive(Clone, Copy)]
pub(crate) struct Scanner {
    pub(super) style: Style,
    pub(super) habits: Habits,
    /// How many suits and ranks there are, if that is known.
    deck: Option<(u8, u8)>,
    is_game_of_tiles: bool,
}

/// Cards of a table that lie together, valid or not.
pub(crate) struct Pile {
    pub places: Vec<Place>,
    /// Whether nothing in the text says where melds end, so that it may be several.
    pub is_unparted: bool,
}

impl Default for Scanner {
    fn default() -> Scanner {
        Scanner::new(Style::default())
    }
}

impl Scanner {
    #[inline]
    pub fn new(style: Style) -> Scanner {
        Scanner { style, habits: Habits::default(), deck: None, is_game_of_tiles: style.is_tiles() }
    }

    #[inline]
    pub fn for_deck(self, suits: u8, ranks: u8) -> Scanner {
        Scanner { deck: Some((suits, ranks)), ..self }
    }

    /// Runs `read` on texts that belong together, with the colours that the user has `named`. Without those, it
    /// runs it again as often as the texts prove to be of another set than was thought, such as one with green.
    #[inline]
    pub fn together<T, E: From<Error>>(
        &mut self,
        named: Option<&str>,
        mut read: impl FnMut(&mut Scanner) -> Result<T, E>,
    ) -> Result<T, E> {
        let suits = self.deck.map_or(Card::MOST_SUITS, |(suits, _)| suits);
        if let Some(names) = named {
            self.style = Colours::named(names, suits)?;
            let found = read(self);
            self.habits = Habits::default();
            return found;
        }
        loop {
            let (assumed, found) = (self.style, read(self));
            self.habits.require_no_doubt(self.is_game_of_tiles)?;
            if !self.habits.has_colours() {
                return found;
            }
            // A value among the texts has brought its own colours, which are as good as named.
            if self.style != assumed && !self.reads_plain() {
                let found = read(self);
                self.habits = Habits::default();
                return found;
            }
            let colours = self.habits.colours(suits)?;
            if std::mem::replace(&mut self.style, colours).or_tiles(true) == colours {
                self.habits.require_one_reading()?;
                return found;
            }
        }
    }

    /// The style for an answer: tiles, if any were read. A lone `j` is a tile unless it lies among cards.
    #[inline]
    pub fn style(&self) -> Style {
        let Scanner { style, habits, .. } = self;
        style.or_tiles(habits.has_colours() || habits.lone_j && habits.suited.is_empty())
    }

    /// Takes account of a value that is given in place of text, and is written in `style`.
    #[cfg(feature = "python")]
    pub fn note_style(&mut self, style: &Style) {
        if style.is_tiles() && self.reads_plain() {
            self.style = *style;
        }
    }

    /// Whether the engine's own notation has its usual meaning.
    #[inline]
    pub fn reads_plain(&self) -> bool {
        !matches!(self.style, Notation::OwnColours(_))
    }

    /// Takes account of cards that were read by [`plain::card`].
    #[inline]
    pub fn note_plain(&mut self, cells: Cells) {
        self.habits.suited |= cells;
    }

    /// Reads exactly one card. A declared joker counts as a joker.
    pub fn card(&mut self, text: &str) -> Result<Card, Error> {
        self.place(text).map(|place| place.tile)
    }

    /// Reads exactly one card, with what it stands for.
    pub fn place(&mut self, text: &str) -> Result<Place, Error> {
        match self.places(text, false)?[..] {
            [place] => self.require_jokers(&[place], |_| false).map(|()| place),
            _ => Err(Error::Unreadable(format!("expected one {}, not {}", self.style().noun(), quoted(text)))),
        }
    }

    /// Reads any number of cards. A declared joker counts as a joker.
    pub fn cards(&mut self, text: &str) -> Result<CardSet, Error> {
        let (mut cards, mut fits) = (CardSet::EMPTY, true);
        if self.scan_plain(text, |place| fits &= cards.insert(place.tile)) && fits {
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
            let (word, noun) = (quoted(&place.text_in(self.style())), self.style().noun());
            Err(Error::Unreadable(format!("{word} is not a {noun}: only a joker can stand for another")))
        })
    }

    pub fn set_of(&self, places: &[Place]) -> Result<CardSet, Error> {
        let mut cards = CardSet::EMPTY;
        match places.iter().find(|place| !cards.insert(place.tile)) {
            None => Ok(cards),
            Some(surplus) => {
                let card = surplus.tile.text_in(self.style());
                Err(Error::BeyondAnyDeck(card))
            }
        }
    }

    /// Reads cards as they are written: those of one meld, valid or not, or else any.
    pub fn places(&mut self, text: &str, is_meld: bool) -> Result<Vec<Place>, Error> {
        let mut places = Vec::new();
        if self.scan_plain(text, |place| places.push(place)) {
            return Ok(places);
        }
        Ok(self.typed(within_limit(text)?, is_meld)?.iter().map(|card| card.place).collect())
    }

    /// Refuses more cards than any meld has, and more copies than a set holds.
    pub fn require_meld_size(&self, places: &[Place]) -> Result<(), Error> {
        let cards = self.set_of(places)?;
        if places.len() > LONGEST { Err(Breach::InvalidMeld(Flaw::LongMeld(LONGEST)).by(cards)) } else { Ok(()) }
    }

    /// Reads a meld that was judged before it was written.
    #[cfg(feature = "python")]
    pub fn trusted_meld(&mut self, text: &str) -> Result<crate::cards::Meld, Error> {
        let places = self.places(text, true)?;
        self.require_meld_size(&places).map(|()| crate::cards::Meld::of_places(&places))
    }

    /// Cuts the text of a table into the cards of each meld, valid or not. A meld has at least `fewest` cards.
    pub fn piles(&mut self, text: &str, fewest: usize) -> Result<Vec<Pile>, Error> {
        let is_parted = within_limit(text)?.contains(['/', '|']);
        let plain_pile = |piece: &str| {
            let mut places = Vec::new();
            let is_plain = self.scan_plain(piece.trim_matches(' '), |place| places.push(place));
            (is_plain && !places.is_empty()).then_some(Pile { places, is_unparted: !is_parted })
        };
        if let Some(piles) = text.split('/').map(plain_pile).collect() {
            return Ok(piles);
        }
        let is_unmelded = |word: &&str| UNMELDED.iter().any(|label| label.eq_ignore_ascii_case(word));
        if let Some(label) = text.split(gaps::is_separator).find(is_unmelded).map(quoted) {
            return Err(Error::Unreadable(format!("the row {label} is no part of the table's melds; give it apart")));
        }
        let (cards, mut piles) = (self.typed(text, true)?, Vec::new());
        for line in cards.chunk_by(|a, b| !a.gap(b, text).contains(gaps::WALLS)) {
            let pieces = cut_at_fences(line, text, &gaps::FENCES, fewest);
            let is_unparted = !is_parted && pieces.len() == 1;
            let pile = |piece: &[Typed]| Pile { places: piece.iter().map(|card| card.place).collect(), is_unparted };
            piles.extend(pieces.into_iter().map(pile));
        }
        Ok(piles)
    }

    /// Calls `found` with each card in turn, and says whether the whole text was in the engine's own notation.
    #[inline]
    fn scan_plain(&mut self, text: &str, mut found: impl FnMut(Place)) -> bool {
        let (mut rest, mut habits) = (text, self.habits);
        if !self.reads_plain() || text.len() > MAX_TEXT {
            return false;
        }
        while !rest.is_empty() {
            if let Some((place, after)) = plain::card(rest) {
                habits.suited |= place.face.cell();
                found(place);
                rest = after;
            } else if let Some((place, after)) = plain::tile(rest).filter(|(place, _)| self.knows(place.face)) {
                habits.lone_j |= rest.starts_with('j');
                place.face.suit().into_iter().for_each(|suit| habits.note(Spelling(Hue(suit), 0)));
                found(place);
                rest = after;
            } else {
                return false;
            }
        }
        self.habits = habits;
        true
    }

    /// Whether the deck has this card's rank and suit.
    pub(super) fn knows(&self, card: Card) -> bool {
        self.deck.zip(card.rank_and_suit()).is_none_or(|((suits, ranks), (rank, suit))| rank <= ranks && suit < suits)
    }

    /// The suit that the atom of a colour or a suit stands for.
    pub(super) fn suit(&mut self, atom: &Atom, text: &str) -> Result<u8, Error> {
        let suit = match atom.meaning {
            Meaning::Suit(suit) if self.reads_plain() => {
                self.habits.suited |= Cells::at(suit.into());
                Some(suit)
            }
            Meaning::Colour(spelling) => {
                self.habits.note(spelling);
                self.style.suit_of(spelling.0)
            }
            Meaning::OwnColour(suit) => {
                Spelling::of(&text[atom.start..atom.end]).into_iter().for_each(|spelling| self.habits.note(spelling));
                Some(suit)
            }
            _ => None,
        };
        suit.ok_or_else(|| self.unknown(text, atom.start))
    }

    /// The error for the word that has the byte `at`.
    pub(super) fn unknown(&self, text: &str, at: usize) -> Error {
        let start = text[..at].trim_end_matches(|letter| !gaps::parts_words(letter)).len();
        let word = quoted(text[start..].split(gaps::parts_words).next().unwrap_or(text));
        let (colours, (suits, ranks)) = (&self.style, self.deck.unwrap_or((4, 13)));
        let named = |suit: u8| match self.reads_plain() {
            true => format!("{} ({})", colours.colour(suit), Hue(suit).word()),
            false => colours.colour(suit).into(),
        };
        let listed = (0..suits).map(named).collect::<Vec<_>>().join(", ");
        let example = format!("{}3", colours.colour(0));
        Error::Unreadable(self.style().word(
            format!("{word} is not a card: write 7H, 10s, Q♦, JK, JK=7H, or a tile such as r7, in {listed}"),
            format!(
                "{word} is not a tile: write a colour and a number from 1 to {ranks}, as in {example}, or j for a joker. \
                 The colours are {listed}; {OWN_COLOURS}"
            ),
        ))
    }
}

fn within_limit(text: &str) -> Result<&str, Error> {
    let too_long = || Error::TextTooLong(MAX_TEXT);
    (text.len() <= MAX_TEXT).then_some(text).ok_or_else(too_long)
}

/// A fence parts melds when it encloses enough cards for one; otherwise it only parts cards.
fn cut_at_fences<'a>(cards: &'a [Typed], text: &str, fences: &[fn(&str) -> bool], fewest: usize) -> Vec<&'a [Typed]> {
    let Some((fence, weaker)) = fences.split_first() else { return vec![cards] };
    let pieces = || cards.chunk_by(|a, b| !fence(a.gap(b, text)));
    match pieces().any(|piece| piece.len() >= fewest) {
        true => pieces().flat_map(|piece| cut_at_fences(piece, text, weaker, fewest)).collect(),
        false => vec![cards],
    }
}
