//! What happened in a deal, in words.

use super::prose::counted;
use crate::cards::{CardSet, Notation, Written};
use crate::deal::{Event, EventParts};

const YOU: &str = "You";

/// One thing that happened: `before`, then any `cards` to show, then `after`. It has no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    /// The words before the cards.
    pub before: String,
    /// Empty where there are none, or they are hidden.
    pub cards: CardSet,
    /// The words after the cards.
    pub after: String,
}

impl Written for Sentence {
    fn write(&self, notation: &Notation, out: &mut String) {
        out.push_str(&self.before);
        self.cards.write(notation, out);
        out.push_str(&self.after);
    }
}

/// An event as its reader saw it, and when it happened.
pub(crate) struct Happening<'a> {
    pub event: EventParts<'a>,
    pub r#move: u32,
    pub deal: Option<u32>,
}

/// A sentence for each event, as `watcher` saw it; `None` is an onlooker. Draws in a row are told as one.
///
/// A seat that has none of the `names` is "You", or as in "Player 0".
pub fn narrate(events: &[Event], watcher: Option<usize>, names: &[&str], notation: Notation) -> Vec<Sentence> {
    let seen = |event| Happening { event: EventParts::of(event).seen_by(watcher), r#move: 0, deal: None };
    let names = seat_names(watcher, names.iter().map(|&name| name.into()).collect());
    sentences(events.iter().map(seen).collect(), &names, notation).into_iter().map(|(_, sentence)| sentence).collect()
}

/// A name for every seat that a game can have.
pub(crate) fn seat_names(watcher: Option<usize>, mut given: Vec<String>) -> Vec<String> {
    let name = |seat| if watcher == Some(seat) { YOU.into() } else { format!("Player {seat}") };
    given.extend((given.len()..crate::rules::MAX_PLAYERS).map(name));
    given
}

/// Each sentence, after the first of the happenings that it tells of.
pub(crate) fn sentences<'a>(
    mut happenings: Vec<Happening<'a>>,
    names: &[String],
    notation: Notation,
) -> Vec<(Happening<'a>, Sentence)> {
    happenings.dedup_by(|Happening { event: next, .. }, Happening { event: first, .. }| {
        let is_one = first.kind == "drew" && next.kind == "drew" && first.seat == next.seat;
        if is_one {
            first.cards = first.cards.zip(next.cards).and_then(|(first, next)| first.checked_add(next));
            first.count = first.count.saturating_add(next.count);
        }
        is_one
    });
    let told = |one: Happening<'a>| {
        let sentence = sentence(&one.event, names, notation.noun());
        (one, sentence)
    };
    happenings.into_iter().map(told).collect()
}

fn sentence(event: &EventParts, names: &[String], noun: &str) -> Sentence {
    let name = |seat: Option<usize>| seat.and_then(|seat| names.get(seat)).map_or("", String::as_str);
    let (who, cards) = (name(event.seat), event.cards.unwrap_or(CardSet::EMPTY));
    let detail = event.detail.filter(|detail| !detail.is_empty()).unwrap_or(event.kind);
    let plain = |words: &[&str]| Sentence { before: words.concat(), cards: CardSet::EMPTY, after: String::new() };
    let with_cards = |before: &[&str], after: &[&str]| match cards.is_empty() {
        true => plain(&[&before.concat(), &counted(event.count as i64, noun), &after.concat()]),
        false => Sentence { before: before.concat(), cards, after: after.concat() },
    };
    let colon = if who.is_empty() { "" } else { ": " };
    // Each is in the past tense, which reads the same for "You" as for a name.
    match (event.kind, detail) {
        ("drew", _) => with_cards(&[who, " drew "], &[]),
        ("played", _) => with_cards(&[who, " laid "], &[]),
        ("passed" | "knocked", _) => plain(&[who, " ", event.kind]),
        ("forfeited", _) => plain(&[who, " forfeited the turn"]),
        ("one_card", _) => plain(&[who, " called: one ", noun, " left"]),
        ("missed", _) => plain(&[who, " missed a turn"]),
        ("gave", _) => {
            with_cards(&[who, " gave "], &[" to ", if name(event.to) == YOU { "you" } else { name(event.to) }])
        }
        ("retired", _) => with_cards(&[who, " put "], &[" out of the game"]),
        ("recovered", _) => with_cards(&[who, " took up "], &[]),
        ("acted", _) => plain(&[who, " chose ", detail]),
        ("announced", _) if cards.is_empty() => plain(&[who, colon, detail]),
        ("announced", _) => with_cards(&[who, colon, detail, " "], &[]),
        ("last_round", "out") => plain(&[who, " finished: the others have one more turn"]),
        ("last_round", "knock") => plain(&["The others have one more turn"]),
        ("last_round", _) => plain(&["The stock is gone: everyone has one more turn"]),
        ("ended", "out") => plain(&[who, " went out"]),
        ("ended", "knock") => plain(&["The knock ended the deal"]),
        ("ended", "stock") => plain(&["The last round is over"]),
        ("ended", "blocked") => plain(&["Nobody played, so the deal is blocked"]),
        ("ended", "resigned") => plain(&[who, " resigned"]),
        ("ended", _) if who.is_empty() => plain(&["The deal ended: ", detail]),
        ("ended", _) => plain(&[who, " ended the deal: ", detail]),
        _ => plain(&[detail]),
    }
}
