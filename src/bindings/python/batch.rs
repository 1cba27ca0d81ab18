//! Native bots, and whole deals played without the GIL.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::action::PyAction;
use super::arguments::{self, Arg};
use super::cards::PyCardSet;
use super::deal_class::PyDeal;
use super::errors::convert;
use super::interrupts::detached;
use super::melds::Table;
use super::records::PyRecord;
use super::rules::PyRules;
use super::turn_log::PackedLog;
use super::view::PyView;
use crate::batch::TurnLog;
use crate::json::moves::Move;
use crate::json::record::Record;
use crate::{Bot, CardSet, Deal, End, Error, LastPlay, Layout, Rules, Strategy};

#[pyclass(frozen, module = "remeld._core")]
pub struct NativeBot(pub Bot);

#[pymethods]
impl NativeBot {
    #[new]
    fn new(strategy: &str, seed: Arg, effort: u32, for_score: bool) -> PyResult<NativeBot> {
        let unknown = || Error::NoNativeBot(strategy.into());
        let strategy = Strategy::named(strategy, effort, for_score).ok_or_else(unknown)?;
        Ok(NativeBot(Bot { strategy, seed: arguments::seed(Some(seed))? }))
    }

    fn choose(&self, py: Python, view: &PyView) -> PyResult<PyAction> {
        let choose = || self.0.choose(&view.core());
        let is_slow = matches!(self.0.strategy, Strategy::Expert { .. });
        let action = if is_slow { detached(py, choose)? } else { choose() };
        Ok(PyAction::new(action.map_err(|error| convert(error, view.style()))?, view.style()))
    }

    fn chance(&self, view: &PyView) -> u64 {
        Bot { seed: !self.0.seed, ..self.0 }.chance(&view.core()).word()
    }
}

/// What scoring needs of a finished deal. In Python, a tuple.
pub struct Outcome {
    end: End,
    seat: Option<usize>,
    turns: u32,
    /// Each seat's hand, its card points, and whether the seat has opened.
    seats: Vec<(CardSet, i32, bool)>,
    table: Table,
    last_play: Option<LastPlay>,
}

impl Outcome {
    pub fn of(deal: &Deal) -> Option<Outcome> {
        let (public, points) = (deal.public(), &deal.rules().card_points);
        let seats =
            deal.hands().iter().enumerate().map(|(seat, &hand)| (hand, points.sum(hand), public.has_opened(seat)));
        public.end().map(|(end, seat)| Outcome {
            end: end.clone(),
            seat,
            turns: public.turns(),
            seats: seats.collect(),
            table: Table { melds: public.table.clone(), style: deal.rules().style() },
            last_play: deal.last_play(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let hands = PyTuple::new(py, self.seats.iter().map(|seat| PyCardSet::new(seat.0, self.table.style)))?;
        let points = PyTuple::new(py, self.seats.iter().map(|seat| seat.1))?;
        let opened = PyTuple::new(py, self.seats.iter().map(|seat| seat.2))?;
        let last_play =
            self.last_play.map(|play| (play.seat, PyCardSet::new(play.cards, self.table.style), play.is_first));
        (self.end.name(), self.seat, hands, points, opened, self.turns, self.table, last_play).into_pyobject(py)
    }
}

/// A finished deal, and its moves.
type History = (PyDeal, Vec<PyAction>);
type Played = (Option<Outcome>, Option<PyRecord>, Option<PackedLog>, Option<History>);

/// Plays deals, each its rules, number and first seat, without the GIL.
///
/// With each outcome come, if asked for, its `Record`, what `log_turns` would give, and the finished deal
/// with its moves.
#[pyfunction]
pub fn play_deals(
    py: Python,
    deals: Vec<(Bound<PyRules>, u64, usize)>,
    bots: Vec<PyRef<NativeBot>>,
    seed: u64,
    records: bool,
    logs: bool,
    histories: bool,
) -> PyResult<Vec<Played>> {
    let bots: Vec<Bot> = bots.iter().map(|bot| bot.0).collect();
    let mut due = Vec::with_capacity(deals.len());
    for alike in deals.chunk_by(|one, next| one.0.is(&next.0)) {
        // Each thread copies the rules, so that threads do not contend for one reference count.
        let rules = Arc::new((*alike[0].0.get().0).clone());
        due.extend(alike.iter().map(|&(_, number, first)| (rules.clone(), number, first)));
    }
    let play = |(rules, number, first): (Arc<Rules>, u64, usize)| -> Result<_, Error> {
        let layout = Layout::shuffled_from(&rules, seed, number, first)?;
        let style = rules.style();
        let mut deal = Deal::begin(rules, &layout)?;
        let (mut record, mut log) = (records.then(|| Record::of(&deal)), logs.then(|| TurnLog::of(&deal)));
        let mut moves = Vec::new();
        while deal.public().end().is_none() {
            deal.play_move(&bots, |seat, action| {
                if let Some(record) = &mut record {
                    record.add(seat, Move::of(action, style), None);
                }
                if let Some(log) = &mut log {
                    log.note(Some(action));
                }
                moves.extend(histories.then(|| PyAction::new(action.clone(), style)));
            })?;
            if let Some(log) = &mut log {
                log.reach(&deal);
            }
        }
        let (record, log) = (record.map(PyRecord), log.as_ref().map(PackedLog::of));
        Ok((Outcome::of(&deal), record, log, histories.then(|| (Box::new(deal), moves))))
    };
    let played = detached(py, || due.into_iter().map(play).collect::<Result<Vec<_>, _>>())??;
    let converted = played.into_iter().zip(deals).map(|((outcome, record, log, history), (rules, ..))| {
        let history = history.map(|(deal, moves)| (PyDeal::wrap(rules.unbind(), *deal, Vec::new()), moves));
        (outcome, record, log, history)
    });
    Ok(converted.collect())
}
