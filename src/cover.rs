//! Exact cover. Nothing here knows of Sudoku.

pub(crate) mod dlx;
mod links;
pub(crate) mod tree;

pub use dlx::ItemChoice;
