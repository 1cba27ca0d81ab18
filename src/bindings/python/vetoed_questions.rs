//! The searches of the engine's questions where the variant has a veto: those of Python's `Position`, which asks it.

use std::cell::Cell;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::documents::arranged_json;
use super::play::PyHint;
use super::position::PyPosition;
use super::rules::PyRules;
use super::values::{PyCard, PyCardSet, PyPlay, Table};
use crate::json::laying::Laid;
use crate::json::searcher::{Asked, PlayIterator, Searcher};
use crate::json::values::name_of_ties;
use crate::{CardSet, Constraints, Error, Meld, Place, Play, Solution, Ties, Weights};

pub struct VetoSearcher<'py> {
    rules: Bound<'py, PyRules>,
    /// What Python raised, which the core knows only as `Error::Interrupted`.
    raised: Cell<Option<PyErr>>,
}

impl<'py> VetoSearcher<'py> {
    pub fn new(rules: Bound<'py, PyRules>) -> VetoSearcher<'py> {
        VetoSearcher { rules, raised: Cell::new(None) }
    }

    pub fn into_raised(self) -> Option<PyErr> {
        self.raised.into_inner()
    }

    fn position(&self, asked: &Asked) -> PyResult<Bound<'py, PyPosition>> {
        let mut position = PyPosition::of(self.rules.clone().unbind(), asked.position, None);
        position.notation = asked.notation;
        Bound::new(self.rules.py(), position)
    }

    /// The keywords of a search.
    fn keywords(&self, asked: &Asked, limits: &Constraints) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(self.rules.py());
        keywords.set_item("must_lay", PyCardSet::new(limits.must_lay, asked.notation))?;
        keywords.set_item("must_keep", PyCardSet::new(limits.must_keep, asked.notation))?;
        keywords.set_item("fewest", limits.fewest)?;
        keywords.set_item("most", limits.most.min(u32::MAX as usize))?;
        keywords.set_item("budget", asked.allowance.steps)?;
        Ok(keywords)
    }

    fn search(&self, method: &str, asked: &Asked, limits: &Constraints) -> PyResult<Bound<'py, PyAny>> {
        self.position(asked)?.call_method(method, (), Some(&self.keywords(asked, limits)?))
    }

    /// A spent budget goes on as the core's own error, with its best play. Anything else is kept for Python.
    fn run<T>(&self, work: impl FnOnce() -> PyResult<T>) -> Result<T, Error> {
        work().map_err(|raised| {
            let py = self.rules.py();
            let limit = py.import("remeld.errors").and_then(|errors| errors.getattr("SearchLimit"));
            if limit.is_ok_and(|limit| raised.is_instance(py, &limit)) {
                return Error::SearchLimit(raised.value(py).getattr("play").and_then(play_of).ok().map(Box::new));
            }
            self.raised.set(Some(raised));
            Error::Interrupted
        })
    }
}

fn play_of(play: Bound<PyAny>) -> PyResult<Play> {
    Ok(play.cast::<PyPlay>()?.get().play.clone())
}

impl Searcher for VetoSearcher<'_> {
    fn solve(
        &self,
        asked: &Asked,
        weights: &Weights,
        limits: &Constraints,
        ties: Ties,
    ) -> Result<Option<Solution>, Error> {
        self.run(|| {
            let (keywords, of_hand) = (self.keywords(asked, limits)?, PyDict::new(self.rules.py()));
            for card in asked.position.hand().distinct() {
                of_hand.set_item(PyCard::in_place(Place::of(card), asked.notation), weights.of(card))?;
            }
            keywords.set_item("weights", of_hand)?;
            keywords.set_item("ties", name_of_ties(ties))?;
            let hint = self.position(asked)?.call_method("solve", (), Some(&keywords))?;
            let hint = hint.cast::<PyHint>().ok().map(|hint| hint.get().core());
            Ok(hint.map(|hint| Solution { play: hint.play, exact: hint.exact }))
        })
    }

    fn lay(&self, asked: &Asked, laid: &Laid) -> Result<Solution, Error> {
        let undeclared = laid.cards - laid.declared.iter().map(|place| place.tile).collect();
        let places = undeclared.iter().map(Place::of).chain(laid.declared.iter().copied());
        let cards: Vec<_> = places.map(|place| PyCard::in_place(place, asked.notation)).collect();
        let play = self.run(|| play_of(self.position(asked)?.call_method1("_play_of_cards", (cards,))?))?;
        // It is known to be the tidiest only if it breaks nothing.
        let hint = asked.position.explain(Solution { play, exact: false });
        Ok(Solution { exact: hint.broken == 0, play: hint.play })
    }

    fn check(&self, asked: &Asked, table: Vec<Meld>, loose: Option<CardSet>) -> Result<Play, Error> {
        let table = Table { melds: table.into(), notation: asked.notation };
        let loose = loose.map(|loose| PyCardSet::new(loose, asked.notation));
        self.run(|| play_of(self.position(asked)?.call_method1("check", (table, loose))?))
    }

    fn can_play(&self, asked: &Asked, limits: &Constraints) -> Result<bool, Error> {
        self.run(|| self.search("can_play", asked, limits)?.extract())
    }

    fn playable_cards(&self, asked: &Asked, limits: &Constraints) -> Result<CardSet, Error> {
        self.run(|| Ok(self.search("playable_cards", asked, limits)?.cast::<PyCardSet>()?.get().cards))
    }

    fn plays<'a>(&'a self, asked: &'a Asked, limits: &Constraints) -> Result<PlayIterator<'a>, Error> {
        let plays = self.run(|| self.search("plays", asked, limits)?.try_iter())?;
        Ok(Box::new(plays.map(|play| self.run(|| play_of(play?)))))
    }

    fn arranged(&self, asked: &Asked, limit: Option<usize>) -> Result<String, Error> {
        self.run(|| {
            let py = self.rules.py();
            let steps = asked.allowance.steps.map(|steps| steps.into_pyobject(py)).transpose()?;
            let json = arranged_json(py, self.position(asked)?.get(), limit, steps.as_ref().map(Bound::as_any))?;
            Ok(String::from_utf8_lossy(json.as_bytes()).into())
        })
    }
}
