//! `Position` and its questions.
#![expect(clippy::too_many_arguments, reason = "each is a keyword argument in Python")]

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::errors::{convert, expected};
use super::melds::Table;
use super::play::{PyHint, PyPlay};
use super::rules::PyRules;
use super::searching::{resume, search, search_detached, search_interruptibly};
use super::{Reduced, hash_of, reduce};
use crate::cards::read::Scanner;
use crate::json::laying::Laid;
use crate::rules::Dialect;
use crate::{Budget, CardSet, Constraints, Error, Meld, Plays, Position, Style, Written};

/// A table and a hand to search: `Position(rules, table="8H 9H TH", hand="7H").best_play()`.
#[pyclass(frozen, name = "Position", module = "remeld")]
pub struct PyPosition {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    table: Vec<Meld>,
    melded: CardSet,
    has_heap: bool,
    hand: CardSet,
    loose: CardSet,
    #[pyo3(get)]
    opened: bool,
    pub style: Style,
}

impl PyPosition {
    pub fn of(rules: Py<PyRules>, position: Position) -> PyPosition {
        let style = position.rules.style();
        let Position { table, melded, has_heap, hand, loose, opened, .. } = position;
        PyPosition { rules, table: table.to_vec(), melded, has_heap, hand, loose, opened, style }
    }

