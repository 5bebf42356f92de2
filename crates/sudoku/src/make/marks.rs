//! Pencil marks: the digits that each cell may take.

use super::census::{self, Census, Want};
use super::placements::Placements;
use super::probe::Prober;
use crate::board::{DigitSet, Grid, Grids};
use crate::solve::Verdict;

/// A puzzle's number of solutions, up to two, and each cell's digits.
pub(crate) type CountAndMarks = (u64, Vec<DigitSet>);

/// The [candidates](Grid::candidates) of each puzzle.
pub fn plain_marks(prober: &Prober, puzzles: &[Grid]) -> Result<Vec<CountAndMarks>, Verdict> {
    let counts = prober.count(&puzzles.iter().map(Grid::borrowed).collect::<Grids>(), 2)?;
    let marks = |puzzle: &Grid| {
        let cells = (0..puzzle.shape().area()).map(|index| puzzle.shape().cell(index));
        let candidates = cells.map(|cell| puzzle.candidates(cell.row(), cell.column()));
        candidates.map(DigitSet::from_iter).collect()
    };
    Ok(counts.into_iter().zip(puzzles.iter().map(marks)).collect())
}

/// Just the digits that each cell has in some solution.
pub fn true_marks(prober: &Prober, puzzles: &[Grid]) -> Result<Vec<CountAndMarks>, Verdict> {
    let start = |puzzle: &Grid| Census::new(puzzle.clone().into_owned(), Placements::candidates(puzzle));
    let mut all: Vec<Census> = puzzles.iter().map(start).collect();
    census::take(prober, &mut all, Want::Possible)?;
    let marks = |census: Census| {
        let digits = |(cell, &given): (usize, &u8)| {
            if given == 0 { census.found.digits(cell) } else { DigitSet::of(given) }
        };
        (census.solutions, census.board.cells().iter().enumerate().map(digits).collect())
    };
    Ok(all.into_iter().map(marks).collect())
}
