//! Running solvers in turn, lap after lap, until their figures are tight. It does not know what they solve.

use super::fault::Fault;
use super::interval::Interval;
use super::measurement::{Lap, Measurement};
use super::settings::Settings;

/// The laps in a budget. Short laps share the machine's slow spells evenly between the solvers.
const LAPS_IN_A_BUDGET: usize = 10;
/// A solver whose figures stay noisy gets this many budgets.
const MOST_BUDGETS: usize = 4;
/// Two laps would give an interval twelve standard errors wide.
const LEAST_LAPS: usize = 3;
/// A solver that sleeps is charged no time, so one second in this many of the wall's is counted against its budget.
/// A machine must be this many times overloaded for that to shorten a lap.
const WALL_SLACK: f64 = 10.0;
/// No lap is full by the wall's time before this many seconds. On a busy machine, even the shortest lap can wait some
/// tenths of a second for a core.
const LEAST_FULL_WALL: f64 = 2.0;

/// A solver with its data set.
pub(super) trait Runner {
    /// Solves this many puzzles, or a problem this many times, and checks the answers off the clock. `None` if it gave
    /// up in a way that leaves nothing to time.
    fn lap(&mut self, count: usize) -> Result<Option<Lap>, Fault>;

    /// The count nearest to this one that makes a fair lap.
    fn fair_count(&self, wanted: usize) -> usize;
}

/// A solver in a race.
pub(super) struct Entrant<'a> {
    pub measurement: Measurement,
    /// `None` once it is out of the race.
    runner: Option<Box<dyn Runner + 'a>>,
    /// The count for each lap.
    count: usize,
}

impl<'a> Entrant<'a> {
    /// A solver that has a fault already does not run.
    pub fn new(measurement: Measurement, runner: impl Runner + 'a) -> Self {
        let runner = measurement.fault.is_none().then(|| Box::new(runner) as Box<dyn Runner>);
        Self { measurement, runner, count: 1 }
    }

    fn lap(&mut self) -> Option<Lap> {
        match self.runner.as_mut()?.lap(self.count) {
            Ok(Some(lap)) => return Some(lap),
            Ok(None) => self.measurement.laps.clear(),
            Err(fault) => self.measurement.fail(fault),
        }
        self.runner = None;
        None
    }

    /// Runs ever larger laps, until it knows the count that fills one.
    fn warm_up(&mut self, budget: f64) -> Option<()> {
        self.count = self.runner.as_ref()?.fair_count(1);
        loop {
            let lap = self.lap()?;
            let mut filled = share_filled(&lap, budget);
            // A stall can make a lap look full, so it is run again, unless it is so long that a stall would not matter.
            if filled >= 0.5 && (lap.seconds < budget || self.measurement.threads > 1) {
                filled = filled.min(share_filled(&self.lap()?, budget));
            }
            let wanted = self.count as f64 / filled.max(0.125);
            let before = self.count;
            self.count = self.runner.as_ref()?.fair_count(wanted as usize);
            if filled >= 0.5 || self.count == before {
                return Some(());
            }
        }
    }

    /// Whether it has run all the laps that it may.
    fn is_spent(&self, settings: &Settings) -> bool {
        let laps = &self.measurement.laps;
        let cost = |lap: &Lap| (lap.seconds + 2.0 * lap.start_up_seconds).max(lap.wall_seconds / WALL_SLACK);
        let is_out_of_time =
            laps.iter().map(cost).sum::<f64>() >= MOST_BUDGETS as f64 * settings.budget.as_secs_f64();
        laps.len() >= settings.repeats.max(LEAST_LAPS)
            && (is_out_of_time || laps.len() >= MOST_BUDGETS * LAPS_IN_A_BUDGET)
    }
}

/// The share of a full lap that this one took. A program that is slow to start needs longer laps, or its time would
/// be a small difference between two large ones.
fn share_filled(lap: &Lap, budget: f64) -> f64 {
    let full = (budget / LAPS_IN_A_BUDGET as f64).max(2.0 * lap.start_up_seconds);
    (lap.seconds / full).max(lap.wall_seconds / (WALL_SLACK * full).max(LEAST_FULL_WALL))
}

/// Times the entrants. A fault on any number of threads is a fault of all the rows with that name.
pub(super) fn race(mut entrants: Vec<Entrant>, settings: &Settings) -> Vec<Measurement> {
    for entrant in &mut entrants {
        entrant.warm_up(settings.budget.as_secs_f64());
    }
    for round in 1.. {
        let mut running: Vec<&mut Entrant> = entrants
            .iter_mut()
            .filter(|entrant| entrant.runner.is_some() && !entrant.is_spent(settings))
            .collect();
        let has_enough = round > settings.repeats.max(LAPS_IN_A_BUDGET) && are_tight(&running);
        if running.is_empty() || has_enough {
            break;
        }
        // Every other round runs backwards, so that a machine which is slowing down favours nobody.
        if round % 2 == 0 {
            running.reverse();
        }
        for entrant in running {
            let lap = entrant.lap();
            entrant.measurement.laps.extend(lap);
        }
    }
    let mut measurements: Vec<Measurement> =
        entrants.into_iter().map(|entrant| entrant.measurement).collect();
    share_faults(&mut measurements);
    measurements
}

