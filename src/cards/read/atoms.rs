//! Cutting text into ranks, suits, colours and jokers, and settling what its letters and dashes mean.

use super::gaps;
use super::vocabulary::{Hue, Meaning, Spelling};
use crate::cards::card::Card;
use crate::cards::notation::Notation;

const JACK: u8 = 11;
pub const KING: u8 = 13;
const SELECTORS: &[char] = &['\u{FE0E}', '\u{FE0F}'];

/// The least piece of text that has a meaning, and the bytes that it takes.
#[derive(Clone, Copy)]
pub struct Atom {
    pub meaning: Meaning,
    pub start: usize,
    pub end: usize,
}

impl Atom {
    pub fn touches(&self, next: &Atom) -> bool {
        self.end == next.start
    }

    pub fn gap<'a>(&self, next: &Atom, text: &'a str) -> &'a str {
        &text[self.end..next.start]
    }
}

/// The atoms of `text`, or the byte at which it has none.
pub fn atoms(text: &str, colours: &Notation) -> Result<Vec<Atom>, usize> {
    let (mut atoms, mut start) = (Vec::<Atom>::new(), 0);
    while let Some(letter) = text[start..].chars().next() {
        let rest = &text[start..];
        let run = |is_kin: fn(&char) -> bool| rest.chars().take_while(is_kin).map(char::len_utf8).sum::<usize>();
        let end = start + run(char::is_ascii_digit).max(run(|letter| letter.is_alphabetic())).max(letter.len_utf8());
        let word = &text[start..end];
        let whole = match letter.is_ascii_digit() {
            true if numbers_a_line(text, start, end) => Some(Meaning::Filler),
            true => Meaning::of_digits(word),
            false => meaning(word, colours),
        };
        if let Some(last) = atoms.last_mut().filter(|last| last.end == start && SELECTORS.contains(&letter)) {
            last.end = end;
        } else if let Some([rank, suit]) = Meaning::of_picture(letter) {
            atoms.extend([Atom { meaning: rank, start, end }, Atom { meaning: suit, start: end, end }]);
        } else if let Some(meaning) = whole {
            atoms.extend((meaning != Meaning::Filler).then_some(Atom { meaning, start, end }));
        } else if letter.is_alphabetic() {
            for (offset, letter) in word.char_indices() {
                let (start, end) = (start + offset, start + offset + letter.len_utf8());
                atoms.push(Atom { meaning: meaning(&text[start..end], colours).ok_or(start)?, start, end });
            }
        } else if !gaps::is_separator(letter) {
            return Err(start);
        }
        start = end;
    }
    Ok(atoms)
}

/// Whether the digits between two bytes only count the lines of a list, as in `2. r4 r5 r6`.
fn numbers_a_line(text: &str, start: usize, end: usize) -> bool {
    text[end..].starts_with(". ")
        && text[..start].trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n')
}

fn meaning(word: &str, colours: &Notation) -> Option<Meaning> {
    let own = |is_same: &dyn Fn(&str) -> bool| colours.own_colours().position(is_same);
    let suit = own(&|name| name == word).or_else(|| own(&|name| name.to_lowercase() == word.to_lowercase()));
    suit.map(|suit| Meaning::OwnColour(suit as u8)).or_else(|| Meaning::of(word))
}

/// The atoms between two walls, with each `J` and `K` settled, each range as one atom, and jokers' labels dropped.
pub fn settled(clause: &[Atom], text: &str) -> Vec<Atom> {
    let has = |atoms: &[Atom], test: fn(Meaning) -> bool| atoms.iter().any(|atom| test(atom.meaning));
    let has_suits = has(clause, Meaning::is_suit) && !has(clause, Meaning::is_colour);
    let words: Vec<&[Atom]> = clause.chunk_by(Atom::touches).collect();
    let mut atoms = Vec::new();
    for (place, &word) in words.iter().enumerate() {
        let is_of_cards = has(word, Meaning::is_suit) || has_suits && !has(word, |one| one.is_rank() && !is_court(one));
        let is_jack = is_of_cards && (word.len() > 1 || is_jack(&words, place, text));
        let settle = |&atom: &Atom| match atom.meaning {
            Meaning::J if is_jack => Atom { meaning: Meaning::Ranks(JACK, JACK), ..atom },
            Meaning::J => Atom { meaning: Meaning::Wild(Card::JOKER), ..atom },
            Meaning::K if is_of_cards => Atom { meaning: Meaning::Ranks(KING, KING), ..atom },
            Meaning::K => Atom { meaning: Meaning::Colour(Spelling(Hue::BLACK, 0)), ..atom },
            _ => atom,
        };
        atoms.extend(word.iter().map(settle));
    }
    let atoms = without_labels(&atoms, text);
    let chains =
        atoms.chunk_by(|a, b| a.touches(b) || gaps::is_dash(a.gap(b, text)) || gaps::is_through(a.gap(b, text)));
    chains.flat_map(|chain| with_ranges(chain, text)).collect()
}

