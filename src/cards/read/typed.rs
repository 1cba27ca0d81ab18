//! Reading cards in any spelling: text makes tokens, tokens make phrases, and phrases make cards.

use super::colours::Usage;
use super::gaps::{CLOSERS, Gap, OPENERS};
use super::jokers::without_labels;
use super::phrases::{HIGH_ACE, Phrase, phrases, with_ranges};
use super::tokens::{Fault, Token, tokens};
use super::vocabulary::Meaning;
use crate::cards::card::Card;
use crate::cards::notation::Notation;
use crate::cards::place::Place;
use crate::sorting::SmallSort;

/// Ranges make many cards of little text. Reading stops after so many, which is more than any deck has.
pub const MOST_CARDS: usize = 8192;

/// A card, and the bytes of the text that it came from.
#[derive(Clone, Copy)]
pub struct Typed {
    pub place: Place,
    start: usize,
    end: usize,
}

/// One text, and all that its reading depends on.
pub struct Text<'a> {
    pub text: &'a str,
    pub notation: Notation,
    /// How many suits and ranks the deck has.
    pub deck: (u8, u8),
}

impl Text<'_> {
    /// The cards, in order. Where they are to be melds, `r1-r5` can only be a range.
    pub fn cards(&self, usage: &mut Usage, are_melds: bool) -> Result<Vec<Typed>, Fault> {
        let mut cards = Vec::new();
        for line in tokens(self.text, &self.notation)?.chunk_by(|_, next| next.gap < Gap::Wall) {
            let (mut wilds, mut others, mut gap) = (Vec::new(), Vec::new(), Gap::Nothing);
            for mut token in with_ranges(&without_labels(line)?)? {
                // With a joker taken out, its neighbours are as far apart as the wider gap beside it.
                token.gap = token.gap.max(std::mem::replace(&mut gap, Gap::Nothing));
                if let Meaning::Wild(card) = token.meaning {
                    usage.has_lone_j |= token.word.eq_ignore_ascii_case("j");
                    wilds.push(Typed { place: Place::of(card), start: token.start, end: token.end });
                    gap = token.gap;
                } else {
                    others.push(token);
                }
            }
            for phrase in phrases(&others)? {
                usage.note(&phrase);
                if cards.len() <= MOST_CARDS {
                    cards.extend(self.cards_of(&phrase, &wilds)?);
                }
            }
            cards.extend(wilds);
        }
        cards.small_sort_by_key(|card| card.start);
        self.with_ranges(&self.declared(&cards)?, are_melds)
    }

    /// What stands between two cards. Those that are written as one have nothing.
    pub fn gap(&self, card: &Typed, next: &Typed) -> Gap {
        Gap::of(self.between(card, next))
    }

    /// Whether a `fence` stands between two cards, perhaps beside a wider one.
    pub fn has(&self, fence: Gap, card: &Typed, next: &Typed) -> bool {
        self.gap(card, next) == fence || self.between(card, next).chars().any(|mark| Gap::of_mark(mark) == Some(fence))
    }

    fn between(&self, card: &Typed, next: &Typed) -> &str {
        self.text.get(card.end..next.start).unwrap_or("")
    }

    fn cards_of(&self, Phrase { colours, ranks }: &Phrase, wilds: &[Typed]) -> Result<Vec<Typed>, Fault> {
        let mut cards = Vec::new();
        for (colour, rank) in colours.iter().flat_map(|colour| ranks.iter().map(move |rank| (colour, rank))) {
            let suit = self.notation.suit_of(colour.meaning).filter(|&suit| suit < self.deck.0);
            let (suit, (first, last)) = suit.zip(rank.meaning.ranks()).ok_or_else(|| colour.unknown())?;
            let Token { start, end, .. } = *if colours.len() > 1 { colour } else { rank };
            for number in first..=last {
                let number = if matches!(rank.meaning, Meaning::Ranks(..)) && number == HIGH_ACE { 1 } else { number };
                let card = Card::tile(number, suit)
                    .filter(|card| number <= self.deck.1 && (card.is_standard() || colour.is_colour()));
                cards.push(Typed { place: Place::of(card.ok_or_else(|| rank.unknown())?), start, end });
            }
        }
        // What the cards share counts as part of the nearest, unless a joker stands between.
        let shared = if colours.len() > 1 { &ranks[0] } else { &colours[0] };
        let nearest = if shared.start < cards[0].start { 0 } else { cards.len() - 1 };
        let (start, end) = (shared.start.min(cards[nearest].start), shared.end.max(cards[nearest].end));
        if !wilds.iter().any(|wild| (start..end).contains(&wild.start)) {
            cards[nearest] = Typed { start, end, ..cards[nearest] };
        }
        Ok(cards)
    }

    /// With `j=r7`, `j:r7`, `j(r7)` and `r7(j)` each as one card, and with the screen's mark as part of `[r6]`.
    fn declared(&self, cards: &[Typed]) -> Result<Vec<Typed>, Fault> {
        let (text, mut joined) = (self.text, Vec::<Typed>::new());
        for (at, &card) in cards.iter().enumerate() {
            let is_alone = cards.get(at + 1).is_none_or(|next| next.start >= card.end)
                && (at == 0 || cards[at - 1].end <= card.start);
            let is_bracketed =
                is_alone && text[..card.start].ends_with(OPENERS) && text[card.end..].starts_with(CLOSERS);
            let whole = if is_bracketed { Typed { start: card.start - 1, end: card.end + 1, ..card } } else { card };
            let is_marked = is_bracketed && text[whole.start..].starts_with('[');
            if let Some(last) = joined.last_mut() {
                let (between, Place { tile, face }, new) = (self.between(last, &whole), last.place, card.place.tile);
                let is_aside = is_bracketed
                    && !text[..last.start].ends_with(OPENERS)
                    && !text[..last.end].ends_with(']')
                    && (between.is_empty()
                        || between == " " && !is_marked && !text[..last.start].trim_end().ends_with(CLOSERS));
                let place = match Gap::of(between) {
                    // A tile that fills several places is never bound to them, so they are read and not kept.
                    _ if between == "+" && tile.name().is_some() && text[last.start..last.end].contains('=') => {
                        Some(Place::of(tile))
                    }
                    _ if tile != face => None,
                    Gap::Equals => Some(Place { tile, face: new }),
                    gap if !tile.is_natural() && (gap == Gap::Colon || is_aside) => Some(Place { tile, face: new }),
                    _ if is_aside && !new.is_natural() => Some(Place { tile: new, face: tile }),
                    _ if !tile.is_natural() && between == " " && text[card.start..].starts_with("as ") => {
                        let readings = Some(
                            "a joker and what it stands for, which is written as in JK=7H, or a joker and an ace"
                                .into(),
                        );
                        return Err(Fault { start: last.start, end: card.end, readings });
                    }
                    _ => None,
                };
                if let Some(place) = place {
                    if !place.face.is_natural() && between != "+" {
                        return Err(Fault { start: last.start, end: card.end, readings: None });
                    }
                    *last = Typed { place, end: whole.end, ..*last };
                    if text[..last.start].ends_with('[') && text[last.end..].starts_with(']') {
                        (last.start, last.end) = (last.start - 1, last.end + 1);
                    }
                    continue;
                }
            }
            joined.push(if is_marked { whole } else { card });
        }
        let is_used = |at: &usize| {
            joined.iter().any(|card| {
                (card.start..card.end).contains(at)
                    && (card.place.stands_for().is_some() || card.place.tile.name().is_some())
            })
        };
        match text.match_indices(['=', '@', '→']).map(|(at, _)| at).find(|at| !is_used(at)) {
            Some(at) => Err(Fault { start: at, end: at, readings: None }),
            None => Ok(joined),
        }
    }

    /// With the cards between the ends of `r1..r5`.
    fn with_ranges(&self, cards: &[Typed], are_melds: bool) -> Result<Vec<Typed>, Fault> {
        let gap_before = |at: usize| Some(self.gap(cards.get(at.checked_sub(1)?)?, cards.get(at)?));
        let mut all = Vec::with_capacity(cards.len());
        for (at, card) in cards.iter().enumerate() {
            let around = [gap_before(at.wrapping_sub(1)), gap_before(at + 1)].map(|gap| gap.unwrap_or(Gap::Wall));
            let gap = gap_before(at).unwrap_or(Gap::Wall);
            if gap == Gap::Through || gap.is_dash() && !around.into_iter().any(Gap::is_dash) {
                let last = cards[at - 1];
                let fault = |readings| Err(Fault { start: last.start, end: card.end, readings });
                match between(last.place.tile, card.place.tile) {
                    None if gap == Gap::Through => return fault(None),
                    Some(inner) if gap != Gap::Through && !are_melds && !inner.is_empty() => {
                        let [low, high] = [last, *card].map(|end| &self.text[end.start..end.end]);
                        return fault(Some(format!("the two {low} {high}, or the range {low}..{high}")));
                    }
                    // A spaced dash may also part two melds.
                    Some(inner) if gap != Gap::SpacedDash || around.iter().all(|&gap| gap > Gap::Space) => {
                        all.extend(inner.into_iter().map(|inner| Typed {
                            place: Place::of(inner),
                            start: last.end,
                            ..*card
                        }));
                    }
                    _ => {}
                }
            }
            all.push(*card);
        }
        Ok(all)
    }
}

/// The cards between two of one suit, going up. A run of cards may end in an ace.
fn between(first: Card, last: Card) -> Option<Vec<Card>> {
    let ((low, suit), (high, other)) = first.rank_and_suit().zip(last.rank_and_suit())?;
    let high = if high == 1 && (10..HIGH_ACE).contains(&low) { HIGH_ACE } else { high };
    (suit == other && low < high).then(|| (low + 1..high).filter_map(|rank| Card::tile(rank, suit)).collect())
}
