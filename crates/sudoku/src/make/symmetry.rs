//! The symmetries that the givens of a puzzle may have.

use crate::board::{BoardError, Cell, Shape};

/// A pattern for the places of the givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// Any places.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// The same when transposed.
    Diagonal,
}

xdoku_base::parse_by_name!(Symmetry, "symmetry");

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    /// Refuses a board whose own outline lacks the symmetry.
    #[doc(hidden)]
    pub fn check(self, shape: Shape) -> Result<(), BoardError> {
        if (0..shape.area()).all(|cell| self.image(shape, cell).is_some()) {
            return Ok(());
        }
        Err(BoardError::Unsupported(format!(
            "{} does not have the symmetry {}",
            shape.description(),
            self.name()
        )))
    }

    /// Where a cell goes, unless that is off the board.
    fn image(self, shape: Shape, cell: usize) -> Option<usize> {
        let cell = shape.cell(cell);
        let (row, column) = (cell.row(), cell.column());
        let (rows_below, columns_after) = (shape.rows() - 1 - row, shape.columns() - 1 - column);
        shape.index_of(match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(rows_below, columns_after),
            Self::Rotate90 => Cell::new(column, rows_below),
            Self::Mirror => Cell::new(row, columns_after),
            Self::Flip => Cell::new(rows_below, column),
            Self::Diagonal => Cell::new(column, row),
        })
    }

    /// The sets of cells that are given or blank together, on a board that passes [`Self::check`].
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |first| {
            std::iter::successors(Some(first), |&cell| self.image(shape, cell).filter(|&next| next != first))
                .collect()
        };
        (0..shape.area())
            .map(orbit)
            .filter(|orbit: &Vec<usize>| orbit.iter().all(|&cell| cell >= orbit[0]))
            .collect()
    }
}
