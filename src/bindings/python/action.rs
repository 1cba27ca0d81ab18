//! `Action`.

use std::collections::BTreeMap;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use super::arguments::Arg;
use super::cards::PyCard;
use super::errors::expected;
use super::play::PyPlay;
use super::protocols::{Reduced, hash_of};
use super::rules::PyRules;
use crate::cards::read::{plain, quoted};
use crate::json::moves::Move;
use crate::{Action, Card, Error, Notation, Verb, Written};

const ARGUMENT: &str = "an action's argument to be a whole number, text, a card, true or false";

#[derive(Clone, PartialEq, Eq, Hash, IntoPyObjectRef, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Flag(bool),
    Number(i64),
    Text(Text),
}

/// Text that names a card equals the card's name in the other notation, so that either asks for the same action.
#[derive(Clone, IntoPyObjectRef, serde::Serialize, serde::Deserialize)]
pub struct Text(String);

impl Text {
    fn key(&self) -> Result<Card, &str> {
        plain::one_card(&self.0).ok_or(&self.0)
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Text {}

impl std::hash::Hash for Text {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Argument {
    fn read(value: Arg) -> PyResult<Argument> {
        if let Ok(flag) = value.cast::<PyBool>() {
            return Ok(Argument::Flag(flag.is_true()));
        }
        if let Ok(card) = value.cast::<PyCard>() {
            return Ok(Argument::Text(Text(card.get().card.text(card.get().notation.usual()))));
        }
        let read = value.extract().map(Argument::Number).or_else(|_| value.extract().map(Text).map(Argument::Text));
        read.map_err(|_| expected(ARGUMENT, value))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
#[expect(clippy::large_enum_variant, reason = "it lies within a Python object, which is on the heap already")]
pub enum Kind {
    BuiltIn(Action),
    Custom(Box<str>, BTreeMap<String, Argument>),
}

impl Kind {
    pub(crate) fn document(&self, notation: Notation) -> Move {
        match self {
            Kind::BuiltIn(action) => Move::of(action, notation),
            Kind::Custom(name, arguments) => {
                let written = arguments.iter().map(|(key, value)| (key.clone(), serde_json::json!(value)));
                Move { arguments: (!arguments.is_empty()).then(|| written.collect()), ..Move::named(name.to_string()) }
            }
        }
    }
}

/// A move: a play, the name of a simple move, or a plugin's own action with its arguments.
///
/// >>> remeld.Action("draw").kind, remeld.Action("zap", target=2).arguments
/// ('draw', {'target': 2})
#[pyclass(frozen, name = "Action", module = "remeld")]
pub struct PyAction(pub Kind, pub Notation);

impl PyAction {
    pub fn new(action: Action, notation: Notation) -> PyAction {
        PyAction(Kind::BuiltIn(action), notation)
    }

    /// A plugin's action, as JSON gives it.
    pub(crate) fn custom(given: &Move) -> Result<PyAction, Error> {
        let read = |(key, value): (&String, &serde_json::Value)| match serde_json::from_value(value.clone()) {
            Ok(argument) => Ok((key.clone(), argument)),
            Err(_) => Err(Error::expected(ARGUMENT, quoted(&value.to_string()))),
        };
        let arguments = given.arguments.iter().flatten().map(read).collect::<Result<_, _>>()?;
        Ok(PyAction(Kind::Custom(given.action.as_str().into(), arguments), Notation::default()))
    }

    pub fn built_in(&self) -> Option<&Action> {
        if let Kind::BuiltIn(action) = &self.0 { Some(action) } else { None }
    }

    /// The constructor's first argument.
    fn head<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.play().map_or_else(|| Ok(self.kind(py).into_any()), |play| play.into_bound_py_any(py))
    }
}

#[pymethods]
impl PyAction {
    #[new]
    #[pyo3(signature = (kind, /, **arguments))]
    fn read(kind: Arg, arguments: Option<&Bound<'_, PyDict>>) -> PyResult<PyAction> {
        let arguments = arguments.filter(|arguments| !arguments.is_empty());
        let notation = kind.cast::<PyPlay>().map_or(Notation::default(), |play| play.get().notation);
        let built_in = match (kind.cast::<PyPlay>(), kind.cast::<PyString>()) {
            (Ok(play), _) => Action::Play(play.get().play.clone()),
            (_, Ok(name)) => match Verb::from(&*name.to_string_lossy()) {
                Verb::Custom(name) => {
                    let read =
                        |(key, value): (Bound<PyAny>, Bound<PyAny>)| Ok((key.to_string(), Argument::read(&value)?));
                    let arguments = arguments.into_iter().flatten().map(read).collect::<PyResult<_>>()?;
                    return Ok(PyAction(Kind::Custom(name, arguments), Notation::default()));
                }
                verb => Action::simple(&verb).ok_or(Error::PlayAsWord)?,
            },
            _ => return Err(expected("an action, a play or an action's name", kind)),
        };
        match arguments {
            Some(_) => Err(Error::NeedlessArguments(built_in.verb().name().into()).into()),
            None => Ok(PyAction::new(built_in, notation)),
        }
    }

    /// `draw`, `play`, `pass`, `knock`, `forfeit`, or the name of a plugin's action.
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        match &self.0 {
            Kind::BuiltIn(action) => PyString::new(py, action.verb().name()),
            Kind::Custom(name, _) => PyString::new(py, name),
        }
    }

    /// The same action, with its cards written as the game of `rules` writes them.
    fn _in_notation_of<'py>(this: Bound<'py, Self>, rules: &PyRules) -> PyResult<Bound<'py, PyAction>> {
        let PyAction(kind, own) = this.get();
        match rules.0.notation() {
            notation if notation == *own || !matches!(kind, Kind::BuiltIn(Action::Play(_))) => Ok(this),
            notation => Bound::new(this.py(), PyAction(kind.clone(), notation)),
        }
    }

    /// Whether it is a plugin's own.
    #[getter]
    fn is_custom(&self) -> bool {
        matches!(self.0, Kind::Custom(..))
    }

    /// The play, if it is one.
    #[getter]
    fn play(&self) -> Option<PyPlay> {
        let Kind::BuiltIn(Action::Play(play)) = &self.0 else { return None };
        Some(PyPlay::new(play.clone(), self.1))
    }

    /// A plugin's arguments, with a card as its text.
    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Kind::Custom(_, arguments) = &self.0 else { return Ok(PyDict::new(py)) };
        arguments.into_pyobject(py)
    }

    fn __eq__(&self, other: &PyAction) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.0)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let mut parts = vec![self.head(py)?.repr()?.to_string()];
        for (key, value) in self.arguments(py)? {
            parts.push(format!("{key}={}", value.repr()?));
        }
        Ok(format!("Action({})", parts.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let partial = py.import("functools")?.getattr("partial")?;
        let build = partial.call((py.get_type::<Self>(),), Some(&self.arguments(py)?))?;
        Ok((build, (self.head(py)?,).into_pyobject(py)?))
    }
}
