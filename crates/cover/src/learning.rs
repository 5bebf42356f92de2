//! Clause learning: the problem as clauses, for a SAT solver.
//!
//! A search meets the same small contradiction again below every unrelated choice. A SAT solver learns a clause from
//! it once: Marques-Silva and Sakallah, "GRASP: A Search Algorithm for Propositional Satisfiability" (1999).
//!
//! `clauses` is the encoding, with `cardinality` for the bounds. `learner` gives it to `batsat`, and `dimacs` writes it
//! for another solver. `guide` gets the solutions from it in the order of a search.
//! xdoku's Sudoku solver uses [`Learner`] directly.

pub(crate) mod cardinality;
pub(crate) mod clauses;
pub(crate) mod dimacs;
pub(crate) mod guide;
pub(crate) mod learner;

pub use learner::{Learner, Lesson};
