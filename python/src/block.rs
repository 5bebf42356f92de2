//! Rows copied out of Python's containers, so that threads can read them without the interpreter lock.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use xdoku_files::{Datum, Table};

use crate::errors::value_error;

#[derive(Default)]
pub struct Block {
    names: Vec<String>,
    rows: usize,
    columns: Vec<Fields>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Missing,
    Text,
    Json,
}

/// One column's fields, end to end. A column that is not needed has none.
#[derive(Default)]
struct Fields {
    kinds: Vec<Kind>,
    /// Where each field starts, and then where the last one ends.
    starts: Vec<usize>,
    bytes: Vec<u8>,
    has_lists: bool,
}

/// One column as Python gives it.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Items(Bound<'py, PyList>),
    /// Arrow's layout for strings: offsets, bytes, and which are present unless all are.
    Strings(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>, Option<PyReadonlyArray1<'py, bool>>),
}

/// Any value as JSON, which is how the library takes what is not a string.
pub fn json_of(item: &Bound<PyAny>) -> PyResult<String> {
    item.py().import("xdoku._values")?.call_method1("json_of", (item,))?.extract()
}

impl Block {
    /// Replaces its contents, and keeps its memory.
    pub fn refill(&mut self, names: &[String], rows: usize, given: &[Option<Given>]) -> PyResult<()> {
        (self.names, self.rows) = (names.into(), rows);
        self.columns.resize_with(names.len(), Fields::default);
        for (fields, given) in self.columns.iter_mut().zip(given) {
            fields.refill(given.as_ref())?;
            if given.is_some() && fields.kinds.len() != rows {
                return Err(value_error("the puzzles changed while they were being read"));
            }
        }
        Ok(())
    }

    /// Whether any field of the first column is a list.
    pub fn has_lists(&self) -> bool {
        self.columns.first().is_some_and(|fields| fields.has_lists)
    }
}

impl Fields {
    fn refill(&mut self, given: Option<&Given>) -> PyResult<()> {
        self.kinds.clear();
        self.starts.clear();
        self.bytes.clear();
        self.starts.push(0);
        match given {
            None => Ok(()),
            Some(Given::Items(items)) => items.iter().try_for_each(|item| self.push_item(&item)),
            Some(Given::Strings(offsets, bytes, present)) => {
                let present = present.as_ref().map(|present| present.as_slice()).transpose()?;
                self.copy_strings(offsets.as_slice()?, bytes.as_slice()?, present)
                    .ok_or_else(|| value_error("the column's buffers are damaged"))
            }
        }
    }

    fn push_item(&mut self, item: &Bound<PyAny>) -> PyResult<()> {
        // The exact type is known without a call.
        if let Ok(text) = item.cast_exact::<PyString>().or_else(|_| item.cast::<PyString>()) {
            self.push(Kind::Text, text.to_string_lossy().as_bytes());
        } else if let Ok(bytes) = item.cast::<PyBytes>() {
            self.push(Kind::Text, bytes.as_bytes());
        } else if item.is_none() {
            self.push(Kind::Missing, &[]);
        } else {
            let json = json_of(item)?;
            self.has_lists |= json.starts_with('[');
            self.push(Kind::Json, json.as_bytes());
        }
        Ok(())
    }

    fn push(&mut self, kind: Kind, bytes: &[u8]) {
        self.kinds.push(kind);
        self.bytes.extend_from_slice(bytes);
        self.starts.push(self.bytes.len());
    }

    fn copy_strings(&mut self, offsets: &[i64], bytes: &[u8], present: Option<&[bool]>) -> Option<()> {
        let (&first, ends) = offsets.split_first().filter(|_| offsets.is_sorted())?;
        self.bytes.extend_from_slice(bytes.get(first as usize..*offsets.last()? as usize)?);
        self.starts.extend(ends.iter().map(|&end| (end - first) as usize));
        self.kinds.resize(ends.len(), Kind::Text);
        for (kind, _) in self.kinds.iter_mut().zip(present.unwrap_or_default()).filter(|(_, is)| !**is) {
            *kind = Kind::Missing;
        }
        Some(())
    }
}

impl Table for Block {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    fn get(&self, row: usize, column: usize) -> Datum<'_> {
        let Fields { kinds, starts, bytes, .. } = &self.columns[column];
        match kinds.get(row) {
            None | Some(Kind::Missing) => Datum::Missing,
            Some(Kind::Text) => Datum::Text(&bytes[starts[row]..starts[row + 1]]),
            Some(Kind::Json) => Datum::Json(&bytes[starts[row]..starts[row + 1]]),
        }
    }
}
