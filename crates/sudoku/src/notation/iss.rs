//! The text of the Interactive Sudoku Solver: items such as `.Cage~10~R1C1~R1C2`, one after another.

mod automaton_key;
mod base64;
mod items;
mod kinds;
mod pair_key;
mod read;
mod read_board;
mod regex;
mod syntax;
mod write;
mod write_board;
mod write_pairs;
mod writer;

pub use read::read;
pub use syntax::{MAX_SIDE, Outline, goes_on, is_meant};
pub use write::{constraints_text, text_of};
