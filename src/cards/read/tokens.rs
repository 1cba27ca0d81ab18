//! Cutting text into ranks, suits, colours and jokers.

use super::gaps::{self, Gap};
use super::vocabulary::{self, HUES, Meaning, hue_named, is_accent};
use crate::cards::card::Card;
use crate::cards::notation::Notation;

/// The least piece of text that has a meaning.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub meaning: Meaning,
    /// Its meaning as a card's rank, if it has another as well: `J`, `K` and `re`.
    as_rank: Option<Meaning>,
    pub word: &'a str,
    pub start: usize,
    pub end: usize,
    /// What parts it from the token before.
    pub gap: Gap,
}

/// Why the words that reach from byte `start` to `end` are not read. Without `readings`, they have none.
pub struct Fault {
    pub start: usize,
    pub end: usize,
    pub readings: Option<String>,
}

impl<'a> Token<'a> {
    /// One joker that is written as two tokens.
    pub fn joker(first: &Token<'a>, last: &Token) -> Token<'a> {
        Token { meaning: Meaning::JOKER, end: last.end, ..*first }
    }

    pub fn is_rank(&self) -> bool {
        self.meaning.ranks().is_some()
    }

    pub fn is_suit(&self) -> bool {
        matches!(self.meaning, Meaning::Suit(_))
    }

    pub fn is_colour(&self) -> bool {
        matches!(self.meaning, Meaning::Colour(_) | Meaning::OwnColour(_))
    }

    pub fn is_letter(&self) -> bool {
        self.word.len() == 1
    }

    pub fn unknown(&self) -> Fault {
        Fault { start: self.start, end: self.end, readings: None }
    }

    /// The fault of the words from this token to `last`, which could be any of several `readings`.
    pub fn doubt(&self, last: &Token, readings: impl Into<String>) -> Fault {
        Fault { start: self.start, end: last.end, readings: Some(readings.into()) }
    }
}

/// The tokens of each word.
pub fn words<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| next.gap <= Gap::Dash)
}

pub fn tokens<'a>(text: &'a str, notation: &Notation) -> Result<Vec<Token<'a>>, Fault> {
    let (mut tokens, mut start, mut follows_label) = (Vec::<Token>::new(), 0, false);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = word_length(rest, first, notation);
        let (word, after) = rest.split_at(length);
        let is_line_start = || text[..start].trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n');
        let is_label = (after.starts_with(". ") || after.starts_with(") ")) && is_line_start()
            || follows_label && after.starts_with(':');
        let fault = |readings| Fault { start, end: start + length, readings };
        let pieces = match meanings(word, notation)[..] {
            _ if Gap::of_mark(first).is_some() || is_label && first.is_ascii_digit() => Vec::new(),
            [Meaning::Through | Meaning::Filler | Meaning::Meld | Meaning::Unmelded] => Vec::new(),
            [Meaning::Colour(one), Meaning::Colour(other)] => {
                return Err(fault(Some(format!("{} or {}", HUES[one], HUES[other]))));
            }
            [] | [Meaning::Shortened] => split(word, after, notation).map_err(fault)?,
            ref found => vec![(word, found.to_vec())],
        };
        let mut at = start;
        for (word, found) in pieces {
            let from = tokens.last().map_or(0, |last| last.end);
            let as_rank = found.iter().copied().find(|one| found.len() > 1 && one.ranks().is_some());
            let meaning = found.into_iter().find(|&one| Some(one) != as_rank).expect("a word has a meaning");
            let gap = if tokens.is_empty() { Gap::Wall } else { Gap::of(&text[from..at]) };
            let end = text.len() - text[at + word.len()..].trim_start_matches(['\u{FE0E}', '\u{FE0F}']).len();
            tokens.push(Token { meaning, as_rank, word, start: at, end, gap });
            if gaps::ends_in_minus(&text[..at]) {
                return Err(fault(None));
            }
            at = end;
        }
        follows_label = vocabulary::meanings(word) == [Meaning::Meld] || follows_label && matches!(first, ' ' | '#');
        start = at.max(start + length);
    }
    tokens.chunk_by_mut(|_, next| next.gap < Gap::Wall).for_each(settle);
    Ok(tokens)
}

/// How many bytes the first word of `text` has. Chinese has no spaces, so there it is the longest known word.
fn word_length(text: &str, first: char, notation: &Notation) -> usize {
    let is_chinese = |letter: char| ('\u{3400}'..='\u{9FFF}').contains(&letter);
    let is_spelt = |letter: char| letter.is_alphabetic() && !is_chinese(letter) || is_accent(letter);
    let run = |text: &str, is_kin: &dyn Fn(char) -> bool| text.len() - text.trim_start_matches(is_kin).len();
    let is_known = |&end: &usize| !meanings(&text[..end], notation).is_empty();
    let length = run(text, &is_spelt).max(run(text, &|digit| digit.is_ascii_digit()));
    let longer = match text[length..].strip_prefix(' ') {
        _ if is_chinese(first) => {
            text.char_indices().take(4).map(|(at, last)| at + last.len_utf8()).filter(is_known).last()
        }
        Some(next) if is_spelt(first) => Some(length + 1 + run(next, &is_spelt)).filter(is_known),
        _ => None,
    };
    longer.unwrap_or(length.max(first.len_utf8()))
}

