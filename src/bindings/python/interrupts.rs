//! The one place where the core releases the GIL, and notices Ctrl-C.
//!
//! A search starts with the GIL held, since most are over sooner than it could be released. One that proves long
//! comes here by itself, whatever called it. Work that is known to be long is given to [`detached`] or a [`Pool`].

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PySystemExit};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, interrupt};

/// Checking for signals takes the GIL, and so may have to wait for another thread.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

thread_local! {
    /// The exception that stopped this thread's work.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    static CANCELLATION: RefCell<Option<Cancellation>> = const { RefCell::new(None) };
}

/// Sends every long search here. The module calls this as it loads.
pub fn install() {
    interrupt::set_long_runner(|search| {
        let outcome = Python::try_attach(|py| detached(py, search)).unwrap_or_else(exiting);
        outcome.map_err(|error| RAISED.set(Some(error))).is_ok()
    });
}

/// The exception that `Error::Interrupted` stands for.
pub fn raised() -> PyErr {
    RAISED.take().unwrap_or_else(|| PyKeyboardInterrupt::new_err(()))
}

/// Runs `work` without the GIL. If a signal's handler raises, its searches stop, and this raises the same.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    RAISED.take();
    let mut checked = None;
    let should_stop = move || {
        if checked.get_or_insert_with(Instant::now).elapsed() < SIGNALS_EVERY {
            return false;
        }
        let stops = check_signals().map_err(|error| RAISED.set(Some(error))).is_err();
        checked = None;
        stops
    };
    let outcome = py.detach(|| interrupt::watch(should_stop, work));
    RAISED.take().map_or(Ok(outcome), Err)
}

/// Runs Python's signal handlers from a detached thread.
fn check_signals() -> PyResult<()> {
    if CANCELLATION.with_borrow(|flag| flag.as_ref().is_some_and(Cancellation::is_set)) {
        return Err(PyKeyboardInterrupt::new_err(()));
    }
    Python::try_attach(|py| py.check_signals()).unwrap_or_else(exiting)
}

/// Only an interpreter that is exiting cannot be attached to.
fn exiting() -> PyResult<()> {
    Err(PySystemExit::new_err(()))
}

/// Passes Ctrl-C on to other threads, since Python gives signals to the main thread alone.
#[pyclass(frozen, module = "remeld._core")]
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[pymethods]
impl Cancellation {
    #[new]
    fn new() -> Cancellation {
        Cancellation::default()
    }

    /// Calls `function`. Once `cancel` has been called, its searches raise `KeyboardInterrupt`.
    #[pyo3(signature = (function, /, *arguments))]
    fn run<'py>(&self, function: &Bound<'py, PyAny>, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let outer = CANCELLATION.replace(Some(self.clone()));
        let outcome = function.call1(arguments);
        CANCELLATION.set(outer);
        outcome
    }

    /// Stops the searches of every call that `run` makes, on any thread.
    fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Threads that search while the calling one waits for signals. Rayon's global pool would not survive a fork.
pub struct Pool(ThreadPool);

impl Pool {
    /// With 0 `threads`, there is one for each core.
    pub fn new(threads: usize) -> Result<Pool, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map(Pool).map_err(|error| Error::NoThreads(error.to_string()))
    }

    /// Runs `work` in the pool. It must pass each of its parallel jobs through the [`Jobs`] that it is given.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Jobs) -> T + Send) -> PyResult<T> {
        let jobs = &Jobs(Cancellation::default());
        py.detach(|| {
            let (sender, receiver) = mpsc::channel();
            self.0.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work(jobs))));
                loop {
                    match receiver.recv_timeout(SIGNALS_EVERY) {
                        Ok(answer) => return Ok(answer),
                        // The work has panicked, which the scope reports in place of this.
                        Err(RecvTimeoutError::Disconnected) => return Err(raised()),
                        Err(RecvTimeoutError::Timeout) => check_signals().inspect_err(|_| jobs.0.cancel())?,
                    }
                }
            })
        })
    }
}

/// The jobs of one run of a [`Pool`], which all stop together.
pub struct Jobs(Cancellation);

impl Jobs {
    pub fn run<T>(&self, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let flag = self.0.clone();
        if flag.is_set() { Err(Error::Interrupted) } else { interrupt::watch(move || flag.is_set(), job) }
    }
}
