//! The JSON that every binding shares, of Python's values.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;

use super::action::PyAction;
use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::melds::Table;
use super::play::{PyHint, PyPlay};
use super::position::PyPosition;
use super::searching::search_interruptibly;
use super::view::PyView;
use crate::Notation;
use crate::json::answers::{Answer, Hinted};
use crate::json::arranging::Arranged;
use crate::json::documents::{EventDocument, PlayDocument, ViewDocument, melds, raw};
use crate::json::{Allowance, text_of};

type Json<'py> = Bound<'py, PyBytes>;

fn json<'py>(py: Python<'py>, document: &impl Serialize) -> Json<'py> {
    PyBytes::new(py, text_of(document).as_bytes())
}

fn answer(id: Option<&[u8]>, position: &PyPosition, play: Option<&PyPlay>) -> PyResult<Answer> {
    let (core, notation) = (position.core(), play.map_or(position.notation, |play| play.notation));
    let found = Answer::of(&core, play.map(|play| &play.play), notation)?;
    Ok(Answer { id: id.map(|id| raw(&String::from_utf8_lossy(id)).map(ToOwned::to_owned)).transpose()?, ..found })
}

/// The object of `remeld solve --batch`. `id` is JSON.
#[pyfunction]
pub fn answer_json<'py>(
    py: Python<'py>,
    id: &[u8],
    position: &PyPosition,
    play: Option<&PyPlay>,
    exact: bool,
) -> PyResult<Json<'py>> {
    Ok(json(py, &Answer { exact, ..answer(Some(id), position, play)? }))
}

/// An answer with its steps. With None it has no id.
#[pyfunction]
pub fn hinted_json<'py>(
    py: Python<'py>,
    id: Option<&[u8]>,
    position: &PyPosition,
    hint: Option<&PyHint>,
    warnings: Vec<String>,
) -> PyResult<Json<'py>> {
    let found = Answer { warnings, ..answer(id, position, hint.map(|hint| &hint.play))? };
    Ok(json(py, &hinted(found, hint, position.notation)))
}

#[pyfunction]
pub fn hint_json<'py>(py: Python<'py>, hint: &PyHint, tiles: bool) -> Json<'py> {
    let notation = hint.play.notation.or_tiles(tiles);
    json(py, &hinted(PlayDocument::of(&hint.play.play, notation), Some(hint), notation))
}

fn hinted<T>(play: T, hint: Option<&PyHint>, notation: Notation) -> Hinted<T> {
    let mut hinted = Hinted::of(play, hint.map(PyHint::core).as_ref(), notation);
    // One that was pickled without its instructions has only its words.
    if let Some(hint) = hint.filter(|_| hinted.steps.is_empty()) {
        hinted.steps.clone_from(&hint.steps);
    }
    hinted
}

/// The object of `remeld arrange --json`, for the position's hand.
#[pyfunction]
pub fn arranged_json<'py>(
    py: Python<'py>,
    position: &PyPosition,
    limit: Option<usize>,
    budget: Option<Arg>,
) -> PyResult<Json<'py>> {
    let (core, notation, steps) = (position.core(), position.notation, arguments::budget(budget)?);
    if position.asks_veto(py)? {
        let plain = Bound::new(py, position._without_veto(py))?.into_any();
        return Ok(super::vetoes::for_cards(plain, steps)?.call_method1("as_json", (limit,))?.cast_into()?);
    }
    let arranged = |allowance: Allowance| Arranged::of(core.rules, core.hand, limit, notation, allowance);
    Ok(json(py, &search_interruptibly(py, Some(steps), notation, arranged)?))
}

#[pyfunction]
pub fn view_json<'py>(
    py: Python<'py>,
    view: &PyView,
    is_seated: bool,
    state: &[u8],
    tiles: bool,
) -> PyResult<Json<'py>> {
    let state = String::from_utf8_lossy(state);
    Ok(json(py, &ViewDocument::of(&view.core(), is_seated, &state, view.notation().or_tiles(tiles))?))
}

#[pyfunction]
pub fn action_json<'py>(py: Python<'py>, action: &PyAction, tiles: bool) -> Json<'py> {
    json(py, &action.0.document(action.1.or_tiles(tiles)))
}

/// The attributes of an `Event`, which may be one that only a plugin knows.
#[derive(FromPyObject)]
pub struct GivenEvent {
    kind: String,
    #[pyo3(attribute("move"))]
    number: u32,
    seat: Option<usize>,
    cards: Option<Py<PyCardSet>>,
    count: usize,
    to: Option<usize>,
    detail: Option<String>,
    table: Option<Py<Table>>,
    loose: Option<Py<PyCardSet>>,
    deal: Option<u32>,
}

#[pyfunction]
pub fn event_json(py: Python<'_>, event: GivenEvent, tiles: bool) -> Json<'_> {
    let GivenEvent { kind, number, seat, cards, count, to, detail, table, loose, deal } = event;
    let written =
        |set: Py<PyCardSet>| crate::json::documents::cards(set.get().cards, set.get().notation.or_tiles(tiles));
    let table = table.map(|table| melds(&table.get().melds, table.get().notation.or_tiles(tiles)));
    let (cards, loose, detail) = (cards.map(written), loose.map(written), detail.as_deref());
    json(py, &EventDocument { kind: &kind, r#move: number, seat, cards, count, to, detail, table, loose, deal })
}
