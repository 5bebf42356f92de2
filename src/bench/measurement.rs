//! What was found out about one solver on one data set.

use std::time::Duration;

use super::clock::Elapsed;
use super::contender::Contender;
use super::fault::Fault;
use super::interval::Interval;

/// One timed run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    /// The puzzles that were solved, or the times that an exact-cover problem was.
    pub count: usize,
    /// Processor time on one thread, or wall time on several. An outside program's start-up is not in it.
    pub seconds: f64,
    /// The time that went by, less an outside program's start-up.
    pub wall_seconds: f64,
    /// The seconds that were taken out as an outside program's start-up.
    pub start_up_seconds: f64,
    /// The puzzles that the solver gave up on.
    pub timeouts: usize,
    /// The guesses, if the solver tells.
    pub guesses: Option<u64>,
    /// The puzzles that took no guess, if the solver tells.
    pub unguessed: Option<u64>,
    /// The nodes of an exact-cover search, if the solver tells.
    pub nodes: Option<u64>,
    /// The updates of an exact-cover search, if the solver tells.
    pub updates: Option<u64>,
}

impl Lap {
    pub(super) fn new(count: usize, elapsed: Elapsed) -> Self {
        // A coarse clock can give 0, which no rate could be worked out from.
        Self { count, seconds: elapsed.charged.max(1e-9), wall_seconds: elapsed.wall, ..Self::default() }
    }

    fn seconds_each(&self) -> f64 {
        self.seconds / self.count as f64
    }
}

/// One solver on one data set.
#[derive(Clone, Debug, Default)]
pub struct Measurement {
    /// The contender's name.
    pub name: String,
    /// The shell command of an outside program.
    pub command: Option<String>,
    /// Its threads.
    pub threads: usize,
    /// With a fault, there are no figures.
    pub fault: Option<Fault>,
    /// The puzzles of the data set that it was found right on before it was timed.
    pub checked: usize,
    /// The controls that it was found right on: puzzles made to have no solution, one, or several.
    pub controls: usize,
    /// The solutions of an exact-cover problem, in decimal.
    pub solutions: Option<String>,
    /// The timed laps, in order. There are none if it has a fault, or gave up on an exact-cover problem.
    pub laps: Vec<Lap>,
    /// The time for a puzzle alone in its batch, and the puzzle's index, quickest first. Empty for an outside
    /// program, and for all but the first number of threads.
    pub latencies: Vec<(Duration, usize)>,
}

impl Measurement {
    pub(super) fn new(contender: &Contender, threads: usize) -> Self {
        let command = contender.command().map(String::from);
        Self { name: contender.name().into(), command, threads, ..Self::default() }
    }

    /// Records a fault, and wipes out the figures.
    pub(super) fn fail(&mut self, fault: Fault) {
        self.fault = Some(fault);
        self.solutions = None;
        self.laps.clear();
        self.latencies.clear();
    }

    /// Puzzles a second, or for exact cover, searches a second.
    pub fn rate(&self) -> Option<f64> {
        self.rate_interval().map(|rate| rate.value)
    }

    /// The rate with its confidence interval. It is the inverse of the mean time, so rare hard puzzles count in full.
    pub fn rate_interval(&self) -> Option<Interval> {
        let times: Vec<_> = self.laps.iter().map(|lap| (lap.seconds_each(), 1.0)).collect();
        Interval::of_ratio(&times).map(Interval::inverse)
    }

    /// Its rate over that of another solver in the same race, from the laps that they ran in turn.
    pub fn ratio_to(&self, baseline: &Self) -> Option<Interval> {
        let pair = |(own, other): (&Lap, &Lap)| (other.seconds_each(), own.seconds_each());
        Interval::of_ratio(&self.laps.iter().zip(&baseline.laps).map(pair).collect::<Vec<_>>())
    }

    /// Half the range of the laps' rates, as a share of the rate.
    pub fn spread(&self) -> Option<f64> {
        let rates = self.laps.iter().map(|lap| 1.0 / lap.seconds_each());
        Some((rates.clone().reduce(f64::max)? - rates.reduce(f64::min)?) / 2.0 / self.rate()?)
    }

    /// The puzzles that it gave up on in the timed laps. If any, its true rate is lower than measured.
    pub fn timeouts(&self) -> usize {
        self.laps.iter().map(|lap| lap.timeouts).sum()
    }

    /// The wall time that went by for each second that it was charged.
    pub(super) fn wall_for_each_second(&self) -> Option<f64> {
        let wall: f64 = self.laps.iter().map(|lap| lap.wall_seconds).sum();
        let charged: f64 = self.laps.iter().map(|lap| lap.seconds).sum();
        (charged > 0.0).then(|| wall / charged)
    }

    /// The latency that this share of the puzzles stay within.
    pub fn latency(&self, share: f64) -> Option<Duration> {
        let rank = (share * self.latencies.len() as f64).ceil() as usize;
        self.latencies.get(rank.saturating_sub(1)).map(|&(time, _)| time)
    }

    /// The mean of one of the laps' counters for a puzzle or a search, such as `mean(|lap| lap.nodes)`.
    pub fn mean(&self, counter: fn(&Lap) -> Option<u64>) -> Option<f64> {
        let total: u64 = self.laps.iter().map(counter).sum::<Option<_>>()?;
        let count: usize = self.laps.iter().map(|lap| lap.count).sum();
        (count > 0).then(|| total as f64 / count as f64)
    }
}
