//! Exact cover: choose options so that every primary item is covered once, and no secondary item twice. Items may
//! also have colours and multiplicities, as in Knuth's DLX2 and DLX3. Nothing here knows of Sudoku.
//!
//! ```
//! use xdoku_cover::{Builder, Search, verify};
//!
//! let mut builder = Builder::new();
//! for item in ["a", "b", "c"] {
//!     builder.primary(item)?;
//! }
//! builder.option(["a", "b"])?;
//! builder.option(["b", "c"])?;
//! builder.option(["c"])?;
//! let problem = builder.build();
//!
//! let solutions: Vec<Vec<usize>> = Search::new(&problem).solutions().collect();
//! assert_eq!(solutions, [[0, 2]]);
//! assert!(verify(&problem, &solutions[0]).is_ok());
//! # Ok::<(), xdoku_cover::CoverError>(())
//! ```

mod apart;
mod big;
mod bitset;
mod bounded;
mod builder;
mod choice;
mod counting;
mod cut;
pub mod dlx;
mod frontier;
mod links;
mod memo;
mod order;
mod parts;
mod plan;
mod probe;
mod problem;
mod restarts;
mod run;
mod search;
mod seek;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tree;
mod tree_count;
mod verify;
mod walker;

pub use big::Count;
pub use builder::Builder;
pub use dlx::ItemChoice;
pub use problem::{CoverError, Problem};
pub use run::{End, Method};
pub use search::{Estimate, Guess, Outcome, Search, Share, Solutions, Tally};
pub use text::{TextError, TextProblem};
pub use verify::{Violation, verify};
