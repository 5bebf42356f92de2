//! Counting a search tree on all cores. A thread that runs out of work gets the shallowest untried branches of another.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use xdoku_base::threads::Pool;

use crate::backtrack::memo::Memo;
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::count::Count;
use crate::run::{End, Run, Stopped, Work};
use crate::tree::{Stop, Task};

/// A stretch that is marked has at least this share of the nodes so far, so that the marks stay few.
const MARKS: u64 = 4096;

/// A count to be made.
#[derive(Clone, Copy)]
pub(crate) struct TreeCount<'a> {
    pub spec: &'a TreeSpec<'a>,
    /// It may stop once it has this many solutions.
    pub limit: Option<&'a Count>,
    /// It gives up after this many nodes.
    pub most_nodes: u64,
    /// Whether to note where the solutions lie, so that they can be drawn.
    pub wants_marks: bool,
}

/// A stretch of the search, by its start, and its solutions.
pub(crate) type Mark = (Task, Count);

#[derive(Default)]
pub(crate) struct Found {
    pub count: Count,
    /// The stretches that have solutions, in no order.
    pub marks: Vec<Mark>,
    pub has_given_up: bool,
    work: Work,
    end: End,
}

impl<'a> TreeCount<'a> {
    /// Counts these stretches of the tree.
    pub fn run(self, tasks: Vec<Task>, progress: Progress<'a>, run: Run<'a>) -> Result<Found, Stopped> {
        let memo = Memo::new(&self.spec.problem, run.settings.memo_bytes);
        let walkers = Pool::new(|| self.spec.walker(memo.as_ref()));
        let counter = CountInProgress {
            request: self,
            run,
            walkers,
            progress: progress.into(),
            found: Mutex::default(),
            queued: 0.into(),
        };
        let mut tasks = tasks.into_iter();
        while let Some(task) = tasks.next() {
            // Most problems end before threads would have started.
            if let Some(rest) = counter.count(&task, None)
                && let Some(pool) = run.threads.pool()
            {
                pool.scope(|scope| {
                    rest.into_iter().chain(&mut tasks).for_each(|task| counter.spawn(task, scope))
                });
            }
        }
        match counter.found.into_inner().unwrap_or_else(PoisonError::into_inner) {
            found @ Found { end: End::Exhausted | End::Limit, .. } => Ok(found),
            Found { count, end, .. } => Err(Stopped { end, at_least: count }),
        }
    }
}

/// One count in progress.
struct CountInProgress<'a, 'w> {
    request: TreeCount<'a>,
    run: Run<'a>,
    walkers: Pool<'w, Box<dyn Walker + 'w>>,
    progress: Mutex<Progress<'a>>,
    found: Mutex<Found>,
    /// The tasks that no thread has started.
    queued: AtomicUsize,
}

impl CountInProgress<'_, '_> {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        let found = self.found();
        found.end != End::Exhausted || found.has_given_up
    }

    fn spawn<'s>(&'s self, task: Task, scope: &rayon::Scope<'s>) {
        self.queued.fetch_add(1, Relaxed);
        scope.spawn(move |scope| {
            self.queued.fetch_sub(1, Relaxed);
            self.count(&task, Some(scope));
        });
    }

    /// Counts a task. Outside a scope of threads, it returns the rest of the task once threads are worth starting.
    fn count<'s>(&'s self, task: &Task, scope: Option<&rayon::Scope<'s>>) -> Option<Vec<Task>> {
        if self.is_over() {
            return None;
        }
        self.walkers.with(|walker| {
            walker.begin(task);
            let mut counted = Count::ZERO;
            let stride = stride(&self.request.spec.problem);
            let mut marking = self.request.wants_marks.then(|| Marking::new(&mut **walker));
            let rest = loop {
                let until = walker.walk().nodes + stride;
                let is_finished = walker.advance(until) == Stop::Finished;
                let nodes = self.record(&walker.count().minus(&counted), walker.take_work(), is_finished);
                counted.clone_from(walker.count());
                if is_finished || self.is_over() {
                    break None;
                }
                if let Some(full) = marking.take_if(|marking| marking.is_full(&mut **walker, nodes)) {
                    self.found().marks.extend(full.close(&counted));
                    marking = Some(Marking::new(&mut **walker));
                }
                match scope {
                    None if self.run.threads.pool().is_some() => break Some(walker.walk().remainder(1)),
                    Some(scope) if self.queued.load(Relaxed) < self.run.threads.count() / 2 => {
                        if let Some(task) = walker.walk().give_away() {
                            self.spawn(task, scope);
                        }
                    }
                    _ => {}
                }
            };
            self.found().marks.extend(marking.and_then(|marking| marking.close(&counted)));
            rest
        })
    }

    /// Adds a stride to the totals, and decides whether to go on. Returns the nodes so far.
    fn record(&self, count: &Count, work: Work, is_finished: bool) -> u64 {
        let (total, has_enough) = {
            let mut found = self.found();
            found.count += count;
            found.work += work;
            (found.work, self.request.limit.is_some_and(|limit| found.count >= *limit))
        };
        let done = self.progress.lock().unwrap_or_else(PoisonError::into_inner).done(total, self.run);
        let verdict = self.run.report(work, done);
        let mut found = self.found();
        if has_enough {
            found.end = End::Limit;
            found.has_given_up = false;
        } else if found.end == End::Exhausted {
            match verdict {
                // A task that has finished may have been the last.
                Err(End::Timeout) if is_finished && total.nodes == work.nodes => {}
                Err(end) => found.end = end,
                Ok(()) => found.has_given_up |= !is_finished && total.nodes >= self.request.most_nodes,
            }
        }
        total.nodes
    }
}

/// A stretch that is being counted.
struct Marking {
    start: Task,
    /// The walker's solutions and nodes at the start.
    count_before: Count,
    nodes_before: u64,
}

impl Marking {
    fn new(walker: &mut dyn Walker) -> Self {
        Self {
            start: walker.walk().subtree().onwards(),
            count_before: walker.count().clone(),
            nodes_before: walker.walk().nodes,
        }
    }

    fn is_full(&self, walker: &mut dyn Walker, all_nodes: u64) -> bool {
        walker.walk().nodes - self.nodes_before >= (all_nodes / MARKS).max(64 * self.start.depth() as u64)
    }

    /// `None` if the stretch had no solution.
    fn close(self, counted: &Count) -> Option<Mark> {
        (*counted > self.count_before).then(|| (self.start, counted.minus(&self.count_before)))
    }
}
