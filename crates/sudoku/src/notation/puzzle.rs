//! What a text in one of the formats of variants holds.

use crate::board::Grid;

/// A puzzle, with what else its text says.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub grid: Grid<'static>,
    /// The answer that is stored with it.
    pub solution: Option<Vec<u8>>,
    /// What might be a rule, and is not in force.
    pub warning: Option<String>,
    /// Its text holds more than the grid, such as a title.
    pub has_more: bool,
}

impl From<Grid<'static>> for Puzzle {
    fn from(grid: Grid<'static>) -> Self {
        Self { grid, solution: None, warning: None, has_more: false }
    }
}
