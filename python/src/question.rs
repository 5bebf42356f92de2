//! What can be asked of a batch, with every answer as one number.

use std::time::Duration;

use pyo3::prelude::*;
use xdoku::{Engine, Goal, Grid, Grids, Verdict};

use crate::value_error;

/// A puzzle that has no count is marked -1 for the first of these, -2 for the second, and so on.
const FAILURES: [Verdict; 4] = [Verdict::Unsolvable, Verdict::Invalid, Verdict::Malformed, Verdict::Timeout];

pub fn code(verdict: Verdict) -> Option<i64> {
    FAILURES.iter().position(|&failure| failure == verdict).map(|index| -1 - index as i64)
}

pub const MALFORMED: i64 = -3;

/// The verdict of each code, from -1 down.
#[pyfunction]
pub fn verdict_names() -> Vec<&'static str> {
    FAILURES.map(Verdict::name).into()
}

#[derive(Clone, Copy)]
pub enum Question {
    Search(Goal),
    Validate,
}

impl Question {
    pub fn new(name: &str, limit: u64, timeout: Option<Duration>) -> PyResult<Self> {
        match name {
            "solve" => Ok(Self::Search(Goal::SOLVE.with_timeout(timeout))),
            "count" => Ok(Self::Search(Goal::count(limit).with_timeout(timeout))),
            "validate" => Ok(Self::Validate),
            _ => Err(value_error(format!("there is no question {name}"))),
        }
    }

    /// Whether a classic puzzle takes only microseconds.
    pub fn is_light(self) -> bool {
        !matches!(self, Self::Search(goal) if goal.limit() > 100)
    }

    /// Calls `each` for every puzzle, with its count or code, and its solution if one was asked for.
    pub fn ask(self, engine: &mut Engine, puzzles: &Grids, mut each: impl FnMut(i64, Option<Grid>)) {
        match self {
            Self::Validate => puzzles.iter().for_each(|puzzle| {
                each(code(Verdict::Invalid).filter(|_| !puzzle.is_valid()).unwrap_or(1), None)
            }),
            Self::Search(goal) => {
                for answer in engine.run(puzzles, goal).iter() {
                    each(code(answer.verdict()).unwrap_or(answer.count() as i64), answer.solution());
                }
            }
        }
    }
}
