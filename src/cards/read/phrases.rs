//! Which colours or suits go with which numbers.

use super::gaps::Gap;
use super::tokens::{Fault, Token, words};
use super::vocabulary::Meaning;

pub const HIGH_ACE: u8 = 14;

/// Colours or suits, and the ranks that each of them has: `r7`, `2 of clubs`, `kro10`, `red 4 5 6`.
pub struct Phrase<'a> {
    pub colours: Vec<Token<'a>>,
    pub ranks: Vec<Token<'a>>,
}

impl Phrase<'_> {
    pub fn is_colour_first(&self) -> bool {
        self.colours[0].start < self.ranks[0].start
    }

    /// Refuses a phrase that has no reading, or several.
    fn check(&self) -> Result<(), Fault> {
        let Phrase { colours, ranks } = self;
        let (first, last) = if self.is_colour_first() { (colours, ranks) } else { (ranks, colours) };
        let doubt = |readings| Err(first[0].doubt(&last[last.len() - 1], readings));
        if colours.len() > 1 && ranks.len() > 1 {
            return doubt("paired each with each, or one by one");
        }
        let kind = |token: &Token| (token.is_suit(), token.is_letter());
        let is_odd = |(at, one): &(usize, &Token)| {
            kind(one) != kind(&colours[0]) || colours[..*at].iter().any(|other| other.meaning == one.meaning)
        };
        let is_misplaced = |rank: &&Token| matches!(rank.meaning, Meaning::Ranks(..)) && !colours[0].is_suit();
        if let Some(stray) =
            colours.iter().enumerate().find(is_odd).map(|odd| odd.1).or(ranks.iter().find(is_misplaced))
        {
            return Err(stray.unknown());
        }
        match ranks[1..].iter().any(|rank| matches!(rank.gap, Gap::Joint | Gap::Colon | Gap::Bracket)) {
            true => doubt("several numbers, or one number and a count or a copy"),
            false => Ok(()),
        }
    }
}

/// The phrases of one line, which has no jokers.
pub fn phrases<'a>(line: &[Token<'a>]) -> Result<Vec<Phrase<'a>>, Fault> {
    // A comma parts phrases in `r 1 2 3, 5 r b k`, and not in `4, 5, 6 red`.
    let pieces: Result<Vec<_>, _> = line.chunk_by(|_, next| next.gap < Gap::SpacedDash).map(unparted).collect();
    pieces.map(|all| all.into_iter().flatten().collect()).or_else(|_| unparted(line))
}

/// A word that has both colours and numbers is whole. The other words pair up, or add numbers to a neighbour.
fn unparted<'a>(tokens: &[Token<'a>]) -> Result<Vec<Phrase<'a>>, Fault> {
    let (mut phrases, mut bare) = (Vec::new(), Vec::new());
    for word in words(tokens) {
        match blocks(word) {
            // `A5` is a tile of a colour that is not known.
            one if one.len() == 1
                && !(word.len() == 2 && word[1].gap == Gap::Nothing && word[1].word.parse::<u8>().is_ok()) =>
            {
                bare.extend(word);
            }
            several if several.len() % 2 == 0 => {
                let mut next = paired(&several);
                place(&std::mem::take(&mut bare), &mut phrases, next.first_mut())?;
                phrases.extend(next);
            }
            _ => return Err(word[0].unknown()),
        }
    }
    place(&bare, &mut phrases, None)?;
    phrases.iter().try_for_each(Phrase::check).map(|()| phrases)
}

/// Spare numbers go with the colour before them, as in `r4 5 6`, or with the one after them, as in `4 5 6r`.
fn place<'a>(bare: &[Token<'a>], phrases: &mut Vec<Phrase<'a>>, next: Option<&mut Phrase<'a>>) -> Result<(), Fault> {
    let mut blocks = blocks(bare);
    if let (1, Some(end)) = (blocks.len() % 2, bare.last()) {
        let before = phrases.last_mut().filter(|phrase| end.is_rank() && phrase.is_colour_first());
        // One number before a tile is as likely a count.
        let after =
            next.filter(|phrase| end.is_rank() && !phrase.is_colour_first() && blocks[blocks.len() - 1].len() > 1);
        match (before, after) {
            (Some(phrase), None) => phrase.ranks.extend(blocks.remove(0)),
            (None, Some(phrase)) => drop(phrase.ranks.splice(..0, blocks.pop().into_iter().flatten().copied())),
            (None, None) => return Err(end.unknown()),
            _ => return Err(bare[0].doubt(end, "with what comes before it or with what comes after")),
        }
    }
    phrases.extend(paired(&blocks));
    Ok(())
}

/// Each stretch of ranks, and each of colours.
fn blocks<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    tokens.chunk_by(|a, b| a.is_rank() == b.is_rank()).collect()
}

fn paired<'a>(blocks: &[&[Token<'a>]]) -> Vec<Phrase<'a>> {
    let phrase = |pair: &[&[Token<'a>]]| {
        let ranks = usize::from(pair[1][0].is_rank());
        Phrase { colours: pair[1 - ranks].to_vec(), ranks: pair[ranks].to_vec() }
    };
    blocks.chunks(2).map(phrase).collect()
}

/// With each range as one token. One dash is a range, as in `k1-5`. Several only part numbers, as in `k1-3-5`.
pub fn with_ranges<'a>(line: &[Token<'a>]) -> Result<Vec<Token<'a>>, Fault> {
    let mut tokens = Vec::<Token>::new();
    for (at, token) in line.iter().enumerate() {
        let around = [line.get(at.wrapping_sub(1)), line.get(at + 1)];
        let is_one_dash = token.gap.is_dash() && !around.into_iter().flatten().any(|other| other.gap == token.gap);
        match tokens.last_mut().and_then(|last| Some((last.meaning.ranks()?.0, token.meaning.ranks()?.1, last))) {
            Some((low, high, last)) if is_one_dash || token.gap == Gap::Through => {
                last.meaning = match (last.meaning, token.meaning) {
                    (_, Meaning::Ranks(1, _)) => Meaning::Ranks(low, HIGH_ACE),
                    (Meaning::Ranks(..), _) | (_, Meaning::Ranks(..)) => Meaning::Ranks(low.min(high), low.max(high)),
                    _ if low < high => Meaning::Numbers(low, high),
                    _ => return Err(last.doubt(token, "a range that runs backwards, or a number and its copy")),
                };
                last.end = token.end;
            }
            // `red-5-2` has a dash on one side only.
            Some((_, _, last)) if token.gap == Gap::Dash && !is_list(line, at) => {
                return Err(last.doubt(token, "a range, two numbers, or a number and its copy"));
            }
            _ => tokens.push(*token),
        }
    }
    Ok(tokens)
}

/// Whether dashes join the number `at` and the one before it to a third number or to a joker.
fn is_list(line: &[Token], at: usize) -> bool {
    let is_item = |token: &Token| !token.is_colour() && !token.is_suit();
    line[at - 1].gap == Gap::Dash && is_item(&line[at - 2])
        || line.get(at + 1).is_some_and(|next| next.gap == Gap::Dash && is_item(next))
}
