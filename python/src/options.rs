//! A call's keyword arguments. Each part takes those that it knows, and any left over are an error.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use xdoku::format::ReadOptions;
use xdoku::format::write::{Format, Schema};
use xdoku::rate::{Band, Grade};
use xdoku::task::Neighbours;
use xdoku::{Grid, Shape};
use xdoku_files::read_pattern;

use crate::errors::value_error;

pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        given.copy().map(Self)
    }

    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// An option's value, unless it is absent or `None`.
    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let value = self.0.call_method1("pop", (name, self.py().None()))?;
        value.extract().map_err(|error: T::Error| {
            let error: PyErr = error.into();
            let message = format!("{name}: {}", error.value(self.py()));
            if error.is_instance_of::<PyTypeError>(self.py()) {
                PyTypeError::new_err(message)
            } else {
                value_error(message)
            }
        })
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    /// An option that is written as text, such as a strategy's name.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.take::<String>(name)?.map(|text| text.parse().map_err(value_error)).transpose()
    }

    /// The most solutions to find. A count must fit in NumPy's `int64`, so a larger limit is none.
    pub fn limit(&self) -> PyResult<Option<u64>> {
        match self.take::<Bound<PyAny>>("limit")? {
            Some(limit) if limit.lt(1)? => Err(value_error("limit must be at least 1")),
            Some(limit) if limit.lt(i64::MAX)? => limit.extract().map(Some),
            _ => Ok(None),
        }
    }

    /// The ratings that `rating=(least, most)` allows, if it is given.
    pub fn band(&self) -> PyResult<Option<Band>> {
        let parse = |[least, most]: [f64; 2]| format!("{least}..{most}").parse().map_err(value_error);
        self.take("rating")?.map(parse).transpose()
    }

    /// The grades to take in turn.
    pub fn grades(&self) -> PyResult<Vec<Grade>> {
        let names: Vec<String> = self.take("grade")?.unwrap_or_default();
        names.iter().map(|name| name.parse().map_err(value_error)).collect()
    }

    /// How many to make of each puzzle.
    pub fn copies(&self) -> PyResult<u64> {
        match self.take::<i64>("n")?.unwrap_or(1) {
            ..1 => Err(value_error("n must be at least 1")),
            copies => Ok(copies as u64),
        }
    }

    /// The search that `remove`, `add` and `minimal` describe.
    pub fn neighbours(&self) -> PyResult<Neighbours> {
        let (remove, add) = (self.take("remove")?.unwrap_or(1), self.take("add")?.unwrap_or(1));
        Ok(Neighbours::new(remove, add).with_minimal(self.flag("minimal")?))
    }

    /// The options that say what board the puzzles are on, and where in a record they are.
    pub fn reading(&self) -> PyResult<ReadOptions> {
        let mut reading = ReadOptions::default();
        let block = self.take::<[usize; 2]>("box")?.map(|[rows, columns]| Shape::new(rows, columns));
        reading.shape = block.transpose().map_err(value_error)?;
        let size = self.take::<Bound<PyAny>>("size")?;
        let has_size = size.is_some();
        if let Some(size) = size {
            reading.any_size = size.eq("any")?;
            let side = size.extract::<usize>().ok();
            match (reading.shape, side) {
                (_, None) if !reading.any_size => {
                    return Err(value_error("size must be a number, or \"any\""));
                }
                (Some(block), _) if Some(block.side()) != side => {
                    return Err(value_error(format!(
                        "box makes a side of {}, but size is {size}",
                        block.side()
                    )));
                }
                (None, Some(side)) => reading.shape = Some(Shape::with_side(side).map_err(value_error)?),
                _ => {}
            }
        }
        reading.layout = self.parsed("layout")?;
        if reading.layout.is_some() && has_size {
            return Err(value_error("a layout settles the size"));
        }
        for name in self.variants()? {
            reading.variants.push(name.parse().map_err(value_error)?);
        }
        reading.regions = match self.take::<Bound<PyAny>>("regions")? {
            Some(map) => {
                Some(self.py().import("xdoku._values")?.call_method1("map_text", (map,))?.extract()?)
            }
            None => None,
        };
        reading.symbols = self.parsed("symbols")?;
        reading.format = self.parsed("input_format")?;
        reading.column = self.take("column")?;
        reading.answer = self.take("answer")?;
        reading.member = self.take("member")?;
        reading.encoding = self.take("encoding")?;
        Ok(reading)
    }

    /// A list of names, or one string of them as the command takes it.
    fn variants(&self) -> PyResult<Vec<String>> {
        let is_text = self.0.get_item("variants")?.is_some_and(|given| given.is_instance_of::<PyString>());
        if !is_text {
            return Ok(self.take("variants")?.unwrap_or_default());
        }
        let text: String = self.take("variants")?.unwrap_or_default();
        Ok(text.split_terminator(',').map(|name| name.trim().into()).collect())
    }

    /// The words are Python's own, which Polars looks for when it tries a keyword on a function.
    pub fn refuse_the_rest(&self) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(name) => Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'"))),
            None => Ok(()),
        }
    }
}

/// The options with the stored answers kept, if they are named or the question looks at them.
pub fn reading_for(schema: Schema, mut reading: ReadOptions) -> ReadOptions {
    reading.keep_fields |= reading.answer.is_some();
    schema.read_options(Format::Line, reading)
}

/// The board that new puzzles are made on: a pattern, which may bring its own size and rules, or else an empty one.
pub fn board_to_fill(pattern: Option<&[u8]>, reading: &ReadOptions) -> PyResult<Grid<'static>> {
    match pattern {
        Some(pattern) => {
            read_pattern(pattern, reading).map_err(|error| value_error(format!("pattern: {error}")))
        }
        None => Ok(Grid::empty(&reading.rules().map_err(value_error)?)),
    }
}

/// The rows, the columns and the digits of the board that the options describe, and the place of each cell among those
/// rows and columns.
#[pyfunction]
pub fn board(options: &Bound<PyDict>) -> PyResult<(usize, usize, usize, Vec<usize>)> {
    let options = Options::new(options)?;
    let shape = board_to_fill(options.take::<Vec<u8>>("pattern")?.as_deref(), &options.reading()?)?.shape();
    let place = |index| shape.cell(index).row() * shape.columns() + shape.cell(index).column();
    Ok((shape.rows(), shape.columns(), shape.digits(), (0..shape.area()).map(place).collect()))
}

/// The layout of the first of these boards that can be read, if that has overlapping grids.
#[pyfunction]
pub fn layout_of(boards: Vec<String>) -> PyResult<Option<String>> {
    let mut doubt = None;
    for board in boards {
        match board.parse::<Grid>().map(|grid| grid.shape().layout()) {
            Ok(layout) => return Ok(layout.is_overlapping().then(|| layout.to_string())),
            Err(error) => doubt = doubt.or(Some(error.to_string()).filter(|cause| cause.contains("layout"))),
        }
    }
    doubt.map_or(Ok(None), |cause| Err(value_error(format!("{cause}: give layout or size"))))
}
