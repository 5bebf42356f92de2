//! A problem from rows of 0 and 1, whatever they were stored in.

use xdoku_cover::text::Draft;
use xdoku_cover::{TextError, TextProblem};

/// The value of a cell, as programs print one.
pub fn bit(cell: &[u8]) -> Option<bool> {
    match cell {
        b"0" | b"false" | b"False" | b"FALSE" => Some(false),
        b"1" | b"true" | b"True" | b"TRUE" => Some(true),
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => number_bit(str::from_utf8(cell).ok()?.parse().ok()?),
        _ => None,
    }
}

pub fn number_bit(number: f64) -> Option<bool> {
    (number == 0.0 || number == 1.0).then_some(number == 1.0)
}

pub struct Matrix {
    draft: Draft<usize>,
    /// The columns' names, or their numbers from 1.
    names: Vec<Box<[u8]>>,
    ones: Vec<usize>,
}

impl Matrix {
    pub fn named(line: u64, names: impl Iterator<Item = Box<[u8]>>) -> Result<Self, TextError> {
        let mut matrix = Self { draft: Draft::new(), names: Vec::new(), ones: Vec::new() };
        for (column, name) in names.enumerate() {
            matrix
                .draft
                .item(column, &name, Some(1..=1))
                .map_err(|error| TextError::refusing(line, &name, error))?;
            matrix.names.push(name);
        }
        if matrix.names.is_empty() {
            Err(TextError::new(line, "the matrix has no columns"))
        } else {
            Ok(matrix)
        }
    }

    pub fn numbered(line: u64, columns: usize) -> Result<Self, TextError> {
        Self::named(line, (1..=columns).map(|number| number.to_string().into_bytes().into()))
    }

    /// A cell that is not a bit comes as its text.
    pub fn row<T: AsRef<[u8]>>(
        &mut self,
        line: u64,
        label: Option<&[u8]>,
        cells: impl Iterator<Item = Result<bool, T>>,
    ) -> Result<(), TextError> {
        self.ones.clear();
        let mut length = 0;
        for cell in cells {
            let is_one = cell.map_err(|text| match text.as_ref() {
                b"" => TextError::new(line, "a cell is empty, and a matrix has only 0 and 1"),
                text => TextError::blaming(line, text, "a matrix has only 0 and 1"),
            })?;
            self.ones.extend((is_one && length < self.names.len()).then_some(length));
            length += 1;
        }
        if length != self.names.len() {
            let cause =
                format!("the row's length is {length}, and the matrix's width is {}", self.names.len());
            return Err(TextError::new(line, cause));
        }
        let names = self.ones.iter().filter(|_| label.is_none()).map(|&column| &*self.names[column]);
        let items = self.ones.iter().map(|&column| (column, None));
        self.draft
            .option(line, items, label.into_iter().chain(names))
            .map_err(|error| TextError::refusing(line, b"", error))
    }

    /// Gives the last row its cost.
    pub fn cost(&mut self, line: u64, cell: &[u8]) -> Result<(), TextError> {
        self.draft.add_cost(cell).map_err(|error| TextError::refusing(line, cell, error))
    }

    pub fn finish(self) -> TextProblem {
        self.draft.finish()
    }
}
