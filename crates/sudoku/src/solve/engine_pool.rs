//! One heavy puzzle on all cores.

use std::collections::VecDeque;
use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::engine::cut;
use super::{Engine, Goal, Verdict};
use crate::board::{Grid, Grids};
use xdoku_base::deadline::Deadline;
use xdoku_base::threads::{Pool, Threads};

/// The solutions that one task lists.
const PAGE: usize = 2048;

/// Threads, and an engine for each.
pub struct EnginePool<'a> {
    threads: Threads,
    engines: Pool<'a, Engine>,
}

impl fmt::Debug for EnginePool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EnginePool").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl Default for EnginePool<'_> {
    fn default() -> Self {
        Self::new(Threads::default(), Engine::default)
    }
}

impl<'a> EnginePool<'a> {
    /// A pool whose engines come from `make`.
    pub fn new(threads: Threads, make: impl Fn() -> Engine + Sync + 'a) -> Self {
        Self { threads, engines: Pool::new(make) }
    }

    /// Its threads, for streaming a batch.
    pub fn threads(&self) -> &Threads {
        &self.threads
    }

    /// Lends an engine.
    pub fn with_engine<R>(&self, work: impl FnOnce(&mut Engine) -> R) -> R {
        self.engines.with(work)
    }

    /// The number of solutions, up to `limit`. The error is `Invalid` or `Timeout`.
    pub fn count(&self, puzzle: &Grid, limit: u64, timeout: Option<Duration>) -> Result<u64, Verdict> {
        if !puzzle.is_valid() {
            return Err(Verdict::Invalid);
        }
        let deadline = Deadline::after(timeout);
        let mut parts = VecDeque::from([puzzle.clone()]);
        // Parts differ widely in size, so each thread needs many.
        while parts.len() < 24 * (self.threads.count() - 1)
            && let Some(part) = parts.pop_front_if(|part| part.cells().contains(&0))
        {
            parts.extend(cut(&part));
        }
        let total = AtomicU64::new(0);
        let finished = self.threads.map(parts.into(), |part: Grid| {
            let Some(wanted @ 1..) = limit.checked_sub(total.load(Relaxed)) else { return true };
            self.with_engine(|engine| {
                let answer = engine
                    .search(&Grids::from(&part), Goal::count(wanted).with_timeout(deadline.remaining()))
                    .get(0);
                total.fetch_add(answer.count(), Relaxed);
                answer.verdict() != Verdict::Timeout
            })
        });
        let total = total.into_inner().min(limit);
        if total == limit || !finished.contains(&false) { Ok(total) } else { Err(Verdict::Timeout) }
    }

    /// Passes up to `limit` solutions to `sink`, a page at a time and in constant memory, smallest first. Above 9×9,
    /// a limit that fits on a page gives the first that are found instead.
    ///
    /// The outer error is the sink's. The inner result is as for [`Self::count`].
    pub fn solutions<E>(
        &self,
        puzzle: &Grid,
        limit: u64,
        timeout: Option<Duration>,
        mut sink: impl FnMut(&Grids) -> Result<(), E>,
    ) -> Result<Result<u64, Verdict>, E> {
        if !puzzle.is_valid() {
            return Ok(Err(Verdict::Invalid));
        }
        let deadline = Deadline::after(timeout);
        let page_size = limit.min(PAGE as u64) as usize;
        let is_last = limit <= PAGE as u64;
        let list = |part: Grid<'static>| {
            let mut page = Grids::new(part.rules());
            let in_time = self.with_engine(|engine| {
                if !is_last || !part.shape().is_large() {
                    return !deadline.has_passed() && engine.smallest(&part, page_size, &deadline, &mut page);
                }
                let answer =
                    engine.search(&Grids::from(&part), Goal::list(limit).with_timeout(timeout)).get(0);
                answer.solutions().for_each(|solution| page.push(&solution));
                answer.verdict() != Verdict::Timeout
            });
            let more = in_time && !is_last && page.len() == page_size;
            let later = if more { parts_after(&part, page.get(page_size - 1).cells()) } else { Vec::new() };
            (in_time.then_some(page), later)
        };
        let mut listed = 0;
        let flow = self.threads.explore(vec![puzzle.clone().into_owned()], list, |page| {
            let Some(mut page) = page else { return Break(Ok(Err(Verdict::Timeout))) };
            page.truncate((limit - listed).min(PAGE as u64) as usize);
            listed += page.len() as u64;
            match sink(&page) {
                Ok(()) if listed < limit => Continue(()),
                result => Break(result.map(|()| Ok(listed))),
            }
        });
        flow.break_value().unwrap_or(Ok(Ok(listed)))
    }
}

/// The parts of a puzzle that hold its solutions greater than `last`, in order: each agrees with `last` up to some
/// blank, and has a greater digit there.
fn parts_after(puzzle: &Grid<'static>, last: &[u8]) -> Vec<Grid<'static>> {
    let mut agreeing = puzzle.clone();
    let mut parts = Vec::new();
    for index in (0..last.len()).filter(|&index| puzzle.cells()[index] == 0) {
        let greater = cut(&agreeing).into_iter().filter(|part| part.cells()[index] > last[index]);
        parts.extend(greater.rev());
        agreeing.put(index, last[index]);
    }
    parts.reverse();
    parts
}
