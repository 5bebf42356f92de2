//! The board in a model's answer.
//!
//! ```
//! use xdoku_sudoku::board::{Grid, Symbols};
//! use xdoku_sudoku::notation::answer::{self, NoAnswer};
//!
//! let puzzle: Grid = "1..4....2......3".parse()?;
//! let read = |text| answer::read(text, &puzzle, &Symbols::default());
//! let digits = vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3];
//! assert_eq!(read("So it is <answer>1234 3412 2341 4123</answer>"), Ok(digits));
//! assert_eq!(read("<think>1234341223414123?</think>"), Err(NoAnswer::OnlyThinking));
//! # Ok::<(), xdoku_sudoku::board::BoardError>(())
//! ```
//!
//! The text is narrowed in steps, each in a file of its own:
//!
//! | File | Step |
//! |---|---|
//! | `json` | Replaces each JSON object by what it says |
//! | `thinking` | Drops the thinking |
//! | `tags` | Finds the last answer tag and the last box, which overrule the drafts before them |
//! | `cues` | Finds words that do so too, such as `Final answer:` |
//! | `runs` | Finds the runs of cells among the words |
//! | `boards` | Puts runs together as boards, and takes the last, with any rows that correct it |
//! | `coding` | Turns its numbers into digits, since they may be a network's classes or tokens |
//!
//! No step knows the solution, so of several boards the right one is never preferred.

mod boards;
mod coding;
mod cues;
mod json;
mod reason;
mod runs;
mod tags;
mod text;
mod thinking;

pub use coding::from_numbers;
pub use reason::NoAnswer;
pub use text::read;
