//! Many learners' deals, stepped together without the GIL.

use std::num::NonZero;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;

use super::batch::{NativeBot, Outcome};
use super::encoding::Encoding;
use super::interrupts::{Pool, detached};
use crate::Error;
use crate::training::{Episode, MOST_PASSED_OVER, Setting};

/// The commands that are not actions.
const WAIT: i32 = -1;
const BEGIN: i32 = -2;

/// One learner's series of deals.
#[derive(Clone, Default)]
struct Learner {
    seed: u64,
    next: u64,
    episode: Option<Episode>,
}

/// What became of an episode that needs Python's attention.
#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it is made only to become a Python value")]
enum Report {
    Ended(Outcome),
    Truncated(String),
    /// Which deal began, or `None` if the learner got no turn in any.
    Began(Option<u64>),
}

impl Learner {
    fn advance(&mut self, setting: &Setting, command: i32) -> Result<Option<Report>, Error> {
        if command == BEGIN {
            self.episode = Episode::begin(setting, self.seed, self.next)?;
            let number = self.episode.as_ref().map(|episode| episode.number);
            self.next = number.map_or(self.next, |number| number.wrapping_add(1));
            return Ok(Some(Report::Began(number)));
        }
        let (Some(episode), Ok(slot)) = (&mut self.episode, usize::try_from(command)) else { return Ok(None) };
        match episode.step(setting, slot) {
            Ok(()) => Ok(Outcome::of(&episode.deal).map(Report::Ended)),
            Err(error @ (Error::Endless | Error::SearchLimit(_))) => Ok(Some(Report::Truncated(error.to_string()))),
            Err(error) => Err(error),
        }
    }
}

/// The deals of many learners, each against native bots.
#[pyclass(module = "remeld._core")]
pub struct Episodes {
    setting: Setting,
    series: Vec<Learner>,
    threads: usize,
    /// The threads, and the process that they run in.
    pool: Option<(Pool, u32)>,
}

impl Episodes {
    fn start_threads(&mut self) -> Result<(), Error> {
        let process = std::process::id();
        // A fork has its parent's pool without the threads, and must not even stop them.
        std::mem::forget(self.pool.take_if(|(_, owner)| *owner != process));
        if self.pool.is_none() && self.threads > 1 {
            self.pool = Some((Pool::new(self.threads)?, process));
        }
        Ok(())
    }
}

/// A series, with room for its observation and its mask.
type Work<'a> = ((&'a mut Learner, &'a mut [u8]), &'a mut [u8]);
type Advanced<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>, Vec<(usize, Report)>);

#[pymethods]
impl Episodes {
    #[classattr]
    const WAIT: i32 = WAIT;
    #[classattr]
    const BEGIN: i32 = BEGIN;
    #[classattr]
    const MOST_PASSED_OVER: u64 = MOST_PASSED_OVER;

    #[new]
    fn new(
        encoding: &Encoding,
        bots: Vec<PyRef<NativeBot>>,
        seat: usize,
        skips_forced: bool,
        count: usize,
        threads: Option<usize>,
    ) -> Episodes {
        let (rules, observer) = (encoding.rules.get().0.clone(), encoding.observer.clone());
        let setting = Setting { rules, observer, bots: bots.iter().map(|bot| bot.0).collect(), seat, skips_forced };
        let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        Episodes { setting, series: vec![Learner::default(); count], threads: threads.min(count), pool: None }
    }

    /// Says which deal a learner begins next.
    fn seek(&mut self, index: usize, seed: Option<u64>, deal: u64) {
        if let Some(series) = self.series.get_mut(index) {
            (series.seed, series.next) = (seed.unwrap_or(series.seed), deal);
        }
    }

    /// Carries out an action, `WAIT` or `BEGIN` for each learner, and gives all the observations and masks.
    ///
    /// A report is how a deal ended, why it was truncated, the number of the deal begun, or None if none could begin.
    fn advance<'py>(&mut self, py: Python<'py>, orders: Vec<i32>) -> PyResult<Advanced<'py>> {
        self.start_threads()?;
        let Episodes { setting, series, pool, .. } = self;
        let (width, actions) = (setting.observer.size, setting.observer.slots.size());
        let (mut rows, mut masks) = (vec![0; width * series.len()], vec![0; actions * series.len()]);
        let work = |(index, ((series, row), mask)): (usize, Work)| {
            let report = series.advance(setting, orders.get(index).copied().unwrap_or(WAIT));
            series.episode.iter().for_each(|episode| episode.observe(setting, row, mask));
            report.map(|report| Some((index, report?)))
        };
        let reports: Result<Vec<_>, Error> = match pool {
            Some((pool, _)) => pool.run(py, |jobs| {
                let each = series.par_iter_mut().zip(rows.par_chunks_mut(width)).zip(masks.par_chunks_mut(actions));
                each.enumerate().filter_map(|one| jobs.run(|| work(one)).transpose()).collect()
            }),
            None => detached(py, || {
                let each = series.iter_mut().zip(rows.chunks_mut(width)).zip(masks.chunks_mut(actions));
                each.enumerate().filter_map(|one| work(one).transpose()).collect()
            }),
        }?;
        Ok((PyByteArray::new(py, &rows), PyByteArray::new(py, &masks), reports?))
    }
}
