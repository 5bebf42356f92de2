//! A matrix as a NumPy array.

use std::io::Cursor;

use super::matrix::{Matrix, number_bit};
use crate::read::columns::npy::Array;
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::NoPuzzles;
use xdoku_cover::TextProblem;

pub fn read(bytes: Vec<u8>) -> Result<TextProblem, ReadError> {
    let mut array = Array::open("", Box::new(Cursor::new(bytes)))?;
    let (element, &[rows, columns]) = (array.element, &array.shape[..]) else {
        return Err(ReadError::new(
            NoPuzzles,
            None,
            format!("a matrix has two dimensions, not {}", array.shape.len()),
        ));
    };
    let mut matrix = Matrix::numbered(1, columns)?;
    for line in 1..=rows as u64 {
        let row = array.read(columns, line)?;
        let cells = row.chunks(element.bytes).map(|cell| match element.number(cell) {
            Some(number) => number_bit(number).ok_or_else(|| number.to_string()),
            None => Err("a string".into()),
        });
        matrix.row(line, None, cells)?;
    }
    array.check_end().map(|()| matrix.finish())
}
