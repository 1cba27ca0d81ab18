//! Records and moves as JSON. What belongs to a plugin or an app crosses as the bytes of its JSON.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use super::action::PyAction;
use super::deal_class::PyDeal;
use super::errors::convert;
use super::rules::PyRules;
use super::view::PyView;
use crate::json::moves::Move;
use crate::json::record::{Json, Record, options_of};
use crate::json::saved_match::{Outcome, SavedMatch, Stored};
use crate::rules::Dialect;

#[pyclass(name = "Record", module = "remeld._core")]
pub struct PyRecord(pub(super) Record);

fn json_of(bytes: Option<&[u8]>) -> Option<Json> {
    bytes.map(|bytes| serde_json::from_slice(bytes).expect("Python has just encoded it"))
}

fn bytes_of(json: &Option<Json>) -> Option<&[u8]> {
    json.as_ref().map(|json| json.get().as_bytes())
}

#[pymethods]
impl PyRecord {
    #[new]
    fn of(start: &PyDeal, moves: Vec<(usize, PyRef<PyAction>, Option<PyBackedBytes>)>) -> PyRecord {
        let mut record = Record::of(&start.deal);
        for (seat, action, chance) in moves {
            record.add(seat, action.0.document(start.deal.rules().notation()), json_of(chance.as_deref()));
        }
        PyRecord(record)
    }

    #[staticmethod]
    fn read(json: &str) -> PyResult<PyRecord> {
        Ok(PyRecord(Record::read(json)?))
    }

    #[pyo3(signature = (options, standing, seed, deal, outcome, *, chance = None, resigned = None, rules = None, data = None))]
    #[expect(clippy::too_many_arguments)]
    fn write<'py>(
        &mut self,
        py: Python<'py>,
        options: &[u8],
        standing: Option<&[u8]>,
        seed: u64,
        deal: u64,
        outcome: Option<(String, Vec<i64>, Vec<i64>)>,
        chance: Option<&[u8]>,
        resigned: Option<usize>,
        rules: Option<&[u8]>,
        data: Option<&[u8]>,
    ) -> Bound<'py, PyBytes> {
        let record = &mut self.0;
        (record.seed, record.deal, record.resigned) = (seed, deal, resigned);
        [record.options, record.standing, record.chance, record.rules, record.data] =
            [Some(options), standing, chance, rules, data].map(json_of);
        if let Some((end, winners, scores)) = outcome {
            (record.end, record.winners, record.scores) = (Some(end), Some(winners), Some(scores));
        }
        let mut text = Vec::with_capacity(1 << 15);
        serde_json::to_writer(&mut text, record).expect("plain data");
        PyBytes::new(py, &text)
    }

    fn require_rules(&self, named: &PyRules) -> PyResult<()> {
        Ok(self.0.require_rules(&named.0)?)
    }

    fn start(&self, rules: Py<PyRules>) -> PyResult<PyDeal> {
        let core = &rules.get().0;
        let deal = self.0.start(core.clone()).map_err(|error| convert(error, core.notation()))?;
        Ok(PyDeal::wrap(rules, deal, Vec::new()))
    }

    fn move_at(&self, place: usize, deal: &PyDeal) -> PyResult<(PyAction, Option<Vec<u8>>)> {
        let (deal, notation) = (&deal.deal, deal.deal.rules().notation());
        let found = self.0.move_at(place, deal).map_err(|error| convert(error, notation))?;
        let action = match found.made.is_custom() {
            true => PyAction::custom(&found.made)?,
            false => PyAction::new(found.action(deal).map_err(|error| convert(error, notation))?, notation),
        };
        Ok((action, bytes_of(&found.chance).map(Vec::from)))
    }

    #[getter]
    fn move_count(&self) -> usize {
        self.0.move_count()
    }

    #[getter]
    fn rules_format(&self) -> u64 {
        self.0.rules_format()
    }

    #[getter]
    fn variant(&self) -> &str {
        &self.0.variant
    }

    #[getter]
    fn players(&self) -> i64 {
        self.0.players
    }

    #[getter]
    fn options(&self) -> PyResult<String> {
        Ok(crate::json::text_of(&self.0.options()?))
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    #[getter]
    fn deal(&self) -> u64 {
        self.0.deal
    }

    #[getter]
    fn first(&self) -> usize {
        self.0.first
    }

    fn require_outcome(&self, end: Option<&str>, outcome: Option<Outcome>) -> PyResult<()> {
        Ok(self.0.require_outcome(end, outcome)?)
    }

    #[getter]
    fn resigned(&self) -> Option<usize> {
        self.0.resigned
    }

    #[getter]
    fn chance(&self) -> Option<&[u8]> {
        bytes_of(&self.0.chance)
    }

    #[getter]
    fn standing(&self) -> Option<&[u8]> {
        bytes_of(&self.0.standing)
    }

    #[getter]
    fn has_rules(&self) -> bool {
        self.0.rules.is_some()
    }

    #[getter]
    fn data(&self) -> Option<&[u8]> {
        bytes_of(&self.0.data)
    }
}

