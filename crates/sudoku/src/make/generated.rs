//! What a generator makes.

use crate::board::Grid;

/// A new puzzle with one solution.
#[derive(Clone, Debug)]
pub struct Generated {
    puzzle: Grid<'static>,
    solution: Grid<'static>,
    minimal: bool,
}

impl Generated {
    pub(super) fn new(puzzle: Grid<'static>, solution: Grid<'static>, minimal: bool) -> Self {
        Self { puzzle, solution, minimal }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Grid<'static> {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid<'static> {
        &self.solution
    }

    /// Whether it is known to be minimal. It always is, unless the givens are spread, or none was found with the givens,
    /// symmetry or pattern asked for, or overlapping grids were made to a rating.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}
