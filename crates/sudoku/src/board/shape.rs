//! The size of a board and of its blocks.

use std::fmt;

use super::{BoardError, Cell, DigitSet};

/// The height and width of a block. Their product is the side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    block_rows: usize,
    block_columns: usize,
}

impl Shape {
    /// The smallest side.
    pub const MIN_SIDE: usize = 4;
    /// The largest side.
    pub const MAX_SIDE: usize = 49;
    /// 9×9 with blocks of 3×3.
    pub const CLASSIC: Self = Self { block_rows: 3, block_columns: 3 };

    /// The board whose blocks have this height and width.
    pub fn new(block_rows: usize, block_columns: usize) -> Result<Self, BoardError> {
        match block_rows.saturating_mul(block_columns) {
            Self::MIN_SIDE..=Self::MAX_SIDE => Ok(Self { block_rows, block_columns }),
            side => Err(BoardError::Side(side)),
        }
    }

    /// The usual shape for a side: blocks as square as can be, and wider than tall.
    pub fn with_side(side: usize) -> Result<Self, BoardError> {
        let tallest = side.min(Self::MAX_SIDE).isqrt();
        let rows = (1..=tallest).rev().find(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Self::new(rows, side / rows)
    }

    /// The height of a block.
    pub fn block_rows(self) -> usize {
        self.block_rows
    }

    /// The width of a block.
    pub fn block_columns(self) -> usize {
        self.block_columns
    }

    /// The number of rows, of columns and of digits.
    pub fn side(self) -> usize {
        self.block_rows * self.block_columns
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    /// The cell at this position in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// The number of a cell's block, from 0 in reading order.
    pub fn block_of(self, cell: Cell) -> usize {
        cell.row() / self.block_rows * self.block_rows + cell.column() / self.block_columns
    }

    /// Whether some cells, at least one, are joined by their edges.
    #[doc(hidden)]
    pub fn is_connected(self, cells: &[usize]) -> bool {
        let touch = |a: usize, b: usize| {
            let (a, b) = (self.cell(a), self.cell(b));
            a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
        };
        let mut edge = vec![cells[0]];
        let mut unreached = cells[1..].to_vec();
        while let Some(cell) = edge.pop() {
            edge.extend(unreached.extract_if(.., |other| touch(cell, *other)));
        }
        unreached.is_empty()
    }

    /// Windoku's windows, and the houses that follow from them: the rows that hold some windows have just enough other
    /// cells for one more of each digit, and so have the columns, and so have the cells that are then left.
    pub(crate) fn all_windows(self) -> Vec<Vec<usize>> {
        let side = self.side();
        let width = self.block_rows;
        let group = |line: usize| if line.is_multiple_of(width + 1) { width - 1 } else { line / (width + 1) };
        let mut windows = vec![Vec::new(); side];
        (0..self.area()).for_each(|cell| windows[group(cell / side) * width + group(cell % side)].push(cell));
        windows
    }

    /// Every digit, as a set.
    #[doc(hidden)]
    #[inline]
    pub fn all_digits(self) -> DigitSet {
        DigitSet::up_to(self.side())
    }

    /// Every shape with this side whose blocks are not just lines.
    pub(crate) fn alternatives(self) -> impl Iterator<Item = Self> {
        let side = self.side();
        (2..side)
            .filter(move |&rows| side.is_multiple_of(rows))
            .flat_map(move |rows| Self::new(rows, side / rows))
    }
}

impl fmt::Display for Shape {
    /// The block, as in `2x3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.block_rows, self.block_columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_blocks_are_nearly_square_and_wide() {
        for (side, block) in [(4, "2x2"), (6, "2x3"), (7, "1x7"), (10, "2x5"), (12, "3x4"), (49, "7x7")] {
            assert_eq!(Shape::with_side(side).unwrap().to_string(), block);
        }
        for side in [0, 3, 50, usize::MAX] {
            assert_eq!(Shape::with_side(side), Err(BoardError::Side(side)));
        }
        let limits = format!("{} to {}", Shape::MIN_SIDE, Shape::MAX_SIDE);
        assert!(BoardError::Side(50).to_string().ends_with(&limits));
    }
}
