//! The rating and the steps of one puzzle.

use super::{Rater, Rating, Step};
use crate::board::{Grid, Grids, Symbols};
use crate::solve::{Engine, Verdict};

/// A puzzle's rating, or its verdict if it is not unique. One with constraints, such as cages, is `Malformed`.
pub fn rate(puzzle: &Grid) -> Result<Rating, Verdict> {
    let mut rater = Rater::new(puzzle.rules());
    let puzzles = Grids::from(puzzle);
    let mut engine = Engine::default();
    let answers = engine.run(&puzzles, rater.goal(false));
    let ratings: Vec<_> = rater.ratings(&puzzles, answers).collect();
    ratings[0].map(|rating| rating.expect("this rater has no ceiling"))
}

/// The steps that solve a puzzle, as far as the scale's techniques go, or its verdict if it is not unique.
pub fn explain(puzzle: &Grid) -> Result<Vec<Step>, Verdict> {
    let mut rater = Rater::new(puzzle.rules());
    let puzzles = Grids::from(puzzle);
    let mut engine = Engine::default();
    let answers = engine.run(&puzzles, rater.goal(false));
    rater.explain(&puzzles, answers, 0, &Symbols::default(), usize::MAX).map(|explanation| explanation.steps)
}
