//! The patterns that are hopeless at a glance.

use super::{Generator, Symmetry};
use crate::board::{BoardError, Rules};

impl Generator {
    /// The cells of the pattern, if there is one. The error says why it is hopeless.
    pub(super) fn pattern(&self) -> Result<Option<Vec<usize>>, BoardError> {
        let Some(is_given) = &self.pattern else { return Ok(None) };
        let cells: Vec<usize> = (0..is_given.len()).filter(|&cell| is_given[cell]).collect();
        let (area, fewest) = (self.rules.shape().area(), self.fewest_givens());
        if self.symmetry != Symmetry::None || !self.givens.contains(&cells.len()) || self.spread {
            return Err(BoardError::Unsupported("a pattern settles the givens and their symmetry"));
        } else if is_given.len() != area {
            return Err(BoardError::Text(format!(
                "the pattern has {} cells, {area} expected",
                is_given.len()
            )));
        } else if cells.len() < fewest {
            let cause =
                format!("the pattern has {} givens, and one solution needs {fewest} or more", cells.len());
            return Err(BoardError::Text(cause));
        } else if self.rules.is_plain() && !self.random_regions {
            check_lines(&cells, &self.rules)?;
        }
        Ok(Some(cells))
    }
}

/// Refuses a pattern that leaves two lines to change places in every solution.
fn check_lines(pattern: &[usize], rules: &Rules) -> Result<(), BoardError> {
    let (shape, side) = (rules.shape(), rules.shape().side());
    for (lines, group, step) in [("rows", shape.block_rows(), side), ("columns", shape.block_columns(), 1)] {
        let empty: Vec<usize> =
            (0..side).filter(|&line| pattern.iter().all(|cell| cell / step % side != line)).collect();
        if let Some([one, other]) = empty.array_windows().find(|[one, other]| one / group == other / group) {
            return Err(BoardError::Text(format!(
                "no puzzle on this pattern has one solution: {lines} {} and {} are empty, and could change places",
                one + 1,
                other + 1
            )));
        }
    }
    Ok(())
}
