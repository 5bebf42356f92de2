//! A Sudoku solver in this process.

use std::ops::Range;
use std::time::Duration;

use xdoku_base::threads::Threads;
use xdoku_sudoku::board::Grids;
use xdoku_sudoku::solve::{Answers, Engine, EnginePool, Goal, Solver, Verdict};

use super::workload::{CELLS, Judged, Workload};
use crate::bench::clock::{Elapsed, timed};
use crate::bench::fault::{Fault, FaultKind, unless_it_panics};
use crate::bench::measurement::Lap;

/// The most puzzles in a batch.
const MOST_IN_A_BATCH: usize = 4096;
/// The check of a brute-force solver would take hours on hard puzzles. It stops after this many guesses, which is the
/// same point on every machine.
const MOST_CHECKED_GUESSES: u64 = 50_000_000;
/// The check also stops once the solver has given up this often.
const MOST_CHECKED_TIMEOUTS: usize = 10;
/// The most puzzles to time one by one.
const MOST_SINGLES: usize = 10_000;
/// A puzzle's latency is its least time in this many passes. A pause of the machine will not hit it in all.
const LATENCY_PASSES: usize = 3;

pub(super) struct Inside<'a> {
    engines: EnginePool<'a>,
}

impl<'a> Inside<'a> {
    pub fn new(make: impl Fn() -> Box<dyn Solver> + Sync + 'a, threads: Threads) -> Self {
        Self { engines: EnginePool::new(threads, move || Engine::new(make())) }
    }

    /// Goes through the workload once, in ever longer stretches.
    pub fn check(&self, workload: &mut Workload) -> Result<Judged, Fault> {
        let mut judged = Judged::default();
        let mut start = 0;
        while start < workload.len()
            && judged.guesses < MOST_CHECKED_GUESSES
            && judged.timeouts < MOST_CHECKED_TIMEOUTS
        {
            let end = workload.len().min(start + (start / 2).clamp(2, 4 * MOST_IN_A_BATCH));
            self.solve(workload, start..end, &mut judged)?;
            start = end;
        }
        Ok(judged)
    }

    pub fn lap(&self, workload: &mut Workload, places: Range<usize>) -> Result<Lap, Fault> {
        let area = workload.shape().area();
        let mut judged = Judged::default();
        let mut elapsed = Elapsed::default();
        for start in places.clone().step_by(CELLS / area) {
            elapsed += self.solve(workload, start..places.end.min(start + CELLS / area), &mut judged)?;
        }
        Ok(Lap {
            timeouts: judged.timeouts,
            guesses: Some(judged.guesses),
            unguessed: Some(judged.unguessed),
            ..Lap::new(places.len(), elapsed)
        })
    }

    /// Times the first `count` puzzles one by one, or as many as fit in `seconds` a pass, but no fewer than `least`.
    pub fn latencies(
        &self,
        workload: &mut Workload,
        count: usize,
        least: usize,
        seconds: f64,
    ) -> Result<Vec<(Duration, usize)>, Fault> {
        let mut judged = Judged::default();
        // Judging all the puzzles beforehand keeps the referee from emptying the caches between them.
        workload.batch(0..count.min(MOST_SINGLES));
        let mut times = Vec::new();
        let mut spent = 0.0;
        while times.len() < count.min(MOST_SINGLES) && (spent < seconds || times.len() < least) {
            let time = self.time_alone(workload, times.len(), &mut judged)?;
            times.push(time);
            spent += time;
        }
        for _ in 1..LATENCY_PASSES {
            for (place, time) in times.iter_mut().enumerate() {
                *time = time.min(self.time_alone(workload, place, &mut judged)?);
            }
        }
        let with_index = |(place, time)| Some((Duration::from_secs_f64(time), workload.index(place)?));
        let mut latencies: Vec<_> = times.into_iter().enumerate().filter_map(with_index).collect();
        latencies.sort();
        Ok(latencies)
    }

    fn time_alone(&self, workload: &mut Workload, place: usize, judged: &mut Judged) -> Result<f64, Fault> {
        let single = workload.batch(place..place + 1);
        let goal = workload.goal();
        let solve = |engine: &mut Engine| {
            let (answers, elapsed) = timed(1, || engine.run(&single, goal));
            (answers.clone(), elapsed)
        };
        let (answers, elapsed) = unless_it_panics(|| self.engines.with_engine(solve))
            .map_err(|panic| workload.fault(FaultKind::Crashed, place, panic))?;
        judge(workload, place, &answers, judged)?;
        Ok(elapsed.charged)
    }

    /// Solves the puzzles at these places against the clock, and then judges the answers.
    fn solve(
        &self,
        workload: &mut Workload,
        places: Range<usize>,
        judged: &mut Judged,
    ) -> Result<Elapsed, Fault> {
        let threads = self.engines.threads();
        // With four batches for each, the threads end at about the same time.
        let least_batches = if threads.count() == 1 { 1 } else { 4 * threads.count() };
        let size = places.len().div_ceil(least_batches.max(places.len().div_ceil(MOST_IN_A_BATCH)));
        let starts = places.clone().step_by(size);
        let batches: Vec<Grids> =
            starts.clone().map(|start| workload.batch(start..places.end.min(start + size))).collect();
        let goal = workload.goal();
        let (results, elapsed) = timed(threads.count(), || {
            threads.map(batches.iter().collect(), |batch| self.answers(batch, goal))
        });
        for ((start, batch), result) in starts.zip(&batches).zip(results) {
            match result {
                Ok(answers) => judge(workload, start, &answers, judged)?,
                Err(panic) => {
                    let culprit =
                        batch.iter().position(|puzzle| self.answers(&Grids::from(&puzzle), goal).is_err());
                    return Err(workload.fault(FaultKind::Crashed, start + culprit.unwrap_or(0), panic));
                }
            }
        }
        Ok(elapsed)
    }

    fn answers(&self, batch: &Grids, goal: Goal) -> Result<Answers, String> {
        unless_it_panics(|| self.engines.with_engine(|engine| engine.run(batch, goal).clone()))
    }
}

/// Judges the answers for the places from `first` on.
fn judge(workload: &mut Workload, first: usize, answers: &Answers, judged: &mut Judged) -> Result<(), Fault> {
    for (place, answer) in (first..).zip(answers.iter()) {
        let verdict = answer.verdict();
        let solution = answer.solution();
        match workload.is_right(place, verdict, solution.as_ref().map(|solution| solution.cells())) {
            Some(true) => judged.count_right(workload, place),
            Some(false) => {
                let received =
                    solution.map_or(verdict.to_string(), |solution| format!("{verdict} {solution}"));
                return Err(workload.fault(FaultKind::Wrong, place, received));
            }
            None => judged.timeouts += usize::from(verdict == Verdict::Timeout),
        }
        judged.guesses += answer.guesses();
        judged.unguessed += u64::from(answer.guesses() == 0);
    }
    Ok(())
}
