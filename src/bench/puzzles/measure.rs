//! Checking solvers on a data set, and then racing those that pass.

use std::cell::RefCell;

use xdoku_base::threads::Threads;
use xdoku_sudoku::board::Grids;

use super::inside::Inside;
use super::outside::Outside;
use super::workload::{CELLS, Workload};
use crate::bench::contender::{Contender, Source};
use crate::bench::fault::Fault;
use crate::bench::measurement::{Lap, Measurement};
use crate::bench::race::{Entrant, Runner, race, share_faults};
use crate::bench::settings::Settings;

/// The least puzzles in a lap, however slow the solver.
const LEAST_SAMPLE: usize = 16;
/// The least for a solver that gives up on puzzles. Its figures are only bounds, and not worth a long wait.
const LEAST_SAMPLE_WITH_TIMEOUTS: usize = 2;

/// Checks a contender on the puzzles, with controls mixed in, and does not time it. The result has only its `fault`,
/// `checked` and `controls`.
pub fn check(puzzles: &Grids, contender: &Contender, settings: &Settings) -> Measurement {
    if puzzles.is_empty() {
        return Measurement::new(contender, 1);
    }
    checked(contender, &mut Workload::for_checking(puzzles, settings), settings).measurement
}

/// Checks and times every contender on the puzzles, for each number of threads. With no puzzles there are no
/// measurements.
pub fn measure(puzzles: &Grids, contenders: &[Contender], settings: &Settings) -> Vec<Measurement> {
    if puzzles.is_empty() {
        return Vec::new();
    }
    let mut workload = Workload::for_checking(puzzles, settings);
    let checks: Vec<Checked> =
        contenders.iter().map(|contender| checked(contender, &mut workload, settings)).collect();

    let workload = RefCell::new(Workload::for_timing(puzzles, settings));
    let mut entrants = Vec::new();
    for (contender, check) in contenders.iter().zip(&checks) {
        for threads in contender.thread_counts(&settings.threads) {
            let mut solver = Backend::new(contender, Threads::new(threads), settings);
            if let (Backend::Outside(fresh), Backend::Outside(known)) = (&mut solver, &check.solver) {
                fresh.clone_from(known);
            }
            let runner = PuzzleRunner {
                solver,
                workload: &workload,
                file_length: puzzles.len(),
                least_sample: check.least_sample.min(puzzles.len()),
                next_place: 0,
            };
            entrants.push(Entrant::new(Measurement { threads, ..check.measurement.clone() }, runner));
        }
    }
    let mut measurements = race(entrants, settings);

    let mut rows = &mut measurements[..];
    for (contender, check) in contenders.iter().zip(&checks) {
        let own = rows.split_off_mut(..contender.thread_counts(&settings.threads).len());
        if let (Backend::Inside(solver), Some([first, ..])) = (&check.solver, own)
            && let Some(lap) = first.laps.first()
        {
            match solver.latencies(
                &mut workload.borrow_mut(),
                lap.count.min(puzzles.len()),
                check.least_sample,
                lap.seconds,
            ) {
                Ok(latencies) => first.latencies = latencies,
                Err(fault) => first.fail(fault),
            }
        }
    }
    share_faults(&mut measurements);
    measurements
}

enum Backend<'a> {
    Inside(Inside<'a>),
    Outside(Outside<'a>),
}

impl<'a> Backend<'a> {
    fn new(contender: &'a Contender, threads: Threads, settings: &Settings) -> Self {
        match &contender.source {
            Source::Strategy(strategy, tuning) => {
                Self::Inside(Inside::new(|| strategy.solver(*tuning), threads))
            }
            Source::Solver(make) => Self::Inside(Inside::new(make, threads)),
            Source::Command(command) => Self::Outside(Outside::new(command, settings)),
        }
    }
}

/// A contender after its check.
struct Checked<'a> {
    measurement: Measurement,
    /// An outside program has shown its pace, which says how long to wait for its laps.
    solver: Backend<'a>,
    least_sample: usize,
}

fn checked<'a>(contender: &'a Contender, workload: &mut Workload, settings: &Settings) -> Checked<'a> {
    let mut solver = Backend::new(contender, Threads::default(), settings);
    let judged = match &mut solver {
        Backend::Inside(solver) => solver.check(workload),
        Backend::Outside(program) => program.check(workload),
    };
    let mut measurement = Measurement::new(contender, 1);
    let has_timeouts = judged.as_ref().is_ok_and(|judged| judged.timeouts > 0);
    match judged {
        Ok(judged) => {
            measurement.checked = judged.checked;
            measurement.controls = judged.controls;
        }
        Err(fault) => measurement.fail(fault),
    }
    Checked {
        measurement,
        solver,
        least_sample: if has_timeouts { LEAST_SAMPLE_WITH_TIMEOUTS } else { LEAST_SAMPLE },
    }
}

/// Each lap takes the next stretch of the workload. So the laps of a slow solver differ as its samples do, and its
/// interval is for the whole file and not for one lucky sample.
struct PuzzleRunner<'a, 'w> {
    solver: Backend<'a>,
    workload: &'a RefCell<Workload<'w>>,
    file_length: usize,
    least_sample: usize,
    next_place: usize,
}

impl Runner for PuzzleRunner<'_, '_> {
    fn lap(&mut self, count: usize) -> Result<Option<Lap>, Fault> {
        let workload = &mut self.workload.borrow_mut();
        let places = self.next_place..self.next_place + count;
        self.next_place = places.end % workload.len();
        match &mut self.solver {
            Backend::Inside(solver) => solver.lap(workload, places).map(Some),
            Backend::Outside(program) => program.lap(workload, places).map(Some),
        }
    }

    fn fair_count(&self, wanted: usize) -> usize {
        // An outside program's input and output are held whole.
        let most = 16 * CELLS / self.workload.borrow().shape().area();
        let count = wanted.min(most).max(self.least_sample);
        // Whole passes over the file meet every puzzle equally often.
        if count < self.file_length { count } else { count - count % self.file_length }
    }
}
