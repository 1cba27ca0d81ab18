//! What each word means, as `words.txt` has it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::cards::card::Card;

pub const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const COURTS: [(&str, u8); 5] = [("ace", 1), ("ten", 10), ("jack", 11), ("queen", 12), ("king", 13)];
/// The first eight are in the order of the suits.
pub const HUES: [&str; 10] =
    ["blue", "orange", "red", "black", "green", "purple", "white", "magenta", "yellow", "light blue"];

/// A colour, whichever suit it comes to stand for: its place in [`HUES`].
pub type Hue = usize;

/// What one word, letter or number says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// The numbers from the first to the second.
    Numbers(u8, u8),
    /// Likewise, of ranks that only cards have. An ace that comes last is 14.
    Ranks(u8, u8),
    /// Digits that are no tile's number.
    Digits,
    Colour(Hue),
    /// The suit that the user has given this name.
    OwnColour(u8),
    Suit(u8),
    Wild(Card),
    Shortened,
    Through,
    Filler,
    /// A filler that labels a meld.
    Meld,
    /// A filler that labels cards which are in no meld.
    Unmelded,
}

impl Meaning {
    pub const JOKER: Meaning = Meaning::Wild(Card::JOKER);

    fn of_row(name: &str) -> Meaning {
        let others = [
            ("joker", Meaning::JOKER),
            ("shortened", Meaning::Shortened),
            ("through", Meaning::Through),
            ("filler", Meaning::Filler),
            ("meld", Meaning::Meld),
            ("unmelded", Meaning::Unmelded),
        ];
        let mut rows = (HUES.into_iter().zip((0..).map(Meaning::Colour)))
            .chain(SUITS.into_iter().zip((0..).map(Meaning::Suit)))
            .chain(COURTS.map(|(name, rank)| (name, Meaning::Ranks(rank, rank))))
            .chain(others);
        rows.find(|row| row.0 == name).map_or_else(|| Meaning::of_digits(name), |row| row.1)
    }

    /// A number, or three or more in a row with nothing between them, as in `91011`. Zero is a joker.
    pub fn of_digits(digits: &str) -> Meaning {
        let most = Card::MOST_RANKS;
        let spells = |&(first, last): &(u8, u8)| {
            (first..=last).try_fold(digits, |rest, number| rest.strip_prefix(&number.to_string())) == Some("")
        };
        let mut spans = (1..=most).flat_map(|first| (first + 2..=most).map(move |last| (first, last)));
        match digits.parse() {
            Ok(0) => Meaning::JOKER,
            Ok(number) if number <= most => Meaning::Numbers(number, number),
            _ => spans.find(spells).map_or(Meaning::Digits, |(first, last)| Meaning::Numbers(first, last)),
        }
    }

    pub fn ranks(self) -> Option<(u8, u8)> {
        if let Meaning::Numbers(first, last) | Meaning::Ranks(first, last) = self { Some((first, last)) } else { None }
    }
}

struct Vocabulary {
    /// Not a hash map, which valgrind would report to C programmers as possibly leaked.
    meanings: BTreeMap<String, Vec<Meaning>>,
    colours: [Vec<String>; HUES.len()],
    reserved: Vec<&'static str>,
}

static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut known = Vocabulary { meanings: BTreeMap::new(), colours: Default::default(), reserved: Vec::new() };
    let rows = include_str!("words.txt").lines().filter(|line| !line.starts_with('#'));
    for (name, words) in rows.filter_map(|row| row.split_once(':')) {
        let meaning = Meaning::of_row(name);
        if !matches!(
            meaning,
            Meaning::JOKER
                | Meaning::Shortened
                | Meaning::Through
                | Meaning::Filler
                | Meaning::Meld
                | Meaning::Unmelded
        ) {
            known.reserved.extend(words.split('|').take(2).flat_map(str::split_whitespace));
        }
        for word in words.split([' ', '|']).filter(|word| !word.is_empty()).map(|word| folded(&word.replace('_', " ")))
        {
            if let Meaning::Colour(hue) = meaning {
                known.colours[hue].push(word.clone());
            }
            known.meanings.entry(word).or_default().push(meaning);
        }
    }
    known
});

/// Each meaning of a word, in the order of the table.
pub fn meanings(word: &str) -> &'static [Meaning] {
    WORDS.meanings.get(&folded(word)).map_or(&[], Vec::as_slice)
}

/// The words for a colour, its letter first.
pub fn names(hue: Hue) -> &'static [String] {
    &WORDS.colours[hue]
}

/// Whether `word` is the joker's name, or English for a colour, a suit or a rank. A wild tile's name displaces any other.
pub fn is_reserved(word: &str) -> bool {
    ["jk", "joker"].contains(&word) || WORDS.reserved.contains(&word)
}

pub fn hue_named(word: &str) -> Option<Hue> {
    meanings(word).iter().find_map(|meaning| if let &Meaning::Colour(hue) = meaning { Some(hue) } else { None })
}

pub fn is_accent(letter: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&letter)
}

/// In small letters, without accents.
pub fn folded(word: &str) -> String {
    let bare =
        |letter| "àáâäèéêëìíîïòóôöùúûü".chars().zip("aaaaeeeeiiiioooouuuu".chars()).find(|pair| pair.0 == letter);
    let letters = word.chars().flat_map(char::to_lowercase).filter(|&letter| !is_accent(letter));
    letters.map(|letter| if letter.is_ascii() { letter } else { bare(letter).map_or(letter, |pair| pair.1) }).collect()
}
