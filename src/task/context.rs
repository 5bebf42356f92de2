//! The engines and the settings that a task works with.

use std::time::Duration;

use xdoku_sudoku::board::{Grid, Rules};
use xdoku_sudoku::make::Prober;
use xdoku_sudoku::rate::Rater;
use xdoku_sudoku::solve::{Engine, EnginePool, Goal, Tuning, Verdict};

/// What a task works with.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(crate) crew: &'a EnginePool<'a>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) tuning: Tuning,
}

impl<'a> Context<'a> {
    /// Lends an engine.
    pub fn with_engine<R>(&self, work: impl FnOnce(&mut Engine) -> R) -> R {
        self.crew.with_engine(work)
    }

    /// All the threads, for one heavy puzzle whose work was put off.
    pub(crate) fn crew(&self) -> &'a EnginePool<'a> {
        self.crew
    }

    /// The time allowed for one search.
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// The goal with that time.
    pub fn timed(&self, goal: Goal) -> Goal {
        goal.with_timeout(self.timeout)
    }

    /// Gives each puzzle that time for all of its work. They go in step, and only if that takes too long, one by one.
    pub(crate) fn in_step<T>(
        &self,
        puzzles: &[Grid],
        work: impl Fn(&Prober, &[Grid]) -> Result<Vec<T>, Verdict> + Copy,
    ) -> Vec<Result<T, Verdict>> {
        match work(&Prober::new(self.crew, self.timeout), puzzles) {
            Ok(found) => found.into_iter().map(Ok).collect(),
            Err(verdict) if puzzles.len() == 1 => vec![Err(verdict)],
            Err(_) => puzzles.chunks(1).flat_map(|alone| self.in_step(alone, work)).collect(),
        }
    }

    /// A rater with that time, and with the run's vector instructions.
    pub(crate) fn rater(&self, rules: &Rules) -> Rater {
        Rater::new(rules).with_timeout(self.timeout).with_simd(self.tuning.simd())
    }
}
