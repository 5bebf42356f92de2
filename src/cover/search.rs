//! Running a search: lazily, or on all cores.

use std::borrow::Cow;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::bitset::Tables;
use super::memo::Memo;
use super::tree::{Stop, Task};
use super::walker::{Plan, Walker};
use super::{CoverError, ItemChoice, Problem};
use crate::batch::{Spares, Threads};
use crate::deadline::Deadline;
use crate::simd::SimdLevel;

/// Nodes between looks at the clock and at the other threads.
const STRIDE: u64 = 2_000;
/// A task that lists solutions hands the rest on after this many nodes, or this many options listed.
const TASK_NODES: u64 = 100_000;
const TASK_OPTIONS: usize = 1 << 15;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Bitsets where they are quicker, else dancing links.
    #[default]
    Auto,
    /// Dancing links.
    Dlx,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// There are no more solutions, so the count is exact.
    #[default]
    Exhausted,
    /// The limit was reached.
    Limit,
    /// Time ran out.
    Timeout,
    /// The count does not fit in 128 bits.
    Overflow,
    /// The watcher asked to stop.
    Cancelled,
}

/// What a search found, and what it cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The solutions. Unless `end` is [`End::Exhausted`], there may be more.
    pub count: u128,
    /// Why it ended.
    pub end: End,
    /// The nodes of the search tree that were examined.
    pub nodes: u64,
    /// Entries unlinked by dancing links, or words of live options written by the bitset search.
    pub updates: u64,
    /// The subproblems whose count was remembered.
    pub remembered: u64,
}

/// A problem, and the settings for searching it. A solution is the numbers of its options, smallest first.
pub struct Search<'a> {
    problem: Cow<'a, Problem>,
    method: Method,
    choice: ItemChoice,
    simd: SimdLevel,
    limit: Option<u128>,
    timeout: Option<Duration>,
    memo_bytes: usize,
    watcher: Option<&'a (dyn Fn(f64) -> bool + Sync)>,
    tables: OnceLock<Option<Tables>>,
}

impl<'a> Search<'a> {
    /// The memory that counting may use to remember subproblems, unless it is told otherwise.
    pub const DEFAULT_MEMO_BYTES: usize = 256 << 20;

