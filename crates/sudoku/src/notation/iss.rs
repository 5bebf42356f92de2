//! The text of the Interactive Sudoku Solver: items such as `.Cage~10~R1C1~R1C2`, one after another.

mod pair_key;
mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{MAX_SIDE, goes_on, is_meant};
pub use write::{constraints_text, text_of};
