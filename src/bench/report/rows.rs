//! One run's figures, in the terms that every output shares.

use std::path::Path;

use xdoku_base::simd::SimdLevel;

use super::machine::Machine;
use super::saved::{Change, SavedRow, SavedRun, SavedRunError, over};
use super::words::{figure, grouped};
use crate::bench::clock::HAS_PROCESSOR_TIME;
use crate::bench::interval::Interval;
use crate::bench::measurement::Measurement;
use crate::bench::settings::{Mode, Settings};

/// On an idle machine, wall time is within a few percent of processor time. This factor is well beyond that.
const BUSY: f64 = 1.25;
/// A program that waits this many times longer than the load explains is asleep, or has its work done elsewhere.
const IDLE: f64 = 5.0;

/// A file of puzzles, or an exact-cover problem, and how each solver did on it.
#[derive(Clone, Debug)]
pub struct DataSet {
    /// Its name, which is usually its path.
    pub name: String,
    /// The line of each puzzle. An exact-cover problem has none.
    pub lines: Vec<u64>,
    /// A measurement for each solver and number of threads.
    pub measurements: Vec<Measurement>,
}

impl DataSet {
    /// Whether a solver on one thread had to wait for a core. Wall times then say more of the machine than of a solver,
    /// however steady they are.
    pub(super) fn was_busy(&self) -> bool {
        self.load() > BUSY
    }

    /// The most wall time that went by for a second of processor time, among the solvers in this process.
    fn load(&self) -> f64 {
        let own = self.measurements.iter().filter(|row| row.threads == 1 && row.command.is_none());
        own.filter_map(Measurement::wall_for_each_second).fold(1.0, f64::max)
    }

    /// Its name without its folders.
    pub(super) fn short_name(&self) -> String {
        Path::new(&self.name).file_name().map_or(self.name.clone(), |name| name.to_string_lossy().into())
    }
}

/// A whole run, to be written as a table, as records or as charts.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) sets: Vec<DataSet>,
    pub(super) settings: Settings,
    pub(super) baseline: String,
    pub(super) simd: Vec<SimdLevel>,
    pub(super) command: Vec<String>,
    pub(super) machine: Machine,
    /// An earlier run, and the share by which a ratio may fall.
    pub(super) against: Option<(SavedRun, f64)>,
}

/// One solver on one data set.
pub(super) struct Row<'a> {
    pub set: &'a DataSet,
    pub measurement: &'a Measurement,
    pub is_baseline: bool,
    /// Its rate over the baseline's, on the baseline's fewest threads.
    pub ratio: Option<Interval>,
    pub change: Option<Change>,
}

impl Report {
    /// The report of data sets that were measured with these settings, by this process. They must be all puzzles or
    /// all exact covers. Ratios are to the solver named `baseline`.
    pub fn new(sets: Vec<DataSet>, settings: Settings, baseline: &str) -> Self {
        Self {
            sets,
            settings,
            baseline: baseline.into(),
            simd: vec![SimdLevel::detect()],
            command: std::env::args_os().map(|word| word.to_string_lossy().into()).collect(),
            machine: Machine::this(),
            against: None,
        }
    }

    /// Names the vector levels that were tried, in place of the widest.
    #[must_use]
    pub fn with_simd(self, simd: Vec<SimdLevel>) -> Self {
        Self { simd, ..self }
    }

    /// Holds each ratio to that of an earlier run. `tolerance` is the share by which it may fall, such as 0.1. It is
    /// an error if the runs have no ratio in common, since that would pass anything.
    pub fn compare_with(&mut self, saved: SavedRun, tolerance: f64) -> Result<(), SavedRunError> {
        saved.check_settings(&self.settings)?;
        self.against = Some((saved, tolerance));
        if self.rows().any(|row| row.change.is_some() || row.measurement.fault.is_some()) {
            return Ok(());
        }
        self.against = None;
        Err(SavedRunError(format!(
            "nothing to compare: both runs must time {} and one more solver, with the same names and -j, on a file of \
             the same name",
            self.baseline
        )))
    }

    /// Whether no solver has a fault, and none has fallen behind the earlier run.
    pub fn is_ok(&self) -> bool {
        self.rows().all(|row| row.measurement.fault.is_none() && !row.is_regression())
    }

    /// Each fault in full, each regression, each program that mostly waited, and whatever the earlier run has that was not compared.
    pub fn findings(&self) -> String {
        let mut text = String::new();
        for set in &self.sets {
            let solvers = set.measurements.chunk_by(|a, b| a.name == b.name).map(|rows| &rows[0]);
            for (solver, fault) in solvers.filter_map(|solver| Some((solver, solver.fault.as_ref()?))) {
                text += &format!("{}: {}: {}\n{fault}", set.name, solver.name, fault.summary(&set.lines));
            }
        }
        for row in self.rows().filter(|row| row.measurement.fault.is_none()) {
            if let Some(change) = row.change.filter(|change| change.is_regression) {
                text += &format!(
                    "{}: {}: its ratio to {} fell from {} to {}\n",
                    row.set.name,
                    row.measurement.name,
                    self.baseline,
                    figure(change.saved_ratio),
                    row.ratio.map_or("none".into(), |ratio| figure(ratio.value)),
                );
            }
        }
        for row in self.rows().filter(Row::is_mostly_idle) {
            let solver = &row.measurement.name;
            text += &format!(
                "{}: {solver}: it mostly waited, and processor time leaves that out\n",
                row.set.name
            );
        }
        for saved in self.against.iter().flat_map(|(saved, _)| &saved.rows) {
            let is_compared = |row: Row| {
                (row.change.is_some() || row.is_baseline)
                    && self.saved_row(row.set, row.measurement).is_some_and(|own| std::ptr::eq(own, saved))
            };
            if !self.rows().any(is_compared) {
                let SavedRow { data_set, solver, threads, .. } = saved;
                text += &format!(
                    "{data_set}: {solver} with -j {threads} is in the saved run, and was not compared\n"
                );
            }
        }
        text
    }

