//! How one user writes: which names they have for the colours, and what in that deserves a warning.

use super::atoms::Atom;
use super::phrases::Phrase;
use super::quoted;
use super::vocabulary::{Hue, Meaning, Spelling};
use crate::cards::card::{Card, SUIT_LETTERS};
use crate::cards::cells::Cells;
use crate::cards::error::Error;
use crate::cards::notation::{Colours, Notation};

pub const OWN_COLOURS: &str = "name your own with --colours (\"colours\" in JSON and in Python)";
/// The order in which suits go to colours that have none: a set with green is likeliest to lack black.
const SPARE_SUITS: [u8; 8] = [3, 1, 0, 2, 4, 5, 6, 7];

/// What has been met in the texts read so far.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// For each colour, a bit for each of its names.
    spellings: [u16; Hue::COUNT],
    /// Cards of each suit that was written as a suit.
    pub suited: Cells,
    pub lone_j: bool,
    /// A suit's letter was written otherwise than in `7H`, so it may have been meant for a colour.
    has_odd_suit: bool,
    /// Yellow was written otherwise than in `y5`, which has always been answered as `o5`.
    has_own_yellow: bool,
    /// Several colours were written as one word.
    has_joined_colours: bool,
}

impl Habits {
    #[inline]
    pub fn note(&mut self, Spelling(hue, name): Spelling) {
        self.spellings[usize::from(hue.0)] |= 1 << name;
    }

    pub fn note_phrase(&mut self, phrase: &Phrase, text: &str) {
        let Phrase { colours, ranks } = phrase;
        let (colour, rank) = (&colours[0], &ranks[0]);
        self.has_joined_colours |= colours.get(1).is_some_and(|next| colour.touches(next));
        let is_yellow = |atom: &Atom| matches!(atom.meaning, Meaning::Colour(Spelling(Hue::YELLOW, _)));
        let is_free_form = colours.len() + ranks.len() > 2
            || colour.end != colour.start + 1
            || !colour.touches(rank)
            || rank.meaning.ranks().is_some_and(|(first, last)| first != last);
        self.has_own_yellow |= is_free_form && colours.iter().any(is_yellow);
        self.has_odd_suit |= colours.iter().any(|atom| match text.as_bytes()[atom.start..atom.end] {
            [letter] => atom.meaning.is_suit() && (letter.is_ascii_lowercase() || phrase.is_colour_first()),
            _ => false,
        });
    }

    #[inline]
    pub fn has_colours(&self) -> bool {
        self.spellings != [0; Hue::COUNT]
    }

    fn names(&self, hue: Hue) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let bits = self.spellings[usize::from(hue.0)];
        hue.names().iter().enumerate().filter(move |(place, _)| bits >> place & 1 == 1).map(|(_, &name)| name)
    }

    fn has(&self, hue: Hue) -> bool {
        self.spellings[usize::from(hue.0)] != 0
    }

    /// The names of a set of `suits` colours that has these tiles, if it is not the usual set.
    pub fn colours(&self, suits: u8) -> Result<Notation, Error> {
        let has_guest = self.has(Hue::GREEN) && Hue::GREEN.0 >= suits;
        let is_yellow = self.has(Hue::YELLOW) && !self.has(Hue::ORANGE);
        // Beside `l` or `bl` for blue, `b` is black.
        let mut blues = self.names(Hue::BLUE).filter(|name| name.len() <= 2);
        let other_blue = blues.next().filter(|&name| name == "b" && !self.has(Hue::BLACK)).and(blues.next());
        if !(has_guest || other_blue.is_some() || is_yellow && self.has_own_yellow) {
            return Ok(Notation::Tiles);
        }
        let is_named = |&hue: &Hue| if hue == Hue::YELLOW { is_yellow } else { self.has(hue) };
        let names: Vec<&str> = Hue::all().filter(is_named).map(Hue::letter).chain(other_blue).collect();
        if names.len() > suits.into() {
            let (count, names) = (names.len(), names.join(", "));
            return Err(Error::Unreadable(format!(
                "the tiles have {count} colours ({names}), and this game has {suits}"
            )));
        }
        Colours::assigned(&names, suits)
    }

    /// Refuses `bk10` where it is as likely two tiles as one.
    pub fn require_one_reading(&self) -> Result<(), Error> {
        let short_names = |hue| self.names(hue).filter(|name| name.len() == 2);
        for hue in Hue::all() {
            let is_doubtful = (self.has_joined_colours || self.names(hue).any(|name| name == hue.letter()))
                && Hue::all().all(|other| other == hue || short_names(other).next().is_none());
            for name in short_names(hue).filter(|_| is_doubtful) {
                if let Some((a, b)) = Spelling::of(&name[..1]).zip(Spelling::of(&name[1..])).filter(|(a, b)| a.0 != b.0)
                {
                    let (one, letter, backwards) = (hue.word(), hue.letter(), [b.0.letter(), a.0.letter()].concat());
                    return Err(Error::Unreadable(format!(
                        "\"{name}\" could be {one}, or {} and {}; write {letter} or {backwards}",
                        a.0.word(),
                        b.0.word()
                    )));
                }
            }
        }
        Ok(())
    }

    /// Refuses letters that could be other colours than they seem.
    pub fn require_no_doubt(&self, is_game_of_tiles: bool) -> Result<(), Error> {
        if self.suited.any() && (self.has_colours() || self.has_odd_suit && is_game_of_tiles) {
            let suit = (0..4).find(|&suit| self.suited.meets(Cells::suit(suit.into()))).unwrap_or(0);
            let (letter, colour) = (char::from(SUIT_LETTERS[usize::from(suit)].to_ascii_lowercase()), Hue(suit).word());
            let readings = format!("{letter} could be a suit, which stands for {colour}, or another colour");
            return Err(Error::Unreadable(format!("{readings}; {OWN_COLOURS}")));
        }
        if self.has(Hue::YELLOW) && self.has(Hue::ORANGE) {
            return Err(Error::Unreadable(format!("yellow and orange could be one colour or two; {OWN_COLOURS}")));
        }
        Ok(())
    }
}

