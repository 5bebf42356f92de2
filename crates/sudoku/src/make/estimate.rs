//! About how many solutions a board has, where they are too many to count.
//!
//! The estimate is the mean of independent [thinned searches](ThinnedSearch), and its error comes from their spread. That
//! spread can be trusted only if it is small. Where a few lucky searches carry the mean, luckier ones have been missed,
//! and both the mean and the error are too low. So the searches are made wider until they agree.

use std::fmt;

use xdoku_base::random::Random;

use crate::board::{BoardError, Grid};
use crate::solve::{Engine, Goal, ThinnedSearch, Verdict};

/// The searches of one round. An estimate is the mean of two rounds or more.
const SEARCHES: usize = 32;
/// The boards on a level of the first searches, and of the widest. Those take up to 64 MB.
const FIRST_WIDTH: usize = 32;
const MAX_WIDTH: usize = 1 << 16;
/// The relative error that is aimed at, and the one that will do after so many nodes, which take about a second.
const GOOD_ERROR: f64 = 0.02;
const TOLERABLE_ERROR: f64 = 0.1;
const PATIENCE: u64 = 500_000;
/// So many solutions are counted in less time than the first searches take.
const FIRST_LIMIT: u64 = 100_000;

/// An estimate of a number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimated {
    count: f64,
    error: f64,
    is_exact: bool,
}

impl Estimated {
    /// The estimate.
    pub fn count(self) -> f64 {
        self.count
    }

    /// Its standard error, which is at most a tenth of it. About 19 estimates in 20 are within two of these of the truth.
    pub fn error(self) -> f64 {
        self.error
    }

    /// Whether the solutions were few enough to be counted. The error is then 0.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }

    /// The count and the error as they are printed: `288` and `0`, or `6.671e21` and `1.3e20`.
    #[doc(hidden)]
    pub fn figures(self) -> [String; 2] {
        match self.is_exact {
            true => [self.count.to_string(), "0".into()],
            false => [format!("{:.3e}", self.count), format!("{:.1e}", self.error)],
        }
    }

    fn mean_of(samples: &[f64]) -> Self {
        let size = samples.len() as f64;
        let count = samples.iter().sum::<f64>() / size;
        let squares: f64 = samples.iter().map(|sample| (sample - count) * (sample - count)).sum();
        // Searches that all agree, as on a very regular board, still leave the rounding of what is printed.
        let error = (squares / (size - 1.0) / size).sqrt().max(count / 2000.0);
        Self { count, error, is_exact: false }
    }

    fn is_within(self, relative_error: f64) -> bool {
        self.count > 0.0 && self.error <= relative_error * self.count
    }
}

impl fmt::Display for Estimated {
    /// The estimate, a space and the error.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.figures().join(" "))
    }
}

/// Whether the solutions of a board of this size can be estimated.
pub fn check_estimate(puzzle: &Grid) -> Result<(), BoardError> {
    if puzzle.shape().is_overlapping() {
        return puzzle.shape().check_ordinary("an estimate");
    } else if puzzle.shape().side() > ThinnedSearch::MAX_SIDE {
        return Err(BoardError::Unsupported("solutions are estimated only on boards up to 16x16".into()));
    }
    Ok(())
}

/// Estimates a puzzle's solutions. The result depends on the puzzle and the seed alone. The error is `Invalid`,
/// `Refused` for a board that [`check_estimate`] refuses, or `Timeout` at the engine's deadline.
pub fn estimate(engine: &mut Engine, puzzle: &Grid, seed: u64) -> Result<Estimated, Verdict> {
    check_estimate(puzzle).map_err(|_| Verdict::Refused)?;
    let mut limit = FIRST_LIMIT;
    if let Some(counted) = count_below(engine, puzzle, limit)? {
        return Ok(counted);
    }
    let mut search = ThinnedSearch::new(puzzle);
    let mut random = Random::new(seed, 0);
    let mut width = FIRST_WIDTH;
    let mut samples = Vec::new();
    loop {
        for _ in 0..SEARCHES {
            samples.push(search.estimate(width, &mut random, engine.deadline()).ok_or(Verdict::Timeout)?);
        }
        let found = Estimated::mean_of(&samples);
        let is_late = search.nodes >= PATIENCE;
        // One round may agree by chance, most often when it is too low.
        if samples.len() > SEARCHES && found.is_within(if is_late { TOLERABLE_ERROR } else { GOOD_ERROR }) {
            return Ok(found);
        }
        // Solutions that are this hard to hit may be few enough to count.
        if is_late && found.count < 10.0 * limit as f64 {
            limit = limit.saturating_mul(4);
            if let Some(counted) = count_below(engine, puzzle, limit)? {
                return Ok(counted);
            }
        }
        if width < MAX_WIDTH
            && !found.is_within(if is_late { TOLERABLE_ERROR } else { TOLERABLE_ERROR / 2.0 })
        {
            width *= 2;
            samples.clear();
        }
    }
}

/// The exact count, if it is below the limit.
fn count_below(engine: &mut Engine, puzzle: &Grid, limit: u64) -> Result<Option<Estimated>, Verdict> {
    let answer = engine.answer(puzzle, Goal::count(limit));
    match answer.verdict() {
        verdict @ (Verdict::Invalid | Verdict::Timeout) => Err(verdict),
        _ => Ok((answer.count() < limit).then(|| Estimated {
            count: answer.count() as f64,
            error: 0.0,
            is_exact: true,
        })),
    }
}
