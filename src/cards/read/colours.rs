//! Which colour a user means by which word.

use super::gaps::parts_words;
use super::phrases::Phrase;
use super::vocabulary::{HUES, Hue, Meaning, SUITS, folded, hue_named, meanings, names};
use crate::cards::error::Error;
use crate::cards::notation::{Colours, Notation};
use crate::cards::unknown::quoted;
use crate::sorting::SmallSort;

const BLUE: Hue = 0;
const ORANGE: Hue = 1;
const BLACK: Hue = 3;
const GREEN: Hue = 4;
const YELLOW: Hue = 8;
const LIGHT_BLUE: Hue = 9;
/// The order in which suits go to colours that have none: a set with green is likeliest to lack black.
const SPARE_SUITS: [usize; 8] = [3, 1, 0, 2, 4, 5, 6, 7];

/// The suit that a colour stands for, unless another has taken it.
fn home(hue: Hue) -> usize {
    match hue {
        YELLOW => ORANGE,
        LIGHT_BLUE => BLUE,
        _ => hue,
    }
}

/// What has been met in the texts read so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// For each colour, a bit for each of its names. The lowest is its letter.
    pub names: [u64; HUES.len()],
    /// A suit that was written as a suit.
    pub suit: Option<u8>,
    pub has_lone_j: bool,
    /// A suit's letter was written otherwise than in `7H`, so it may have been meant for a colour.
    pub has_odd_suit: bool,
    has_joined_colours: bool,
    /// Yellow was written otherwise than in `y5`, which is answered as `o5`.
    has_own_yellow: bool,
}

impl Usage {
    pub fn note(&mut self, phrase: &Phrase) {
        for colour in &phrase.colours {
            let word = folded(colour.word);
            if let Meaning::Suit(suit) = colour.meaning {
                self.suit = Some(suit);
                self.has_odd_suit |= colour.is_letter() && (word == colour.word || phrase.is_colour_first());
            } else if let Some(hue) = hue_named(&word) {
                self.names[hue] |= 1 << names(hue).iter().position(|name| *name == word).unwrap_or(0);
                self.has_own_yellow |= hue == YELLOW && !(colour.is_letter() && colour.end == phrase.ranks[0].start);
            }
        }
        self.has_joined_colours |= phrase.colours.windows(2).any(|pair| pair[0].end == pair[1].start);
    }

    #[inline]
    pub fn has_colours(&self) -> bool {
        self.names != [0; HUES.len()]
    }

    /// Whether the only colours are the usual letters of a deck of so many `suits`.
    #[inline]
    pub fn is_usual(&self, suits: u8) -> bool {
        self.names.iter().enumerate().all(|(hue, &names)| names <= u64::from(hue < suits.into()))
    }

    fn has(&self, hue: Hue) -> bool {
        self.names[hue] != 0
    }

    fn words(&self) -> impl Iterator<Item = (Hue, &'static str)> + Clone {
        let all = (0..HUES.len()).flat_map(|hue| names(hue).iter().enumerate().map(move |name| (hue, name)));
        all.filter(|&(hue, (at, _))| self.names[hue] >> at & 1 == 1).map(|(hue, (_, name))| (hue, name.as_str()))
    }

