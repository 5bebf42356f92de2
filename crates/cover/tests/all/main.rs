//! The tests of the public API, as one program.

mod brute_force;
mod methods;
mod problems;
mod shares;
mod text;
