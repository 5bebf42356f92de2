//! Exact cover: choose options so that every primary item is covered once, and no secondary item twice. Items may
//! also have colours and multiplicities, as in Knuth's DLX2 and DLX3. Nothing here knows of Sudoku.
//!
//! ```
//! use xdoku::cover::{Builder, Search, verify};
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
//! # Ok::<(), xdoku::cover::CoverError>(())
//! ```

mod bitset;
mod bounded;
mod counting;
pub(crate) mod dlx;
mod links;
mod memo;
mod problem;
mod search;
mod text;
pub(crate) mod tree;
mod verify;
mod walker;

pub use dlx::ItemChoice;
pub use problem::{Builder, CoverError, Problem};
pub use search::{End, Method, Outcome, Search, Solutions};
pub use text::{TextError, TextProblem};
pub use verify::{Violation, verify};
