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
//! | spread one heavy puzzle over all cores | [`EnginePool`] |
//! | read files, and write tables and boards | [`mod@format`], [`format::write`] |
//! | stream work of your own through threads | [`batch`] |
//! | make, minimise and deduplicate puzzles | [`make`] |
//! | rate puzzles, and explain their steps | [`mod@rate`] |
//! | time solvers against each other | [`mod@bench`] |
//! | solve any exact-cover problem | [`cover`] |

#![warn(missing_docs)]

pub mod bench;
pub mod pipeline;
mod report;
pub mod task;

pub use xdoku_base::names::UnknownName;
pub use xdoku_base::simd::SimdLevel;
pub use xdoku_base::threads as batch;
pub use xdoku_cover as cover;
pub use xdoku_sudoku::board::{
    BoardError, Breach, Cell, Clash, Grid, Grids, House, HouseKind, Rules, Shape, Symbols, Variant,
};
pub use xdoku_sudoku::solve::{
    Answer, Answers, Disagreement, Engine, EnginePool, Goal, Solver, Strategy, Tuning, Verdict, compare,
    solve,
};
pub use xdoku_sudoku::{make, rate};

/// Reading puzzles in whatever layout they come, and writing them.
pub mod format {
    pub use xdoku_files::*;
    pub use xdoku_sudoku::notation::draw::{draw_bordered, draw_iss, draw_line, draw_matrix, draw_regions};
    pub use xdoku_sudoku::notation::export::{write_cnf, write_dlx};
    pub use xdoku_sudoku::notation::is_variant_text;
    pub use xdoku_sudoku::notation::rules_text::rules_text;
}

/// The examples of the library's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
