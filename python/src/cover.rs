//! Exact cover on numbered items. The Python side keeps the names.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::{PyOverflowError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::cover::{Builder, End, Search};

use crate::errors::value_error;
use crate::options::Options;
use crate::runner::Runner;

/// Item `i` is primary within `bounds[i]`, or secondary if that is `None`. An option lists items and their colours.
/// Returns the number of solutions, and unless `count_only`, the solutions.
#[pyfunction]
pub fn cover(
    settings: &Bound<PyDict>,
    bounds: Vec<Option<(u32, u32)>>,
    options: Vec<Vec<(usize, Option<u32>)>>,
    limit: Option<u128>,
    count_only: bool,
) -> PyResult<(u128, Vec<Vec<usize>>)> {
    let runner = Runner::new(&Options::new(settings)?)?;
    let mut builder = Builder::new();
    for (item, bounds) in bounds.into_iter().enumerate() {
        match bounds {
            Some((least, most)) => builder.primary_between(item, least..=most),
            None => builder.secondary(item),
        }
        .map_err(value_error)?;
    }
    for (number, option) in options.into_iter().enumerate() {
        builder.coloured_option(option).map_err(|error| value_error(format!("option {number}: {error}")))?;
    }
    let (problem, mut solutions) = (builder.build(), Vec::new());
    let outcome = runner.run(settings.py(), |pipeline, cancel| {
        let watcher = |_| !cancel.load(Relaxed);
        let search =
            Search::new(&problem).with_limit(limit).with_timeout(runner.timeout).with_watcher(&watcher);
        if count_only {
            return search.count(pipeline.threads());
        }
        let Ok(outcome) = search.for_each(pipeline.threads(), |solution| {
            solutions.extend(solution.map(Vec::from));
            Ok::<_, std::convert::Infallible>(())
        });
        outcome
    })?;
    match outcome.end {
        End::Timeout => Err(PyTimeoutError::new_err(format!("timeout after {} solutions", outcome.count))),
        End::Overflow => Err(PyOverflowError::new_err("the number of solutions does not fit in 128 bits")),
        _ => Ok((outcome.count, solutions)),
    }
}
