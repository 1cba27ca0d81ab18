//! `Position` and its questions.
#![expect(clippy::too_many_arguments, reason = "each is a keyword argument in Python")]

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::arguments::{self, Arg};
use super::cards::{PyCard, PyCardSet};
use super::errors::{convert, expected};
use super::melds::Table;
use super::play::{PyHint, PyPlay};
use super::protocols::{Reduced, hash_of, reduce};
use super::rules::PyRules;
use super::searching::{resume, search, search_detached, search_interruptibly};
use super::vetoes;
use crate::cards::read::Scanner;
use crate::json::laying::Laid;
use crate::rules::{Dialect, Situation};
use crate::{Budget, CardSet, Constraints, Error, Meld, Notation, Plays, Position, Written};
use crate::{Solution, Ties, Weights};

/// A table and a hand, with the questions that can be asked of them.
///
/// `loose` cards lie face up and may be used. A `heap` is cards on the table whose melds are not known.
/// With `opened` None, the player has opened unless the table and the heap are empty.
/// `colours` are the user's own letters, such as "r,b,h,o".
///
/// A question can require a play to lay `must_lay`, to keep `must_keep`, and to lay from `fewest` to `most` cards.
/// It raises `SearchLimit` once it has spent its `budget` of steps. Any veto of the variant is asked.
///
/// >>> position = remeld.Position(remeld.rules("carousel"), table="8H 9H JK=TH", hand="7H TC TS KD")
/// >>> print(position.best_play().table)
/// 7H 8H 9H / TC TS JK=TH
#[pyclass(frozen, name = "Position", module = "remeld")]
pub struct PyPosition {
    /// Its rules.
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    table: Vec<Meld>,
    melded: CardSet,
    has_heap: bool,
    hand: CardSet,
    loose: CardSet,
    /// Whether the player has made a first play.
    #[pyo3(get)]
    opened: bool,
    situation: Situation,
    pub notation: Notation,
    /// False for the position through which Python searches while it asks a veto.
    heeds_veto: bool,
    /// The view that it came from, if a veto may need that.
    view: Option<Py<PyAny>>,
}

/// The arguments of `solve`, checked.
pub struct Request<'a> {
    pub weights: Cow<'a, Weights>,
    pub limits: Constraints,
    pub ties: Ties,
    pub steps: u64,
}

type Answer<'py> = PyResult<Bound<'py, PyAny>>;

impl PyPosition {
    pub fn of(rules: Py<PyRules>, position: Position, view: Option<Py<PyAny>>) -> PyPosition {
        let notation = position.rules.notation();
        let Position { table, melded, has_heap, hand, loose, opened, situation, .. } = position;
        PyPosition {
            rules,
            table: table.to_vec(),
            melded,
            has_heap,
            hand,
            loose,
            opened,
            situation,
            notation,
            heeds_veto: true,
            view,
        }
    }

