//! Reading cards in any spelling.

use super::atoms::{self, Atom, KING};
use super::phrases::{self, Fault, Phrase};
use super::vocabulary::Meaning;
use super::{MOST_CARDS, Scanner, gaps, quoted};
use crate::cards::card::Card;
use crate::cards::error::Error;
use crate::cards::notation::Written;
use crate::cards::place::Place;

/// A card, and the bytes of the text that it came from.
#[derive(Clone, Copy)]
pub struct Typed {
    pub place: Place,
    start: usize,
    end: usize,
}

impl Typed {
    fn new(card: Card, atom: &Atom) -> Typed {
        Typed { place: Place::of(card), start: atom.start, end: atom.end }
    }

    /// What stands between this card and the next. Cards that are written as one have nothing.
    pub fn gap<'a>(&self, next: &Typed, text: &'a str) -> &'a str {
        text.get(self.end..next.start).unwrap_or("")
    }
}

impl Scanner {
    /// The cards of `text`, in order. Where they are to be melds, `r1-r5` can only be a range.
    pub(super) fn typed(&mut self, text: &str, are_melds: bool) -> Result<Vec<Typed>, Error> {
        let atoms = atoms::atoms(text, &self.style).map_err(|at| self.unknown(text, at))?;
        let mut from = 0;
        for atom in &atoms {
            if gaps::ends_in_minus(&text[from..atom.start], from == 0) {
                return Err(self.unknown(text, atom.start));
            }
            self.habits.lone_j |= atom.meaning == Meaning::J;
            from = atom.end;
        }
        let mut cards = Vec::new();
        for clause in atoms.chunk_by(|a, b| !a.gap(b, text).contains(gaps::WALLS)) {
            self.read_clause(&atoms::settled(clause, text), text, &mut cards)?;
        }
        cards.sort_by_key(|card| card.start);
        let cards = unmarked(self.declared(&cards, text)?, text);
        self.with_ranges(&cards, text, are_melds)
    }

    fn read_clause(&mut self, atoms: &[Atom], text: &str, cards: &mut Vec<Typed>) -> Result<(), Error> {
        let (mut wilds, mut others) = (Vec::new(), Vec::new());
        for atom in atoms {
            match atom.meaning {
                Meaning::Wild(card) => wilds.push(Typed::new(card, atom)),
                _ => others.push(*atom),
            }
        }
        let phrases = phrases::phrases(&others, text).map_err(|fault| self.refusal(fault, text))?;
        phrases.iter().try_for_each(|phrase| self.read_phrase(phrase, &wilds, text, cards))?;
        cards.extend(wilds);
        Ok(())
    }

    fn read_phrase(
        &mut self,
        phrase: &Phrase,
        wilds: &[Typed],
        text: &str,
        cards: &mut Vec<Typed>,
    ) -> Result<(), Error> {
        let (Phrase { colours, ranks }, from) = (phrase, cards.len());
        self.habits.note_phrase(phrase, text);
        for (colour, rank) in colours.iter().flat_map(|colour| ranks.iter().map(move |rank| (colour, rank))) {
            let suit = self.suit(colour, text)?;
            let (first, last) = rank.meaning.ranks().expect("a phrase's ranks are ranks");
            if first > last {
                let range = quoted(&text[rank.start..rank.end]);
                return Err(Error::Unreadable(format!("the range {range} runs backwards: write it {last}-{first}")));
            }
            for number in first..=last {
                let is_high_ace = matches!(rank.meaning, Meaning::Ranks(..)) && number > KING;
                let card = Card::tile(if is_high_ace { 1 } else { number }, suit);
                let card = card.filter(|&card| self.knows(card) && (card.is_standard() || colour.meaning.is_colour()));
                let card = card.ok_or_else(|| self.unknown(text, rank.start))?;
                cards.push(Typed::new(card, if colours.len() > 1 { colour } else { rank }));
            }
            if cards.len() > MOST_CARDS {
                return Err(Error::TooManyCards(MOST_CARDS));
            }
        }
        // What the cards share counts as part of the nearest, unless a joker stands between.
        let shared = if colours.len() > 1 { &ranks[0] } else { &colours[0] };
        let nearest = if shared.start < cards[from].start { from } else { cards.len() - 1 };
        let (start, end) = (shared.start.min(cards[nearest].start), shared.end.max(cards[nearest].end));
        if !wilds.iter().any(|wild| (start..end).contains(&wild.start)) {
            cards[nearest] = Typed { start, end, ..cards[nearest] };
        }
        Ok(())
    }

