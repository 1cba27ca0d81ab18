//! Native bots, and whole deals played without the GIL.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::action::PyAction;
use super::cards::PyCardSet;
use super::deal_class::PyDeal;
use super::errors::convert;
use super::interrupts::detached;
use super::melds::Table;
use super::records::PyRecord;
use super::rules::PyRules;
use super::scoring::PyScore;
use super::turn_log::PackedLog;
use super::view::PyView;
use crate::batch::TurnLog;
use crate::bots::table::Spec;
use crate::json::moves::Move;
use crate::json::record::Record;
use crate::{Bot, CardSet, Deal, End, Error, LastPlay, Layout, Notation, Rules, Score, Standing, Strategy};

#[pyclass(frozen, module = "remeld._core")]
pub struct NativeBot(pub Bot);

#[pymethods]
impl NativeBot {
    #[new]
    fn new(spec: &str) -> PyResult<NativeBot> {
        Ok(NativeBot(spec.parse()?))
    }

    fn choose(&self, py: Python, view: &PyView) -> PyResult<PyAction> {
        let choose = || self.0.choose(&view.core());
        let is_slow = matches!(self.0.strategy, Strategy::Master { .. });
        let action = if is_slow { detached(py, choose)? } else { choose() };
        Ok(PyAction::new(action.map_err(|error| convert(error, view.notation()))?, view.notation()))
    }

    #[getter]
    fn tidy(&self) -> bool {
        self.0.tidy
    }

    fn chance(&self, view: &PyView) -> u64 {
        Bot { seed: !self.0.seed, ..self.0 }.chance(&view.core()).word()
    }
}

/// The name in a `spec` such as "ladder:level=5", and the JSON of its settings. `others` are the plugins' bots.
#[pyfunction]
pub fn read_bot(spec: &str, others: Vec<String>) -> PyResult<(String, String)> {
    let Spec { name, given, .. } = Spec::read(spec, &others)?;
    Ok((name, serde_json::Value::Object(given).to_string()))
}

/// What scoring needs of a finished deal. In Python, a tuple.
pub struct Outcome {
    end: End,
    seat: Option<usize>,
    turns: u32,
    /// Each seat's hand, what it counts, and whether the seat has opened.
    seats: Vec<(CardSet, i64, bool)>,
    table: Table,
    last_play: Option<LastPlay>,
}

impl Outcome {
    pub fn of(deal: &Deal) -> Option<Outcome> {
        let (public, points) = (deal.public(), deal.points());
        let seats = deal.hands().iter().enumerate().map(|(seat, &hand)| (hand, points[seat], public.has_opened(seat)));
        public.end().map(|(end, seat)| Outcome {
            end: end.clone(),
            seat,
            turns: public.turns(),
            seats: seats.collect(),
            table: Table { melds: public.table.clone(), notation: deal.rules().notation() },
            last_play: deal.last_play(),
        })
    }
}

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let hands = PyTuple::new(py, self.seats.iter().map(|seat| PyCardSet::new(seat.0, self.table.notation)))?;
        let points = PyTuple::new(py, self.seats.iter().map(|seat| seat.1))?;
        let opened = PyTuple::new(py, self.seats.iter().map(|seat| seat.2))?;
        let last_play =
            self.last_play.map(|play| (play.seat, PyCardSet::new(play.cards, self.table.notation), play.is_first));
        (self.end.name(), self.seat, hands, points, opened, self.turns, self.table, last_play).into_pyobject(py)
    }
}

/// What a batch keeps of each deal, besides its result.
#[derive(Clone, Copy, FromPyObject)]
pub struct Wanted {
    outcomes: bool,
    records: bool,
    logs: bool,
    histories: bool,
}

/// A deal that native bots have played and the core has scored.
struct Played {
    first: usize,
    /// None where only a hook can score the deal. There is then an outcome.
    score: Option<Score>,
    end: End,
    turns: u32,
    hands: Vec<CardSet>,
    notation: Notation,
    outcome: Option<Outcome>,
    record: Option<PyRecord>,
    log: Option<PackedLog>,
    history: Option<(Box<Deal>, Vec<PyAction>)>,
}

impl Played {
    fn play(
        rules: Arc<Rules>,
        bots: &[Bot],
        [seed, number]: [u64; 2],
        first: usize,
        wanted: Wanted,
    ) -> Result<Played, Error> {
        let (layout, notation) = (Layout::shuffled_from(&rules, seed, number, first)?, rules.notation());
        let mut deal = Deal::begin(rules, &layout)?;
        let (mut record, mut log) =
            (wanted.records.then(|| Record::of(&deal)), wanted.logs.then(|| TurnLog::of(&deal)));
        let mut moves = Vec::new();
        let end = loop {
            if let Some((end, _)) = deal.public().end() {
                break end.clone();
            }
            deal.play_move(bots, |seat, action| {
                if let Some(record) = &mut record {
                    record.add(seat, Move::of(action, notation), None);
                }
                if let Some(log) = &mut log {
                    log.note(Some(action));
                }
                moves.extend(wanted.histories.then(|| PyAction::new(action.clone(), notation)));
            })?;
            if let Some(log) = &mut log {
                log.reach(&deal);
            }
        };
        let score = deal.score();
        Ok(Played {
            first,
            outcome: if wanted.outcomes || score.is_none() { Outcome::of(&deal) } else { None },
            score,
            end,
            turns: deal.public().turns(),
            hands: deal.hands().to_vec(),
            notation,
            record: record.map(PyRecord),
            log: log.as_ref().map(PackedLog::of),
            history: wanted.histories.then(|| (Box::new(deal), moves)),
        })
    }

