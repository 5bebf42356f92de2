//! One board.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::{BoardError, Cell, Rules, Shape};

/// A digit that pencil marks rule out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Elimination {
    /// Its position in reading order.
    pub cell: u16,
    /// The digit, from 1.
    pub digit: u8,
}

/// A puzzle or a solution, indexed by `(row, column)`. A cell holds a digit from 1, or 0 for blank.
///
/// A grid either owns its cells or borrows them from a batch, and copies them when first changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<'a> {
    pub(super) rules: Cow<'a, Rules>,
    pub(super) cells: Cow<'a, [u8]>,
    pub(super) eliminations: Cow<'a, [Elimination]>,
}

impl Grid<'static> {
    /// A board with every cell blank.
    pub fn empty(rules: &Rules) -> Self {
        Grid::trusted(rules, &vec![0; rules.shape().area()]).into_owned()
    }
}

impl<'a> Grid<'a> {
    /// The board with these cells, in reading order. Digits that clash are allowed: see [`Self::clash`].
    pub fn new(rules: &'a Rules, cells: &'a [u8]) -> Result<Self, BoardError> {
        let shape = rules.shape();
        if cells.len() != shape.area() {
            return Err(BoardError::CellCount(cells.len(), shape.area()));
        }
        // The maximum vectorises, where a search for the culprit would not.
        let largest = cells.iter().copied().fold(0, u8::max);
        if usize::from(largest) > shape.digits() {
            let index = cells.iter().take_while(|&&digit| digit != largest).count();
            return Err(too_large(shape, shape.cell(index), largest));
        }
        Ok(Self::trusted(rules, cells))
    }

    /// As [`Self::new`], for cells already known to fit the rules' shape.
    #[doc(hidden)]
    #[inline]
    pub fn trusted(rules: &'a Rules, cells: &'a [u8]) -> Self {
        debug_assert_eq!(cells.len(), rules.shape().area());
        Self { rules: Cow::Borrowed(rules), cells: Cow::Borrowed(cells), eliminations: Cow::Borrowed(&[]) }
    }

    /// A grid that borrows nothing.
    pub fn into_owned(self) -> Grid<'static> {
        Grid {
            rules: Cow::Owned(self.rules.into_owned()),
            cells: Cow::Owned(self.cells.into_owned()),
            eliminations: Cow::Owned(self.eliminations.into_owned()),
        }
    }

    /// The same digits and pencil marks under other rules of the same shape.
    pub(crate) fn under(&self, rules: &Rules) -> Grid<'static> {
        debug_assert_eq!(rules.shape(), self.shape());
        Grid { rules: Cow::Borrowed(rules), ..self.borrowed() }.into_owned()
    }

    /// The same board, with nothing copied.
    #[inline]
    pub fn borrowed(&self) -> Grid<'_> {
        Grid { eliminations: Cow::Borrowed(&self.eliminations), ..Grid::trusted(&self.rules, &self.cells) }
    }

    /// The rules that it is played by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its size.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of filled cells.
    pub fn givens(&self) -> usize {
        // A narrow sum vectorises better than a count does.
        self.cells.iter().map(|&digit| u16::from(digit != 0)).sum::<u16>().into()
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// Writes a digit, or 0 to blank the cell.
    ///
    /// # Panics
    /// If the cell is off the board, or the digit is larger than the board's.
    pub fn set(&mut self, row: usize, column: usize, digit: u8) {
        assert!(usize::from(digit) <= self.shape().digits(), "{digit} is not a digit of this board");
        self.put(self.position(row, column), digit);
    }

    /// Rules a digit out of a cell, as leaving it out of the pencil marks does.
    ///
    /// # Panics
    /// If the cell is off the board, or the digit is not one of the board's.
    pub fn forbid(&mut self, row: usize, column: usize, digit: u8) {
        assert!((1..=self.shape().digits()).contains(&digit.into()), "{digit} is not a digit of this board");
        self.eliminate(self.position(row, column), digit);
    }

    /// Whether pencil marks rule out any digit.
    #[inline]
    pub fn has_pencil_marks(&self) -> bool {
        !self.eliminations.is_empty()
    }

    /// Writes a digit that fits the board in the cell at this position.
    #[doc(hidden)]
    #[inline]
    pub fn put(&mut self, index: usize, digit: u8) {
        self.cells.to_mut()[index] = digit;
    }

    /// As [`Self::forbid`], by the position of the cell and with no checks.
    #[doc(hidden)]
    pub fn eliminate(&mut self, index: usize, digit: u8) {
        self.eliminations.to_mut().push(Elimination { cell: index as u16, digit });
    }

    /// The digits that its pencil marks rule out.
    #[doc(hidden)]
    pub fn eliminations(&self) -> &[Elimination] {
        &self.eliminations
    }

    pub(super) fn position(&self, row: usize, column: usize) -> usize {
        let index = self.shape().index_of(Cell::new(row, column));
        index.unwrap_or_else(|| panic!("({row}, {column}) is off {}", self.shape().description()))
    }
}

fn too_large(shape: Shape, cell: Cell, digit: u8) -> BoardError {
    match shape.is_ordinary() {
        true => BoardError::Digit(cell, digit, shape.side()),
        false => BoardError::Text(format!("value {digit} at {cell} on {}", shape.description())),
    }
}

impl Index<(usize, usize)> for Grid<'_> {
    type Output = u8;

    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.cells[self.position(row, column)]
    }
}

impl Hash for Grid<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
        // Killers all have the same cells.
        self.rules.constraints().iter().for_each(|constraint| constraint.hash(state));
    }
}

impl Ord for Grid<'_> {
    /// By the cells in reading order. Pencil marks and rules only break ties.
    fn cmp(&self, other: &Self) -> Ordering {
        let by_marks = || self.eliminations.cmp(&other.eliminations);
        self.cells.cmp(&other.cells).then_with(by_marks).then_with(|| self.rules.order(&other.rules))
    }
}

impl PartialOrd for Grid<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Grid<'_> {
    /// One line, with `.` for a blank.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.shape().symbols();
        self.cells.iter().try_for_each(|&digit| write!(f, "{}", symbols.symbol(digit)))
    }
}
