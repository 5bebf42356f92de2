//! One board up to 9×9 in a form that can be read in only one way, and another board in that same form.

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

pub const SIDES: [usize; 3] = [4, 6, 9];
const MOST_CELLS: usize = 81;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    List,
    Array,
}

pub struct SmallBoard {
    /// With 0 for a dot.
    pub cells: Vec<i64>,
    pub side: usize,
    form: Form,
    has_rows: bool,
}

impl SmallBoard {
    /// From digits and dots on one line or in rows, or from whole numbers in a list, in lists or in an array.
    pub fn of(value: &Bound<PyAny>) -> Option<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Self::of_text(text.to_str().ok()?);
        }
        if let Ok(list) = value.cast_exact::<PyList>() {
            return Self::of_list(list, Form::List);
        }
        let array = value.cast_exact::<PyUntypedArray>().ok()?;
        let holds_integers = b"iu".contains(&array.dtype().kind());
        if !holds_integers || array.len() > MOST_CELLS {
            return None;
        }
        Self::of_list(array.call_method0(intern!(value.py(), "tolist")).ok()?.cast().ok()?, Form::Array)
    }

    fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_ascii();
        let mut cells = Vec::with_capacity(MOST_CELLS);
        if !text.contains('\n') {
            push_symbols(text.bytes(), &mut cells)?;
            return Self::new(cells, Form::Text, false);
        }
        let rows = text.lines().take(MOST_CELLS).count();
        for line in text.lines().map(str::as_bytes) {
            let is_spaced = line.iter().skip(1).step_by(2).all(|&byte| byte == b' ');
            let row = line.iter().copied().step_by(if is_spaced { 2 } else { 1 });
            if row.len() != rows {
                return None;
            }
            push_symbols(row, &mut cells)?;
        }
        Self::new(cells, Form::Text, true)
    }

    fn of_list(list: &Bound<PyList>, form: Form) -> Option<Self> {
        let mut cells = Vec::with_capacity(MOST_CELLS);
        if !list.get_item(0).ok()?.is_exact_instance_of::<PyList>() {
            push_numbers(list, &mut cells)?;
            return Self::new(cells, form, false);
        }
        for row in list {
            push_numbers(row.cast_exact::<PyList>().ok().filter(|row| row.len() == list.len())?, &mut cells)?;
        }
        Self::new(cells, form, true)
    }

    fn new(cells: Vec<i64>, form: Form, has_rows: bool) -> Option<Self> {
        let side = SIDES.into_iter().find(|side| side * side == cells.len())?;
        Some(Self { cells, side, form, has_rows })
    }

    /// The cells as a puzzle's digits, unless one is out of range or they may count from 0.
    pub fn digits(&self) -> Option<Vec<u8>> {
        let side = self.side as i64;
        let zeros = self.cells.iter().filter(|&&cell| cell == 0).count();
        let may_count_from_zero = (1..=self.side).contains(&zeros) && !self.cells.contains(&side);
        let are_in_range = self.cells.iter().all(|cell| (0..=side).contains(cell));
        (are_in_range && !may_count_from_zero).then(|| self.cells.iter().map(|&cell| cell as u8).collect())
    }

    pub fn is_array(&self) -> bool {
        self.form == Form::Array
    }

    /// A full board of the same size. As text, it is one line.
    pub fn in_same_form<'py>(&self, py: Python<'py>, digits: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let numbers = |digits: &[u8]| digits.iter().map(|&digit| digit as i8).collect::<Vec<_>>();
        match (self.form, self.has_rows) {
            (Form::Text, _) => {
                let line: Vec<u8> = digits.iter().map(|digit| b'0' + digit).collect();
                PyString::from_bytes(py, &line).map(Bound::into_any)
            }
            (Form::List, false) => numbers(digits).into_bound_py_any(py),
            (Form::List, true) => PyList::new(py, digits.chunks(self.side).map(numbers)).map(Bound::into_any),
            (Form::Array, false) => Ok(PyArray1::from_slice(py, &numbers(digits)).into_any()),
            (Form::Array, true) => {
                PyArray1::from_slice(py, &numbers(digits)).reshape([self.side; 2]).map(Bound::into_any)
            }
        }
    }
}

fn push_symbols(symbols: impl ExactSizeIterator<Item = u8> + Clone, cells: &mut Vec<i64>) -> Option<()> {
    let fits = cells.len() + symbols.len() <= MOST_CELLS;
    if !fits || !symbols.clone().all(|symbol| symbol == b'.' || symbol.is_ascii_digit()) {
        return None;
    }
    cells.extend(symbols.map(|symbol| i64::from(symbol.saturating_sub(b'0'))));
    Some(())
}

fn push_numbers(list: &Bound<PyList>, cells: &mut Vec<i64>) -> Option<()> {
    if cells.len() + list.len() > MOST_CELLS {
        return None;
    }
    for item in list {
        cells.push(item.cast_exact::<PyInt>().ok()?.extract().ok()?);
    }
    Some(())
}
