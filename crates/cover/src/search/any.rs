//! One solution, as soon as possible.
//!
//! Restarts are quick to find a solution, and a count is quick to prove that there is none. So a count is made, and
//! whenever it reports its progress, restarts get their share of the effort on the same thread.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use xdoku_base::random::Random;
use xdoku_base::threads::{Pool, Threads};

use crate::count::Count;
use crate::plan::counter::Counter;
use crate::problem::numbered::Problem;
use crate::problem::parts::Split;
use crate::problem::verify::verify;
use crate::restarts::attempts::{Attempt, Restarts};
use crate::run::{End, Run, Stopped, Work};
use crate::search::setup::Search;
use crate::search::tally::Tally;

/// Restarts may have this many times the count's effort so far, since they are likelier to find a solution.
const TIMES_THE_COUNT: f64 = 12.0;
/// Restarts may have this share of the effort that the count is expected to need in all. It is all that they can waste
/// if there is no solution.
const SHARE_OF_THE_COUNT: f64 = 0.2;

impl Search<'_> {
    /// One solution, or `None` if there is none or the search was stopped; the tally says which. For a seed and one
    /// thread it is always the same one.
    pub fn any(&self, threads: &Threads) -> (Option<Vec<usize>>, Tally) {
        self.start(threads, |run| {
            let result = self.any_of_each_part(run);
            let solution = result.as_ref().ok().cloned().flatten();
            debug_assert_eq!(solution.as_ref().and_then(|found| verify(&self.problem, found).err()), None);
            let count = result.map(|solution| u128::from(solution.is_some()).into()).map_err(Stopped::from);
            (solution, Tally::new(count, Some(1), run))
        })
    }

    fn any_of_each_part(&self, run: Run) -> Result<Option<Vec<usize>>, End> {
        let Some(Split { forced: mut solution, parts }) = Split::noted(&self.problem, &[], run) else {
            return Ok(None);
        };
        for part in &parts {
            let Some(own) = any_of_part(&part.problem, self.seed, run)? else { return Ok(None) };
            solution.extend(part.in_whole(&own));
        }
        solution.sort_unstable();
        Ok(Some(solution))
    }
}

fn any_of_part(part: &Problem, seed: u64, run: Run) -> Result<Option<Vec<usize>>, End> {
    let streams = AtomicU64::new(1);
    let restarts =
        Pool::new(|| Restarts::new(part, run.settings, Random::new(seed, streams.fetch_add(1, Relaxed))));
    let portfolio = Portfolio { restarts, run, effort: Mutex::new(0.0), answer: OnceLock::new() };
    portfolio.attempt();
    let effort_before = run.totals().work.effort;
    let watcher = |done: f64, effort: f64| {
        let effort = effort - effort_before;
        portfolio.catch_up((TIMES_THE_COUNT * effort).min(SHARE_OF_THE_COUNT * effort / done));
        !portfolio.is_over()
    };
    // The first attempt settles most parts, and a count would copy the part before it asked the watcher.
    let counted = if portfolio.is_over() {
        Err(End::Cancelled.into())
    } else {
        Counter::new(Some(1), seed).count(part, 1, Run { watcher: Some(&watcher), ..run }.whole())
    };
    match (counted, portfolio.answer.into_inner()) {
        (_, Some(Ok(answer))) => {
            run.note("restarts");
            Ok(answer)
        }
        (Ok(mut counted), _) => Ok(counted.drawn.pop().filter(|_| counted.count > Count::ZERO)),
        (Err(_), Some(Err(end))) | (Err(Stopped { end, .. }), None) => Err(end),
    }
}

/// The restarts that run beside a count.
struct Portfolio<'a> {
    restarts: Pool<'a, Restarts<'a>>,
    run: Run<'a>,
    effort: Mutex<f64>,
    /// A solution, the knowledge that there is none, or a reason to stop.
    answer: OnceLock<Result<Option<Vec<usize>>, End>>,
}

impl Portfolio<'_> {
    fn is_over(&self) -> bool {
        if let Err(end) = self.run.check() {
            _ = self.answer.set(Err(end));
        }
        self.answer.get().is_some()
    }

    /// Adds to the restarts' effort, and returns the total.
    fn add_effort(&self, more: f64) -> f64 {
        let mut effort = self.effort.lock().unwrap_or_else(PoisonError::into_inner);
        *effort += more;
        *effort
    }

    fn attempt(&self) {
        let go_on = |work: Work| {
            // The totals's effort is the count's alone.
            self.run.totals().work += Work { effort: 0.0, ..work };
            self.add_effort(work.effort);
            !self.is_over()
        };
        match self.restarts.with(|restarts| restarts.attempt(go_on)) {
            Attempt::Found(solution) => _ = self.answer.set(Ok(Some(solution))),
            Attempt::Impossible => _ = self.answer.set(Ok(None)),
            Attempt::GaveUp => {}
        }
    }

    /// Makes attempts until the restarts have had this much effort.
    fn catch_up(&self, effort: f64) {
        let is_behind = || self.add_effort(0.0) < effort && !self.is_over();
        // The count is on one thread at times, and the others are then free.
        let is_alone = rayon::current_thread_index().is_none();
        if is_behind() {
            self.run.threads.map(vec![(); if is_alone { self.run.threads.count() } else { 1 }], |()| {
                while is_behind() {
                    self.attempt();
                }
            });
        }
    }
}
