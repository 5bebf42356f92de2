//! For puzzle makers: minimality, new puzzles, and isomorphs.

mod canonical;
mod dig;
mod generate;
mod isomorph;
mod minimal;
mod random;

pub use canonical::canonical;
pub(crate) use canonical::check_canonical;
pub use generate::{Generated, Generator, Symmetry};
pub use isomorph::random_isomorph;
pub use minimal::{best_given, minimize, redundant_givens};
pub(crate) use random::random_order;
