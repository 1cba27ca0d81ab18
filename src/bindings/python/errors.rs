//! Raising the errors of `remeld.errors`, which abi3 does not let Rust define.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::values::PyCardSet;
use super::values::PyPlay;
use crate::cards::ErrorKind;
use crate::{Error, Notation, Written};

static CLASSES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();

/// Takes the module that has the error classes. It calls this as it loads.
#[pyfunction]
pub fn raise_from(py: Python, module: Py<PyModule>) {
    CLASSES.get_or_init(py, || module);
}

pub fn raise<'py>(py: Python<'py>, class: &str, arguments: impl PyCallArgs<'py>) -> PyErr {
    let classes = CLASSES.get(py).expect("importing the package loads its errors").bind(py);
    classes.getattr(class).and_then(|class| class.call1(arguments)).map_or_else(|failure| failure, PyErr::from_value)
}

/// The Python error, with its cards written in `notation`.
#[cold]
pub fn convert(error: Error, notation: Notation) -> PyErr {
    let (message, advice) = (error.message_in(notation), error.advice());
    let in_tiles = (error.kind() == ErrorKind::Refused).then(|| error.message_in(notation.or_tiles(true)));
    let made = |py: Python| match error {
        Error::Ambiguous { ref choices, .. } => {
            let choices: Vec<_> = choices.iter().map(|meld| meld.text(notation)).collect();
            raise(py, "AmbiguousJoker", (message, choices))
        }
        Error::Illegal(refusal) => {
            let cards = PyCardSet::new(refusal.cards, notation);
            raise(py, "IllegalMove", (message, refusal.breach.code(), cards))
        }
        Error::SearchLimit(play) => raise(py, "SearchLimit", (message, play.map(|play| PyPlay::new(*play, notation)))),
        Error::Interrupted => super::interrupts::raised(),
        other => raise(py, class_of(other.kind()), (message,)),
    };
    let raised = Python::try_attach(|py| {
        let raised = made(py);
        let set = |name, words: Option<&str>| words.map_or(Ok(()), |words| raised.value(py).setattr(name, words));
        set("advice", advice).and_then(|()| set("message_in_tiles", in_tiles.as_deref())).err().unwrap_or(raised)
    });
    // Only an interpreter that is exiting cannot be attached to.
    raised.unwrap_or_else(|| pyo3::exceptions::PySystemExit::new_err(()))
}

/// The class of an error that carries only its message.
fn class_of(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::BadCard => "NotationError",
        ErrorKind::BadRules => "RulesError",
        ErrorKind::BadSave => "RecordError",
        ErrorKind::EndlessDeal => "EndlessDeal",
        _ => "InputError",
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        convert(error, Notation::default())
    }
}

/// An error for an argument of the wrong kind.
#[cold]
pub fn expected(what: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let shown =
        given.repr().map_or_else(|_| "that".into(), |text| text.to_string_lossy().chars().take(60).collect::<String>());
    Error::expected(what, shown).into()
}
