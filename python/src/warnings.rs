//! What the command says on standard error about a run that goes on.

use pyo3::prelude::*;
use xdoku::pipeline::{Problem, Remark};

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("xdoku._warnings")?.call_method1("warn", (message,)).map(drop)
}

/// The answers that could not be taken as they are. A bad puzzle needs no warning, since it has a verdict.
#[derive(Default)]
pub struct Warnings {
    first: Option<Remark>,
    count: u64,
}

impl Warnings {
    pub fn add(&mut self, remark: &Remark) {
        if let Problem::MiscodedAnswer(_) | Problem::LostAnswer(_) = remark.problem() {
            self.first.get_or_insert_with(|| remark.clone());
            self.count += 1;
        }
    }

    pub fn warn(&self, py: Python) -> PyResult<()> {
        let Some(first) = &self.first else { return Ok(()) };
        warn(py, &format!("line {} ({} in all): {}", first.line(), self.count, first.problem()))
    }
}
