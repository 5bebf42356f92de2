#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod backtrack;
mod bitset;
mod cheapest;
mod count;
#[doc(hidden)]
pub mod dlx;
mod hash;
#[doc(hidden)]
pub mod learning;
mod linear;
mod plan;
mod problem;
mod reasoning;
mod restarts;
mod run;
mod search;
mod settings;
mod sort;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tree;

pub use count::Count;
pub use problem::builder::Builder;
pub use problem::error::CoverError;
pub use problem::numbered::Problem;
pub use problem::verify::{Violation, verify};
pub use reasoning::shortage::Shortage;
pub use run::End;
pub use search::cheapest::{Cheapest, PricedCover};
pub use search::distinct::Distinct;
pub use search::estimate::{Estimate, Guess};
pub use search::setup::Search;
pub use search::share::Share;
pub use search::solutions::Solutions;
pub use search::tally::Tally;
pub use settings::{BranchingRule, ItemChoice, Method};
pub use symmetry::group::TooSymmetric;
#[doc(inline)]
pub use text::{error::TextError, problem::TextProblem};
pub use xdoku_base::simd::SimdLevel;
pub use xdoku_base::threads::Threads;