impl Colours {
    /// A user's names for `suits` colours: `r,b,h,o`, `rbho` or `rot blau schwarz gelb`.
    pub(crate) fn named(text: &str, suits: u8) -> Result<Notation, Error> {
        let refuse = |why: String| Err(Error::BadColours { given: quoted(text), fault: why });
        if text.len() > 4 * Colours::ROOM {
            return refuse("are too long".into());
        }
        let mut names: Vec<&str> = text.split(super::gaps::parts_words).filter(|name| !name.is_empty()).collect();
        if let [word] = names[..] {
            names = word.split_inclusive(|_| true).collect();
        }
        for (place, name) in names.iter().enumerate() {
            if !name.chars().all(char::is_alphabetic) {
                return refuse("must be letters or words, as in r,b,h,o".into());
            }
            if matches!(Meaning::of(name), Some(Meaning::J | Meaning::Wild(Card::JOKER))) {
                return refuse(format!("include {name}, which is the joker"));
            }
            if names[..place].contains(name) {
                return refuse(format!("have {name} twice"));
            }
        }
        if names.len() != usize::from(suits) {
            return refuse(format!("are {}, and this game has {suits}", names.len()));
        }
        Colours::assigned(&names, suits)
    }

    /// Each name that is a known colour's keeps that colour if it can, and the others take the rest.
    fn assigned(names: &[&str], suits: u8) -> Result<Notation, Error> {
        let mut slots: Vec<Option<&str>> = vec![None; suits.into()];
        let mut ordered = names.to_vec();
        // `b` gives way to any other name for blue.
        ordered.sort_by_key(|name| name.eq_ignore_ascii_case(Hue::BLUE.letter()));
        ordered.retain(|name| {
            let home = Spelling::of(name).and_then(|Spelling(hue, _)| slots.get_mut(usize::from(hue.home())));
            home.filter(|slot| slot.is_none()).map(|slot| *slot = Some(name)).is_none()
        });
        ordered.sort_by_key(|name| !name.eq_ignore_ascii_case(Hue::BLUE.letter()));
        let is_spare = |&suit: &usize| slots.get(suit) == Some(&None);
        let spare: Vec<usize> = SPARE_SUITS.into_iter().map(usize::from).filter(is_spare).collect();
        for (suit, name) in spare.into_iter().zip(ordered) {
            slots[suit] = Some(name);
        }
        let names: Vec<&str> = Hue::all().zip(slots).map(|(hue, name)| name.unwrap_or(hue.letter())).collect();
        let too_long = || Error::ColoursTooLong(Colours::ROOM - 8);
        Colours::new(&names).map(Notation::OwnColours).ok_or_else(too_long)
    }
}

impl Notation {
    /// The suit that these names give to a known colour, if they leave it one.
    pub(super) fn suit_of(&self, hue: Hue) -> Option<u8> {
        let called =
            |hue: Hue| self.own_colours().position(|name| Spelling::of(name).is_some_and(|known| known.0 == hue));
        match self.own_colours().next().is_none() {
            true => Some(hue.home()),
            false => called(hue).or_else(|| called(Hue(hue.home()))).map(|suit| suit as u8),
        }
    }
}
