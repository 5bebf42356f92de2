//! An exact-cover engine and batch Sudoku solver.
//!
//! ```
//! use xdoku::{Engine, Goal, Grid, Verdict};
//!
//! let puzzle: Grid = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736".parse()?;
//! assert!(!puzzle.is_valid_row(0, 3, 9));
//!
//! let mut engine = Engine::default();
//! let answer = engine.answer(&puzzle, Goal::SOLVE);
//! assert_eq!(answer.verdict(), Verdict::Unique);
//! assert!(answer.solution().is_some_and(|solution| solution.is_solution_of(&puzzle)));
//! # Ok::<(), xdoku::BoardError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | hold and check boards | [`Grid`], [`Grids`], [`Rules`] |
//! | solve one puzzle | [`solve()`], [`Engine::answer`] |
//! | ask any of the command's questions of a file or an array, on all cores | [`task`], [`pipeline`] |
//! | solve a batch on one thread | [`Engine`], [`Goal`], [`Strategy`], or a [`Solver`] of your own |
//! | spread one heavy puzzle over all cores | [`Crew`] |
//! | read files, and write tables and boards | [`mod@format`], [`format::write`] |
//! | stream work of your own through threads | [`batch`] |
//! | make, minimise and deduplicate puzzles | [`make`] |
//! | rate puzzles, and explain their steps | [`mod@rate`] |
//! | time solvers against each other | [`mod@bench`] |
//! | solve any exact-cover problem | [`cover`] |

pub mod batch;
pub mod bench;
pub mod cover;
mod deadline;
pub mod format;
pub mod make;
mod names;
pub mod pipeline;
mod random;
pub mod rate;
mod simd;
mod solve;
mod sudoku;
pub mod task;

pub use names::UnknownName;
pub use simd::SimdLevel;
pub use solve::{
    Answer, Answers, Crew, Disagreement, Engine, Goal, Solver, Strategy, Tuning, Verdict, compare, solve,
};
pub use sudoku::{
    BoardError, Breach, Cell, Clash, Grid, Grids, House, HouseKind, Rules, Shape, Symbols, Variant,
};

/// The examples of the library's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
