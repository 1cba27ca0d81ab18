//! `Play` and `Hint`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arguments::{Arg, formatted};
use super::cards::PyCardSet;
use super::melds::{PyMeld, Table, dialect};
use super::protocols::{Reduced, hash_of, reduce};
pub use super::values::PyPlay;
use crate::{Hint, Instruction, Notation, Play, Written};

const WITHOUT_RULES: &str =
    "For a meld other than a run or group of three or more, give Play the rules: rules=game.rules";

impl Written for PyPlay {
    fn write(&self, notation: &Notation, out: &mut String) {
        let Play { cards, table, loose } = &self.play;
        let loose = if loose.is_empty() { String::new() } else { format!(", loose='{}'", loose.text(*notation)) };
        out.push_str(&format!("Play(cards='{}', table='{}'{loose})", cards.text(*notation), table.text(*notation)));
    }
}

#[pymethods]
impl PyPlay {
    #[new]
    #[pyo3(signature = (cards, table, loose = None, *, rules = None))]
    #[pyo3(text_signature = "(cards, table, loose='', *, rules=None)")]
    fn read(cards: Arg, table: Arg, loose: Option<Arg>, rules: Option<Arg>) -> PyResult<PyPlay> {
        let dialect = dialect(rules)?;
        let mut scanner = dialect.scanner();
        let (cards, loose) = (scanner.py_cards(Some(cards))?, scanner.py_cards(loose)?);
        let table = scanner.py_table(Some(table), dialect).inspect_err(|error| {
            if rules.is_none() {
                error.value(table.py()).call_method1("add_note", (WITHOUT_RULES,)).ok();
            }
        })?;
        Ok(PyPlay::new(Play { cards, table, loose }, scanner.notation()))
    }

    /// The cards laid from the hand.
    #[getter]
    fn cards(&self) -> PyCardSet {
        PyCardSet { cards: self.play.cards, notation: self.notation }
    }

    /// All the melds afterwards.
    #[getter]
    fn table(&self) -> Table {
        Table { melds: self.play.table.clone().into(), notation: self.notation }
    }

    /// The loose cards that are left.
    #[getter]
    fn loose(&self) -> PyCardSet {
        PyCardSet { cards: self.play.loose, notation: self.notation }
    }

    fn __eq__(&self, other: &PyPlay) -> bool {
        self.play == other.play
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.play)
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, self, self.notation, spec)
    }

    fn _repr_html_(this: &Bound<Self>) -> PyResult<String> {
        super::html::draw(this)
    }

    pub fn __repr__(&self) -> String {
        self.text(self.notation)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (self.cards(), self.table(), self.loose()))
    }
}

/// The fields of an [`Instruction`], in order.
type Parts<M, C> = (M, Option<M>, Vec<(C, M)>, C, C, C);
type GivenParts = Parts<Py<PyMeld>, Py<PyCardSet>>;

fn instruction((meld, extends, taken, loose, laid, heap): GivenParts) -> Instruction {
    Instruction {
        meld: meld.get().meld,
        extends: extends.map(|old| old.get().meld),
        taken: taken.iter().map(|(cards, source)| (cards.get().cards, source.get().meld)).collect(),
        heap: heap.get().cards,
        loose: loose.get().cards,
        laid: laid.get().cards,
    }
}

/// A play that disturbs the table least, with the steps that make it. `str` gives the steps.
#[pyclass(frozen, name = "Hint", module = "remeld")]
pub struct PyHint {
    /// The play. Melds that survive keep their order, and new ones follow.
    #[pyo3(get)]
    pub play: PyPlay,
    pub steps: Vec<String>,
    instructions: Vec<Instruction>,
    /// How many melds are neither intact nor merely extended.
    #[pyo3(get)]
    broken: usize,
    /// Whether it is proved to win every tie. The budget, or a table of over 58 melds, can prevent that.
    #[pyo3(get)]
    pub exact: bool,
}

impl Written for PyHint {
    fn write(&self, notation: &Notation, out: &mut String) {
        // One that was pickled without its instructions has only its words.
        let steps = self.instructions.iter().map(|step| step.text(*notation));
        out.push_str(&if self.instructions.is_empty() { self.__str__() } else { steps.collect::<Vec<_>>().join("\n") });
    }
}

impl PyHint {
    pub fn new(hint: Hint, notation: Notation) -> PyHint {
        let steps = hint.steps.iter().map(|step| step.text(notation)).collect();
        let play = PyPlay::new(hint.play, notation);
        PyHint { play, steps, instructions: hint.steps, broken: hint.broken, exact: hint.exact }
    }

    pub fn core(&self) -> Hint {
        Hint { play: self.play.play.clone(), steps: self.instructions.clone(), broken: self.broken, exact: self.exact }
    }

    fn parts(&self) -> Vec<Parts<PyMeld, PyCardSet>> {
        let notation = self.play.notation;
        let (meld, cards) = (|meld| PyMeld { meld, notation }, |cards| PyCardSet { cards, notation });
        let parts = |step: Instruction| {
            let taken = step.taken.into_iter().map(|(some, source)| (cards(some), meld(source))).collect();
            (meld(step.meld), step.extends.map(meld), taken, cards(step.loose), cards(step.laid), cards(step.heap))
        };
        self.instructions.iter().cloned().map(parts).collect()
    }
}

#[pymethods]
impl PyHint {
    #[new]
    #[pyo3(signature = (play, steps, broken, exact, instructions = None))]
    #[pyo3(text_signature = "(play, steps, broken, exact, instructions=())")]
    fn from_parts(
        play: &PyPlay,
        steps: Vec<String>,
        broken: usize,
        exact: bool,
        instructions: Option<Vec<GivenParts>>,
    ) -> PyHint {
        let given = instructions.unwrap_or_default();
        // Hints of 0.2.0 had their play in cards, and their steps in the game's notation.
        let notation = play.notation.or_tiles(given.first().is_some_and(|(meld, ..)| meld.get().notation.is_tiles()));
        let (play, instructions) =
            (PyPlay::new(play.play.clone(), notation), given.into_iter().map(instruction).collect());
        PyHint { play, steps, instructions, broken, exact }
    }

    /// The steps as data.
    ///
    /// Each has the meld that it makes; the old meld that it extends, or None; the cards that it takes, with their old
    /// melds;
    /// and the cards that come from the loose cards, from the hand and from the heap.
    #[getter]
    fn instructions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.parts())
    }

    /// What to do, in words.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.steps)
    }

    fn __eq__(&self, other: &PyHint) -> bool {
        (&self.play.play, self.broken, self.exact) == (&other.play.play, other.broken, other.exact)
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.play.play)
    }

    fn __str__(&self) -> String {
        self.steps.join("\n")
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> PyResult<Bound<'py, PyAny>> {
        formatted(py, self, self.play.notation, spec)
    }

    /// Whether it is written in tiles.
    #[getter]
    fn tiles(&self) -> bool {
        self.play.notation.is_tiles()
    }

    fn __repr__(&self) -> String {
        format!("<Hint: {}>", self.steps.join(". "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (self.play.clone(), self.steps.clone(), self.broken, self.exact, self.parts()))
    }
}
