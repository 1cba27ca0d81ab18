//! How long a search may go on.

#[cfg(feature = "python")]
use std::cell::Cell;

use crate::cards::Error;
use crate::interrupt::{self, LongRunner};

#[cfg(feature = "python")]
thread_local! {
    /// How many searches this thread has run, and their steps. Unlike its time, they are the same on every machine.
    pub static WORK_DONE: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

/// An allowance of steps, which repeats exactly where a time limit would not.
pub struct Budget<'a> {
    allowed: u64,
    spent: u64,
    /// The count at which `step` next checks the allowance and the interrupts.
    checkpoint: u64,
    interrupt: Option<&'a dyn Fn() -> bool>,
    interrupted: bool,
}

impl<'a> Budget<'a> {
    /// The default allowance: a few seconds in the tuned search, and up to a minute in the general one.
    pub const DEFAULT: u64 = 20_000_000;
    /// The usual allowance for a hint, which is useful even if it is not the tidiest.
    pub const HINT: u64 = 1_000_000;
    /// The allowance for finding a play to list beside actions that need no search.
    pub(crate) const LISTING: u64 = 200_000;
    /// The extra steps in which a search that has spent its budget looks for any play to report.
    pub(super) const LAST_RESORT: u64 = 10_000;
    const POLL_EVERY: u64 = 512;
    /// What each search counts for interrupts, so that a long series of short ones can be stopped too.
    const STEPS_A_SEARCH: u64 = 64;

    /// An allowance of `steps`.
    pub fn new(steps: u64) -> Budget<'a> {
        let checkpoint = steps.min(Self::POLL_EVERY);
        Budget { allowed: steps, spent: 0, checkpoint, interrupt: None, interrupted: false }
    }

    /// Asks `interrupt` every few hundred steps whether to stop.
    pub fn with_interrupt(self, interrupt: &'a dyn Fn() -> bool) -> Budget<'a> {
        Budget { interrupt: Some(interrupt), ..self }
    }

    /// The steps taken so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs a whole `search`. Every question goes through here, so that any long one reaches the long runner,
    /// which starts it again. So `search` must be safe to repeat after an error.
    #[inline]
    pub(super) fn run<T: Send>(
        &mut self,
        mut search: impl FnMut(&mut Budget) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (start, trial) = (self.spent, interrupt::trial());
        if trial.is_none() && interrupt::tick(Self::STEPS_A_SEARCH) {
            return Err(Error::Interrupted);
        }
        // Read first, so that a search within this one is not counted twice if this one starts again.
        #[cfg(feature = "python")]
        let (searches, steps) = WORK_DONE.get();
        let outcome = search(self);
        let outcome = match trial {
            Some((scope, runner)) if outcome.is_err() && interrupt::is_stopped() => {
                drop(scope);
                self.run_again(start, runner, &mut search)
            }
            _ => outcome,
        };
        #[cfg(feature = "python")]
        WORK_DONE.set((searches + 1, steps + self.spent - start));
        outcome
    }

    /// The trial's steps are given back, so that a budget goes equally far in every language.
    #[cold]
    fn run_again<T: Send>(
        &mut self,
        start: u64,
        runner: LongRunner,
        search: &mut (dyn FnMut(&mut Budget) -> Result<T, Error> + Send),
    ) -> Result<T, Error> {
        let (left, mut spent, mut outcome) = (self.allowed - start, 0, Err(Error::Interrupted));
        self.interrupted = !runner(&mut || {
            let mut budget = Budget::new(left);
            (outcome, spent) = (search(&mut budget), budget.spent);
        });
        (self.spent, self.checkpoint) = (start + spent, start + spent);
        if self.interrupted { Err(Error::Interrupted) } else { outcome }
    }

    /// The error of a search that has had to stop.
    pub(super) fn refusal(&self) -> Error {
        if self.interrupted() { Error::Interrupted } else { Error::SearchLimit(None) }
    }

    /// Runs optional `work` with at most a twentieth of the allowance, or a hint's if that is more.
    pub(super) fn sparingly<T>(&mut self, work: impl FnOnce(&mut Budget<'a>) -> T) -> T {
        self.within(Self::HINT.max(self.allowed / 20), work)
    }

    /// Runs `work` with at most `steps` of the allowance.
    #[inline]
    pub(super) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Budget<'a>) -> T) -> T {
        let (whole, checkpoint) = (self.allowed, self.checkpoint);
        self.allowed = whole.min(self.spent.saturating_add(steps));
        self.checkpoint = self.checkpoint.min(self.allowed);
        let outcome = work(self);
        self.allowed = whole;
        if !self.interrupted {
            self.checkpoint = self.checkpoint.max(checkpoint);
        }
        outcome
    }

    /// Takes a step, unless the search has to stop.
    #[inline]
    pub(super) fn step(&mut self) -> bool {
        let allowed = self.spent < self.checkpoint || self.renew();
        self.spent += u64::from(allowed);
        allowed
    }

    #[cold]
    fn renew(&mut self) -> bool {
        let steps = if self.spent < self.allowed { Self::POLL_EVERY } else { 0 };
        self.interrupted = self.interrupted || interrupt::tick(steps) || self.interrupt.is_some_and(|stops| stops());
        if !self.interrupted {
            self.checkpoint = self.allowed.min(self.spent + Self::POLL_EVERY);
        }
        self.spent < self.checkpoint
    }

    /// Whether the search has to stop.
    pub(super) fn is_spent(&self) -> bool {
        self.interrupted() || self.spent >= self.allowed
    }

    pub(super) fn interrupted(&self) -> bool {
        self.interrupted || interrupt::is_stopped()
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Budget::new(Self::DEFAULT)
    }
}
