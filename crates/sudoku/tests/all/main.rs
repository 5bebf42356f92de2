//! The tests of this crate, as one program.

mod answers;
mod board;
mod classes;
mod clues;
mod common;
mod constraints;
mod estimate;
mod fpuzzles;
mod iss;
mod lanes;
mod make;
mod random_rules;
mod rate;
mod seeds;
mod shapes;
mod strategies;
mod uniform;
