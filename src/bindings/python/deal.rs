//! The immutable deal state that `Game` steps, and the editor that plugins change it through.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::action::{Kind, PyAction};
use super::arguments::{self, Arg};
use super::batch::{NativeBot, Outcome};
use super::cards::{PyCard, PyCardSet};
pub use super::deal_class::PyDeal;
use super::errors::convert;
use super::interrupts::detached;
use super::melds::Table;
use super::pauses::{Pause, Pauses};
use super::rules::PyRules;
use super::view::PyView;
use crate::cards::read::Scanner;
use crate::chance::Chance;
use crate::deal::EventParts;
use crate::rules::Dialect;
use crate::{Deal, Error, Event, Layout, Notation, Sink};

/// The fields of Python's `Event` from `kind` to `loose`, but for `move`.
type EventTuple<'a> = (
    &'a str,
    Option<usize>,
    Option<PyCardSet>,
    usize,
    Option<usize>,
    Option<&'a str>,
    Option<Table>,
    Option<PyCardSet>,
);

#[pyfunction]
pub fn shows_cards(kind: &str, seat: Option<usize>, to: Option<usize>, watcher: Option<usize>) -> bool {
    crate::deal::shows_cards(kind, [seat, to], watcher)
}

impl PyDeal {
    fn notation(&self) -> Notation {
        self.deal.rules().notation()
    }

    fn after<E: Into<PyErr>>(
        &self,
        py: Python,
        change: impl FnOnce(&mut Deal, Sink) -> Result<(), E>,
    ) -> PyResult<PyDeal> {
        let (mut deal, mut events) = (self.deal.clone(), Vec::new());
        change(&mut deal, &mut |event| events.push(event)).map_err(Into::into)?;
        Ok(PyDeal::wrap(self.rules.clone_ref(py), deal, events))
    }

    /// Lets Python's `effect` change `deal` through an editor.
    fn with_editor(&self, effect: Arg, deal: &mut Deal, events: Sink) -> PyResult<()> {
        let py = effect.py();
        let editor = Bound::new(py, Editor { deal: deal.clone(), events: Vec::new() })?;
        effect.call1((&editor,))?;
        let editor = editor.borrow();
        *deal = editor.deal.clone();
        editor.events.iter().cloned().for_each(events);
        Ok(())
    }
}

#[pymethods]
impl PyDeal {
    #[new]
    #[pyo3(signature = (rules, seed, number, first = None))]
    fn shuffled(rules: Arg, seed: Arg, number: Arg, first: Option<usize>) -> PyResult<PyDeal> {
        let (rules, number) = (PyRules::of(rules)?, arguments::whole(number, "the deal", 0..=u64::MAX)?);
        let (core, seed) = (&rules.get().0, arguments::seed(Some(seed))?);
        let layout = match first {
            Some(first) => Layout::shuffled_from(core, seed, number, first)?,
            None => Layout::shuffled(core, seed, number)?,
        };
        let deal = Deal::begin(rules.get().0.clone(), &layout)?;
        Ok(PyDeal::wrap(rules.clone().unbind(), deal, Vec::new()))
    }

    #[staticmethod]
    #[pyo3(signature = (rules, first, hands, loose, stock, table = None, opened = Vec::new(), whole_stock = false))]
    #[expect(clippy::too_many_arguments)]
    fn from_layout(
        rules: Arg,
        first: Arg,
        hands: Vec<Bound<PyAny>>,
        loose: Arg,
        stock: Vec<Bound<PyAny>>,
        table: Option<Arg>,
        opened: Vec<Bound<PyAny>>,
        whole_stock: bool,
    ) -> PyResult<PyDeal> {
        let rules = PyRules::of(rules)?;
        let core = &rules.get().0;
        let mut scanner = Dialect::Of(core).scanner();
        let mut layout = Layout {
            first: arguments::seat(first, &rules.get().0)?,
            hands: hands.iter().map(|hand| scanner.py_cards(Some(hand))).collect::<PyResult<_>>()?,
            loose: scanner.py_cards(Some(loose))?,
            stock: stock.iter().map(|card| scanner.py_card(card)).collect::<PyResult<_>>()?,
            table: scanner.py_table(table, Dialect::Of(core))?,
            opened: opened.iter().map(|seat| arguments::seat(seat, core)).collect::<PyResult<_>>()?,
            ..Layout::default()
        };
        layout.fill(core, whole_stock);
        let deal = Deal::from_layout(core.clone(), &layout).map_err(|error| convert(error, core.notation()))?;
        Ok(PyDeal::wrap(rules.clone().unbind(), deal, Vec::new()))
    }

