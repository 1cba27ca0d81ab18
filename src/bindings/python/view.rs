//! `View`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::action::PyAction;
use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::deal_class::PyDeal;
use super::melds::Table;
use super::position::PyPosition;
use super::protocols::{Reduced, hash_of};
use super::rules::PyRules;
use crate::{CardSet, Error, Notation, Public, Verb, View};

/// What one seat may know of a deal. Each tuple has an item for every seat.
///
/// >>> view = remeld.Game("rummikub", players=2, seed=1).view(0)
/// >>> view.hand_sizes, view.stock_size, view.opened
/// ((14, 14), 78, (False, False))
#[pyclass(frozen, name = "View", module = "remeld")]
pub struct PyView {
    /// The rules of the deal.
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub public: Public,
    /// Whose view it is.
    #[pyo3(get)]
    pub seat: usize,
    pub hand: CardSet,
    pub can_play: Option<bool>,
    /// What a variant with per-move hooks adds: its own actions, vetoes and visible state.
    #[pyo3(get, name = "_notes")]
    pub notes: Option<Py<PyAny>>,
}

impl PyView {
    pub fn core(&self) -> View<'_> {
        View::new(&self.rules.get().0, &self.public, self.seat, self.hand, self.can_play)
    }

    pub fn notation(&self) -> Notation {
        self.rules.get().0.notation()
    }

    /// What equal views share. How they came about is left out, so that a typed or an older view can equal a played one.
    fn key(&self) -> (Public, usize, CardSet) {
        (Public { last_chances: Default::default(), ..self.public.clone() }, self.seat, self.hand)
    }

    fn by_seat<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        value: impl Fn(usize) -> T,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, (0..usize::from(self.rules.get().0.players)).map(value))
    }
}

#[pymethods]
impl PyView {
    /// Whose turn it is.
    #[getter]
    fn to_move(&self) -> usize {
        self.public.seat()
    }

    /// This seat's cards.
    #[getter]
    fn hand(&self) -> PyCardSet {
        PyCardSet::new(self.hand, self.notation())
    }

    /// The melds on the table.
    #[getter]
    fn table(&self) -> Table {
        Table { melds: self.public.table.clone(), notation: self.notation() }
    }

    /// The face-up cards that are in no meld.
    #[getter]
    fn loose(&self) -> PyCardSet {
        PyCardSet::new(self.public.loose, self.notation())
    }

    /// The cards that have left the game.
    #[getter]
    fn retired(&self) -> PyCardSet {
        PyCardSet::new(self.public.retired, self.notation())
    }

    /// The cards of the stock and the other hands, together.
    #[getter]
    fn unseen(&self) -> PyCardSet {
        PyCardSet::new(self.core().unseen(), self.notation())
    }

    /// How many cards are left to draw.
    #[getter]
    fn stock_size(&self) -> usize {
        self.public.stock()
    }

