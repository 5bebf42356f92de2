//! What xdoku's solvers share: vectors, threads, a clock, seeded choices and bit sets.
//!
//! This crate is a part of [xdoku](https://docs.rs/xdoku), and its names may change with any version.

pub mod bits;
pub mod clock;
pub mod deadline;
pub mod names;
pub mod random;
pub mod simd;
pub mod sort;
pub mod threads;
