//! Lets the program around the core stop long work, and go on with its own meanwhile.
//!
//! Long loops call [`tick`]. The state is per thread, so bots, deals and the judge need not pass it along.

use std::cell::Cell;
use std::sync::OnceLock;

/// Runs a search that has proved long, under [`watch`]. It returns false if the search had to stop.
pub type LongRunner = fn(&mut (dyn FnMut() + Send)) -> bool;

/// The steps between two checks, and so the length of a trial: under a millisecond, or several in the general search.
const CHECK_EVERY: u64 = 2048;

static LONG_RUNNER: OnceLock<LongRunner> = OnceLock::new();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Unwatched,
    /// The work is stopped at the first check, to be started again by the long runner.
    Trial,
    Watched,
    Stopped,
}

thread_local! {
    /// The mode, and the steps since the last check.
    static STATE: Cell<(Mode, u64)> = const { Cell::new((Mode::Unwatched, 0)) };
    static SHOULD_STOP: Cell<Option<Box<dyn FnMut() -> bool>>> = const { Cell::new(None) };
}

/// Puts the thread's mode back when it is dropped, even in a panic.
pub struct Scope(Mode);

impl Scope {
    #[inline]
    fn enter(mode: Mode) -> Scope {
        Scope(STATE.replace((mode, 0)).0)
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        STATE.set((self.0, 0));
    }
}

/// Has every long search that is not yet watched run by `runner`.
#[cfg(feature = "python")]
pub fn set_long_runner(runner: LongRunner) {
    LONG_RUNNER.get_or_init(|| runner);
}

/// Runs `work`, whose searches fail with `Error::Interrupted` once `should_stop` has said so.
pub fn watch<T>(should_stop: impl FnMut() -> bool + 'static, work: impl FnOnce() -> T) -> T {
    let (outer, _scope) = (SHOULD_STOP.replace(Some(Box::new(should_stop))), Scope::enter(Mode::Watched));
    let outcome = work();
    SHOULD_STOP.set(outer);
    outcome
}

/// Starts a trial, which lasts as long as the scope, if there is a long runner and nothing watches this thread.
#[inline]
pub fn trial() -> Option<(Scope, LongRunner)> {
    let runner = LONG_RUNNER.get().filter(|_| STATE.get().0 == Mode::Unwatched)?;
    Some((Scope::enter(Mode::Trial), *runner))
}

/// Counts work that took about as long as `steps` of a search. True if the work has to stop.
#[inline]
pub fn tick(steps: u64) -> bool {
    let (mode, unchecked) = STATE.get();
    STATE.set((mode, unchecked + steps));
    mode == Mode::Stopped || unchecked + steps >= CHECK_EVERY && check(mode)
}

/// Whether a tick has said that the work has to stop.
pub fn is_stopped() -> bool {
    STATE.get().0 == Mode::Stopped
}

#[cold]
fn check(mode: Mode) -> bool {
    // A signal handler may start searches of its own, which are not part of the watched work.
    STATE.set((Mode::Unwatched, 0));
    let mut should_stop = SHOULD_STOP.take();
    let stops = mode == Mode::Trial || mode == Mode::Watched && should_stop.as_mut().is_some_and(|ask| ask());
    SHOULD_STOP.set(should_stop);
    STATE.set((if stops { Mode::Stopped } else { mode }, 0));
    stops
}

#[test]
fn watched_work_stays_stopped_until_it_ends() {
    let mut answers = [false, true].into_iter();
    let ticks = || [CHECK_EVERY - 1, 1, CHECK_EVERY, 0, CHECK_EVERY].map(tick);
    assert_eq!(watch(move || answers.next().unwrap(), ticks), [false, false, true, true, true]);
    assert_eq!(ticks(), [false; 5]);
}
