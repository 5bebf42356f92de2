//! The linear relaxation, in which an option may be chosen in part.
//!
//! Its least cost is a bound on that of any solution, and if it has no solution then the problem has none. `program`
//! is the problem as inequalities, `domain` is the variables that are still free, and `simplex` solves for those.
//! A `vector` is a row of its inverse.

pub(crate) mod domain;
pub(crate) mod program;
pub(crate) mod simplex;
pub(crate) mod vector;
