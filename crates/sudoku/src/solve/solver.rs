//! What every solver offers.

use super::Answers;
use crate::board::{Grid, Grids};

/// A way to search. Implement it to run a solver of your own in an [`Engine`](super::Engine).
pub trait Solver: Send {
    /// Passes each puzzle's solutions to [`Answers::record`] until that wants no more or there are no more.
    /// Givens may clash, and then there are none.
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers);

    /// Whether it honours [constraints](crate::board::Rules::has_constraints). If not, an [`Engine`](super::Engine) never shows it a board that has
    /// any, and gives those to the solver that `auto` uses.
    fn takes_constraints(&self) -> bool {
        false
    }

    /// An optional short cut: appends up to `limit` solutions, smallest in reading order first, or returns false
    /// if that is not quick. The givens do not clash, and there are no constraints.
    fn search_in_order(&mut self, _puzzle: &Grid, _limit: usize, _solutions: &mut Grids) -> bool {
        false
    }
}
