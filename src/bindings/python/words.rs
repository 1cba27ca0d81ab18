//! The core's words for players, of Python's rules and events.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::cards::{PyCard, PyCardSet};
use super::options::decoded;
use super::rules::PyRules;
use crate::deal::EventParts;
use crate::json::text_of;
use crate::json::words::{Handbook, lines};
use crate::words::{self, Happening, Notes, Writer};
use crate::{Notation, Rules};

/// The JSON of the engine's `describe`. `notes` and `options` are JSON too.
#[pyfunction]
pub fn handbook_json(
    rules: &PyRules,
    notes: &[u8],
    options: &[u8],
    usual: Option<&PyRules>,
    deals: Vec<PyRef<PyRules>>,
    tiles: bool,
) -> PyResult<String> {
    let (notes, options): (Notes, _) = (decoded(notes)?, decoded(options)?);
    let writer = Writer { rules: &rules.0, notes: &notes, notation: rules.0.notation().or_tiles(tiles) };
    let deals: Vec<Arc<Rules>> = deals.iter().map(|deal| deal.0.clone()).collect();
    Ok(text_of(&Handbook::of(writer, &options, usual.map(|usual| &*usual.0), &deals)))
}

/// For each section in which two variants differ, its heading and what is new in it.
#[pyfunction]
pub fn changed_words(
    before: &PyRules,
    notes_before: &[u8],
    now: &PyRules,
    notes_now: &[u8],
) -> PyResult<Vec<(String, String)>> {
    let sections = |rules: &PyRules, notes| decoded(notes).map(|notes| Writer::new(&rules.0, &notes).sections());
    Ok(words::changes(&sections(before, notes_before)?, &sections(now, notes_now)?))
}

#[pyfunction]
pub fn title_of(name: &str) -> String {
    words::title(name)
}

#[pyfunction]
pub fn usual_names(watcher: Option<usize>) -> Vec<String> {
    words::seat_names(watcher, Vec::new())
}

/// The JSON of a card's face.
#[pyfunction]
pub fn face_json(card: &PyCard, tiles: bool) -> String {
    text_of(&card.card.face(Notation::Cards.or_tiles(tiles)))
}

/// The attributes of an `Event` that are told. A plugin's words may hold what UTF-8 cannot.
#[derive(FromPyObject)]
pub struct ToldEvent {
    kind: String,
    #[pyo3(attribute("move"))]
    number: u32,
    deal: Option<u32>,
    seat: Option<usize>,
    cards: Option<Py<PyCardSet>>,
    count: usize,
    to: Option<usize>,
    detail: Option<Text>,
}

#[derive(FromPyObject)]
pub struct Text(#[pyo3(from_py_with = lossy)] String);

fn lossy(text: &Bound<PyAny>) -> PyResult<String> {
    Ok(text.str()?.cast::<PyString>()?.to_string_lossy().into_owned())
}

/// What the core narrates from. It speaks of tiles if the events show any.
fn told(
    events: &[ToldEvent],
    watcher: Option<usize>,
    names: Vec<Text>,
    tiles: bool,
) -> (Vec<Happening<'_>>, Vec<String>, Notation) {
    let happenings = events.iter().map(|one| {
        let (cards, detail) = (one.cards.as_ref().map(|set| set.get().cards), one.detail.as_ref().map(|text| &*text.0));
        let event = EventParts { kind: &one.kind, seat: one.seat, cards, count: one.count, to: one.to, detail };
        Happening { event, r#move: one.number, deal: one.deal }
    });
    let shown = events.iter().filter_map(|one| Some(one.cards.as_ref()?.get().notation)).find(Notation::is_tiles);
    let names = words::seat_names(watcher, names.into_iter().map(|name| name.0).collect());
    (happenings.collect(), names, shown.unwrap_or_default().or_tiles(tiles))
}

/// Each sentence as the words before its cards, the cards, and the words after them.
#[pyfunction]
pub fn sentences(events: Vec<ToldEvent>, names: Vec<Text>, tiles: bool) -> Vec<(String, PyCardSet, String)> {
    let (happenings, names, notation) = told(&events, None, names, tiles);
    let sentences = words::sentences(happenings, &names, notation).into_iter();
    sentences.map(|(_, one)| (one.before, PyCardSet::new(one.cards, notation), one.after)).collect()
}

/// The JSON of the engine's `narrate`.
#[pyfunction]
pub fn lines_json(events: Vec<ToldEvent>, watcher: Option<usize>, names: Vec<Text>, tiles: bool) -> String {
    let (happenings, names, notation) = told(&events, watcher, names, tiles);
    text_of(&lines(happenings, &names, notation))
}