    pub fn core(&self) -> Position<'_> {
        let PyPosition { melded, has_heap, hand, loose, opened, .. } = *self;
        Position { rules: &self.rules.get().0, table: &self.table, melded, has_heap, hand, loose, opened }
    }

    #[inline]
    fn ask<T: Send>(
        &self,
        py: Python,
        limits: [Option<Arg>; 4],
        budget: Option<Arg>,
        question: impl Fn(&Position, &Constraints, &mut Budget) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let given = if limits.iter().all(Option::is_none) {
            Constraints::NONE
        } else {
            arguments::constraints(limits, self.scanner())?
        };
        let position = self.core();
        search(py, arguments::budget(budget)?, self.style, |budget| question(&position, &given, budget))
    }

    /// Reads further cards as this position's were read.
    fn scanner(&self) -> Scanner {
        let deck = &self.rules.get().0.deck;
        Scanner::new(self.style).for_deck(deck.suits, deck.ranks)
    }

    /// The cards of a move, with what its jokers are declared as.
    fn laid(&self, cards: Arg, scanner: &mut Scanner) -> PyResult<Laid> {
        if cards.is_instance_of::<PyCardSet>() {
            return Ok(Laid { cards: scanner.py_cards(Some(cards))?, declared: Vec::new() });
        }
        Ok(Laid::of(scanner.py_places(cards, false)?, scanner, &self.rules.get().0)?)
    }

    fn wrap(&self, play: Option<crate::Play>) -> Option<PyPlay> {
        play.map(|play| PyPlay::new(play, self.style))
    }

    fn key(&self) -> (&[Meld], [CardSet; 3], bool) {
        (&self.table, [self.melded, self.hand, self.loose], self.opened)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (rules, table = None, hand = None, loose = None, opened = None, heap = None, *, colours = None))]
    fn read(
        rules: Arg,
        table: Option<Arg>,
        hand: Option<Arg>,
        loose: Option<Arg>,
        opened: Option<Arg>,
        heap: Option<Arg>,
        colours: Option<Arg>,
    ) -> PyResult<PyPosition> {
        let rules = PyRules::of(rules)?;
        let core = &rules.get().0;
        let mut scanner = Dialect::Of(core).scanner();
        let parts = scanner.py_together([hand, loose, table, heap], colours, |scanner, [hand, loose, table, heap]| {
            let (hand, loose) = (scanner.py_cards(hand)?, scanner.py_cards(loose)?);
            Ok((hand, loose, scanner.py_copied_table(table, core)?, scanner.py_heap(heap, core)?))
        });
        let style = scanner.style();
        let (hand, loose, table, heap) = parts?;
        let opened = opened.map(|opened| arguments::flag(Some(opened), "opened", true)).transpose()?;
        let checked = Position::written_in(&style, core, &table, [heap, hand, loose], opened);
        let Position { melded, has_heap, opened, .. } = checked.map_err(|error| convert(error, style))?;
        Ok(PyPosition { rules: rules.clone().unbind(), table, melded, has_heap, hand, loose, opened, style })
    }

    /// Whether it is written in tiles.
    #[getter]
    fn tiles(&self) -> bool {
        self.style.is_tiles()
    }

    #[getter]
    fn table(&self) -> Table {
        Table { melds: Arc::new(self.table.clone()), style: self.style }
    }

    #[getter]
    fn heap(&self) -> PyCardSet {
        PyCardSet { cards: self.core().heap(), style: self.style }
    }

    #[getter]
    fn hand(&self) -> PyCardSet {
        PyCardSet { cards: self.hand, style: self.style }
    }

    #[getter]
    fn loose(&self) -> PyCardSet {
        PyCardSet { cards: self.loose, style: self.style }
    }

    #[pyo3(signature = (goal = None, *, weights = None, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    fn best_play(
        &self,
        py: Python,
        goal: Option<Arg>,
        weights: Option<Arg>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<Option<PyPlay>> {
        let weights = arguments::weights(&self.rules.get().0, goal, weights.map(|weights| (weights, self.scanner())))?;
        let limits = [must_lay, must_keep, fewest, most];
        Ok(self
            .wrap(self.ask(py, limits, budget, |position, given, budget| position.best_play(&weights, given, budget))?))
    }

    #[pyo3(signature = (goal = None, *, weights = None, must_lay = None, must_keep = None, fewest = None, most = None, ties = None, budget = None))]
    fn solve(
        &self,
        py: Python,
        goal: Option<Arg>,
        weights: Option<Arg>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        ties: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<Option<PyHint>> {
        let (position, ties) = (self.core(), arguments::ties(ties)?);
        let weights = arguments::weights(position.rules, goal, weights.map(|weights| (weights, self.scanner())))?;
        let given = arguments::constraints([must_lay, must_keep, fewest, most], self.scanner())?;
        let solve = |budget: &mut Budget| position.solve(&weights, &given, ties, budget);
        let solution = search_detached(py, arguments::budget(budget)?, self.style, &solve)?;
        Ok(solution.map(|solution| PyHint::new(position.explain(solution), self.style)))
    }

    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    fn can_play(
        &self,
        py: Python,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<bool> {
        self.ask(py, [must_lay, must_keep, fewest, most], budget, |position, given, budget| {
            position.can_play(given, budget)
        })
    }

    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    fn playable_cards(
        &self,
        py: Python,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<PyCardSet> {
        let limits = [must_lay, must_keep, fewest, most];
        let cards = self.ask(py, limits, budget, |position, given, budget| position.playable_cards(given, budget))?;
        Ok(PyCardSet { cards, style: self.style })
    }

    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    fn plays(
        this: &Bound<'_, Self>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<PyPlays> {
        let limits = [must_lay, must_keep, fewest, most];
        let plays =
            this.get().ask(this.py(), limits, budget, |position, given, budget| position.plays(given, budget))?;
        Ok(PyPlays { position: this.clone().unbind(), plays: Mutex::new(plays), steps: arguments::budget(budget)? })
    }

    #[pyo3(signature = (*, budget = None))]
    fn can_go_out(&self, py: Python, budget: Option<Arg>) -> PyResult<bool> {
        Ok(self.ask(py, [None; 4], budget, |position, _, budget| position.going_out(budget))?.is_some())
    }

    #[pyo3(signature = (cards, *, budget = None))]
    fn lay(&self, py: Python, cards: Arg, budget: Option<Arg>) -> PyResult<Option<PyPlay>> {
        let Laid { cards, declared } = self.laid(cards, &mut self.scanner())?;
        let exactly = Constraints { must_lay: cards, must_keep: self.hand - cards, ..Constraints::NONE };
        let lay =
            |position: &Position, _: &Constraints, budget: &mut Budget| match position.any_play(&exactly, budget)? {
                Some(_) if !declared.is_empty() => match position.lay_declared(cards, &declared, budget) {
                    Err(Error::Illegal(_)) => Ok(None),
                    found => Ok(found?.map(|solution| solution.play)),
                },
                found => Ok(found),
            };
        Ok(self.wrap(self.ask(py, [None; 4], budget, lay)?))
    }

    #[pyo3(signature = (table, loose = None))]
    fn check(&self, table: Arg, loose: Option<Arg>) -> PyResult<PyPlay> {
        let (rules, mut scanner) = (&self.rules.get().0, self.scanner());
        let (table, loose) = match table.cast::<PyPlay>() {
            Ok(play) if loose.is_none() => (play.get().play.table.clone(), Some(play.get().play.loose)),
            _ => {
                let loose = loose.map(|loose| scanner.py_cards(Some(loose))).transpose()?;
                (scanner.py_table(Some(table), Dialect::Of(rules))?, loose)
            }
        };
        let play = self.core().check(table, loose).map_err(|error| convert(error, scanner.style()))?;
        Ok(PyPlay::new(play, scanner.style()))
    }

    #[pyo3(signature = (play = None, *, goal = None, budget = None))]
    fn hint(&self, py: Python, play: Option<Arg>, goal: Option<Arg>, budget: Option<Arg>) -> PyResult<Option<PyHint>> {
        let Some(play) = play else { return self.solve(py, goal, None, None, None, None, None, None, budget) };
        let play = &play.cast::<PyPlay>().map_err(|_| expected("a Play", play))?.get().play;
        let (position, steps) = (self.core(), budget.map_or(Ok(Budget::HINT), |_| arguments::budget(budget))?);
        let hint = search_detached(py, steps, self.style, &|budget| position.hint(play, budget))?;
        Ok(Some(PyHint::new(hint, self.style)))
    }

    #[pyo3(signature = (cards, table = None, loose = None))]
    fn _play_of_cards(&self, py: Python, cards: Arg, table: Option<Arg>, loose: Option<Arg>) -> PyResult<PyPlay> {
        let (position, mut scanner) = (self.core(), self.scanner());
        let laid = self.laid(cards, &mut scanner)?;
        let play = if table.is_some() {
            let loose = loose.map(|loose| scanner.py_cards(Some(loose))).transpose()?;
            let table = scanner.py_table(table, Dialect::Of(position.rules))?;
            laid.leaving(&position, table, loose).map_err(|error| convert(error, scanner.style()))?
        } else {
            search_interruptibly(py, None, scanner.style(), |allowed| laid.tidiest(&position, allowed))?.play
        };
        Ok(PyPlay::new(play, self.style))
    }

    fn _lays_as_declared(&self, play: &PyPlay, cards: Arg) -> PyResult<bool> {
        Ok(self.core().lays_as_declared(&play.play, &self.laid(cards, &mut self.scanner())?.declared))
    }

    fn _opening_worth(&self, laid: Arg, own_melds: Arg) -> PyResult<i32> {
        let (position, mut scanner) = (self.core(), self.scanner());
        let own_melds = scanner.py_table(Some(own_melds), Dialect::Of(position.rules))?;
        Ok(position.opening_total(scanner.py_cards(Some(laid))?, &own_melds)?)
    }

    fn __eq__(&self, py: Python, other: &PyPosition) -> PyResult<bool> {
        Ok(self.key() == other.key() && self.rules.bind(py).as_any().eq(&other.rules)?)
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.key())
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        let style = self.style;
        let (table, hand) = (self.table.text_in(style), self.hand.text_in(style));
        let loose =
            if self.loose.is_empty() { String::new() } else { format!(", loose '{}'", self.loose.text_in(style)) };
        let heap =
            if self.has_heap { format!(", heap '{}'", self.core().heap().text_in(style)) } else { String::new() };
        let opened = if self.opened { "" } else { ", unopened" };
        format!("<Position in {}: table '{table}'{heap}, hand '{hand}'{loose}{opened}>", self.rules.get().0.variant)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        if self.has_heap {
            return reduce::<Self>(
                py,
                (&self.rules, self.table(), self.hand(), self.loose(), self.opened, self.heap()),
            );
        }
        reduce::<Self>(py, (&self.rules, self.table(), self.hand(), self.loose(), self.opened))
    }
}

#[pyclass(frozen, name = "Plays", module = "remeld._core")]
pub struct PyPlays {
    position: Py<PyPosition>,
    plays: Mutex<Plays>,
    steps: u64,
}

#[pymethods]
impl PyPlays {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<PyPlay>> {
        let position = self.position.get();
        let next = |plays: &mut Plays, budget: &mut Budget| plays.next(&position.core(), budget);
        Ok(position.wrap(resume(py, &self.plays, self.steps, position.style, next)?))
    }
}
