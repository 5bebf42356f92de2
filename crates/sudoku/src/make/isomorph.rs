//! Shuffles that keep a puzzle's difficulty and its number of solutions.

mod apply;
mod disguise;

mod vector;

pub use apply::random_isomorph;
pub use disguise::Disguise;