fn is_court(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Ranks(..) | Meaning::K)
}

/// Whether a `J` that stands alone among cards has a suit to share, as in `9 10 J of hearts` or `♠ J Q K`.
fn is_jack(words: &[&[Atom]], place: usize, text: &str) -> bool {
    let alone = |at: usize| words.get(at).filter(|word| word.len() == 1).map(|word| word[0].meaning);
    let (before, after) = (alone(place.wrapping_sub(1)), alone(place + 1));
    let is_dashed = |at: usize| {
        words.get(at + 1).is_some_and(|next| gaps::is_dash(words[at][words[at].len() - 1].gap(&next[0], text)))
    };
    let starts_range = is_dashed(place) && words[place + 1][0].meaning == Meaning::K && !is_dashed(place + 1);
    before.is_some_and(|one| one.is_rank() || one.is_suit() && words[0][0].meaning.is_suit())
        || after.is_some_and(|one| is_court(one) || one.is_suit() && !words[0][0].meaning.is_suit())
        || starts_range && !(place > 0 && is_dashed(place - 1))
}

/// Jokers are all alike, so the colour of `red joker` or `RJ` and the number of `J1` say nothing.
fn without_labels(atoms: &[Atom], text: &str) -> Vec<Atom> {
    let is_joker = |atom: &Atom| atom.meaning == Meaning::Wild(Card::JOKER);
    let words: Vec<&[Atom]> = atoms.chunk_by(Atom::touches).collect();
    let mut kept = Vec::<Atom>::new();
    for (place, &word) in words.iter().enumerate() {
        let is_labelled = match word {
            [a, b] if is_joker(a) => b.meaning.is_colour() || matches!(b.meaning, Meaning::Numbers(_, ..=2)),
            [a, b] => a.meaning.is_colour() && is_joker(b),
            _ => false,
        };
        if is_labelled {
            kept.push(Atom { meaning: Meaning::Wild(Card::JOKER), start: word[0].start, end: word[1].end });
        } else if let ([colour], Some([joker])) = (word, words.get(place + 1))
            && colour.meaning.is_colour()
            && is_joker(joker)
            && !gaps::is_fenced(colour.gap(joker, text))
        {
            // Unless the colour has a number before it, as in `5 red j`, or after it, as in `red j 5 6`.
            let follows_number =
                atoms[0].meaning.is_rank() && kept.last().is_some_and(|last| !gaps::is_fenced(last.gap(colour, text)));
            let leads_number = !atoms[0].meaning.is_rank()
                && words[place + 1..]
                    .iter()
                    .find(|word| !is_joker(&word[0]))
                    .is_some_and(|word| word[0].meaning.is_rank());
            kept.extend((follows_number || leads_number).then_some(*colour));
        } else {
            kept.extend(word);
        }
    }
    kept
}

/// One dash between two numbers is a range, as in `k1-5`. Several only part them, as in `k1-3-5`.
fn with_ranges(chain: &[Atom], text: &str) -> Vec<Atom> {
    let from_first_rank = &chain[chain.iter().position(|atom| atom.meaning.is_rank()).unwrap_or(0)..];
    let up_to_last_rank =
        &from_first_rank[..=from_first_rank.iter().rposition(|atom| atom.meaning.is_rank()).unwrap_or(0)];
    let is_one_dash = up_to_last_rank.windows(2).filter(|pair| !pair[0].touches(&pair[1])).count() == 1;
    let mut atoms = Vec::<Atom>::new();
    for atom in chain {
        if let Some(last) = atoms.last_mut().filter(|last| !last.touches(atom))
            && (is_one_dash || gaps::is_through(last.gap(atom, text)))
            && let Some(((first, _), (_, end))) = last.meaning.ranks().zip(atom.meaning.ranks())
        {
            let (low, high) = (first.min(end), first.max(end));
            last.meaning = match atom.meaning {
                Meaning::Ranks(1, _) => Meaning::Ranks(first, KING + 1),
                _ if is_court(atom.meaning) || is_court(last.meaning) => Meaning::Ranks(low, high),
                // `12-1` could go down, or turn the corner. A range that runs backwards is refused later.
                _ => Meaning::Numbers(first, end),
            };
            last.end = atom.end;
        } else {
            atoms.push(*atom);
        }
    }
    atoms
}
