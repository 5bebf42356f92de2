//! How hard a puzzle is for a person, on Sudoku Explainer's scale, and the steps that solve it.
//!
//! ```
//! use xdoku_sudoku::rate::{Grade, explain, rate};
//!
//! let puzzle = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736".parse()?;
//! let (rating, steps) = (rate(&puzzle).unwrap(), explain(&puzzle).unwrap());
//! assert_eq!(steps.iter().map(|step| step.difficulty()).max(), Some(rating.difficulty()));
//! assert!(rating.grade() < Grade::Extreme);
//! # Ok::<(), xdoku_sudoku::BoardError>(())
//! ```
//!
//! For many puzzles, [`task::Rate`](crate::task::Rate) and [`task::Explain`](crate::task::Explain) are quicker.

mod bits;
mod board;
mod chains;
mod deduction;
mod geometry;
mod ladder;
mod patterns;
mod rater;
mod scale;
mod sliced;
mod step;
mod technique;
mod words;

pub use rater::{Explanation, Rater};
pub use scale::{Band, Difficulty, Grade, Rating};
pub use step::Step;
pub use technique::Technique;

use crate::board::{Grid, Grids, Symbols};
use crate::solve::{Engine, Verdict};

/// A puzzle's rating, or its verdict if it is not unique. One with constraints, such as cages, is `Malformed`.
pub fn rate(puzzle: &Grid) -> Result<Rating, Verdict> {
    let (mut rater, puzzles, mut engine) =
        (Rater::new(puzzle.rules()), Grids::from(puzzle), Engine::default());
    let answers = engine.run(&puzzles, rater.goal(false));
    let ratings: Vec<_> = rater.ratings(&puzzles, answers).collect();
    ratings[0].map(|rating| rating.expect("this rater has no ceiling"))
}

/// The steps that solve a puzzle, as far as the scale's techniques go, or its verdict if it is not unique.
pub fn explain(puzzle: &Grid) -> Result<Vec<Step>, Verdict> {
    let (mut rater, puzzles, mut engine) =
        (Rater::new(puzzle.rules()), Grids::from(puzzle), Engine::default());
    let answers = engine.run(&puzzles, rater.goal(false));
    rater.explain(&puzzles, answers, 0, &Symbols::default(), usize::MAX).map(|explanation| explanation.steps)
}
