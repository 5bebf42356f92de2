//! The patterns that are hopeless at a glance.

use super::{GenerateError, Generator, Symmetry};
use crate::board::{Grid, Rules};
use crate::solve::{Engine, Goal, Verdict};

impl Generator {
    /// The cells of the pattern, if there is one. The error says why it is hopeless.
    pub(super) fn pattern(&self, engine: &mut Engine) -> Result<Option<Vec<usize>>, GenerateError> {
        let Some(is_given) = &self.pattern else { return Ok(None) };
        let cells: Vec<usize> = (0..is_given.len()).filter(|&cell| is_given[cell]).collect();
        let area = self.rules.shape().area();
        if self.symmetry != Symmetry::None || !self.givens.contains(&cells.len()) || self.spread {
            return Err(GenerateError::PatternConflict);
        }
        if is_given.len() != area {
            return Err(GenerateError::PatternSize(is_given.len(), area));
        }
        if cells.len() < self.fewest_givens() {
            return Err(GenerateError::PatternTooSparse(cells.len(), self.fewest_givens()));
        }
        if !self.random_regions {
            check_lines(&cells, &self.rules)?;
            check_choice(&self.rules, engine)?;
        }
        Ok(Some(cells))
    }
}

/// Refuses a pattern that leaves two lines to change places in every solution.
fn check_lines(pattern: &[usize], rules: &Rules) -> Result<(), GenerateError> {
    if !rules.is_plain() {
        return Ok(());
    }
    let shape = rules.shape();
    let side = shape.side();
    for (lines, group, step) in [("rows", shape.block_rows(), side), ("columns", shape.block_columns(), 1)] {
        let empty: Vec<usize> =
            (0..side).filter(|&line| pattern.iter().all(|cell| cell / step % side != line)).collect();
        if let Some([one, other]) = empty.array_windows().find(|[one, other]| one / group == other / group) {
            return Err(GenerateError::PatternEmptyLines(lines, one + 1, other + 1));
        }
    }
    Ok(())
}

/// Refuses constraints that have one solution with no givens at all, since every puzzle would be the pattern again.
fn check_choice(rules: &Rules, engine: &mut Engine) -> Result<(), GenerateError> {
    if rules.has_constraints()
        && engine.answer(&Grid::empty(rules), Goal::UNIQUE).verdict() == Verdict::Unique
    {
        return Err(GenerateError::PatternSettled);
    }
    Ok(())
}
