//! For puzzle makers: minimality, new puzzles, repairs, neighbours and isomorphs.

mod canonical;
mod census;
mod class;
mod climb;
mod dig;
mod drafts;
mod estimate;
mod fill;
mod full_grid;
mod generate;
mod generated;
mod generator;
mod glance;
mod graded;
mod graded_dig;
mod isomorph;
mod jigsaw;
mod marks;
mod minimal;
mod neighbours;
mod pattern;
mod placements;
mod probe;
mod repair;
mod stir;
mod symmetry;
mod uniform;

pub use canonical::canonical;
pub use canonical::{GridForm, check_canonical};
pub use class::{Class, Classes, class_key};
pub use estimate::{Estimated, check_estimate, estimate};
pub use generated::Generated;
pub use generator::{Draw, Generator};
pub use isomorph::Disguise;
pub use isomorph::random_isomorph;
pub use marks::{plain_marks, true_marks};
pub use minimal::are_minimal;
pub use minimal::{best_given, minimize, redundant_givens};
pub use neighbours::{Exchange, Stem, Stems, complete};
pub use probe::{Prober, is_quick};
pub use repair::{conflict, make_unique};
pub use symmetry::Symmetry;

pub use crate::error::GenerateError;
