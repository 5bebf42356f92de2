//! The tests of the public API, as one program.

mod brute_force;
mod cheapest;
mod distinct;
mod methods;
mod problems;
mod proofs;
mod shares;
mod text;
