//! Looking for one solution by many short searches, each of which learns from those before.
//!
//! A long search is mostly the price of a bad early choice, so starting again is quicker: see Gomes, Selman and Kautz,
//! "Boosting Combinatorial Search Through Randomization" (1998).

pub(crate) mod attempts;
pub(crate) mod trial;
