//! Where Python says that the puzzles are, and opening that as a source.

use std::ops::Range;
use std::path::PathBuf;

use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::Shape;
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::Boards;

use crate::errors::{read_error, value_error};
use crate::options::{Options, board_to_fill};
use crate::rows::{Loader, Rows};
use crate::runner::Runner;
use crate::source::AnySource;
use crate::stream::Stream;

/// The classes of `xdoku._inputs`, known by their attributes.
#[derive(FromPyObject)]
pub enum Input<'py> {
    Rows {
        rows: usize,
        names: Vec<String>,
        load: Bound<'py, PyAny>,
        head: Option<(usize, Bound<'py, PyAny>)>,
        skipped: u64,
    },
    Array {
        cells: Cells<'py>,
        answers: Option<PyReadonlyArray2<'py, u8>>,
        layout: Option<String>,
    },
    File {
        name: String,
        file: File<'py>,
        window: Option<(u64, u64)>,
    },
    Blank {
        count: u64,
        pattern: Option<Vec<u8>>,
    },
}

/// A row of cells for each board, which is read in place.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I8(PyReadonlyArray2<'py, i8>),
    I16(PyReadonlyArray2<'py, i16>),
    I32(PyReadonlyArray2<'py, i32>),
    I64(PyReadonlyArray2<'py, i64>),
}

#[derive(FromPyObject)]
pub enum File<'py> {
    Path(PathBuf),
    Open(Bound<'py, PyAny>),
}

/// Makes the source. That may wait for a file, so it is done without the interpreter lock.
pub type Opener<'a> = Box<dyn FnOnce() -> PyResult<AnySource<'a>> + Send + 'a>;

impl Input<'_> {
    pub fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// The likely number of cells in all its boards, or 0 if that is unknown.
    pub fn expected_cells(&self) -> usize {
        match self {
            Self::Rows { rows, .. } => rows * Shape::CLASSIC.area(),
            Self::Array { cells: Cells::U8(cells), .. } => cells.len(),
            Self::Array { cells: Cells::I8(cells), .. } => cells.len(),
            Self::Array { cells: Cells::I16(cells), .. } => cells.len(),
            Self::Array { cells: Cells::I32(cells), .. } => cells.len(),
            Self::Array { cells: Cells::I64(cells), .. } => cells.len(),
            Self::File { .. } | Self::Blank { .. } => 0,
        }
    }

    pub fn opener(&self, reading: ReadOptions) -> PyResult<Opener<'_>> {
        let boards = match self {
            Self::Rows { rows, names, load, head, skipped } => {
                let head = head.as_ref().map(|(rows, load)| Loader::new(names, *rows, load));
                let body = Loader::new(names, *rows, load);
                return Ok(Box::new(move || Rows::new(body, head, *skipped, &reading).map(AnySource::Rows)));
            }
            Self::File { name, file, window } => {
                return Ok(file_opener(name, file, window.map(|(start, stop)| start..stop), reading));
            }
            Self::Blank { count, pattern } => {
                Boards::blank(board_to_fill(pattern.as_deref(), &reading)?.rules(), 0..*count)
                    .with_symbols(reading.symbols.unwrap_or_default())
            }
            Self::Array { cells, answers, layout } => {
                let mut reading = reading;
                reading.layout = layout.as_deref().map(str::parse).transpose().map_err(value_error)?;
                let boards = match cells {
                    Cells::U8(cells) => boards_of(cells, reading),
                    Cells::I8(cells) => boards_of(cells, reading),
                    Cells::I16(cells) => boards_of(cells, reading),
                    Cells::I32(cells) => boards_of(cells, reading),
                    Cells::I64(cells) => boards_of(cells, reading),
                }?;
                match answers {
                    Some(answers) => boards.with_answers(answers.as_slice()?).map_err(value_error)?,
                    None => boards,
                }
            }
        };
        Ok(Box::new(move || Ok(AnySource::Boards(boards))))
    }
}

fn boards_of<'a, T>(array: &'a PyReadonlyArray2<T>, mut reading: ReadOptions) -> PyResult<Boards<'a>>
where
    T: Element + Copy + TryInto<u8> + TryInto<i8>,
{
    // On a rectangle, the symbols count the digits.
    let has_symbols = reading.symbols.is_some() && reading.layout.is_none();
    if has_symbols || reading.column.is_some() || reading.answer.is_some() {
        return Err(value_error("an array holds only digits from 1, so it has no symbols, column or answer"));
    }
    let area = array.shape()[1];
    if reading.shape.is_none() && reading.layout.is_none() {
        reading.shape = Some(Shape::with_side(area.isqrt()).map_err(value_error)?);
    }
    let rules = reading.rules().map_err(value_error)?;
    if area != rules.shape().area() {
        return Err(value_error(format!("rows of {area} cells, {} expected", rules.shape().area())));
    }
    Boards::from_cells(&rules, array.as_slice()?).map_err(value_error)
}

fn file_opener<'a>(
    name: &'a str,
    file: &File,
    window: Option<Range<u64>>,
    reading: ReadOptions,
) -> Opener<'a> {
    let (path, stream) = match file {
        File::Path(path) => (path.clone(), None),
        File::Open(file) => (PathBuf::new(), Some(Stream::new(file.clone().unbind()))),
    };
    Box::new(move || {
        let opened = match &stream {
            Some(stream) => Reader::new(stream.reader(), &reading),
            None => Reader::open(path, &reading),
        };
        let mut reader = opened.map_err(|error| read_error(name, &error))?;
        if let Some(window) = window {
            reader = reader.keeping_only(window);
        }
        Ok(AnySource::File { name, reader: reader.into(), _stream: stream })
    })
}

/// The number of records in an input, readable or not.
#[pyfunction]
pub fn count_records(input: Input, options: &Bound<PyDict>) -> PyResult<u64> {
    let options = Options::new(options)?;
    let (runner, opener) = (Runner::new(&options)?, input.opener(options.reading()?)?);
    runner.run(options.py(), |pipeline, _| pipeline.survey(&mut opener()?, None))?
}

/// Whether a file at this path in a folder is looked at for puzzles.
#[pyfunction]
pub fn is_data_name(path: &str) -> bool {
    xdoku_files::is_data_name(path)
}