/// Whether every rate is tight, and every ratio, whichever solver is taken for the baseline.
fn are_tight(entrants: &[&mut Entrant]) -> bool {
    let all = || entrants.iter().map(|entrant| &entrant.measurement);
    let rates = all().map(Measurement::rate_interval);
    let ratios = all().flat_map(|one| all().map(|other| one.ratio_to(other)));
    !rates.chain(ratios).flatten().any(Interval::is_noisy)
}

/// Gives a solver's fault to its rows for all numbers of threads.
pub(super) fn share_faults(measurements: &mut [Measurement]) {
    for rows in measurements.chunk_by_mut(|a, b| a.name == b.name) {
        if let Some(fault) = rows.iter().find_map(|row| row.fault.clone()) {
            rows.iter_mut().for_each(|row| row.fail(fault.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::clock::Elapsed;

    /// A solver that takes no real time. It is given the number of the run, and says what a puzzle costs in it.
    struct Scripted {
        runs: usize,
        cost: fn(usize) -> Elapsed,
    }

    impl Runner for Scripted {
        fn lap(&mut self, count: usize) -> Result<Option<Lap>, Fault> {
            self.runs += 1;
            let each = (self.cost)(self.runs);
            Ok(Some(Lap::new(
                count,
                Elapsed { charged: each.charged * count as f64, wall: each.wall * count as f64 },
            )))
        }

        fn fair_count(&self, wanted: usize) -> usize {
            wanted.max(16)
        }
    }

    fn busy(seconds: f64) -> Elapsed {
        Elapsed { charged: seconds, wall: seconds }
    }

    fn raced<const N: usize>(costs: [fn(usize) -> Elapsed; N]) -> Vec<Measurement> {
        let entrant = |cost| Entrant::new(Measurement::default(), Scripted { runs: 0, cost });
        race(costs.map(entrant).into(), &Settings::default())
    }

    #[test]
    fn a_slowed_copy_gets_its_ratio_in_one_budget() {
        let [quick, slow] = &raced([|_| busy(1e-5), |_| busy(2e-5)])[..] else { unreachable!() };
        let ratio = slow.ratio_to(quick).unwrap();
        assert!((ratio.value - 0.5).abs() < 1e-9, "{ratio:?}");
        assert!(!ratio.is_noisy());
        assert_eq!(quick.laps.len(), LAPS_IN_A_BUDGET);
    }

    #[test]
    fn a_stall_in_the_warm_up_does_not_shrink_the_sample() {
        let paused = |run| Elapsed { charged: 1e-5, wall: if run == 1 { 10.0 } else { 1e-5 } };
        let stalled = |run| busy(if run == 1 { 0.01 } else { 1e-5 });
        for measurement in raced([paused, stalled]) {
            assert!((9_999..=10_000).contains(&measurement.laps[0].count), "{:?}", measurement.laps[0]);
        }
    }

    #[test]
    fn laps_go_on_while_a_figure_is_noisy_and_then_it_is_marked() {
        let [settles] = &raced([|run| busy([0.9e-5, 1.1e-5][run % 2])])[..] else { unreachable!() };
        assert!((11..30).contains(&settles.laps.len()), "{}", settles.laps.len());
        assert!(!settles.rate_interval().unwrap().is_noisy());
        let [wild] = &raced([|run| busy([1e-5, 3e-5][run % 2])])[..] else { unreachable!() };
        assert!(wild.laps.len() > LAPS_IN_A_BUDGET);
        assert!(wild.rate_interval().unwrap().is_noisy());
    }

    #[test]
    fn waiting_for_a_core_in_every_short_lap_does_not_shrink_the_sample() {
        // The first laps have 16 and 128 puzzles, and each waits for about half a second.
        let waits =
            |run| Elapsed { charged: 1e-5, wall: [0.03, 0.004].get(run - 1).copied().unwrap_or(5e-5) };
        assert!(raced([waits])[0].laps[0].count >= 9_999);
    }

    #[test]
    fn a_solver_that_sleeps_does_not_get_an_endless_lap() {
        let sleeper = &raced([|_| Elapsed { charged: 1e-7, wall: 0.01 }])[0];
        assert!(sleeper.laps[0].wall_seconds <= LEAST_FULL_WALL, "{:?}", sleeper.laps[0]);
    }
}
