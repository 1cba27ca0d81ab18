//! The core of `Draft`. Python's class adds the game, whose hooks have the last word on a play.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::value::RawValue;

use super::arguments::{Arg, whole};
use super::errors::{convert, expected};
use super::values::{PyCard, PyCardSet, PyMeld, PyPlay};
use super::view::PyView;
use crate::draft::{Placed, Spread};
use crate::json::documents::{cards, raw};
use crate::json::drafts::{DraftDocument, PileDocument, PublicDraft, StoredDraft};
use crate::json::text_of;
use crate::{CardMove, Draft, Error, Notation, Place, Zone};

/// A pile's number, the pile that it split from, its cards, and its meld or else its problem.
type PileParts = (u32, Option<u32>, Vec<PyCard>, Option<PyMeld>, Option<PyErr>);
/// A spread in a pickle: each pile's two numbers and its cards with their homes, the loose cards, and the next number.
type Pickled<Card, Cards> = (Vec<(u32, Option<u32>, Vec<(Card, Option<Card>)>)>, Cards, u32);

#[pyclass(name = "CoreDraft", module = "remeld._core")]
pub struct PyDraft(Draft);

impl PyDraft {
    fn notation(&self) -> Notation {
        self.0.rules().notation()
    }

    fn raised(&self, error: Error) -> PyErr {
        convert(error, self.notation())
    }
}

fn place_of(card: &Py<PyCard>) -> Place {
    let PyCard { card, stands_for, .. } = *card.get();
    Place { tile: card, face: stands_for.unwrap_or(card) }
}

fn places_of(cards: &[Py<PyCard>]) -> Vec<Place> {
    cards.iter().map(place_of).collect()
}

fn number_of(value: Arg, name: &str) -> PyResult<u32> {
    Ok(whole(value, name, 0..=u32::MAX.into())? as u32)
}

fn zone_of(value: Arg) -> PyResult<Zone> {
    match value.extract() {
        Ok("hand") => Ok(Zone::Hand),
        Ok("loose") => Ok(Zone::Loose),
        _ => number_of(value, "").map(Zone::Pile).map_err(|_| expected(Zone::EXPECTED, value)),
    }
}

impl<'py> IntoPyObject<'py> for Zone {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Zone::Hand => "hand".into_bound_py_any(py),
            Zone::Loose => "loose".into_bound_py_any(py),
            Zone::Pile(number) => number.into_bound_py_any(py),
        }
    }
}

fn owned(json: &[u8]) -> PyResult<Box<RawValue>> {
    Ok(raw(&String::from_utf8_lossy(json))?.to_owned())
}

#[pymethods]
impl PyDraft {
    #[new]
    fn start(view: &PyView) -> PyDraft {
        PyDraft(Draft::new(&view.core()))
    }

    /// The draft that JSON holds. `view_of` gives the view of a seat.
    #[staticmethod]
    fn load(json: &[u8], view_of: Arg) -> PyResult<PyDraft> {
        let stored = StoredDraft::read(&owned(json)?)?;
        let view = view_of.call1((stored.seat,))?.cast_into::<PyView>()?;
        stored.restored(&view.get().core()).map(PyDraft).map_err(|error| convert(error, view.get().notation()))
    }

    #[staticmethod]
    fn unpickled(view: &PyView, spreads: Vec<Pickled<Py<PyCard>, Py<PyCardSet>>>, current: usize) -> PyResult<PyDraft> {
        let mut draft = Draft::new(&view.core());
        let placed = |(card, home): &(Py<PyCard>, Option<Py<PyCard>>)| Placed {
            place: place_of(card),
            home: home.as_ref().map(place_of),
            is_insisted: true,
        };
        let spreads = spreads.into_iter().map(|(piles, loose, next_number)| {
            let table: Vec<_> = piles.iter().map(|pile| pile.2.iter().map(placed).collect()).collect();
            let mut spread =
                Spread { next_number, ..Spread::arranged(&draft.start(), &table, Some(loose.get().cards))? };
            spread.renumber(piles.iter().map(|pile| (pile.0, pile.1)));
            Ok(spread)
        });
        (draft.spreads, draft.current) = (spreads.collect::<Result<_, Error>>()?, current);
        Ok(PyDraft(draft))
    }

    /// What `unpickled` takes after the view.
    fn pickled(&self) -> (Vec<Pickled<PyCard, PyCardSet>>, usize) {
        let card = |place| PyCard::in_place(place, self.notation());
        let spreads = self.0.spreads.iter().map(|spread| {
            let piles = spread.piles.iter().map(|pile| {
                let placed = pile.placed.iter().map(|one| (card(one.place), one.home.map(card)));
                (pile.number, pile.split_from, placed.collect())
            });
            (piles.collect(), PyCardSet::new(spread.loose, self.notation()), spread.next_number)
        });
        (spreads.collect(), self.0.current)
    }

    fn copy(&self) -> PyDraft {
        PyDraft(self.0.clone())
    }

    #[getter]
    fn seat(&self) -> usize {
        self.0.seat()
    }

    #[getter]
    fn hand(&self) -> PyCardSet {
        PyCardSet::new(self.0.hand(), self.notation())
    }

