//! Where a board's cells are: in one rectangle, or in 9×9 grids that overlap.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Cell;

/// The outline of a board.
///
/// Overlapping grids share whole blocks. In these pictures, each mark is a block:
///
/// ```text
/// samurai          butterfly    sohei            windmill
/// # # # . # # #    # # # #      . . # # # . .    . # # # . . .
/// # # # . # # #    # # # #      . . # # # . .    . # # # # # #
/// # # # # # # #    # # # #      # # # # # # #    . # # # # # #
/// . . # # # . .    # # # #      # # # . # # #    # # # # # # #
/// # # # # # # #                 # # # # # # #    # # # # # # .
/// # # # . # # #                 . . # # # . .    # # # # # # .
/// # # # . # # #                 . . # # # . .    . . . # # # .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    /// One grid, which is usually a square.
    Rectangle {
        /// Its height.
        rows: u8,
        /// Its width.
        columns: u8,
    },
    /// Five grids, one of which shares a corner with each of the others.
    Samurai,
    /// Four grids in a square of 12×12.
    Butterfly,
    /// Four grids in a ring.
    Sohei,
    /// Five grids, one of which shares two blocks with each of the others.
    Windmill,
}

impl Layout {
    /// The layouts of several grids.
    pub const OVERLAPPING: [Self; 4] = [Self::Samurai, Self::Butterfly, Self::Sohei, Self::Windmill];
    /// The side of each grid in those.
    pub(crate) const GRID_SIDE: usize = 9;

    /// Whether it has several grids.
    #[inline]
    pub fn is_overlapping(self) -> bool {
        !matches!(self, Self::Rectangle { .. })
    }

    /// The height and width of the smallest rectangle round it.
    #[inline]
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Rectangle { rows, columns } => (rows.into(), columns.into()),
            Self::Butterfly => (12, 12),
            Self::Samurai | Self::Sohei | Self::Windmill => (21, 21),
        }
    }

    /// The height and width of each grid.
    pub fn grid_size(self) -> (usize, usize) {
        if self.is_overlapping() { (Self::GRID_SIDE, Self::GRID_SIDE) } else { self.size() }
    }

    /// The row and column of each grid's first cell, in reading order.
    pub fn corners(self) -> &'static [(usize, usize)] {
        match self {
            Self::Rectangle { .. } => &[(0, 0)],
            Self::Samurai => &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
            Self::Butterfly => &[(0, 0), (0, 3), (3, 0), (3, 3)],
            Self::Sohei => &[(0, 6), (6, 0), (6, 12), (12, 6)],
            Self::Windmill => &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)],
        }
    }

    /// Whether a place is in some grid.
    pub fn contains(self, place: Cell) -> bool {
        let (rows, columns) = self.grid_size();
        self.corners().iter().any(|&(top, left)| {
            (top..top + rows).contains(&place.row()) && (left..left + columns).contains(&place.column())
        })
    }

    /// Every place of the rectangle round it, in reading order. Those that it does not [contain](Self::contains) are holes.
    pub fn places(self) -> impl Iterator<Item = Cell> + Clone {
        let (rows, columns) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// The cells of overlapping grids, in reading order. A rectangle needs no such table.
    pub(super) fn listed_cells(self) -> Option<&'static [Cell]> {
        static CELLS: LazyLock<[Vec<Cell>; 4]> = LazyLock::new(|| {
            Layout::OVERLAPPING
                .map(|layout| layout.places().filter(|&place| layout.contains(place)).collect())
        });
        Self::OVERLAPPING.iter().position(|&layout| layout == self).map(|index| &CELLS[index][..])
    }
}

impl fmt::Display for Layout {
    /// Its name, or its rows and columns as in `4x6`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle { rows, columns } => write!(f, "{rows}x{columns}"),
            Self::Samurai => f.write_str("samurai"),
            Self::Butterfly => f.write_str("butterfly"),
            Self::Sohei => f.write_str("sohei"),
            Self::Windmill => f.write_str("windmill"),
        }
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rectangle = || {
            let (rows, columns) = text.split_once(['x', 'X', '×'])?;
            Some(Self::Rectangle { rows: rows.parse().ok()?, columns: columns.parse().ok()? })
        };
        let named =
            Self::OVERLAPPING.into_iter().find(|layout| text.eq_ignore_ascii_case(&layout.to_string()));
        named.or_else(rectangle).ok_or_else(|| {
            format!(
                "no layout is named {text}: use samurai, butterfly, sohei, windmill, or a size such as 4x6"
            )
        })
    }
}
