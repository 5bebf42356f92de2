//! What the command says on standard error about a run that goes on.

use pyo3::prelude::*;
use xdoku::pipeline::{Problem, Remark};

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("xdoku._warnings")?.call_method1("warn", (message,)).map(drop)
}

/// The answers that could not be taken as they are, and the puzzles that may hide a rule. A bad puzzle needs no
/// warning, since it has a verdict.
#[derive(Default)]
pub struct Warnings {
    /// Of each of the two kinds: the first, and how many there are.
    kinds: [Option<(Remark, u64)>; 2],
}

impl Warnings {
    pub fn add(&mut self, remark: &Remark) {
        let kind = match remark.problem() {
            Problem::MiscodedAnswer(_) | Problem::LostAnswer(_) => &mut self.kinds[0],
            Problem::Warning(_) => &mut self.kinds[1],
            _ => return,
        };
        kind.get_or_insert_with(|| (remark.clone(), 0)).1 += 1;
    }

    pub fn warn(&self, py: Python) -> PyResult<()> {
        self.kinds.iter().flatten().try_for_each(|(first, count)| {
            warn(py, &format!("line {} ({count} in all): {}", first.line(), first.problem()))
        })
    }
}