    /// With `j=r7` as one card.
    fn declared(&self, cards: &[Typed], text: &str) -> Result<Vec<Typed>, Error> {
        let (mut joined, mut declarations) = (Vec::<Typed>::new(), 0);
        let mut is_open = false;
        for card in cards {
            let gap = joined.last().map_or("", |last| last.gap(card, text));
            match joined.last_mut() {
                Some(last) if gap.trim() == "=" && !is_open && card.place.tile.is_natural() => {
                    (last.place.face, last.end, is_open) = (card.place.tile, card.end, true);
                    declarations += 1;
                }
                // A tile that fills several places is never bound to them, so they are read and not kept.
                Some(last) if gap == "+" && is_open && last.place.tile.name().is_some() => {
                    (last.place.face, last.end) = (last.place.tile, card.end);
                }
                Some(last) if last.place.tile.name().is_some() && is_called_joker(gap, &text[card.start..card.end]) => {
                    let name = last.place.tile;
                    return Err(Error::Unreadable(format!(
                        "\"{name} joker\" could be one tile or two; write {name} or {name} j"
                    )));
                }
                _ => {
                    joined.push(*card);
                    is_open = false;
                }
            }
        }
        if declarations < text.matches('=').count() {
            return Err(Error::Unreadable(format!("a joker must be declared as a natural {}", self.style().noun())));
        }
        Ok(joined)
    }

    /// With the cards between the ends of `r1..r5`.
    fn with_ranges(&self, cards: &[Typed], text: &str, are_melds: bool) -> Result<Vec<Typed>, Error> {
        let gap_before = |at: usize| Some(cards.get(at.checked_sub(1)?)?.gap(cards.get(at)?, text));
        let mut all = Vec::with_capacity(cards.len());
        for (at, card) in cards.iter().enumerate() {
            let (gap, around) = (gap_before(at).unwrap_or(""), [gap_before(at.wrapping_sub(1)), gap_before(at + 1)]);
            let is_one_dash = gaps::is_dash(gap) && !around.into_iter().flatten().any(gaps::is_dash);
            if is_one_dash || gaps::is_through(gap) {
                let (first, last) = (cards[at - 1].place, card.place);
                let (low, high) = (first.text_in(self.style()), last.text_in(self.style()));
                let is_alone =
                    around.into_iter().flatten().all(|gap| gap.contains(gaps::WALLS) || gaps::is_fenced(gap));
                match between(first.tile, last.tile) {
                    None if !is_one_dash => {
                        let suit = self.style().word("suit", "colour");
                        return Err(Error::Unreadable(format!("{low}..{high} is no range: one goes up in one {suit}")));
                    }
                    Some(inner) if is_one_dash && !are_melds && !inner.is_empty() => {
                        let noun = self.style().noun();
                        return Err(Error::Unreadable(format!(
                            "{low}-{high} could be two {noun}s or a range; write {low} {high} or {low}..{high}"
                        )));
                    }
                    Some(inner) if !is_one_dash || !gaps::is_fenced(gap) || is_alone => {
                        let span = Typed { start: cards[at - 1].end, ..*card };
                        all.extend(inner.into_iter().map(|card| Typed { place: Place::of(card), ..span }));
                    }
                    _ => {}
                }
            }
            all.push(*card);
        }
        Ok(all)
    }

    fn refusal(&self, fault: Fault, text: &str) -> Error {
        let (start, end, readings) = match fault {
            Fault::Stray(at) => return self.unknown(text, at),
            Fault::Torn(start, end) => (start, end, "could go with what comes before it or with what comes after"),
            Fault::Tangled(start, end) => (start, end, "could pair each with each, or one by one"),
        };
        let (words, noun) = (quoted(&text[start..end]), self.style().noun());
        Error::Unreadable(format!("{words} {readings}; write each {noun} in full"))
    }
}

fn is_called_joker(gap: &str, word: &str) -> bool {
    word.eq_ignore_ascii_case("joker") && matches!(gap, " " | "-" | "_")
}

/// With the brackets of `[r6]` as part of the card: the screen marks new cards so, and they part no melds.
fn unmarked(mut cards: Vec<Typed>, text: &str) -> Vec<Typed> {
    let depth = |depth: usize, bracket| if bracket == "[" { Some(depth + 1) } else { depth.checked_sub(1) };
    let is_whole = text.matches(['[', ']']).try_fold(0, depth) == Some(0);
    for at in (0..cards.len()).filter(|_| is_whole) {
        let Typed { start, end, .. } = cards[at];
        let is_alone =
            cards.get(at + 1).is_none_or(|next| next.start >= end) && (at == 0 || cards[at - 1].end <= start);
        if is_alone && text[..start].ends_with('[') && text[end..].starts_with(']') {
            cards[at] = Typed { start: start - 1, end: end + 1, ..cards[at] };
        }
    }
    cards
}

/// The cards between two of one suit, going up. A run of cards may end in an ace.
fn between(first: Card, last: Card) -> Option<Vec<Card>> {
    let ((low, suit), (high, other)) = first.rank_and_suit().zip(last.rank_and_suit())?;
    let high = if high == 1 && (10..=KING).contains(&low) { KING + 1 } else { high };
    (suit == other && low < high).then(|| (low + 1..high).filter_map(|rank| Card::tile(rank, suit)).collect())
}
