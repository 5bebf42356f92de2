//! Listing solutions on all cores, in order.

use std::ops::ControlFlow::{Break, Continue};

use super::{Outcome, STRIDE, Search};
use crate::batch::{Spares, Threads};
use crate::cover::bitset::ANYWHERE;
use crate::cover::tree::{Stop, Task};
use crate::cover::walker::Walker;
use crate::deadline::Deadline;

/// A task that lists solutions hands the rest on after this many nodes, or this many options listed.
const TASK_NODES: u64 = 100_000;
const TASK_OPTIONS: usize = 1 << 15;

impl Search<'_> {
    /// Passes each solution to `sink`, on this thread and in the order of [`Self::solutions`]. `None` follows each
    /// stretch of work: that is the time to flush.
    pub fn for_each<E>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        let (walkers, deadline) =
            (Spares::new(|| self.walker(None, ANYWHERE)), Deadline::after(self.timeout));
        let (limit, mut outcome) = (self.limit.unwrap_or(u128::MAX), Outcome::default());
        let work = |task: Task| walkers.with(|walker| list(&mut **walker, &task, limit, &deadline, threads));
        let flow = threads.explore(Task::default(), work, |page: Listing| {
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
}

/// The solutions that one task found.
#[derive(Default)]
struct Listing {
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
    deadline: &Deadline,
    threads: &Threads,
) -> (Listing, Vec<Task>) {
    walker.begin(task);
    let (mut page, updates_before) = (Listing::default(), walker.totals().0);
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
