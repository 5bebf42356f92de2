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
//! | read files, and write tables and boards | [`mod@format`], [`format::write`] |
//! | make puzzles | [`task::Generate`], [`make`] |
//! | rate puzzles, and explain their steps | [`task::Rate`], [`task::Explain`], [`rate`] |
//! | time solvers against each other | [`mod@bench`] |
//! | solve any exact-cover problem | [`cover`] |

#![warn(missing_docs)]

pub mod bench;
pub mod pipeline;
mod report;
pub mod task;

pub use xdoku_base::simd::SimdLevel;
#[doc(inline)]
pub use xdoku_cover as cover;
pub use xdoku_sudoku::board::{
    BoardError, Breach, Cell, Clash, Grid, Grids, Layout, Rules, Shape, Symbols, Variant,
};
pub use xdoku_sudoku::solve::{
    Answer, Answers, Disagreement, Engine, Goal, Solver, Strategy, Tuning, Verdict, solve,
};

/// Reading puzzles and exact-cover problems, in whatever layout they come.
pub mod format {
    pub use xdoku_files::{
        InputFormat, Predictions, ReadError, ReadOptions, Reader, Record, Records, read_problem,
    };

    /// Writing what a task finds, in every output format.
    pub mod write {
        pub use xdoku_files::write::{
            Booklet, Column, ColumnKind, Finding, Format, Loss, Paper, Role, Schema, Shown, Subject, Value,
            Writer,
        };
    }
}

/// What kind of puzzle [`task::Generate`] makes.
pub mod make {
    pub use xdoku_sudoku::make::{ClueKind, Generated, Generator, Symmetry};
}

/// The ratings and steps that [`task::Rate`] and [`task::Explain`] give.
pub mod rate {
    pub use xdoku_sudoku::rate::{Band, Grade, Rating, Step};
}

/// The examples of the library's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
