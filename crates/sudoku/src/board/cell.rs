//! A place on the board.

use std::fmt;

/// A place on the board. Coordinates count from 0; `Display` counts from 1, as in `r4c6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Its row, from the top.
    pub fn row(self) -> usize {
        self.row
    }

    /// Its column, from the left.
    pub fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}