#[pyclass(frozen, name = "MatchRecord", module = "remeld._core")]
pub struct PyMatchRecord(SavedMatch);

#[pymethods]
impl PyMatchRecord {
    /// The `extras` are the seats, the plugins and the data.
    #[staticmethod]
    fn write(
        rules: &PyRules,
        options: &[u8],
        series: [u64; 2],
        deals: Vec<PyBackedBytes>,
        outcome: Option<Outcome>,
        extras: [Option<PyBackedBytes>; 3],
    ) -> String {
        let deals = deals.iter().filter_map(|deal| json_of(Some(deal))).collect();
        let (options, extras) = (json_of(Some(options)), extras.map(|json| json_of(json.as_deref())));
        crate::json::text_of(&SavedMatch::new(&rules.0, options.unwrap_or_default(), series, deals, outcome, extras))
    }

    #[staticmethod]
    fn read(json: &str) -> PyResult<PyMatchRecord> {
        match Stored::read(json)? {
            Stored::Match(saved) => Ok(PyMatchRecord(saved)),
            Stored::Deal(_) => Err(crate::Error::expected("a match", "one deal").into()),
        }
    }

    fn deal(&self, place: usize) -> Option<&str> {
        self.0.deals.get(place).map(|json| json.get())
    }

    fn require_outcome(&self, outcome: Option<Outcome>) -> PyResult<()> {
        Ok(self.0.require_outcome(outcome)?)
    }

    #[getter]
    fn deal_count(&self) -> usize {
        self.0.deals.len()
    }

    /// The format, the variant, the number of players and the JSON of the options.
    #[getter]
    fn rules(&self) -> PyResult<(u64, &str, i64, String)> {
        let options = crate::json::text_of(&options_of(Some(&self.0.options))?);
        Ok((self.0.format, &self.0.variant, self.0.players, options))
    }

    /// The seed, and the match's number in its series.
    #[getter]
    fn series(&self) -> (u64, u64) {
        (self.0.seed, self.0.r#match)
    }

    #[getter]
    fn extras(&self) -> [Option<&[u8]>; 3] {
        [&self.0.seats, &self.0.plugins, &self.0.data].map(bytes_of)
    }
}

/// The action that a client's move asks for, and its cards if it leaves their arranging to the engine.
#[pyfunction]
pub fn read_move(json: &str, view: &PyView) -> PyResult<(PyAction, Option<String>)> {
    let (given, core) = (Move::read(json)?, view.core());
    if given.is_custom() {
        return Ok((PyAction::custom(&given)?, None));
    }
    let action = given.action(&core, &mut Dialect::Of(core.rules).scanner());
    let action = PyAction::new(action.map_err(|error| convert(error, view.notation()))?, view.notation());
    Ok((action, given.cards.filter(|_| given.table.is_none()).map(|cards| cards.0)))
}
