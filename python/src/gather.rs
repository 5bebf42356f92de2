//! The sink: it joins pages into whole columns, and hands those to Python.

use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use xdoku::format::write::{Finding, Role, Subject};
use xdoku::pipeline::{Remark, Sink, Summary};

use crate::column::{Column, Content, Form};
use crate::page::{Encoder, Page, Values};
use crate::rows::BLOCK_ROWS;
use crate::warnings::Warnings;

/// Memory for a column's boards. NumPy's is much quicker to fill than Rust's, since it asks for huge pages.
pub struct Room<'py>(PyReadwriteArray1<'py, u8>);

impl<'py> Room<'py> {
    pub fn new(py: Python<'py>, column: &Column, cells: usize) -> PyResult<Self> {
        let size = if column.holds_boards() && column.form != Form::List { cells } else { 0 };
        let array = py.import("numpy")?.call_method1("empty", (size, "u1"))?;
        Ok(Self(array.cast_into::<PyArray1<u8>>()?.readwrite()))
    }
}

/// One column so far.
pub struct Gathered {
    /// What is not in `list` or the room. Texts' ends count the bytes in the room too.
    values: Values,
    /// The bytes that are in the room.
    housed: usize,
    /// For each row of a column of words, its place in `vocabulary`.
    codes: Vec<u8>,
    vocabulary: Vec<Option<&'static str>>,
    list: Py<PyList>,
}

impl Gathered {
    fn append(&mut self, column: &Column, page: &Values, records_before: i64, room: &mut [u8]) {
        let shift = match column.content {
            Content::Row => records_before,
            _ if column.holds_numbers() => 0,
            _ => (self.housed + self.values.bytes.len()) as i64,
        };
        self.values.numbers.extend(page.numbers.iter().map(|number| number + shift));
        self.values.present.extend_from_slice(&page.present);
        match room.get_mut(self.housed..self.housed + page.bytes.len()) {
            Some(free) if self.values.bytes.is_empty() => {
                free.copy_from_slice(&page.bytes);
                self.housed += free.len();
            }
            _ => self.values.bytes.extend_from_slice(&page.bytes),
        }
        // Mostly a word is the very same as the one before.
        let address = |word: &Option<&'static str>| word.map(|word| word as *const str);
        for run in page.words.chunk_by(|one, next| address(one) == address(next)) {
            let code = self.vocabulary.iter().position(|known| *known == run[0]).unwrap_or_else(|| {
                self.vocabulary.push(run[0]);
                self.vocabulary.len() - 1
            });
            self.codes.resize(self.codes.len() + run.len(), code as u8);
        }
    }

    /// Moves the values so far into the list.
    fn make_objects(&mut self, py: Python, column: &Column) -> PyResult<()> {
        let (list, Values { numbers, bytes, present, .. }) = (self.list.bind(py), &self.values);
        let words =
            self.vocabulary.iter().map(|word| word.into_bound_py_any(py)).collect::<PyResult<Vec<_>>>()?;
        self.codes.drain(..).try_for_each(|code| list.append(&words[usize::from(code)]))?;
        let mut start = 0;
        for (&number, &is_present) in numbers.iter().zip(present) {
            if !is_present {
                list.append(py.None())?;
            } else if column.holds_tenths() {
                list.append(from_tenths(number))?;
            } else if column.holds_numbers() {
                list.append(number)?;
            } else {
                list.append(PyString::from_bytes(py, &bytes[start..number as usize])?)?;
                start = number as usize;
            }
        }
        self.values.clear();
        Ok(())
    }

