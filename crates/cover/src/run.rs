//! What every method of one run shares: the settings, the reasons to stop, and the record of the work.

use std::ops::AddAssign;
use std::sync::{Mutex, MutexGuard, PoisonError};

use xdoku_base::deadline::Deadline;
use xdoku_base::threads::Threads;

use crate::count::Count;
use crate::settings::Settings;

/// Why a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// There are no more solutions, so the count is exact.
    #[default]
    Exhausted,
    /// The limit was reached.
    Limit,
    /// Time ran out.
    Timeout,
    /// The watcher asked to stop.
    Cancelled,
}

/// What some stretch of a search cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub nodes: u64,
    pub updates: u64,
    pub remembered: u64,
    /// The nodes of the tree that have been dealt with, those that the memo saved included.
    pub size: f64,
    /// About the nanoseconds that it took, by a model and not by a clock.
    pub effort: f64,
}

impl Work {
    pub fn since(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes - earlier.nodes,
            updates: self.updates - earlier.updates,
            remembered: self.remembered - earlier.remembered,
            size: self.size - earlier.size,
            effort: self.effort - earlier.effort,
        }
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.updates += more.updates;
        self.remembered += more.remembered;
        self.size += more.size;
        self.effort += more.effort;
    }
}

/// What a run has done so far.
#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub work: Work,
    /// The share of the whole, at a guess.
    pub done: f64,
    pub methods: Vec<&'static str>,
}

/// A count, and solutions that were drawn uniformly: as many as were asked for, unless there are none.
#[derive(Default)]
pub(crate) struct Counted {
    pub count: Count,
    pub drawn: Vec<Vec<usize>>,
}

/// A count that was cut short, and the solutions that it was sure of by then.
#[derive(Debug)]
pub(crate) struct Stopped {
    pub end: End,
    pub at_least: Count,
}

impl Stopped {
    pub fn plus(self, more: &Count) -> Self {
        Self { at_least: self.at_least + more, ..self }
    }

    pub fn times(self, factor: &Count) -> Self {
        Self { at_least: Count::product(&[self.at_least, factor.clone()]), ..self }
    }
}

impl From<End> for Stopped {
    fn from(end: End) -> Self {
        Self { end, at_least: Count::ZERO }
    }
}

/// A watcher is given the share that is done and the effort so far, and returns whether to go on.
pub(crate) type Watcher<'a> = &'a (dyn Fn(f64, f64) -> bool + Sync);

/// One question being answered. Every method passes it on, and reports to it often.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub settings: Settings,
    pub threads: &'a Threads,
    pub deadline: &'a Deadline,
    pub watcher: Option<Watcher<'a>>,
    pub totals: &'a Mutex<Totals>,
    /// The start and the width of the stretch of the whole run that is at hand.
    pub stretch: (f64, f64),
}

impl Run<'_> {
    /// The run for a stretch of this one.
    pub fn within(self, start: f64, width: f64) -> Self {
        Self { stretch: (self.stretch.0 + start * self.stretch.1, width * self.stretch.1), ..self }
    }

    /// The run, with what is at hand taken for the whole of it.
    pub fn whole(self) -> Self {
        Self { stretch: (0.0, 1.0), ..self }
    }

    pub fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes a method that is in use, in words for people.
    pub fn note(&self, method: &'static str) {
        let methods = &mut self.totals().methods;
        if !methods.contains(&method) {
            methods.push(method);
        }
    }

    /// Records some work and the share of the stretch that is done. The error is a reason to stop.
    pub fn report(&self, work: Work, done: f64) -> Result<(), End> {
        let (done, effort) = {
            let mut totals = self.totals();
            totals.work += work;
            totals.done = self.stretch.0 + done * self.stretch.1;
            (totals.done, totals.work.effort)
        };
        if self.watcher.is_some_and(|watcher| !watcher(done, effort)) {
            Err(End::Cancelled)
        } else {
            self.check_time()
        }
    }

    /// Asks the watcher and the clock whether to stop, with no work to record.
    pub fn check(&self) -> Result<(), End> {
        self.spend(0.0)
    }

    /// Records effort that went into planning, which leaves the share that is done as it was. The error is a reason to stop.
    pub fn spend(&self, effort: f64) -> Result<(), End> {
        let done = self.totals().done;
        self.whole().report(Work { effort, ..Work::default() }, done)
    }

    /// Asks only the clock whether to stop.
    pub fn check_time(&self) -> Result<(), End> {
        if self.deadline.has_passed() { Err(End::Timeout) } else { Ok(()) }
    }
}
