//! What xdoku's solvers share: vectors, threads, a clock and seeded choices.
//!
//! This crate is a part of [xdoku](https://docs.rs/xdoku), and its names may change with any version.

pub mod deadline;
pub mod names;
pub mod random;
pub mod simd;
pub mod threads;
