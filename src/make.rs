//! For puzzle makers: minimality, new puzzles, and isomorphs.

mod canonical;
mod class;
mod climb;
mod dig;
mod fill;
mod generate;
mod graded;
mod isomorph;
mod jigsaw;
mod minimal;
mod pattern;
mod stir;

pub(crate) use crate::random::{self, Random, random_order};
pub use canonical::canonical;
pub(crate) use canonical::{GridForm, check_canonical};
pub(crate) use class::{Class, Classes};
pub use generate::{Generated, Generator, Symmetry};
pub(crate) use isomorph::Disguise;
pub use isomorph::random_isomorph;
pub use minimal::{best_given, minimize, redundant_givens};
