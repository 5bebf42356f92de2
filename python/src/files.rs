//! Stretches of a file, for the parts of a cluster's job.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use xdoku::format::{ReadError, ReadOptions, Reader, draw_line, draw_regions};

use crate::value_error;

fn open(path: &Path, column: Option<String>) -> Result<Reader, ReadError> {
    let mut options = ReadOptions::default();
    options.column = column;
    Reader::open(path, &options)
}

fn locate(path: &Path, error: &ReadError) -> PyErr {
    value_error(format!(
        "{}{}: {error}",
        path.display(),
        error.line().map(|line| format!(":{line}")).unwrap_or_default()
    ))
}

/// The number of records in a file, readable or not.
#[pyfunction]
pub fn count_records(py: Python<'_>, path: PathBuf, column: Option<String>) -> PyResult<usize> {
    let mut count = 0;
    let read = py.detach(|| open(&path, column)?.for_each(|records| count += records.len()));
    read.map(|()| count).map_err(|error| locate(&path, &error))
}

/// For the records from `start` up to `stop`: each one's puzzle as a line, and each one's fault. It has one of the two.
type Columns = (Vec<Option<String>>, Vec<Option<String>>);

#[pyfunction]
pub fn read_records(
    py: Python<'_>,
    path: PathBuf,
    column: Option<String>,
    start: u64,
    stop: u64,
) -> PyResult<Columns> {
    let mut columns = Columns::default();
    let read = py.detach(|| {
        open(&path, column)?.keeping_only(start..stop).for_each(|records| {
            columns.extend(records.iter().map(|record| match record.puzzle() {
                Err(cause) => (None, Some(format!("line {}: {cause}", record.line()))),
                Ok(puzzle) => {
                    let mut line = Vec::new();
                    draw_line(&mut line, &puzzle, record.symbols());
                    if record.brought_map() {
                        line.push(b' ');
                        draw_regions(&mut line, puzzle.rules());
                    }
                    (String::from_utf8(line).ok(), None)
                }
            }));
        })
    });
    read.map(|()| columns).map_err(|error| locate(&path, &error))
}
