//! The turns of a finished deal, and its measures, packed for a study.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::action::{Kind, PyAction};
use super::deal_class::PyDeal;
use crate::batch::TurnLog;

/// In Python, a pair of `bytes`: each seat's measures and each turn's fields, as this machine's 32-bit numbers,
/// with -1 for none.
pub struct PackedLog([Vec<u8>; 2]);

impl PackedLog {
    pub fn of(log: &TurnLog) -> PackedLog {
        fn packed(numbers: impl Iterator<Item = Option<usize>>) -> Vec<u8> {
            numbers.flat_map(|number| number.map_or(-1, |number| number as i32).to_ne_bytes()).collect()
        }
        PackedLog([packed(log.measures().flatten()), packed(log.turns().flatten().map(Some))])
    }
}

impl<'py> IntoPyObject<'py> for PackedLog {
    type Target = pyo3::types::PyTuple;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        (PyBytes::new(py, &self.0[0]), PyBytes::new(py, &self.0[1])).into_pyobject(py)
    }
}

/// From each move and the deal after it: each seat's `SEAT_MEASURES` and each turn's `TURN_FIELDS`, as int32.
#[pyfunction]
pub fn log_turns(start: &PyDeal, moves: Vec<(PyRef<PyAction>, PyRef<PyDeal>)>) -> PackedLog {
    let mut log = TurnLog::of(&start.deal);
    for (action, after) in &moves {
        log.note(if let Kind::BuiltIn(action) = &action.0 { Some(action) } else { None });
        log.reach(&after.deal);
    }
    PackedLog::of(&log)
}

/// How many searches this thread has run, and how many steps they took.
#[pyfunction]
pub fn search_work() -> (u64, u64) {
    crate::search::WORK_DONE.get()
}
