//! Listing the solutions of a search tree on all cores, in order.

use std::ops::ControlFlow::{Break, Continue};

use xdoku_base::threads::Pool;

use crate::backtrack::counting::Wanted;
use crate::backtrack::memo::Memo;
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::run::{End, Run, Work};
use crate::tree::{Stop, Task};

/// A task that lists solutions hands the rest on after this many nodes, or this many options listed.
const TASK_NODES: u64 = 100_000;
const TASK_OPTIONS: usize = 1 << 15;

/// A sink takes each solution, and `None` after each stretch of work. Its error ends the listing.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Option<&[usize]>) -> Result<(), End>;

/// A listing to be made.
pub(crate) struct List<'a> {
    pub spec: &'a TreeSpec<'a>,
    /// It remembers the subproblems that have no solution.
    pub memo: Option<&'a Memo>,
    pub limit: Option<u128>,
}

/// The solutions that one task found.
#[derive(Default)]
struct Page {
    options: Vec<usize>,
    /// Where each solution ends in `options`.
    ends: Vec<usize>,
    work: Work,
    /// Why it was cut short.
    stop: Option<End>,
}

impl List<'_> {
    /// Lists these stretches of the tree, in turn.
    pub fn run(&self, tasks: Vec<Task>, mut progress: Progress, sink: Sink, run: Run) -> Result<(), End> {
        run.note(self.spec.name());
        let walkers = Pool::new(|| self.spec.walker(self.memo));
        let work = |task: Task| walkers.with(|walker| self.page(&mut **walker, &task, run));
        let mut total = Work::default();
        let mut deliver = |page: Page| {
            let spans = std::iter::once(&0).chain(&page.ends).zip(&page.ends);
            let delivered = spans
                .map(|(&start, &end)| Some(&page.options[start..end]))
                .chain([None])
                .try_for_each(&mut *sink);
            total += page.work;
            // The time may run out after the last page, so only a page that was cut short ends the listing for that.
            let report = run.report(page.work, progress.done(total, run));
            delivered?;
            match (page.stop, report) {
                (Some(end), _) => Err(end),
                (None, Err(End::Timeout)) => Ok(()),
                (None, report) => report,
            }
        };
        let flow = run.threads.explore(tasks, work, |page| deliver(page).map_or_else(Break, Continue));
        flow.break_value().map_or(Ok(()), Err)
    }

    /// Works on a task for a while. Returns what it found, and what is left of it.
    fn page(&self, walker: &mut dyn Walker, task: &Task, run: Run) -> (Page, Vec<Task>) {
        if let Err(end) = run.check_time() {
            return (Page { stop: Some(end), ..Page::default() }, Vec::new());
        }
        walker.begin(task);
        walker.want(Wanted::Every);
        let mut page = Page::default();
        let stride = stride(&self.spec.problem);
        // Getting back to a deep node takes time too, so deep tasks run longer.
        let budget = TASK_NODES + 16 * task.depth() as u64;
        let mut until = stride;
        let later = loop {
            match walker.advance(until) {
                Stop::Finished => break Vec::new(),
                Stop::Solution => {
                    walker.solution(&mut page.options);
                    page.ends.push(page.options.len());
                    if page.options.len() >= TASK_OPTIONS || Some(page.ends.len() as u128) == self.limit {
                        until = 0;
                    }
                }
                Stop::Paused => {
                    page.stop = run.check().err().filter(|_| until > 0);
                    if until == 0 || until >= budget || page.stop.is_some() {
                        break walker.walk().remainder(if run.threads.count() > 1 { 16 } else { 1 });
                    }
                    until += stride;
                }
            }
        };
        page.work = walker.take_work();
        (page, later)
    }
}