    /// The tuple that Python gets. `rules` are the deal's own, which only a history needs.
    fn row<'py>(self, rules: &Bound<'py, PyRules>) -> PyResult<Bound<'py, PyTuple>> {
        let py = rules.py();
        let fields = |Score { scores, winners }| -> PyResult<_> {
            let hands = PyTuple::new(py, self.hands.iter().map(|&hand| PyCardSet::new(hand, self.notation)))?;
            Ok((PyTuple::new(py, scores)?, PyTuple::new(py, winners)?, self.end.name(), self.turns, hands))
        };
        let result = self.score.map(fields).transpose()?;
        let history =
            self.history.map(|(deal, moves)| (PyDeal::wrap(rules.clone().unbind(), *deal, Vec::new()), moves));
        (self.first, result, self.outcome, self.record, self.log, history).into_pyobject(py)
    }
}

/// Plays and scores deals, each its rules, number and first seat, without the GIL.
#[pyfunction]
pub fn play_deals<'py>(
    py: Python<'py>,
    deals: Vec<(Bound<'py, PyRules>, u64, usize)>,
    bots: Vec<PyRef<NativeBot>>,
    seed: u64,
    wanted: Wanted,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let bots: Vec<Bot> = bots.iter().map(|bot| bot.0).collect();
    let mut due = Vec::with_capacity(deals.len());
    for alike in deals.chunk_by(|one, next| one.0.is(&next.0)) {
        // Each thread copies the rules, so that threads do not contend for one reference count.
        let rules = Arc::new((*alike[0].0.get().0).clone());
        due.extend(alike.iter().map(|&(_, number, first)| (rules.clone(), number, first)));
    }
    let play = |(rules, number, first)| Played::play(rules, &bots, [seed, number], first, wanted);
    let played = detached(py, || due.into_iter().map(play).collect::<Result<Vec<_>, _>>())??;
    played.into_iter().zip(deals).map(|(played, (rules, ..))| played.row(&rules)).collect()
}

/// Each deal's seats and row, and the match's result.
type PlayedMatch<'py> = (Vec<(Vec<usize>, Bound<'py, PyTuple>)>, Option<PyScore>);

/// Plays whole matches that need no hook, without the GIL. `starts` are the numbers of their first deals.
///
/// A match that is not over after `most_deals` has no result, and is the last to be played.
#[pyfunction]
pub fn play_matches<'py>(
    rules: Bound<'py, PyRules>,
    starts: Vec<u64>,
    most_deals: u32,
    bots: Vec<PyRef<NativeBot>>,
    seed: u64,
    wanted: Wanted,
) -> PyResult<Vec<PlayedMatch<'py>>> {
    let (bots, whole) = (bots.iter().map(|bot| bot.0).collect::<Vec<_>>(), Arc::new((*rules.get().0).clone()));
    let play = |start: u64| -> Result<_, Error> {
        let (mut standing, mut next, mut first) = (Standing::first(&whole), whole.clone(), 0);
        let (mut deals, mut result) = (Vec::new(), None);
        while result.is_none() && standing.deal < most_deals {
            if standing.playing.len() < next.present().into() {
                next = Arc::new(standing.next_rules(&whole));
            }
            let played = Played::play(next.clone(), &bots, [seed, start + u64::from(standing.deal)], first, wanted)?;
            let playing = standing.playing.clone();
            result = standing.advance(&whole, played.score.as_ref().ok_or(Error::NeedsScoring("a match"))?);
            first = standing.starter(first + 1);
            deals.push((playing, played));
        }
        Ok((deals, result))
    };
    let play_all = || -> Result<_, Error> {
        let mut matches: Vec<(_, Option<Score>)> = Vec::with_capacity(starts.len());
        while matches.len() < starts.len() && matches.last().is_none_or(|last| last.1.is_some()) {
            matches.push(play(starts[matches.len()])?);
        }
        Ok(matches)
    };
    let converted = detached(rules.py(), play_all)??.into_iter().map(|(deals, result)| {
        let rows = deals.into_iter().map(|(playing, played)| Ok((playing, played.row(&rules)?)));
        Ok((rows.collect::<PyResult<_>>()?, result.map(PyScore)))
    });
    converted.collect()
}
