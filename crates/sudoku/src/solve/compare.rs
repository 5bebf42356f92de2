//! Holding one answer against another.

use super::{Answer, Verdict};
use crate::board::Grid;

/// What is wrong with the answers to one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disagreement {
    /// The strategy's solution fails the checks.
    #[error("the strategy's solution is wrong")]
    Solution,
    /// The reference's does.
    #[error("the reference's solution is wrong")]
    ReferenceSolution,
    /// They give different verdicts, or different solutions where there should be one.
    #[error("the verdicts differ")]
    Verdict,
    /// The solution stored with the puzzle fails the checks, or shows that a verdict is wrong.
    #[error("the stored solution is wrong")]
    StoredSolution,
}

/// Checks every solution with the `is_valid_*` functions and against the givens, and the verdicts against each
/// other. Any true solution may be stored, and a timeout agrees with anything.
pub fn compare(
    puzzle: &Grid,
    answer: Answer,
    reference: Answer,
    stored: Option<&[u8]>,
) -> Result<(), Disagreement> {
    let solves =
        |cells: &[u8]| Grid::new(puzzle.rules(), cells).is_ok_and(|grid| grid.is_solution_of(puzzle));
    let ours = answer.solution();
    let theirs = reference.solution();
    if ours.as_ref().is_some_and(|solution| !solves(solution.cells())) {
        return Err(Disagreement::Solution);
    }
    if theirs != ours && theirs.as_ref().is_some_and(|solution| !solves(solution.cells())) {
        return Err(Disagreement::ReferenceSolution);
    }
    let decided = ![answer.verdict(), reference.verdict()].contains(&Verdict::Timeout);
    if decided
        && (answer.verdict() != reference.verdict()
            || (answer.verdict() == Verdict::Unique && ours != theirs))
    {
        return Err(Disagreement::Verdict);
    }
    match stored {
        Some(stored) if ours.as_ref().is_some_and(|solution| solution.cells() == stored) => Ok(()),
        Some(stored) if !solves(stored) => Err(Disagreement::StoredSolution),
        // A true solution that the strategy did not find, though it claims to have found all.
        Some(_)
            if answer.verdict() == Verdict::Unsolvable
                || (answer.verdict() == Verdict::Unique && ours.is_some()) =>
        {
            Err(Disagreement::Verdict)
        }
        _ => Ok(()),
    }
}
