//! One whole column, on its way to being a list or NumPy's arrays.

use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyString};
use xdoku_files::write::{CellKind, Cells};

use crate::column::{Column, Form, code};

/// Memory for a column's boards. NumPy's is much quicker to fill than Rust's, since it asks for huge pages.
pub struct Room<'py>(PyReadwriteArray1<'py, u8>);

impl<'py> Room<'py> {
    pub fn new(py: Python<'py>, column: &Column, cells: usize) -> PyResult<Self> {
        let size = if column.holds_boards() && column.form != Form::List { cells } else { 0 };
        let array = py.import("numpy")?.call_method1("empty", (size, "u1"))?;
        Ok(Self(array.cast_into::<PyArray1<u8>>()?.readwrite()))
    }

    pub fn as_slice_mut(&mut self) -> PyResult<&mut [u8]> {
        Ok(self.0.as_slice_mut()?)
    }
}

/// The values so far. Each kind of column uses the parts that it needs.
pub struct Gathered {
    /// The numbers, or where each text ends. Those count the bytes in the room too.
    numbers: Vec<i64>,
    present: Vec<bool>,
    /// The number of bytes in the room, and those that came after it was full.
    housed: usize,
    bytes: Vec<u8>,
    /// For each row of a column of words, its place in `vocabulary`.
    codes: Vec<u8>,
    vocabulary: Vec<Option<&'static str>>,
    list: Py<PyList>,
}

impl Gathered {
    pub fn new(py: Python) -> Self {
        Self {
            numbers: Vec::new(),
            present: Vec::new(),
            housed: 0,
            bytes: Vec::new(),
            codes: Vec::new(),
            vocabulary: Vec::new(),
            list: PyList::empty(py).unbind(),
        }
    }

    pub fn add_numbers(&mut self, numbers: impl Iterator<Item = i64>) {
        self.numbers.extend(numbers);
        self.present.resize(self.numbers.len(), true);
    }

    pub fn add_words(&mut self, words: &[Option<&'static str>]) {
        // Mostly a word is the very same as the one before.
        let address = |word: &Option<&'static str>| word.map(|word| word as *const str);
        for run in words.chunk_by(|one, next| address(one) == address(next)) {
            let code = self.vocabulary.iter().position(|known| *known == run[0]).unwrap_or_else(|| {
                self.vocabulary.push(run[0]);
                self.vocabulary.len() - 1
            });
            self.codes.resize(self.codes.len() + run.len(), code as u8);
        }
    }

    /// Adds a page's cells. Where one is missing, the column may want that row's verdict in its place.
    pub fn add_cells(
        &mut self,
        column: &Column,
        cells: &Cells,
        verdicts: &[Option<&'static str>],
        room: &mut [u8],
    ) {
        if matches!(column.form, Form::Digits(_)) && !cells.kinds().contains(&CellKind::Missing) {
            return self.add_bytes(cells.bytes(), room);
        }
        for ((kind, bytes), verdict) in cells.iter().zip(verdicts) {
            let is_missing = kind == CellKind::Missing || (kind == CellKind::Text && bytes.is_empty());
            let stand_in = verdict.filter(|_| column.or_verdict);
            if let Form::Digits(area) = column.form {
                let filler = if is_missing { vec![code(stand_in) as u8; area] } else { Vec::new() };
                self.add_bytes(if is_missing { &filler } else { bytes }, room);
                continue;
            }
            self.present.push(!is_missing || stand_in.is_some());
            if column.holds_numbers() {
                let unit = if column.holds_tenths() { 10 } else { 1 };
                self.numbers.push(if is_missing {
                    unit * i64::from(code(stand_in))
                } else {
                    number_in(bytes)
                });
            } else {
                self.add_bytes(
                    if is_missing { stand_in.unwrap_or_default().as_bytes() } else { bytes },
                    room,
                );
                self.numbers.push((self.housed + self.bytes.len()) as i64);
            }
        }
    }

    fn add_bytes(&mut self, bytes: &[u8], room: &mut [u8]) {
        match room.get_mut(self.housed..self.housed + bytes.len()) {
            Some(free) if self.bytes.is_empty() => {
                free.copy_from_slice(bytes);
                self.housed += bytes.len();
            }
            _ => self.bytes.extend_from_slice(bytes),
        }
    }

    /// Moves the values so far into the list.
    pub fn make_objects(&mut self, py: Python, column: &Column) -> PyResult<()> {
        let list = self.list.bind(py);
        let words =
            self.vocabulary.iter().map(|word| word.into_bound_py_any(py)).collect::<PyResult<Vec<_>>>()?;
        self.codes.drain(..).try_for_each(|code| list.append(&words[usize::from(code)]))?;
        let mut start = 0;
        for (number, is_present) in self.numbers.drain(..).zip(self.present.drain(..)) {
            if !is_present {
                list.append(py.None())?;
            } else if column.holds_tenths() {
                list.append(from_tenths(number))?;
            } else if column.holds_numbers() {
                list.append(number)?;
            } else {
                list.append(PyString::from_bytes(py, &self.bytes[start..number as usize])?)?;
                start = number as usize;
            }
        }
        self.bytes.clear();
        Ok(())
    }

    /// A list, an array of digits, or one of the tuples of `xdoku._arrow.unpack`.
    pub fn into_python<'py>(
        self,
        py: Python<'py>,
        column: &Column,
        room: Room<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let Self { mut numbers, present, housed, bytes, codes, vocabulary, list } = self;
        if column.form == Form::List {
            return list.into_bound_py_any(py);
        }
        let present = PyArray1::from_vec(py, present);
        if column.holds_words() {
            return ("words", PyArray1::from_vec(py, codes), vocabulary).into_bound_py_any(py);
        } else if column.holds_tenths() {
            let floats = PyArray1::from_iter(py, numbers.into_iter().map(from_tenths));
            return ("numbers", floats, present).into_bound_py_any(py);
        } else if column.holds_numbers() {
            return ("numbers", PyArray1::from_vec(py, numbers), present).into_bound_py_any(py);
        }
        let in_room = room.0.get_item(PySlice::new(py, 0, housed as isize, 1))?;
        let bytes = match (housed, bytes.len()) {
            (_, 0) => in_room,
            (0, _) => PyArray1::from_vec(py, bytes).into_any(),
            _ => py
                .import("numpy")?
                .call_method1("concatenate", ((in_room, PyArray1::from_vec(py, bytes)),))?,
        };
        if let Form::Digits(_) = column.form {
            return Ok(bytes);
        }
        numbers.insert(0, 0);
        ("texts", PyArray1::from_vec(py, numbers), bytes, present).into_bound_py_any(py)
    }
}

/// The digits of one of our numbers: 72 for `7.2`, and 100 for `>=100`.
fn number_in(text: &[u8]) -> i64 {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    digits.fold(0, |number: i64, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()))
}

fn from_tenths(tenths: i64) -> f64 {
    tenths as f64 / 10.0
}
