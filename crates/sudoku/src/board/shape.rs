//! A board's cells, its blocks and its range of digits.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BoardError, Cell, DigitSet, Layout, Symbols};

/// A board's outline, the size of its blocks, and its digits.
///
/// On an [ordinary](Self::is_ordinary) board the blocks settle the rest: 2×3 makes six rows, columns and digits.
///
/// Cells are numbered from 0 in reading order, and the holes between overlapping grids are not counted. Digits are
/// numbered from 1, even where they are [written from 0](Self::from_zero).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    block_rows: u8,
    block_columns: u8,
    digits: u8,
    lowest: u8,
    layout: Layout,
    area: u16,
}

impl Shape {
    /// The smallest side, and the fewest digits.
    pub const MIN_SIDE: usize = 4;
    /// The largest side, and the most digits.
    pub const MAX_SIDE: usize = 49;
    /// 9×9 with blocks of 3×3.
    pub const CLASSIC: Self = Self::ordinary(3, 3);

    const fn ordinary(block_rows: u8, block_columns: u8) -> Self {
        let side = block_rows * block_columns;
        let layout = Layout::Rectangle { rows: side, columns: side };
        Self { block_rows, block_columns, digits: side, lowest: 1, layout, area: side as u16 * side as u16 }
    }

    /// The ordinary board whose blocks have this height and width.
    pub fn new(block_rows: usize, block_columns: usize) -> Result<Self, BoardError> {
        match block_rows.saturating_mul(block_columns) {
            Self::MIN_SIDE..=Self::MAX_SIDE => Ok(Self::ordinary(block_rows as u8, block_columns as u8)),
            side => Err(BoardError::Side(side)),
        }
    }