    /// A search for every solution, by the quickest method.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem: Cow::Borrowed(problem),
            method: Method::Auto,
            choice: ItemChoice::Fewest,
            simd: SimdLevel::detect(),
            limit: None,
            timeout: None,
            memo_bytes: Self::DEFAULT_MEMO_BYTES,
            watcher: None,
            tables: OnceLock::new(),
        }
    }

    /// Only the solutions that include these options. If they conflict, there are none.
    pub fn with_chosen(self, options: &[usize]) -> Result<Self, CoverError> {
        Ok(Self { problem: Cow::Owned(self.problem.forcing(options)?), tables: OnceLock::new(), ..self })
    }

    /// Sets the method. The order of the solutions depends on it.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets how to branch. Any choice but the default means dancing links.
    #[must_use]
    pub fn with_item_choice(self, choice: ItemChoice) -> Self {
        Self { choice, ..self }
    }

    /// Uses this level instead of the widest, or the portable one if the processor lacks it.
    #[must_use]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Stops at this many solutions (at least 1).
    #[must_use]
    pub fn with_limit(self, limit: Option<u128>) -> Self {
        Self { limit: limit.map(|limit| limit.max(1)), ..self }
    }

    /// Stops [`Self::count`] and [`Self::for_each`] after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Caps the memory for remembering subproblems. 0 turns that off.
    #[must_use]
    pub fn with_memo_bytes(self, memo_bytes: usize) -> Self {
        Self { memo_bytes, ..self }
    }

    /// Has [`Self::count`] and [`Self::for_each`] call `watcher` often, from any thread, with an estimate of the share
    /// of the search that is done. It returns whether to go on.
    #[must_use]
    pub fn with_watcher(self, watcher: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// The solutions, each found only when it is asked for.
    pub fn solutions(&self) -> Solutions<'_> {
        Solutions { walker: self.walker(None), left: self.limit.unwrap_or(u128::MAX) }
    }

    /// Counts the solutions. A thread that runs out of work is given the shallowest untried alternatives of another.
    pub fn count(&self, threads: &Threads) -> Outcome {
        let memo = Memo::new(&self.problem, self.memo_bytes);
        let walkers = Spares::new(|| self.walker(memo.as_ref()));
        let counter = Counter {
            search: self,
            threads,
            walkers,
            deadline: Deadline::after(self.timeout),
            shared: Mutex::default(),
            queued: 0.into(),
        };
        // Most problems end before threads would have started.
        if let Some(rest) = counter.run(&Task::default(), None)
            && let Some(pool) = threads.pool()
        {
            pool.scope(|scope| rest.into_iter().for_each(|task| counter.spawn(task, scope)));
        }
        counter.shared.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }

    /// Passes each solution to `sink`, on this thread and in the order of [`Self::solutions`]. `None` follows each
    /// stretch of work: that is the time to flush.
    pub fn for_each<E>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        let (walkers, deadline) = (Spares::new(|| self.walker(None)), Deadline::after(self.timeout));
        let (limit, mut outcome) = (self.limit.unwrap_or(u128::MAX), Outcome::default());
        let work = |task: Task| walkers.with(|walker| list(&mut **walker, &task, limit, deadline, threads));
        let flow = threads.explore(Task::default(), work, |page: Page| {
            (outcome.nodes, outcome.updates) = (outcome.nodes + page.nodes, outcome.updates + page.updates);
            let wanted = page.ends.len().min((limit - outcome.count).try_into().unwrap_or(usize::MAX));
            let spans = std::iter::once(&0).chain(&page.ends).zip(&page.ends[..wanted]);
            if let Err(error) = spans
                .map(|(&start, &end)| Some(&page.options[start..end]))
                .chain([None])
                .try_for_each(&mut sink)
            {
                return Break(Err(error));
            }
            outcome.count += wanted as u128;
            self.reason_to_stop(outcome.count, page.is_late, page.position)
                .map_or(Continue(()), |end| Break(Ok(end)))
        });
        outcome.end = flow.break_value().transpose()?.unwrap_or_default();
        Ok(outcome)
    }

    fn reason_to_stop(&self, count: u128, is_late: bool, done: f64) -> Option<End> {
        match self.limit {
            Some(limit) if count >= limit => Some(End::Limit),
            _ if count == u128::MAX => Some(End::Overflow),
            _ if is_late => Some(End::Timeout),
            _ => self.watcher.is_some_and(|watcher| !watcher(done)).then_some(End::Cancelled),
        }
    }

    fn walker<'b>(&'b self, memo: Option<&'b Memo>) -> Box<dyn Walker + 'b> {
        let bitsets = self.method == Method::Auto && self.choice == ItemChoice::Fewest;
        let tables =
            bitsets.then(|| self.tables.get_or_init(|| Tables::new(&self.problem)).as_ref()).flatten();
        self.simd.dispatch(Plan { problem: &self.problem, tables, memo, choice: self.choice })
    }
}

/// The iterator of [`Search::solutions`].
pub struct Solutions<'a> {
    walker: Box<dyn Walker + 'a>,
    left: u128,
}

impl Iterator for Solutions<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.left = self.left.checked_sub(1)?;
        let mut options = Vec::new();
        (self.walker.list(u64::MAX) == Stop::Solution)
            .then(|| self.walker.solution(&mut options))
            .map(|()| options)
    }
}

/// The solutions that one task found.
#[derive(Default)]
struct Page {
    options: Vec<usize>,
    /// Where each solution ends in `options`.
    ends: Vec<usize>,
    nodes: u64,
    updates: u64,
    position: f64,
    is_late: bool,
}