    /// A list, an array of digits, or one of the tuples of `xdoku._arrow.unpack`.
    pub fn into_python<'py>(
        self,
        py: Python<'py>,
        column: &Column,
        room: Room<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let Values { mut numbers, bytes, present, .. } = self.values;
        let present = PyArray1::from_vec(py, present);
        if column.form == Form::List {
            return self.list.into_bound_py_any(py);
        } else if column.holds_words() {
            return ("words", PyArray1::from_vec(py, self.codes), self.vocabulary).into_bound_py_any(py);
        } else if column.holds_tenths() {
            let floats = PyArray1::from_iter(py, numbers.into_iter().map(from_tenths));
            return ("numbers", floats, present).into_bound_py_any(py);
        } else if column.holds_numbers() {
            return ("numbers", PyArray1::from_vec(py, numbers), present).into_bound_py_any(py);
        }
        let housed = room.0.get_item(pyo3::types::PySlice::new(py, 0, self.housed as isize, 1))?;
        let bytes = match (self.housed, bytes.len()) {
            (_, 0) => housed,
            (0, _) => PyArray1::from_vec(py, bytes).into_any(),
            _ => {
                py.import("numpy")?.call_method1("concatenate", ((housed, PyArray1::from_vec(py, bytes)),))?
            }
        };
        if let Form::Digits(_) = column.form {
            return Ok(bytes);
        }
        numbers.insert(0, 0);
        ("texts", PyArray1::from_vec(py, numbers), bytes, present).into_bound_py_any(py)
    }
}

fn from_tenths(tenths: i64) -> f64 {
    tenths as f64 / 10.0
}

pub struct Gather<'a> {
    encoder: Encoder<'a>,
    rooms: Vec<&'a mut [u8]>,
    gathered: Vec<Gathered>,
    records: i64,
    /// Rows that are not yet Python objects.
    waiting: usize,
    warnings: Warnings,
}

impl<'a> Gather<'a> {
    pub fn new(py: Python, encoder: Encoder<'a>, rooms: &'a mut [Room]) -> PyResult<Self> {
        let rooms = rooms.iter_mut().map(|room| room.0.as_slice_mut()).collect::<Result<_, _>>()?;
        let empty = |_| {
            let list = PyList::empty(py).unbind();
            Gathered { values: Values::default(), housed: 0, codes: Vec::new(), vocabulary: Vec::new(), list }
        };
        let gathered = encoder.columns.iter().map(empty).collect();
        Ok(Self { encoder, rooms, gathered, records: 0, waiting: 0, warnings: Warnings::default() })
    }

    fn make_objects(&mut self, py: Python) -> PyResult<()> {
        self.waiting = 0;
        let all = self.encoder.columns.iter().zip(&mut self.gathered);
        all.filter(|(column, _)| column.form == Form::List)
            .try_for_each(|(column, gathered)| gathered.make_objects(py, column))
    }

    pub fn finish(mut self, py: Python) -> PyResult<Vec<Gathered>> {
        self.warnings.warn(py)?;
        self.make_objects(py).map(|()| self.gathered)
    }
}

impl<'a> Sink for Gather<'a> {
    type Encoder = Encoder<'a>;
    type Page = Page;
    type Error = PyErr;

    fn open(&mut self, _: &mut dyn Iterator<Item = Subject>) -> Encoder<'a> {
        Encoder { ..self.encoder }
    }

    #[inline(always)]
    fn encode(encoder: &Encoder, page: &mut Page, subject: &Subject, finding: &Finding) {
        // Every record has a row, even one that a report or a filter leaves out. The end of a list needs none.
        if !finding.is_dropped || matches!(encoder.role, Role::Filter | Role::Report) {
            encoder.add_row(page, subject, finding);
        }
        page.records += i64::from(finding.tally.is_some());
    }

    fn deliver(&mut self, page: &mut Page, remarks: &[Remark], _: &Summary) -> PyResult<()> {
        remarks.iter().for_each(|remark| self.warnings.add(remark));
        let columns = self.encoder.columns;
        for (place, values) in page.columns.iter_mut().enumerate() {
            self.gathered[place].append(&columns[place], values, self.records, self.rooms[place]);
            values.clear();
        }
        self.records += std::mem::take(&mut page.records);
        self.waiting += std::mem::take(&mut page.rows);
        // Objects are made while their text is in the cache, and while other threads go on searching.
        if self.waiting >= BLOCK_ROWS && columns.iter().any(|column| column.form == Form::List) {
            Python::attach(|py| self.make_objects(py))?;
        }
        Ok(())
    }
}