    /// The usual shape for a side: blocks as square as can be, and wider than tall.
    pub fn with_side(side: usize) -> Result<Self, BoardError> {
        let tallest = side.min(Self::MAX_SIDE).isqrt();
        let rows = (1..=tallest).rev().find(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Self::new(rows, side / rows)
    }

    /// One grid of any height and width, with at least as many digits as its longer side has cells. Its blocks have as
    /// many cells as that side, if any such fit.
    ///
    /// ```
    /// # use xdoku_sudoku::board::Shape;
    /// let shape = Shape::rectangle(4, 6, 6)?;
    /// assert_eq!((shape.block_rows(), shape.block_columns()), (2, 3));
    /// # Ok::<(), xdoku_sudoku::board::BoardError>(())
    /// ```
    pub fn rectangle(rows: usize, columns: usize, digits: usize) -> Result<Self, BoardError> {
        let longer = rows.max(columns);
        let bad = |cause: &str| Err(BoardError::Unsupported(format!("a {rows}x{columns} board {cause}")));
        if longer > Self::MAX_SIDE || (digits == longer && longer < Self::MIN_SIDE) {
            return Err(BoardError::Side(longer));
        } else if rows.min(columns) < 2 {
            return bad("needs at least two rows and two columns");
        } else if !(longer.max(Self::MIN_SIDE)..=Self::MAX_SIDE).contains(&digits) {
            return bad(&format!(
                "takes {} to {} digits, not {digits}",
                longer.max(Self::MIN_SIDE),
                Self::MAX_SIDE
            ));
        }
        let layout = Layout::Rectangle { rows: rows as u8, columns: columns as u8 };
        Self { layout, digits: digits as u8, area: (rows * columns) as u16, ..Self::CLASSIC }
            .with_block_size(longer)
    }

    /// The usual board with this outline.
    pub fn with_layout(layout: Layout) -> Result<Self, BoardError> {
        let (rows, columns) = layout.size();
        match layout.listed_cells() {
            Some(cells) => Ok(Self { layout, area: cells.len() as u16, ..Self::CLASSIC }),
            None => Self::rectangle(rows, columns, rows.max(columns)),
        }
    }

    /// The board with this outline, and with the blocks of an ordinary board and a number of digits if those are given.
    #[doc(hidden)]
    pub fn described(
        layout: Layout,
        blocks: Option<Self>,
        digits: Option<usize>,
    ) -> Result<Self, BoardError> {
        let (rows, columns) = layout.grid_size();
        let digits = digits.unwrap_or(rows.max(columns).max(blocks.map_or(0, Self::digits)));
        let shape = match layout {
            Layout::Rectangle { .. } => Self::rectangle(rows, columns, digits)?,
            _ if digits == rows || blocks.is_some_and(|blocks| blocks != Self::CLASSIC) => {
                Self::with_layout(layout)?
            }
            _ => {
                return Err(BoardError::Unsupported(format!(
                    "a {layout} board has {rows} digits, not {digits}"
                )));
            }
        };
        blocks.map_or(Ok(shape), |blocks| shape.with_blocks(blocks.block_rows(), blocks.block_columns()))
    }

    /// The same board with blocks of this height and width, which must tile it.
    pub fn with_blocks(self, rows: usize, columns: usize) -> Result<Self, BoardError> {
        let tile = self.rows().is_multiple_of(rows) && self.columns().is_multiple_of(columns);
        let cause = if !tile || (self.is_overlapping() && (rows, columns) != (3, 3)) {
            format!("do not fit a {} board", self.layout)
        } else if rows * columns > self.digits() {
            format!("need more than {} digits", self.digits)
        } else {
            return Ok(Self { block_rows: rows as u8, block_columns: columns as u8, ..self });
        };
        Err(BoardError::Unsupported(format!("blocks of {rows}x{columns} {cause}")))
    }

    /// The same board with the squarest blocks of so many cells that tile it, wide ones first. It has none if none do.
    pub fn with_block_size(self, cells: usize) -> Result<Self, BoardError> {
        if cells > self.digits() {
            let cause = format!("regions of {cells} cells need more than {} digits", self.digits);
            return Err(BoardError::Unsupported(cause));
        }
        let shorter_sides = (2..=cells.isqrt()).rev().filter(|&side| cells.is_multiple_of(side));
        let mut sizes = shorter_sides.flat_map(|side| [(side, cells / side), (cells / side, side)]);
        Ok(sizes
            .find_map(|(rows, columns)| self.with_blocks(rows, columns).ok())
            .unwrap_or(self.without_blocks()))
    }

    /// The same rectangle with its rows for blocks, which adds no rule. Overlapping grids keep theirs.
    #[must_use]
    pub fn without_blocks(self) -> Self {
        self.with_blocks(1, self.columns()).unwrap_or(self)
    }

    /// The same board with digits that are written from 0, and count so in sums.
    #[must_use]
    pub fn from_zero(self) -> Self {
        Self { lowest: 0, ..self }
    }

    /// The height of a block.
    #[inline]
    pub fn block_rows(self) -> usize {
        self.block_rows.into()
    }

    /// The width of a block.
    #[inline]
    pub fn block_columns(self) -> usize {
        self.block_columns.into()
    }

    /// Its outline.
    #[inline]
    pub fn layout(self) -> Layout {
        self.layout
    }

    /// Whether it has several grids.
    #[inline]
    pub fn is_overlapping(self) -> bool {
        self.layout.is_overlapping()
    }

    /// Whether it is one square, each of whose rows, columns and blocks has a cell for every digit.
    #[inline]
    pub fn is_ordinary(self) -> bool {
        self.layout == Layout::Rectangle { rows: self.digits, columns: self.digits }
            && self.block_rows * self.block_columns == self.digits
    }

    /// Whether it has more cells or more digits than the classic board.
    #[doc(hidden)]
    #[inline]
    pub fn is_large(self) -> bool {
        self.digits > Self::CLASSIC.digits || self.area > Self::CLASSIC.area
    }

    /// Refuses a board that is not [ordinary](Self::is_ordinary), on behalf of whatever `needs` one.
    #[doc(hidden)]
    pub fn check_ordinary(self, needs: &str) -> Result<(), BoardError> {
        match self.is_ordinary() {
            true => Ok(()),
            false => {
                Err(BoardError::Unsupported(format!("{needs} is not defined for {}", self.description())))
            }
        }
    }

    /// Words such as `a samurai board` or `a 6x6 board with 9 digits`.
    #[doc(hidden)]
    pub fn description(self) -> String {
        let (rows, columns) = self.layout.grid_size();
        if self.digits() > rows.max(columns) {
            format!("a {} board with {} digits", self.layout, self.digits)
        } else if self.rows() == self.columns() && self.block_rows * self.block_columns < self.digits {
            format!("a {} board with blocks of {self}", self.layout)
        } else {
            format!("a {} board", self.layout)
        }
    }

    /// The number of rows, from the top of the highest grid to the foot of the lowest.
    #[inline]
    pub fn rows(self) -> usize {
        self.layout.size().0
    }

    /// The number of columns, likewise.
    #[inline]
    pub fn columns(self) -> usize {
        self.layout.size().1
    }

    /// The number of digits.
    #[inline]
    pub fn digits(self) -> usize {
        self.digits.into()
    }

    /// The number of digits, which on an [ordinary](Self::is_ordinary) board is that of rows and of columns too.
    #[inline]
    pub fn side(self) -> usize {
        self.digits()
    }

    /// The value of the first digit: 1, or else 0.
    #[inline]
    pub fn lowest(self) -> u8 {
        self.lowest
    }

    /// What a digit is written as, and counts for in a sum.
    #[inline]
    pub fn value_of(self, digit: u8) -> i32 {
        i32::from(digit) + i32::from(self.lowest) - 1
    }

    /// The values of all its digits.
    #[inline]
    pub fn values(self) -> RangeInclusive<i32> {
        self.value_of(1)..=self.value_of(self.digits)
    }

    /// The digit that has this value, if the board has one.
    #[inline]
    pub fn digit_of(self, value: i32) -> Option<u8> {
        let digit = u8::try_from(value.checked_add(1 - i32::from(self.lowest))?).ok()?;
        (1..=self.digits).contains(&digit).then_some(digit)
    }

    /// The usual characters for its digits.
    pub fn symbols(self) -> Symbols {
        if self.lowest == 0 { Symbols::FROM_ZERO } else { Symbols::FROM_ONE }
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.area.into()
    }

    /// The cell at this position in reading order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        match self.layout {
            Layout::Rectangle { columns, .. } => {
                Cell::new(index / usize::from(columns), index % usize::from(columns))
            }
            layout => layout.listed_cells().unwrap_or_default()[index],
        }
    }

    /// A cell's position in reading order. `None` for a hole, or a place off the board.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        match self.layout {
            Layout::Rectangle { .. } => (cell.row() < self.rows() && cell.column() < self.columns())
                .then(|| cell.row() * self.columns() + cell.column()),
            layout => layout.listed_cells()?.binary_search(&cell).ok(),
        }
    }

    /// A value for each place of the rectangle round the board: those of its cells, and `hole` for the rest.
    pub fn framed<T: Clone>(self, cells: &[T], hole: T) -> Vec<T> {
        self.layout
            .places()
            .map(|place| self.index_of(place).map_or(&hole, |index| &cells[index]).clone())
            .collect()
    }

    /// The number of a cell's block, from 0 in reading order. Holes count as blocks here.
    pub fn block_of(self, cell: Cell) -> usize {
        let blocks_across = self.columns() / self.block_columns();
        cell.row() / self.block_rows() * blocks_across + cell.column() / self.block_columns()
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
        let width = self.block_rows();
        let group = |line: usize| if line.is_multiple_of(width + 1) { width - 1 } else { line / (width + 1) };
        let mut windows = vec![Vec::new(); side];
        (0..self.area()).for_each(|cell| windows[group(cell / side) * width + group(cell % side)].push(cell));
        windows
    }

    /// Every digit, as a set.
    #[doc(hidden)]
    #[inline]
    pub fn all_digits(self) -> DigitSet {
        DigitSet::up_to(self.digits())
    }

    /// Every ordinary shape with this side whose blocks are not just lines.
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