    #[getter]
    fn laid(&self) -> PyCardSet {
        PyCardSet::new(self.0.laid(), self.notation())
    }

    #[getter]
    fn loose(&self) -> PyCardSet {
        PyCardSet::new(self.0.loose(), self.notation())
    }

    #[getter]
    fn piles(&self) -> Vec<PileParts> {
        let notation = self.notation();
        let piles = self.0.piles().map(|pile| {
            let cards = pile.places().map(|place| PyCard::in_place(place, notation)).collect();
            let (meld, problem) = (pile.meld().ok(), pile.meld().err().map(|error| self.raised(error.clone())));
            (pile.number, pile.split_from, cards, meld.map(|meld| PyMeld { meld, notation }), problem)
        });
        piles.collect()
    }

    #[getter]
    fn opening(&self) -> PyResult<Option<(i32, i32)>> {
        Ok(self.0.opening()?.map(|total| (total.worth, total.needed)))
    }

    #[getter]
    fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    #[getter]
    fn can_redo(&self) -> bool {
        self.0.can_redo()
    }

    fn require_turn(&self, now: &PyView) -> PyResult<()> {
        Ok(self.0.require_turn(&now.core())?)
    }

    /// The problems that show before the play is judged.
    fn faults(&self, now: &PyView) -> Vec<PyErr> {
        self.0.faults(&now.core()).into_iter().map(|error| self.raised(error)).collect()
    }

    fn unjudged_play(&self) -> PyResult<PyPlay> {
        Ok(PyPlay::new(self.0.unjudged_play().map_err(|error| self.raised(error))?, self.notation()))
    }

    fn move_cards(
        &mut self,
        cards: Vec<Py<PyCard>>,
        source: Arg,
        target: Option<Arg>,
        at: Option<Arg>,
        picked: Option<Vec<Bound<PyAny>>>,
        split: bool,
    ) -> PyResult<Zone> {
        let place = |value: Arg, name| number_of(value, name).map(|place| place as usize);
        let moving = CardMove {
            at: at.map(|at| place(at, "at")).transpose()?,
            picked: picked.map(|all| all.iter().map(|at| place(at, "a place in the pile")).collect()).transpose()?,
            split,
            ..CardMove::new(places_of(&cards), zone_of(source)?, target.map(zone_of).transpose()?)
        };
        self.0.move_cards(&moving).map_err(|error| self.raised(error))
    }

    fn declare(&mut self, pile: Arg, cards: Vec<Py<PyCard>>) -> PyResult<()> {
        self.0.declare(number_of(pile, "the pile")?, &places_of(&cards)).map_err(|error| self.raised(error))
    }

    fn arrange(&mut self, table: Vec<Vec<Py<PyCard>>>, loose: Option<&PyCardSet>) -> PyResult<()> {
        let table: Vec<_> = table.iter().map(|pile| places_of(pile)).collect();
        self.0.arrange(&table, loose.map(|loose| loose.cards)).map_err(|error| self.raised(error))
    }

    fn undo(&mut self) -> PyResult<()> {
        Ok(self.0.undo()?)
    }

    fn redo(&mut self) -> PyResult<()> {
        Ok(self.0.redo()?)
    }

    fn reset(&mut self, now: &PyView) {
        self.0.reset(&now.core());
    }

    fn catch_up(&mut self, now: &PyView) {
        self.0.catch_up(&now.core());
    }

    /// Each of the `problems` is JSON.
    fn to_json<'py>(&self, py: Python<'py>, problems: Vec<Vec<u8>>, tiles: bool) -> PyResult<Bound<'py, PyBytes>> {
        let problems = problems.iter().map(|json| owned(json)).collect::<PyResult<_>>()?;
        let document = DraftDocument::of(&self.0, problems, self.notation().or_tiles(tiles))?;
        Ok(PyBytes::new(py, text_of(&document).as_bytes()))
    }
}

/// The attributes of a `PublicDraft`.
#[derive(FromPyObject)]
pub struct GivenDraft {
    seat: usize,
    piles: Vec<(u32, GivenPile)>,
    loose: Py<PyCardSet>,
    hand_size: usize,
}

#[derive(FromPyObject)]
struct GivenPile {
    cards: Vec<Py<PyCard>>,
    split_from: Option<u32>,
}

/// `problems` has the JSON of each pile's problem.
#[pyfunction]
pub fn public_draft_json(
    py: Python<'_>,
    draft: GivenDraft,
    problems: Vec<Vec<u8>>,
    tiles: bool,
) -> PyResult<Bound<'_, PyBytes>> {
    let GivenDraft { seat, piles, loose, hand_size } = draft;
    let notation = loose.get().notation.or_tiles(tiles);
    let piles = piles.iter().zip(problems).map(|((number, pile), problem)| {
        let places = pile.cards.iter().map(place_of);
        Ok(PileDocument::new((*number, pile.split_from), places, Some(owned(&problem)?), notation))
    });
    let (piles, loose) = (piles.collect::<PyResult<_>>()?, cards(loose.get().cards, notation));
    Ok(PyBytes::new(py, text_of(&PublicDraft { seat, piles, loose, hand_size }).as_bytes()))
}