/// A user's own colours and a plugin's wild tiles come before the table's words.
fn meanings(word: &str, notation: &Notation) -> Vec<Meaning> {
    let own = |is_same: &dyn Fn(&str) -> bool| notation.own_colours().position(is_same);
    let suit = own(&|name| name == word).or_else(|| own(&|name| vocabulary::folded(name) == vocabulary::folded(word)));
    match suit.map(|suit| Meaning::OwnColour(suit as u8)).or_else(|| Card::named(word).map(Meaning::Wild)) {
        Some(meaning) => vec![meaning],
        None if word.bytes().all(|digit| digit.is_ascii_digit()) => vec![Meaning::of_digits(word)],
        None => vocabulary::meanings(word).to_vec(),
    }
}

type Pieces<'a> = Vec<(&'a str, Vec<Meaning>)>;

/// The pieces of a word that is not known whole: `🂺`, `Herzdame`, `kro`, `JsQs`. Otherwise, any readings that it has.
fn split<'a>(word: &'a str, after: &str, notation: &Notation) -> Result<Pieces<'a>, Option<String>> {
    if let Some([rank, suit]) = word.parse().ok().and_then(picture) {
        return Ok(vec![(word, vec![rank]), ("", vec![suit])]);
    }
    let piece = |piece: &'a str| (piece, meanings(piece, notation));
    for (at, _) in word.char_indices().skip(3).take(12).filter(|&(at, _)| at + 3 <= word.len()) {
        let halves = [piece(&word[..at]), piece(&word[at..])];
        if let ([Meaning::Suit(_)], [Meaning::Ranks(..) | Meaning::Numbers(..)])
        | ([Meaning::Colour(_)], [Meaning::JOKER]) = (&halves[0].1[..], &halves[1].1[..])
        {
            return Ok(halves.into());
        }
    }
    let letters: Pieces = word.split_inclusive(|_| true).map(piece).collect();
    let kind = |(letter, found): &(&str, Vec<Meaning>)| match found[..] {
        [Meaning::Colour(hue), ..] if vocabulary::names(hue)[0].eq_ignore_ascii_case(letter) => {
            [b'c', b'k'][found.len() - 1]
        }
        [Meaning::OwnColour(_)] => b'c',
        [Meaning::Suit(_)] => b's',
        [Meaning::Ranks(..), ..] => [b'r', b'j'][found.len() - 1],
        _ => b'?',
    };
    let shape: Vec<u8> = letters.iter().map(kind).collect();
    let only = |kinds: &[u8], part: &[u8]| part.iter().all(|kind| kinds.contains(kind));
    let alternates = shape.windows(2).all(|pair| (pair[0] == b's') != (pair[1] == b's'));
    let starts_range = after.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(['-', '.']);
    if letters.windows(2).any(|pair| pair[0].1 == pair[1].1 && shape[0] == b'c') {
        return Err(None);
    }
    if only(b"ck", &shape) && shape.contains(&b'c') || only(b"s", &shape) {
        // Two letters are as likely to shorten one colour, or to end in the letter of a copy.
        let is_short = shape.len() == 2 && !(starts_range && after.starts_with(|digit: char| digit.is_ascii_digit()));
        if is_short || !vocabulary::meanings(word).is_empty() {
            let named: Vec<_> = letters.iter().map(|one| hue_named(one.0).map_or(one.0, |hue| HUES[hue])).collect();
            return Err(Some(format!("one {}, or {}", notation.noun(), named.join(" and "))));
        }
        return Ok(letters);
    }
    let is_of_cards = only(b"rjks", &shape) && (alternates || only(b"rjk", &shape[..shape.len() - 1]));
    (is_of_cards || shape.len() == 2 && only(b"cj", &shape)).then_some(letters).ok_or(None)
}

/// The rank and the suit of one of Unicode's playing cards, which have a knight below the queen.
fn picture(letter: char) -> Option<[Meaning; 2]> {
    let offset = u8::try_from(u32::from(letter).checked_sub(0x1F0A0)?).ok().filter(|&offset| offset < 64)?;
    let rank = match offset % 16 {
        rank @ 1..=11 => rank,
        rank @ 13..=14 => rank - 1,
        _ => return None,
    };
    Some([Meaning::Ranks(rank, rank), Meaning::Suit(3 - offset / 16)])
}

/// Makes a rank of each `J`, `K` and `re` that has a suit to go with, as in `9 10 J of hearts` but not `8H 9H J`.
fn settle(line: &mut [Token]) {
    let Some(suit) = line.iter().position(Token::is_suit) else { return };
    let is_suit_first = !line[..suit].iter().any(|token| token.is_rank() || token.as_rank.is_some());
    for at in 0..line.len() {
        let touches = |at: usize| line.get(at).is_some_and(|token| token.gap == Gap::Nothing);
        let bare = |at: usize| line.get(at).filter(|_| !touches(at) && !touches(at + 1));
        let is_court =
            |token: &Token| matches!(token.meaning, Meaning::Ranks(..)) || token.as_rank.is_some() && token.is_colour();
        let starts_range =
            line.get(at + 1).is_some_and(|next| next.gap == Gap::Dash && next.word.eq_ignore_ascii_case("k"));
        let is_jack = touches(at)
            || touches(at + 1)
            || starts_range && line[at].gap != Gap::Dash
            || bare(at.wrapping_sub(1))
                .is_some_and(|last| last.is_rank() || last.is_suit() && is_suit_first && line[at].gap < Gap::Comma)
            || bare(at + 1).is_some_and(|next| is_court(next) || next.is_suit() && !is_suit_first);
        let is_numbered = touches(at + 1)
            && matches!(line[at + 1].meaning, Meaning::Numbers(..) | Meaning::JOKER)
            && !touches(at)
            && !touches(at + 2)
            && line[at + 1].as_rank.is_none();
        if let Some(rank) = line[at].as_rank.filter(|_| !is_numbered && (is_jack || line[at].is_colour())) {
            line[at].meaning = rank;
        }
    }
}
