//! Racing solvers on Sudoku puzzles.

mod controls;
pub(super) mod grades;
mod inside;
pub(super) mod measure;
mod outside;
mod workload;
