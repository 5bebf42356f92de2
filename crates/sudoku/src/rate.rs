//! How hard a puzzle is for a person, on Sudoku Explainer's scale, and the steps that solve it.
//!
//! ```
//! use xdoku_sudoku::rate::{Grade, explain, rate};
//!
//! let puzzle = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736".parse()?;
//! let (rating, steps) = (rate(&puzzle).unwrap(), explain(&puzzle).unwrap());
//! assert_eq!(steps.iter().map(|step| step.difficulty()).max(), Some(rating.difficulty()));
//! assert!(rating.grade() < Grade::Extreme);
//! # Ok::<(), xdoku_sudoku::board::BoardError>(())
//! ```
//!
//! For many puzzles, a [`Rater`] is quicker, and so are xdoku's tasks `Rate` and `Explain`.

mod band;
mod board;
mod chains;
mod clues;
mod deduction;
mod difficulty;
mod geometry;
mod grade;
mod ladder;
mod one;
mod patterns;
mod rater;
mod rating;
mod scout;
mod sliced;
mod step;
mod technique;
mod words;

pub use band::Band;
pub use difficulty::{Difficulty, RatingError};
pub use grade::Grade;
pub use one::{explain, rate, starting_candidates};
pub use rater::{Explanation, Rater};
pub use rating::Rating;
pub use step::Step;
pub use technique::Technique;
