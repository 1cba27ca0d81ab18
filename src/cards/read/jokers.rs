//! The numbers and colours that only tell one joker from another, as in `joker-1` and `red joker`.

use super::gaps::Gap;
use super::tokens::{Fault, Token, words};
use super::vocabulary::{Hue, Meaning};
use crate::cards::card::Card;

/// Jokers are printed in blue, red and black. Any other letter beside a `J` may name a kind of joker.
const PRINTED: [Hue; 3] = [0, 2, 3];

fn is_joker(token: &Token) -> bool {
    token.meaning == Meaning::JOKER
}

fn is_digits(token: &Token) -> bool {
    token.word.starts_with(|digit: char| digit.is_ascii_digit())
}

/// The tokens of one line, with each label made a part of its joker.
pub fn without_labels<'a>(line: &[Token<'a>]) -> Result<Vec<Token<'a>>, Fault> {
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < line.len() {
        let is_one = at + 1 < line.len() && is_labelled(line, at)?;
        let joker = || Token::joker(&line[at], &line[at + 1]);
        kept.push(if is_one { joker() } else { line[at] });
        at += 1 + usize::from(is_one);
    }
    for word in words(&kept) {
        let count = |test: fn(&Token) -> bool| word.iter().filter(|token| test(token)).count();
        let is_marked =
            word.windows(2).any(|pair| pair[1].gap == Gap::Nothing && pair.iter().any(|one| one.word == "*"));
        let others =
            count(|token| token.is_rank() || matches!(token.meaning, Meaning::Wild(card) if card != Card::JOKER));
        if count(is_joker) > 0 && (others == 1 || is_marked) {
            let readings = "a joker and what it stands for, which is written as in j=r7, or two apart";
            return Err(word[0].doubt(&word[word.len() - 1], readings));
        }
    }
    kept.iter().find(|token| token.meaning == Meaning::Digits).map_or(Ok(()), |token| Err(token.unknown()))?;
    Ok(kept)
}

/// Whether the token `at` and the next are a joker and its label, in either order.
fn is_labelled(line: &[Token], at: usize) -> Result<bool, Fault> {
    let (one, next, after) = (&line[at], &line[at + 1], line.get(at + 2));
    // What parts the two from the rest.
    let around = one.gap.min(after.map_or(Gap::Wall, |token| token.gap));
    let is_number_first = line.iter().find(|token| !is_joker(token)).is_some_and(Token::is_rank);
    let (joker, label) = if is_joker(one) && !(is_digits(one) && is_joker(next)) { (one, next) } else { (next, one) };
    let (is_word, is_spaced) = (next.gap <= Gap::Colon && next.gap < around, next.gap == Gap::Space);
    match label.meaning {
        _ if !is_joker(joker) || next.gap > Gap::Space && next.gap != Gap::Bracket || joker.word == "*" && is_word => {
            Ok(false)
        }
        // `0S` is a ten in some programs, so a zero among cards is not read.
        _ if is_digits(joker) && line.iter().any(Token::is_suit) => Err(joker.unknown()),
        Meaning::Wild(_) if is_digits(label) && !is_digits(joker) && is_spaced && around < Gap::Comma => {
            Err(one.doubt(next, "one joker or two"))
        }
        Meaning::Wild(Card::JOKER) => Ok(is_digits(label) && !is_digits(joker) && next.gap < around),
        Meaning::Wild(_) if joker.word.eq_ignore_ascii_case("joker") && is_spaced => {
            Err(one.doubt(next, format!("one tile or two; write {0} or {0} j", label.word)))
        }
        Meaning::Wild(_) => Ok(false),
        Meaning::Colour(hue) if is_word && label.is_letter() && !is_digits(joker) && !PRINTED.contains(&hue) => {
            Err(one.doubt(next, "a joker of that colour, or a kind of joker"))
        }
        _ if next.is_colour()
            && is_word
            && !is_number_first
            && after.is_some_and(|after| after.is_rank() && after.gap == Gap::Space) =>
        {
            if next.gap == Gap::Colon {
                Ok(false)
            } else {
                Err(one.doubt(next, "a joker of that colour, or part of a tile"))
            }
        }
        _ if label.is_colour() && (is_word || next.gap < around && around >= Gap::Comma) => Ok(true),
        // Unless the colour has a number before it, as in `5 red j`, or after it, as in `red j 5 6`.
        _ if one.is_colour() && is_spaced && one.gap > Gap::Dash => Ok(match is_number_first {
            true => at == 0 || one.gap >= Gap::SpacedDash,
            false => !line[at + 2..].iter().find(|token| !is_joker(token)).is_some_and(Token::is_rank),
        }),
        _ if !is_digits(next) || is_digits(one) || !is_joker(one) => Ok(false),
        Meaning::Numbers(_, 3..) | Meaning::Digits if is_word && joker.is_letter() && next.gap != Gap::Colon => {
            Err(one.doubt(next, "a numbered joker, or a tile of the colour j"))
        }
        _ if is_word => Ok(true),
        Meaning::Numbers(_, ..=2) if next.gap != Gap::Equals => match after {
            _ if around >= Gap::Comma && next.gap == Gap::Space => Ok(true),
            Some(after) if after.gap <= Gap::Comma && (after.is_rank() || is_number_first && !is_joker(after)) => {
                Ok(false)
            }
            _ => Err(one.doubt(next, "a numbered joker, or a joker and a tile")),
        },
        _ => Ok(false),
    }
}
