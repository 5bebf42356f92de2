//! How to measure.

use std::time::Duration;

/// What each solver is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Whether a puzzle has exactly one solution, or how many an exact-cover problem has.
    #[default]
    Unique,
    /// Any solution.
    First,
}

impl Mode {
    /// `unique` or `first`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::First => "first",
        }
    }
}

/// How to measure.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What each solver is asked.
    pub mode: Mode,
    /// The most puzzles that each solver is checked on before it is timed. Of more, a random sample is taken.
    pub check: usize,
    /// The least number of timed laps. There are never fewer than three.
    pub repeats: usize,
    /// About how long each solver is timed, for each number of threads. A noisy one gets up to four times as long.
    pub budget: Duration,
    /// When a solver gives up. The default is half a second for a puzzle, and ten seconds for an exact-cover problem.
    pub timeout: Option<Duration>,
    /// Whether each puzzle is replaced by a random isomorph.
    pub shuffle: bool,
    /// Fixes the samples, the controls and the isomorphs.
    pub seed: u64,
    /// The numbers of threads to try. An outside program runs once, as it is.
    pub threads: Vec<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Unique,
            check: 20_000,
            repeats: 5,
            budget: Duration::from_secs(1),
            timeout: None,
            shuffle: false,
            seed: 1,
            threads: vec![1],
        }
    }
}

impl Settings {
    pub(super) fn puzzle_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_millis(500))
    }

    pub(super) fn cover_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10))
    }
}
