//! Timing solvers against each other, with every answer verified. `docs/bench.md` gives the method.

mod external;
mod lap;
mod workload;

use std::time::Duration;

use lap::Runner;
use workload::Workload;

use xdoku_base::random::random_order;
use xdoku_sudoku::board::Grids;
use xdoku_sudoku::rate::{Grade, Rater};
use xdoku_sudoku::solve::{Engine, Goal, Solver};

/// What each solver is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Whether there is exactly one solution.
    #[default]
    Unique,
    /// Any solution.
    First,
}

/// How to measure.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What each solver is asked.
    pub mode: Mode,
    /// The number of timed laps.
    pub repeats: usize,
    /// About how long each solver runs, for each number of threads. A slow one gets a smaller sample.
    pub budget: Duration,
    /// Whether each puzzle is replaced by a random isomorph.
    pub shuffle: bool,
    /// Fixes the order of the sample, and the isomorphs.
    pub seed: u64,
    /// The numbers of threads to try. An external program runs once, as it is.
    pub threads: Vec<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Unique,
            repeats: 5,
            budget: Duration::from_secs(1),
            shuffle: false,
            seed: 1,
            threads: vec![1],
        }
    }
}

impl Settings {
    /// The time for one lap. Warming up and single puzzles take about a lap each.
    fn lap(&self) -> Duration {
        self.budget.div_f64(self.repeats as f64 + 2.0)
    }

    fn goal(&self) -> Goal {
        let goal = if self.mode == Mode::First { Goal::ANY } else { Goal::UNIQUE };
        goal.with_timeout(Some(self.budget / 2))
    }
}

/// A solver to time.
pub struct Contender {
    name: String,
    kind: Kind,
}

enum Kind {
    Solver(Box<dyn Fn() -> Box<dyn Solver> + Sync>),
    External(String),
}

impl Contender {
    /// A solver in this process. `make` is called for each thread. It must honour the goal's timeout.
    pub fn new(name: impl Into<String>, make: impl Fn() -> Box<dyn Solver> + Sync + 'static) -> Self {
        Self { name: name.into(), kind: Kind::Solver(Box::new(make)) }
    }

    /// A shell command that reads a puzzle on each line and writes a line for each: a solution, a verdict or a count.
    /// A puzzle with constraints comes as [ISS text](xdoku_files::draw_iss).
    pub fn external(name: impl Into<String>, command: impl Into<String>) -> Self {
        Self { name: name.into(), kind: Kind::External(command.into()) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Why a solver is not ranked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It gave a wrong answer, or none, for the puzzle at this index.
    Wrong(usize),
    /// It ended abnormally, in this way.
    Crashed(String),
    /// It was stopped after this long.
    Hung(Duration),
}

/// One solver on one data set.
#[derive(Clone, Debug, Default)]
pub struct Measurement {
    /// The contender's name.
    pub name: String,
    /// Its threads.
    pub threads: usize,
    /// With a fault, there are no figures.
    pub fault: Option<Fault>,
    /// Puzzles a second in each lap, slowest first.
    pub rates: Vec<f64>,
    /// The puzzles in the longest lap.
    pub sample: usize,
    /// The puzzles of that lap that it gave up on. If any, its true rate is lower than measured.
    pub timeouts: usize,
    /// The mean number of guesses, if it tells.
    pub guesses: Option<f64>,
    /// The share of puzzles that took no guess.
    pub no_guess: Option<f64>,
    /// The time for a puzzle alone in its batch, and the puzzle's index, quickest first. Empty for an external
    /// program, and for all but the first number of threads.
    pub latencies: Vec<(Duration, usize)>,
}

impl Measurement {
    /// The median lap, in puzzles a second.
    pub fn rate(&self) -> Option<f64> {
        let last = self.rates.len().checked_sub(1)?;
        Some(self.rates[last / 2].midpoint(self.rates[last.div_ceil(2)]))
    }

    /// Half the range of the laps, as a share of the median.
    pub fn spread(&self) -> Option<f64> {
        Some((self.rates.last()? - self.rates.first()?) / 2.0 / self.rate()?)
    }

    /// The latency that this share of the puzzles stay within.
    pub fn latency(&self, share: f64) -> Option<Duration> {
        let rank = (share * self.latencies.len() as f64).ceil() as usize;
        self.latencies.get(rank.saturating_sub(1)).map(|&(time, _)| time)
    }
}

/// The places of the puzzles of each grade that has any, and then of those that have no rating. Of more than 20,000
/// puzzles, a sample of that many is sorted.
pub fn by_grade(puzzles: &Grids, settings: &Settings) -> Vec<(Option<Grade>, Vec<usize>)> {
    let mut sample = random_order(puzzles.len(), settings.seed);
    sample.truncate(20_000);
    sample.sort_unstable();
    let mut sampled = Grids::new(puzzles.rules());
    sampled.extend(sample.iter().map(|&place| puzzles.get(place)));
    let rater = Rater::new(puzzles.rules()).with_timeout(Some(settings.budget.saturating_mul(5)));
    let grades = rater.grades(&mut Engine::default(), &sampled);
    let part = |wanted: Option<Grade>| {
        let places = sample.iter().zip(&grades).filter(|&(_, &grade)| grade == wanted);
        (wanted, places.map(|(&place, _)| place).collect::<Vec<_>>())
    };
    Grade::ALL
        .iter()
        .copied()
        .map(Some)
        .chain([None])
        .map(part)
        .filter(|(_, places)| !places.is_empty())
        .collect()
}

/// Times every contender on the puzzles, for each number of threads. With no puzzles there are no measurements.
pub fn measure(puzzles: &Grids, contenders: &[Contender], settings: &Settings) -> Vec<Measurement> {
    if puzzles.is_empty() {
        return Vec::new();
    }
    let mut workload = Workload::new(puzzles, settings);
    let mut runners: Vec<Runner> = Vec::new();
    for contender in contenders {
        let sweep = if matches!(contender.kind, Kind::External(_)) { &[1][..] } else { &settings.threads };
        runners.extend(sweep.iter().map(|&threads| Runner::new(contender, threads.max(1), settings)));
    }
    runners.iter_mut().for_each(|runner| runner.unless_faulty(|runner| runner.warm_up(&mut workload)));
    // A solver meets the same sample on any number of threads, or its scaling would show the sample's luck.
    for sweep in runners.chunk_by_mut(|a, b| a.result.name == b.result.name) {
        let size = sweep.iter().map(|runner| runner.size).max().unwrap_or(0);
        sweep.iter_mut().for_each(|runner| runner.size = size);
    }
    // Laps take turns, so that a change in the machine's speed falls on all alike.
    for _ in 0..settings.repeats {
        runners.iter_mut().for_each(|runner| runner.unless_faulty(|runner| runner.timed_lap(&mut workload)));
    }
    for runner in runners.iter_mut().filter(|runner| Some(&runner.result.threads) == settings.threads.first())
    {
        runner.unless_faulty(|runner| runner.time_singles(&mut workload));
    }
    for sweep in runners.chunk_by_mut(|a, b| a.result.name == b.result.name) {
        let fault = sweep.iter().find_map(|runner| runner.result.fault.clone());
        sweep.iter_mut().for_each(|runner| runner.unless_faulty(|_| fault.clone().map_or(Ok(()), Err)));
    }
    let mut results: Vec<Measurement> = runners.into_iter().map(|runner| runner.result).collect();
    for result in &mut results {
        result.rates.sort_by(f64::total_cmp);
        result.latencies.sort();
    }
    results
}