    /// How many cards each seat holds.
    #[getter]
    fn hand_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_seat(py, |seat| self.public.hand_size(seat))
    }

    /// Who has made a first play.
    #[getter]
    fn opened<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_seat(py, |seat| self.public.has_opened(seat))
    }

    /// Who has passed, with no stock, since the last play.
    #[getter]
    fn passed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_seat(py, |seat| self.public.has_passed(seat))
    }

    /// How many turns each seat has yet to miss.
    #[getter]
    fn missed_turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_seat(py, |seat| self.public.missed_turns(seat))
    }

    /// The name of the phase that the turn is in.
    #[getter]
    fn phase(&self) -> &str {
        &self.core().phase().name
    }

    /// Whether the last round has begun.
    #[getter]
    fn last_round(&self) -> bool {
        self.public.last_round()
    }

    /// How many moves have been made.
    #[getter]
    fn moves(&self) -> u32 {
        self.public.moves()
    }

    /// How many turns have been started.
    #[getter]
    fn turns(&self) -> u32 {
        self.public.turns()
    }

    /// Whether the deal has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.public.end.is_some()
    }

    /// The table and this seat's hand, to search. Its questions ask any veto, with this view.
    #[getter]
    fn position(this: &Bound<'_, Self>) -> PyPosition {
        let (view, for_veto) = (this.get(), || this.clone().into_any().unbind());
        PyPosition::of(view.rules.clone_ref(this.py()), view.core().position(), view.notes.is_some().then(for_veto))
    }

    /// This seat's legal actions, with one play standing for all of them. `forfeit` is not listed.
    #[getter]
    fn actions<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        match &this.get().notes {
            Some(notes) => notes.bind(this.py()).call_method1("actions", (this,)),
            None => Ok(PyTuple::new(this.py(), this.get()._core_actions()?)?.into_any()),
        }
    }

    /// `actions` without the play. They take no search, unless the turn allows them only to one who cannot play.
    #[getter]
    fn other_actions<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, view) = (this.py(), this.get());
        if let Some(notes) = &view.notes {
            return notes.bind(py).call_method1("other_actions", (this,));
        }
        let verbs = view.core().open_verbs()?;
        let actions = verbs.iter().filter(|&verb| *verb != Verb::Forfeit).filter_map(crate::Action::simple);
        Ok(PyTuple::new(py, actions.map(|action| PyAction::new(action, view.notation())).collect::<Vec<_>>())?
            .into_any())
    }

    /// Whether the turn lets this seat forfeit.
    #[getter]
    fn may_forfeit(&self) -> PyResult<bool> {
        Ok(self.core().open(&Verb::Forfeit)?.is_some())
    }

    /// A copy of as much of the plugin's state as this seat may see.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.notes.as_ref().map_or_else(|| Ok(PyDict::new(py).into_any()), |notes| notes.bind(py).getattr("state"))
    }

    /// A whole game that looks the same from this seat, with the unseen cards shuffled by `seed`.
    #[pyo3(signature = (seed = None))]
    #[pyo3(text_signature = "($self, seed=0)")]
    fn sample<'py>(this: &Bound<'py, Self>, seed: Option<Arg>) -> PyResult<Bound<'py, PyAny>> {
        let (py, view, seed) = (this.py(), this.get(), arguments::seed(seed)?);
        let deal = PyDeal::wrap(view.rules.clone_ref(py), view.core().sample(seed)?, Vec::new());
        py.import("remeld._play.game")?.getattr("Game")?.call_method1("_sampled", (this, deal, seed))
    }

    fn _without_hand(&self, py: Python) -> PyView {
        let (rules, public) = (self.rules.clone_ref(py), self.public.clone());
        PyView { rules, seat: public.seat(), public, hand: CardSet::EMPTY, can_play: None, notes: None }
    }

    fn _kinds(&self) -> PyResult<Vec<String>> {
        Ok(self.core().verbs()?.into_iter().map(String::from).collect())
    }

    /// Whether `must_play` binds this seat now, if it has a play.
    fn _is_bound_to_play(&self) -> PyResult<bool> {
        Ok(self.core().is_bound_to_play()?)
    }

    /// What the largest play from `hand` would leave, and those of them that have a partner.
    fn _leftovers(&self, hand: &PyCardSet) -> PyResult<(PyCardSet, PyCardSet)> {
        let sets = crate::bots::leftovers::leftovers(&self.core(), hand.cards)?;
        Ok(sets.map(|cards| PyCardSet::new(cards, self.notation())).into())
    }

    fn _open_kinds(&self) -> PyResult<Vec<String>> {
        Ok(self.core().open_verbs()?.into_iter().map(String::from).collect())
    }

    /// `actions` as the core has them, before any hook is asked.
    /// The default move, among the kinds that a plugin has not `refused`.
    fn _default_action(&self, refused: Vec<String>) -> PyResult<Option<PyAction>> {
        let refused: Vec<_> = refused.iter().map(|kind| crate::Verb::from(&**kind)).collect();
        Ok(self.core().default_but(&refused)?.map(|action| PyAction::new(action, self.notation())))
    }

    fn _core_actions(&self) -> PyResult<Vec<PyAction>> {
        Ok(self.core().legal_actions()?.into_iter().map(|action| PyAction::new(action, self.notation())).collect())
    }

    fn __eq__(&self, py: Python, other: &PyView) -> PyResult<bool> {
        let same = self.key() == other.key();
        Ok(same && self.rules.bind(py).as_any().eq(&other.rules)? && self.state(py)?.eq(other.state(py)?)?)
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.key())
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    fn __repr__(&self) -> String {
        use crate::Written;
        let (variant, table) = (&self.rules.get().0.variant, self.public.table.text(self.notation()));
        format!(
            "<View of seat {} in {variant}: table '{table}', hand '{}', stock {}>",
            self.seat,
            self.hand.text(self.notation()),
            self.public.stock
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let json = serde_json::to_string(&(&self.public, self.seat, self.hand, self.can_play)).expect("plain data");
        Ok((py.get_type::<Self>().getattr("_restore")?, (&self.rules, json, &self.notes).into_pyobject(py)?))
    }

    #[staticmethod]
    fn _restore(rules: Py<PyRules>, json: &str, notes: Option<Py<PyAny>>) -> PyResult<PyView> {
        let unreadable = |error: serde_json::Error| Error::expected("a pickled view", error.to_string());
        let (public, seat, hand, can_play) = serde_json::from_str(json).map_err(unreadable)?;
        Ok(PyView { rules, public, seat, hand, can_play, notes })
    }
}