    /// A short name for blue that stands beside `b`, which is then black.
    fn other_blue(&self) -> Option<&'static str> {
        self.words()
            .filter(|_| self.names[BLUE] & 1 == 1)
            .find(|&(hue, name)| hue == BLUE && name != "b" && name.len() <= 2)
            .map(|word| word.1)
    }

    /// The notation of a set of `suits` colours that has these tiles.
    pub fn notation(&self, suits: u8) -> Result<Notation, Error> {
        let (has_guest, other_blue) =
            (self.has(GREEN) && GREEN >= suits.into(), self.other_blue().filter(|_| !self.has(BLACK)));
        if !(has_guest || other_blue.is_some() || self.has_own_yellow) {
            return Ok(Notation::Tiles);
        }
        let hues = (0..HUES.len()).filter(|&hue| self.has(hue));
        let letters: Vec<&str> = hues.map(|hue| names(hue)[0].as_str()).chain(other_blue).collect();
        if letters.len() > suits.into() {
            let (count, letters) = (letters.len(), letters.join(", "));
            let fault = format!("the tiles have {count} colours ({letters}), and this game has {suits}");
            return Err(Error::OtherColours(fault));
        }
        assigned(&letters, suits)
    }

    /// Refuses words that could be other colours than they seem. Only a `whole` position can make `b` black.
    pub fn require_one_reading(&self, is_whole: bool) -> Result<(), Error> {
        let refuse = |readings: String| Err(Error::OtherColours(readings));
        if let Some(suit) = self.suit.map(usize::from).filter(|_| self.has_colours() || self.has_odd_suit && is_whole) {
            let (name, colour) = (SUITS[suit], HUES[suit]);
            let letter = &name[..1];
            return refuse(format!(
                "among tiles, {letter} could be {name}, which stand for {colour}, or another colour"
            ));
        }
        if self.is_usual(GREEN as u8) {
            return Ok(());
        }
        if let Some(hue) = [YELLOW, LIGHT_BLUE].into_iter().find(|&hue| self.has(hue) && self.has(home(hue))) {
            return refuse(format!("{} and {} could be one colour or two", HUES[hue], HUES[home(hue)]));
        }
        if let Some(name) = self.other_blue().filter(|_| !is_whole || self.has(BLACK)) {
            return refuse(format!("b and {name} could be one colour or two"));
        }
        let has_letter = |hue: Hue| self.names[hue] & 1 == 1;
        for (hue, name) in self.words().filter(|word| word.1.is_ascii() && word.1.len() > 1) {
            let (first, rest) =
                (hue_named(&name[..1]).filter(|&first| names(first)[0] == name[..1]), hue_named(&name[1..]));
            if let Some(other) =
                first.filter(|&other| name.len() > 3 && other != hue && has_letter(other) && !has_letter(hue))
            {
                return refuse(format!("beside {name}, {} could be {} or {}", &name[..1], HUES[hue], HUES[other]));
            }
            if let Some((one, other)) = first.zip(rest).filter(|(one, other)| name.len() == 2 && one != other)
                && (self.has_joined_colours || has_letter(hue))
            {
                return refuse(format!("\"{name}\" could be {}, or {} and {}", HUES[hue], HUES[one], HUES[other]));
            }
        }
        Ok(())
    }
}

impl Notation {
    /// That of a user's names for `suits` colours: `r,b,h,o`, `rbho` or `rot blau schwarz gelb`.
    pub(super) fn of_colours(text: &str, suits: u8) -> Result<Notation, Error> {
        let refuse = |fault: String| Err(Error::BadColours { given: quoted(text), fault });
        if text.len() > 4 * Colours::ROOM {
            return refuse("are too long".into());
        }
        let mut names: Vec<&str> = text.split(parts_words).filter(|name| !name.is_empty()).collect();
        if let [word] = names[..] {
            names = word.split_inclusive(|_| true).collect();
        }
        for (at, name) in names.iter().enumerate() {
            match () {
                _ if !name.chars().all(char::is_alphabetic) => refuse("must be letters or words, as in r,b,h,o".into()),
                _ if meanings(name).contains(&Meaning::JOKER) => refuse(format!("include {name}, which is the joker")),
                _ if names[..at].contains(name) => refuse(format!("have {name} twice")),
                _ => continue,
            }?;
        }
        if names.len() != usize::from(suits) {
            return refuse(format!("are {}, and this game has {suits}", names.len()));
        }
        assigned(&names, suits)
    }

    /// The suit that a colour or a suit stands for, if these colours leave it one.
    pub(super) fn suit_of(&self, meaning: Meaning) -> Option<u8> {
        let called = |hue: Hue| self.own_colours().position(|name| hue_named(name) == Some(hue));
        match (meaning, matches!(self, Notation::OwnColours(_))) {
            (Meaning::OwnColour(suit), _) | (Meaning::Suit(suit), false) => Some(suit),
            (Meaning::Colour(hue), false) => Some(home(hue) as u8),
            (Meaning::Colour(hue), true) => called(hue).map(|suit| suit as u8),
            _ => None,
        }
    }
}

/// Each name that is a known colour's keeps that colour if it can, and the others take the rest.
fn assigned(given: &[&str], suits: u8) -> Result<Notation, Error> {
    let (mut slots, mut ordered) = (vec![None; suits.into()], given.to_vec());
    // `b` gives way to any other name for blue, and then has the first choice.
    ordered.small_sort_by_key(|name| name.eq_ignore_ascii_case("b"));
    ordered.retain(|&name| {
        let slot = hue_named(name).and_then(|hue| slots.get_mut(home(hue)));
        slot.filter(|slot| slot.is_none()).map(|slot| *slot = Some(name)).is_none()
    });
    ordered.small_sort_by_key(|name| !name.eq_ignore_ascii_case("b"));
    let spare: Vec<usize> = SPARE_SUITS.into_iter().filter(|&suit| slots.get(suit) == Some(&None)).collect();
    spare.into_iter().zip(ordered).for_each(|(suit, name)| slots[suit] = Some(name));
    let all: Vec<&str> = slots.iter().enumerate().map(|(hue, name)| name.unwrap_or(&names(hue)[0])).collect();
    Colours::new(&all).map(Notation::OwnColours).ok_or(Error::ColoursTooLong(Colours::ROOM - 8))
}