    #[getter]
    fn seat(&self) -> usize {
        self.deal.public().seat()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.deal.public().end.is_some()
    }

    #[getter]
    fn moves(&self) -> u32 {
        self.deal.public().moves()
    }

    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.deal.hands().iter().map(|&hand| PyCardSet::new(hand, self.notation())))
    }

    #[getter]
    fn stock<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.deal.stock().map(|card| PyCard::new(card, self.notation())).collect::<Vec<_>>())
    }

    #[getter]
    fn events(&self) -> Vec<EventTuple<'_>> {
        let (public, notation) = (self.deal.public(), self.notation());
        let set = |cards| PyCardSet::new(cards, notation);
        let tuple = |event| {
            let EventParts { kind, seat, cards, count, to, detail } = EventParts::of(event);
            let left = || (Table { melds: public.table.clone(), notation }, set(public.loose()));
            let (table, loose) = matches!(event, &Event::Played { .. }).then(left).unzip();
            (kind, seat, cards.map(set), count, to, detail, table, loose)
        };
        self.events.iter().map(tuple).collect()
    }

    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.deal)
    }

    #[pyo3(signature = (seat, notes = None))]
    fn view(&self, py: Python, seat: Arg, notes: Option<Py<PyAny>>) -> PyResult<PyView> {
        let (rules, view) = (self.rules.clone_ref(py), self.deal.view(arguments::seat(seat, self.deal.rules())?));
        let (public, can_play) = (view.public.clone(), view.known_can_play());
        Ok(PyView { rules, public, seat: view.seat, hand: view.hand, can_play, notes })
    }

    fn apply(&self, py: Python, action: &PyAction) -> PyResult<PyDeal> {
        match &action.0 {
            Kind::BuiltIn(action) => self
                .after(py, |deal, events| deal.apply(action, events).map_err(|error| convert(error, self.notation()))),
            // Only a variant without hooks gets here, and its turn has no such step, so this is refused.
            Kind::Custom(name, _) => {
                self.after(py, |deal, events| deal.apply_custom::<PyErr>(name, events, |_, _| Ok(())))
            }
        }
    }

    fn apply_custom(&self, name: &str, effect: Arg) -> PyResult<PyDeal> {
        self.after(effect.py(), |deal, events| {
            deal.apply_custom(name, events, |deal, events| self.with_editor(effect, deal, events))
        })
    }

    fn resign(&self, py: Python, seat: Arg) -> PyResult<PyDeal> {
        let seat = arguments::seat(seat, self.deal.rules())?;
        self.after(py, |deal, events| deal.resign(seat, events))
    }

    fn edit(&self, effect: Arg) -> PyResult<PyDeal> {
        self.after(effect.py(), |deal, events| {
            self.with_editor(effect, deal, events).and_then(|()| Ok(deal.resume(events)?))
        })
    }

    fn assume_can_play(&self, py: Python, can_play: bool) -> PyResult<PyDeal> {
        self.after(py, |deal, events| deal.assume_can_play(can_play, events))
    }

    fn play_out(&self, py: Python, bots: Vec<PyRef<NativeBot>>) -> PyResult<Option<Outcome>> {
        let (bots, mut deal) = (bots.iter().map(|bot| bot.0).collect::<Vec<_>>(), self.deal.clone());
        detached(py, || deal.play_out(&bots, |_, _| ()))??;
        Ok(Outcome::of(&deal))
    }

    /// The deal at the next pause, with the move that is chosen and not yet made, or the seat that has just moved.
    ///
    /// `allowed` is the move of the last pause, which is made first and not judged.
    fn run_on(
        &self,
        py: Python,
        bots: Vec<PyRef<NativeBot>>,
        pauses: &Pauses,
        allowed: Option<&PyAction>,
    ) -> PyResult<(PyDeal, Option<PyAction>, Option<usize>)> {
        let (bots, mut deal) = (bots.iter().map(|bot| bot.0).collect::<Vec<_>>(), self.deal.clone());
        let allowed = allowed.and_then(PyAction::built_in).cloned();
        let (choice, mover, events) = match detached(py, || pauses.run_on(&mut deal, &bots, allowed))?? {
            Pause::Stuck => (None, None, Vec::new()),
            Pause::Before(action) => (Some(PyAction::new(*action, self.notation())), None, Vec::new()),
            Pause::After(seat, events) => (None, Some(seat), events),
        };
        Ok((PyDeal::wrap(self.rules.clone_ref(py), deal, events), choice, mover))
    }

    #[staticmethod]
    fn chance(key: Vec<u64>, bound: std::num::NonZeroU32) -> usize {
        Chance::new(&key).below(bound.get() as usize)
    }
}