/// Works on a task for a while. Returns what it found, and what is left of it.
fn list(
    walker: &mut dyn Walker,
    task: &Task,
    limit: u128,
    deadline: Deadline,
    threads: &Threads,
) -> (Page, Vec<Task>) {
    walker.begin(task);
    let (mut page, updates_before) = (Page::default(), walker.totals().0);
    // Getting back to a deep node takes time too, so deep tasks run longer.
    let (budget, mut until) = (TASK_NODES + 16 * task.depth() as u64, STRIDE);
    let later = loop {
        match walker.list(until) {
            Stop::Finished => break Vec::new(),
            Stop::Solution => {
                walker.solution(&mut page.options);
                page.ends.push(page.options.len());
                if page.options.len() >= TASK_OPTIONS || page.ends.len() as u128 >= limit {
                    until = 0;
                }
            }
            Stop::Paused => {
                page.is_late = deadline.has_passed();
                if until == 0 || until >= budget || page.is_late {
                    break walker.walk().remainder(if threads.count() > 1 { 16 } else { 1 });
                }
                until += STRIDE;
            }
        }
    };
    (page.nodes, page.updates, page.position) =
        (walker.walk().nodes, walker.totals().0 - updates_before, walker.walk().position().0);
    (page, later)
}

/// One count in progress.
struct Counter<'a> {
    search: &'a Search<'a>,
    threads: &'a Threads,
    walkers: Spares<'a, Box<dyn Walker + 'a>>,
    deadline: Deadline,
    /// The totals, and the share of the tree that is done.
    shared: Mutex<(Outcome, f64)>,
    /// The tasks that no thread has started.
    queued: AtomicUsize,
}

impl Counter<'_> {
    fn spawn<'s>(&'s self, task: Task, scope: &rayon::Scope<'s>) {
        self.queued.fetch_add(1, Relaxed);
        scope.spawn(move |scope| {
            self.queued.fetch_sub(1, Relaxed);
            self.run(&task, Some(scope));
        });
    }

    /// Counts a task. Outside a scope of threads, it returns the rest of the task once threads are worth starting.
    fn run<'s>(&'s self, task: &Task, scope: Option<&rayon::Scope<'s>>) -> Option<Vec<Task>> {
        self.walkers.with(|walker| {
            walker.begin(task);
            let (mut counted, mut totals, mut position) = (0, walker.totals(), walker.walk().position().0);
            loop {
                let nodes = walker.walk().nodes;
                let (stop, count) = walker.count(nodes + STRIDE);
                let (reached, width) = walker.walk().position();
                let reached = reached + if stop == Stop::Finished { width } else { 0.0 };

                let (outcome, done) = &mut *self.shared.lock().unwrap_or_else(PoisonError::into_inner);
                outcome.count =
                    if count == u128::MAX { count } else { outcome.count.saturating_add(count - counted) };
                outcome.nodes += walker.walk().nodes - nodes;
                outcome.updates += walker.totals().0 - totals.0;
                outcome.remembered += walker.totals().1 - totals.1;
                *done += reached - position;
                (counted, totals, position) = (count, walker.totals(), reached);
                let is_late = stop != Stop::Finished && self.deadline.has_passed();
                outcome.count = outcome.count.min(self.search.limit.unwrap_or(u128::MAX));
                outcome.end =
                    self.search.reason_to_stop(outcome.count, is_late, *done).unwrap_or(outcome.end);
                if stop == Stop::Finished || outcome.end != End::Exhausted {
                    return None;
                }
                match scope {
                    None if self.threads.pool().is_some() => return Some(walker.walk().remainder(1)),
                    Some(scope) if self.queued.load(Relaxed) < self.threads.count() / 2 => {
                        walker.walk().give_away().into_iter().for_each(|task| self.spawn(task, scope));
                    }
                    _ => {}
                }
            }
        })
    }
}