    pub fn core(&self) -> Position<'_> {
        let PyPosition { melded, has_heap, hand, loose, opened, situation, .. } = *self;
        Position { rules: &self.rules.get().0, table: &self.table, melded, has_heap, hand, loose, opened, situation }
    }

    pub fn request(
        &self,
        goal: Option<Arg>,
        weights: Option<Arg>,
        limits: [Option<Arg>; 4],
        ties: Option<Arg>,
        budget: Option<Arg>,
    ) -> PyResult<Request<'_>> {
        Ok(Request {
            weights: arguments::weights(&self.rules.get().0, goal, weights.map(|weights| (weights, self.scanner())))?,
            limits: self.limits(limits)?,
            ties: arguments::ties(ties)?,
            steps: arguments::budget(budget)?,
        })
    }

    #[inline]
    fn limits(&self, given: [Option<Arg>; 4]) -> PyResult<Constraints> {
        if given.iter().all(Option::is_none) {
            Ok(Constraints::NONE)
        } else {
            arguments::constraints(given, self.scanner())
        }
    }

    #[inline]
    pub fn asks_veto(&self, py: Python) -> PyResult<bool> {
        Ok(self.heeds_veto && vetoes::must_be_asked(self.rules.bind(py))?)
    }

    /// The Python object that answers in this one's place.
    fn under_veto<'py>(&self, py: Python<'py>, limits: &Constraints, steps: u64) -> Answer<'py> {
        // This refuses limits that name a card which is not in the hand.
        search(py, steps, self.notation, |budget| self.core().plays(limits, budget))?;
        let plain = self._without_veto(py).into_bound_py_any(py)?;
        vetoes::for_position(plain, self.view.as_ref(), limits, steps, self.notation)
    }

    pub fn solve_under_veto<'py>(&self, py: Python<'py>, request: &Request) -> Answer<'py> {
        let weights = pyo3::types::PyDict::new(py);
        for card in self.hand.distinct() {
            weights.set_item(PyCard::in_place(crate::Place::of(card), self.notation), request.weights.of(card))?;
        }
        let ties = match request.ties {
            Ties::All => "all",
            Ties::Quick => "quick",
            Ties::Points => "points",
            Ties::Ignored => "none",
        };
        self.under_veto(py, &request.limits, request.steps)?.call_method1("solve", (weights, ties))
    }

    /// The answer of `search`, or under a veto that of the Python method of the same `name`.
    #[inline]
    fn ask<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        name: &str,
        limits: &Constraints,
        budget: Option<Arg>,
        question: impl FnOnce(&Position, &mut Budget) -> Result<T, Error>,
    ) -> Answer<'py> {
        let steps = arguments::budget(budget)?;
        if self.asks_veto(py)? {
            return self.under_veto(py, limits, steps)?.call_method0(name);
        }
        search(py, steps, self.notation, |budget| question(&self.core(), budget))?.into_bound_py_any(py)
    }

    fn unless_vetoed<'py>(&self, py: Python<'py>, play: PyPlay) -> Answer<'py> {
        match self.asks_veto(py)? {
            true => self.under_veto(py, &Constraints::NONE, Budget::DEFAULT)?.call_method1("check", (play,)),
            false => play.into_bound_py_any(py),
        }
    }

    /// Reads further cards as this position's were read.
    fn scanner(&self) -> Scanner {
        let deck = &self.rules.get().0.deck;
        Scanner::new(self.notation).for_deck(deck.suits, deck.ranks)
    }

    /// The cards of a move, with what its jokers are declared as.
    fn laid(&self, cards: Arg, scanner: &mut Scanner) -> PyResult<Laid> {
        if cards.is_instance_of::<PyCardSet>() {
            return Ok(Laid { cards: scanner.py_cards(Some(cards))?, declared: Vec::new() });
        }
        Ok(Laid::of(scanner.py_places(cards, false)?, scanner, &self.rules.get().0)?)
    }

    fn wrap(&self, play: Option<crate::Play>) -> Option<PyPlay> {
        play.map(|play| PyPlay::new(play, self.notation))
    }

    fn key(&self) -> (&[Meld], [CardSet; 3], bool, Situation) {
        (&self.table, [self.melded, self.hand, self.loose], self.opened, self.situation)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (rules, table = None, hand = None, loose = None, opened = None, heap = None, *, colours = None))]
    #[pyo3(text_signature = "(rules, table='', hand='', loose='', opened=None, heap='', *, colours=None)")]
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
        let notation = scanner.notation();
        let (hand, loose, table, heap) = parts?;
        let opened = opened.map(|opened| arguments::flag(Some(opened), "opened", true)).transpose()?;
        let checked = Position::written_in(&notation, core, &table, [heap, hand, loose], opened);
        let Position { melded, has_heap, opened, situation, .. } = checked.map_err(|error| convert(error, notation))?;
        let (rules, heeds_veto) = (rules.clone().unbind(), true);
        Ok(PyPosition {
            rules,
            table,
            melded,
            has_heap,
            hand,
            loose,
            opened,
            situation,
            notation,
            heeds_veto,
            view: None,
        })
    }

    /// Whether it is written in tiles.
    #[getter]
    fn tiles(&self) -> bool {
        self.notation.is_tiles()
    }

    /// The melds on the table.
    #[getter]
    fn table(&self) -> Table {
        Table { melds: Arc::new(self.table.clone()), notation: self.notation }
    }

    /// The cards on the table whose melds are not known. A play must meld them all.
    #[getter]
    fn heap(&self) -> PyCardSet {
        PyCardSet { cards: self.core().heap(), notation: self.notation }
    }

    /// The player's cards.
    #[getter]
    fn hand(&self) -> PyCardSet {
        PyCardSet { cards: self.hand, notation: self.notation }
    }

    /// The face-up cards that are in no meld.
    #[getter]
    fn loose(&self) -> PyCardSet {
        PyCardSet { cards: self.loose, notation: self.notation }
    }

    /// A play that lays the most "cards" or "points", or None if there is no play.
    ///
    /// `weights` maps some cards to what they count in place of the goal's value.
    ///
    /// >>> position = remeld.Position(remeld.rules("machiavelli"), "8H 9H TH", "7H JH KD")
    /// >>> print(position.best_play().cards, "|", position.best_play(must_keep="JH").cards)
    /// 7H JH | 7H
    #[pyo3(signature = (goal = None, *, weights = None, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    #[pyo3(text_signature = "($self, goal='cards', *, weights=None, must_lay='', must_keep='', fewest=1, most=None, \
                             budget=20000000)")]
    fn best_play<'py>(
        &self,
        py: Python<'py>,
        goal: Option<Arg>,
        weights: Option<Arg>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let request = self.request(goal, weights, [must_lay, must_keep, fewest, most], None, budget)?;
        if self.asks_veto(py)? {
            let hint = self.solve_under_veto(py, &Request { ties: Ties::Ignored, ..request })?;
            return if hint.is_none() { Ok(hint) } else { hint.getattr("play") };
        }
        let best = |budget: &mut Budget| self.core().best_play(&request.weights, &request.limits, budget);
        self.wrap(search(py, request.steps, self.notation, best)?).into_bound_py_any(py)
    }

    /// The best play as a `Hint` with its steps, or None if there is no play.
    ///
    /// It takes the arguments of `best_play`. With `ties` "all", the most points win a tie, and then the fewest melds
    /// broken. "quick" does the same on a table of up to six melds, "points" stops at the points, and "none" takes any.
    ///
    /// >>> print(remeld.Position(remeld.rules("machiavelli"), "8H 9H TH", "7H KD").solve())
    /// Add 7H to 8H 9H TH
    #[pyo3(signature = (goal = None, *, weights = None, must_lay = None, must_keep = None, fewest = None, most = None, ties = None, budget = None))]
    #[pyo3(text_signature = "($self, goal='cards', *, weights=None, must_lay='', must_keep='', fewest=1, most=None, \
                             ties='all', budget=20000000)")]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        goal: Option<Arg>,
        weights: Option<Arg>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        ties: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let request = self.request(goal, weights, [must_lay, must_keep, fewest, most], ties, budget)?;
        if self.asks_veto(py)? {
            return self.solve_under_veto(py, &request);
        }
        let (position, Request { weights, limits, ties, steps }) = (self.core(), request);
        let solution =
            search_detached(py, steps, self.notation, &|budget| position.solve(&weights, &limits, ties, budget))?;
        solution.map(|solution| PyHint::new(position.explain(solution), self.notation)).into_bound_py_any(py)
    }

    /// Whether there is a play. This is quicker than finding the best.
    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    #[pyo3(text_signature = "($self, *, must_lay='', must_keep='', fewest=1, most=None, budget=20000000)")]
    fn can_play<'py>(
        &self,
        py: Python<'py>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let limits = self.limits([must_lay, must_keep, fewest, most])?;
        self.ask(py, "can_play", &limits, budget, |position, budget| position.can_play(&limits, budget))
    }

    /// The cards of the hand that are in some play: of each, as many copies as one play can lay.
    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    #[pyo3(text_signature = "($self, *, must_lay='', must_keep='', fewest=1, most=None, budget=20000000)")]
    fn playable_cards<'py>(
        &self,
        py: Python<'py>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let limits = self.limits([must_lay, must_keep, fewest, most])?;
        self.ask(py, "playable_cards", &limits, budget, |position, budget| {
            Ok(PyCardSet::new(position.playable_cards(&limits, budget)?, self.notation))
        })
    }

    /// An iterator with one play for each set of cards that can be laid. There can be billions.
    ///
    /// >>> position = remeld.Position(remeld.rules("machiavelli"), "8H 9H TH", "7H JH")
    /// >>> sorted(str(play.cards) for play in position.plays())
    /// ['7H', '7H JH', 'JH']
    #[pyo3(signature = (*, must_lay = None, must_keep = None, fewest = None, most = None, budget = None))]
    #[pyo3(text_signature = "($self, *, must_lay='', must_keep='', fewest=1, most=None, budget=20000000)")]
    fn plays<'py>(
        this: &Bound<'py, Self>,
        must_lay: Option<Arg>,
        must_keep: Option<Arg>,
        fewest: Option<Arg>,
        most: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let (limits, steps) = (this.get().limits([must_lay, must_keep, fewest, most])?, arguments::budget(budget)?);
        this.get().ask(this.py(), "plays", &limits, budget, |position, budget| {
            Ok(PyPlays { position: this.clone().unbind(), plays: Mutex::new(position.plays(&limits, budget)?), steps })
        })
    }

    /// Whether one play can lay the whole hand.
    #[pyo3(signature = (*, budget = None), text_signature = "($self, *, budget=20000000)")]
    fn can_go_out<'py>(&self, py: Python<'py>, budget: Option<Arg>) -> Answer<'py> {
        let all = Constraints { must_lay: self.hand, ..Constraints::NONE };
        self.ask(py, "can_play", &all, budget, |position, budget| Ok(position.going_out(budget)?.is_some()))
    }

    /// A play of exactly these cards of the hand, with any declared joker laid so, or None if there is none.
    #[pyo3(signature = (cards, *, budget = None), text_signature = "($self, cards, *, budget=20000000)")]
    fn lay<'py>(&self, cards: Arg<'_, 'py>, budget: Option<Arg>) -> Answer<'py> {
        let (py, position, steps) = (cards.py(), self.core(), arguments::budget(budget)?);
        let Laid { cards: laid, declared } = self.laid(cards, &mut self.scanner())?;
        let exactly = Constraints { must_lay: laid, must_keep: self.hand - laid, ..Constraints::NONE };
        let found = search(py, steps, self.notation, |budget| match position.any_play(&exactly, budget)? {
            Some(_) if !declared.is_empty() => match position.lay_declared(laid, &declared, budget) {
                Err(Error::Illegal(_)) => Ok(None),
                found => Ok(found?.map(|solution| solution.play)),
            },
            found => Ok(found),
        })?;
        match self.wrap(found) {
            Some(play) if self.asks_veto(py)? => {
                self.under_veto(py, &exactly, steps)?.call_method1("lay", (play, cards))
            }
            play => play.into_bound_py_any(py),
        }
    }

    /// The play that leaves `table`, which may also be a `Play`. Raises `IllegalMove` with the rule that it breaks.
    ///
    /// `loose` names the cards that stay loose. Without it, they are worked out.
    ///
    /// >>> position = remeld.Position(remeld.rules("machiavelli"), "8H 9H TH", "7H KD")
    /// >>> print(position.check("7H 8H 9H TH").cards)
    /// 7H
    #[pyo3(signature = (table, loose = None))]
    fn check<'py>(&self, table: Arg<'_, 'py>, loose: Option<Arg>) -> Answer<'py> {
        let (py, rules, mut scanner) = (table.py(), &self.rules.get().0, self.scanner());
        let (table, loose) = match table.cast::<PyPlay>() {
            Ok(play) if loose.is_none() => (play.get().play.table.clone(), Some(play.get().play.loose)),
            _ => {
                let loose = loose.map(|loose| scanner.py_cards(Some(loose))).transpose()?;
                (scanner.py_table(Some(table), Dialect::Of(rules))?, loose)
            }
        };
        let play = self.core().check(table, loose).map_err(|error| convert(error, scanner.notation()))?;
        self.unless_vetoed(py, PyPlay::new(play, scanner.notation()))
    }

    /// The way to lay the cards of `play` that breaks the fewest melds. Without a play, it is `solve(goal)`.
    ///
    /// Tidying gets a twentieth of the `budget` or a million steps, whichever is more. If that is too few, the hint is
    /// not `exact`.
    #[pyo3(signature = (play = None, *, goal = None, budget = None))]
    #[pyo3(text_signature = "($self, play=None, *, goal='cards', budget=20000000)")]
    fn hint<'py>(
        &self,
        py: Python<'py>,
        play: Option<Arg<'_, 'py>>,
        goal: Option<Arg>,
        budget: Option<Arg>,
    ) -> Answer<'py> {
        let Some(given) = play else { return self.solve(py, goal, None, None, None, None, None, None, budget) };
        let play = &given.cast::<PyPlay>().map_err(|_| expected("a Play", given))?.get().play;
        let (position, allowed) = (self.core(), arguments::budget(budget)?);
        let steps = allowed.min(Budget::HINT.max(allowed / 20));
        if self.asks_veto(py)? {
            return self.under_veto(py, &Constraints::NONE, allowed)?.call_method1("hint", (given,));
        }
        let hint = search_detached(py, steps, self.notation, &|budget| position.hint(play, budget))?;
        PyHint::new(hint, self.notation).into_bound_py_any(py)
    }

    /// The play of exactly `cards` that leaves `table`, or else disturbs it least. Raises `IllegalMove` if there is none.
    #[pyo3(signature = (cards, table = None, loose = None))]
    fn _play_of_cards<'py>(&self, cards: Arg<'_, 'py>, table: Option<Arg>, loose: Option<Arg>) -> Answer<'py> {
        let (py, position, mut scanner) = (cards.py(), self.core(), self.scanner());
        let laid = self.laid(cards, &mut scanner)?;
        if table.is_some() {
            let loose = loose.map(|loose| scanner.py_cards(Some(loose))).transpose()?;
            let table = scanner.py_table(table, Dialect::Of(position.rules))?;
            let play = laid.leaving(&position, table, loose).map_err(|error| convert(error, scanner.notation()))?;
            return self.unless_vetoed(py, PyPlay::new(play, self.notation));
        }
        let tidiest = search_interruptibly(py, None, scanner.notation(), |allowed| laid.tidiest(&position, allowed))?;
        let play = PyPlay::new(tidiest.play, self.notation);
        if self.asks_veto(py)? {
            return self
                .under_veto(py, &Constraints::NONE, Budget::DEFAULT)?
                .call_method1("play_of_cards", (play, cards));
        }
        play.into_bound_py_any(py)
    }

    fn _lays_as_declared(&self, play: &PyPlay, cards: Arg) -> PyResult<bool> {
        Ok(self.core().lays_as_declared(&play.play, &self.laid(cards, &mut self.scanner())?.declared))
    }

    /// The same position, whose questions ask no veto.
    pub fn _without_veto(&self, py: Python) -> PyPosition {
        PyPosition {
            rules: self.rules.clone_ref(py),
            table: self.table.clone(),
            heeds_veto: false,
            view: None,
            ..*self
        }
    }

    /// The point of the turn, as `_situated` takes it.
    #[getter]
    fn _situation(&self) -> (u8, u16, u8) {
        (self.situation.phase, self.situation.steps, self.situation.laid)
    }

    /// The same position at another point of the turn, and apart from any view.
    fn _situated(&self, py: Python, situation: (u8, u16, u8)) -> PyPosition {
        let (phase, steps, laid) = situation;
        PyPosition {
            situation: Situation { phase, steps, laid },
            heeds_veto: self.heeds_veto,
            ..self._without_veto(py)
        }
    }

    /// A legal `play` with its steps, as it is arranged.
    fn _explain(&self, play: &PyPlay, exact: bool) -> PyHint {
        PyHint::new(self.core().explain(Solution { play: play.play.clone(), exact }), self.notation)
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
        let notation = self.notation;
        let (table, hand) = (self.table.text(notation), self.hand.text(notation));
        let loose =
            if self.loose.is_empty() { String::new() } else { format!(", loose '{}'", self.loose.text(notation)) };
        let heap =
            if self.has_heap { format!(", heap '{}'", self.core().heap().text(notation)) } else { String::new() };
        let opened = if self.opened { "" } else { ", unopened" };
        format!("<Position in {}: table '{table}'{heap}, hand '{hand}'{loose}{opened}>", self.rules.get().0.variant)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let usual = self.core().usual_situation();
        if self.situation != usual {
            let plain = PyPosition { situation: usual, ..self._without_veto(py) };
            return Ok((py.get_type::<Self>().getattr("_situated")?, (plain, self._situation()).into_pyobject(py)?));
        }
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
        Ok(position.wrap(resume(py, &self.plays, self.steps, position.notation, next)?))
    }
}