#[pyclass(module = "remeld._core")]
pub struct Editor {
    deal: Deal,
    events: Vec<Event>,
}

impl Editor {
    fn raised(&self, error: Error) -> PyErr {
        convert(error, self.deal.rules().notation())
    }

    fn seat(&self, seat: Arg) -> PyResult<usize> {
        arguments::seat(seat, self.deal.rules())
    }
}

#[pymethods]
impl Editor {
    #[getter]
    fn event_count(&self) -> usize {
        self.events.len()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.deal.public().end.is_some()
    }

    fn hand(&self, seat: Arg) -> PyResult<PyCardSet> {
        Ok(PyCardSet::new(self.deal.hands()[self.seat(seat)?], self.deal.rules().notation()))
    }

    fn give(&mut self, seat: Arg, to: Arg, card: Arg) -> PyResult<()> {
        let (seat, to, card) = (self.seat(seat)?, self.seat(to)?, Scanner::default().py_card(card)?);
        self.deal.give(seat, to, card, &mut |event| self.events.push(event)).map_err(|error| self.raised(error))
    }

    fn retire(&mut self, seat: Arg, card: Arg) -> PyResult<()> {
        let (seat, card) = (self.seat(seat)?, Scanner::default().py_card(card)?);
        self.deal.retire(seat, card, &mut |event| self.events.push(event)).map_err(|error| self.raised(error))
    }

    fn recover(&mut self, seat: Arg, card: Arg) -> PyResult<()> {
        let (seat, card) = (self.seat(seat)?, Scanner::default().py_card(card)?);
        Ok(self.deal.recover(seat, card, &mut |event| self.events.push(event))?)
    }

    fn draw(&mut self, seat: Arg, count: Arg) -> PyResult<()> {
        let (seat, count) = (self.seat(seat)?, arguments::whole(count, "the number of cards", 0..=255)?);
        Ok(self.deal.deal_to(seat, count as usize, &mut |event| self.events.push(event))?)
    }

    fn skip_turn(&mut self, seat: Arg) -> PyResult<()> {
        Ok(self.deal.skip_turn(self.seat(seat)?)?)
    }

    fn reset_passes(&mut self) {
        self.deal.reset_passes();
    }

    fn end(&mut self, reason: &str, seat: Option<Arg>) -> PyResult<()> {
        let seat = seat.map(|seat| self.seat(seat)).transpose()?;
        Ok(self.deal.end(reason, seat, &mut |event| self.events.push(event))?)
    }
}
