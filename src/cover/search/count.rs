//! Counting on all cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{End, Outcome, STRIDE, Search};
use crate::batch::{Spares, Threads};
use crate::cover::bitset::{ANYWHERE, BestReach};
use crate::cover::memo::Memo;
use crate::cover::tree::{Stop, Task};
use crate::cover::walker::Walker;
use crate::deadline::Deadline;

impl Search<'_> {
    /// Counts the solutions. A thread that runs out of work is given the shallowest untried alternatives of another.
    pub fn count(&self, threads: &Threads) -> Outcome {
        let memo = Memo::new(&self.problem, self.memo_bytes);
        let reach =
            self.tables().map_or(ANYWHERE, |tables| self.simd.dispatch(BestReach(&self.problem, tables)));
        let walkers = Spares::new(|| self.walker(memo.as_ref(), reach));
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