    pub(super) fn is_of_covers(&self) -> bool {
        self.sets.first().is_some_and(|set| set.lines.is_empty())
    }

    /// Each data set's solvers, fastest first, and then those that are not ranked.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.sets.iter().flat_map(|set| self.rows_of(set))
    }

    pub(super) fn rows_of<'a>(&self, set: &'a DataSet) -> Vec<Row<'a>> {
        let baseline = set.measurements.iter().find(|measurement| measurement.name == self.baseline);
        let row = |measurement: &'a Measurement| {
            let is_baseline = baseline.is_some_and(|baseline| std::ptr::eq(baseline, measurement));
            let ratio = baseline.and_then(|baseline| measurement.ratio_to(baseline));
            let change = || {
                let (_, tolerance) = self.against.as_ref().filter(|_| !is_baseline)?;
                // The saved run may have had another baseline.
                let saved =
                    over(self.saved_row(set, measurement)?.ratio?, self.saved_row(set, baseline?)?.ratio?);
                baseline?.rate().map(|_| Change::new(saved, ratio, *tolerance))
            };
            let row = Row { set, measurement, is_baseline, ratio, change: None };
            // Threads that had no cores of their own can't be held to a saved figure.
            Row { change: change().filter(|_| !row.had_to_share_cores()), ..row }
        };
        let mut rows: Vec<Row> = set.measurements.iter().map(row).collect();
        let rate = |row: &Row| row.measurement.rate().unwrap_or(0.0);
        rows.sort_by(|a, b| rate(b).total_cmp(&rate(a)));
        rows
    }

    fn saved_row(&self, set: &DataSet, measurement: &Measurement) -> Option<&SavedRow> {
        let (saved, _) = self.against.as_ref()?;
        let data_set = saved.name_of(&set.name)?;
        let key = (data_set, measurement.name.as_str(), measurement.threads);
        saved.rows.iter().find(|row| (row.data_set.as_str(), row.solver.as_str(), row.threads) == key)
    }

    /// The machine and the method, a sentence each.
    pub(super) fn caption(&self) -> [String; 2] {
        let Machine { cpu, cores, os, architecture } = &self.machine;
        let simd = self.simd.iter().map(|level| level.name()).collect::<Vec<_>>().join(" and ");
        let version = env!("CARGO_PKG_VERSION");
        let task = match (self.settings.mode, self.is_of_covers()) {
            (Mode::First, _) => "Finding any solution",
            (Mode::Unique, true) => "Counting all solutions",
            (Mode::Unique, false) => "Deciding uniqueness",
        };
        let order = if self.settings.shuffle { " of random isomorphs" } else { "" };
        let clock = match (HAS_PROCESSOR_TIME, self.settings.threads.iter().any(|&threads| threads > 1)) {
            (true, false) => "processor time on one thread",
            (true, true) => "processor time on one thread and wall time on several",
            (false, _) => "wall time",
        };
        [
            format!("xdoku {version} on {cpu}, {cores} cores, {os} {architecture}, SIMD {simd}."),
            format!(
                "{task}{order}, seed {}, by {clock}. Means with 95% confidence intervals; ratios to {}.",
                self.settings.seed, self.baseline
            ),
        ]
    }
}

impl Row<'_> {
    /// Whether it was right. It does not say whether its figures are noisy.
    pub fn status(&self) -> String {
        match &self.measurement.fault {
            Some(fault) => fault.summary(&self.set.lines),
            None if self.measurement.laps.is_empty() => "timed out".into(),
            None if self.is_a_bound() => format!("{} timed out", grouped(self.measurement.timeouts() as u64)),
            None => "ok".into(),
        }
    }

    /// Whether its rate is too high, because puzzles that it gave up on would have taken longer.
    pub fn is_a_bound(&self) -> bool {
        self.measurement.timeouts() > 0
    }

    /// Whether its rate or its ratio has a wide interval, or its clock can't be trusted.
    pub fn is_noisy(&self) -> bool {
        let is_wide =
            [self.measurement.rate_interval(), self.ratio].into_iter().flatten().any(Interval::is_noisy);
        is_wide || self.had_to_share_cores() || self.is_mostly_idle()
    }

    fn is_mostly_idle(&self) -> bool {
        self.measurement.wall_for_each_second().is_some_and(|wall| wall > IDLE * self.set.load())
    }

    fn had_to_share_cores(&self) -> bool {
        self.measurement.threads > 1 && self.measurement.rate().is_some() && self.set.was_busy()
    }

    pub fn is_regression(&self) -> bool {
        self.change.is_some_and(|change| change.is_regression)
    }

    /// The puzzles in a lap.
    pub fn sample(&self) -> Option<usize> {
        self.measurement.laps.first().map(|lap| lap.count)
    }

    /// In microseconds.
    pub fn latency(&self, share: f64) -> Option<f64> {
        self.measurement.latency(share).map(|time| time.as_nanos() as f64 / 1e3)
    }

    /// The line of the puzzle that took longest alone.
    pub fn worst_line(&self) -> Option<u64> {
        self.set.lines.get(self.measurement.latencies.last()?.1).copied()
    }
}
