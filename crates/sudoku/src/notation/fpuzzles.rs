//! The JSON of f-puzzles, which SudokuPad and most solvers of variants take too.

mod clue;
mod drawings;
mod read;
mod syntax;
mod write;

pub use read::{read, says_more_than_sudoku};
pub use syntax::is_meant;
pub use write::{document_in, text_of};
