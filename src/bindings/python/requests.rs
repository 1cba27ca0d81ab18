//! The engine's requests, read by the core for Python's engine.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use serde_json::Value;

use super::errors::raise;
use super::interrupts::detached;
use super::rules::PyRules;
use super::vetoed_questions::VetoSearcher;
use crate::Failure;
use crate::json::methods::{Command, Question, unknown_method};
use crate::json::python_methods::PythonCommand;
use crate::json::requests::Nothing;
use crate::json::searcher::CoreSearcher;
use crate::json::values::{NameOrRules, Object, Raw};

type Any<'py> = Bound<'py, PyAny>;

/// A request that the core answers, once Python has made its rules.
#[pyclass(frozen, name = "Question", module = "remeld._core")]
pub struct PyQuestion(Question);

#[pymethods]
impl PyQuestion {
    /// Its `variant`, `players` and `options`.
    #[getter]
    fn choice<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, Option<u64>, Option<Any<'py>>)> {
        let choice = self.0.choice();
        let variant = match &choice.variant.0 {
            NameOrRules::Name(name) => name.into_bound_py_any(py)?,
            NameOrRules::Rules(rules) => rules.0.get().as_bytes().into_bound_py_any(py)?,
        };
        let options =
            choice.options.as_ref().map(|options| Object(options.0.0.clone()).into_pyobject(py)).transpose()?;
        Ok((variant, choice.players.map(|players| players.0), options))
    }

    /// The JSON of its result. Raises `EngineError`, or what a veto raised.
    fn answer<'py>(&self, rules: &Bound<'py, PyRules>) -> PyResult<Bound<'py, PyBytes>> {
        let (py, core) = (rules.py(), &*rules.get().0);
        let outcome = if core.move_hooks && rules.getattr("has_veto")?.extract()? {
            let searcher = VetoSearcher::new(rules.clone());
            let outcome = self.0.answer(core, &searcher);
            searcher.into_raised().map_or(Ok(outcome), Err)?
        } else {
            detached(py, || self.0.answer(core, &CoreSearcher))?
        };
        Ok(PyBytes::new(py, outcome.map_err(|failure| engine_error(py, &failure))?.as_bytes()))
    }
}

/// A `Question`, or for any other method a dict of the params that were given. Raises `EngineError`.
#[pyfunction]
pub fn read_request<'py>(py: Python<'py>, method: &str, params: &str) -> PyResult<Any<'py>> {
    let refused = |error: crate::Error| engine_error(py, &error.into());
    if let Some(question) = Question::read(method, params).map_err(refused)? {
        return PyQuestion(question).into_bound_py_any(py);
    }
    let structs = match Command::read(method, params).map_err(refused)? {
        Some(command) => command.into_bound_py_any(py)?,
        None => {
            let unknown = || refused(unknown_method(method, &[Question::NAMES, Command::NAMES, PythonCommand::NAMES]));
            PythonCommand::read(method, params).map_err(refused)?.ok_or_else(unknown)?.into_bound_py_any(py)?
        }
    };
    let given = PyDict::new(py);
    for members in structs.cast::<PyDict>()?.values() {
        for (key, value) in members.cast::<PyDict>()?.iter().filter(|(_, value)| !value.is_none()) {
            given.set_item(key, value)?;
        }
    }
    Ok(given.into_any())
}

fn engine_error(py: Python, failure: &Failure) -> PyErr {
    let error = serde_json::to_value(failure).expect("an error is plain data");
    match to_python(py, &error["data"]) {
        Ok(data) => raise(py, "EngineError", (failure.to_string(), data, failure.number())),
        Err(error) => error,
    }
}

fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Any<'py>> {
    match value {
        Value::Null => py.None().into_bound_py_any(py),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) if number.is_f64() => number.as_f64().into_bound_py_any(py),
        Value::Number(number) => number.as_i128().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(members) => {
            let dict = PyDict::new(py);
            members.iter().try_for_each(|(key, value)| dict.set_item(key, to_python(py, value)?))?;
            Ok(dict.into_any())
        }
    }
}

/// Gives a type of the params its Python value.
macro_rules! into_python {
    ($kind:ty, |$value:pat_param, $py:ident| $made:expr) => {
        impl<'py> IntoPyObject<'py> for $kind {
            type Target = PyAny;
            type Output = Any<'py>;
            type Error = PyErr;

            fn into_pyobject(self, $py: Python<'py>) -> PyResult<Any<'py>> {
                let $value = self;
                $made
            }
        }
    };
}

into_python!(Raw, |Raw(json), py| json.get().as_bytes().into_bound_py_any(py));
into_python!(Object, |Object(members), py| to_python(py, &members.into()));
into_python!(Nothing, |_, py| Ok(PyDict::new(py).into_any()));
