//! Sudoku: boards and their notations, the solvers, the rater and the generator. It opens no files.
//!
//! This crate is a part of [xdoku](https://docs.rs/xdoku), which has the documented paths to what is here.

pub mod board;
mod error;
pub mod make;
pub mod notation;
pub mod rate;
pub mod solve;
