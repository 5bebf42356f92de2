//! From what is stored to bytes that can be cut into records. Nothing here knows what a Sudoku is.

pub mod buffer;
#[cfg(any(feature = "parquet", feature = "zip"))]
pub mod guard;
pub mod limits;
pub mod lines;
#[cfg(any(feature = "parquet", feature = "zip"))]
pub mod section;
pub mod source;
pub mod store;
pub mod stored;
pub mod unpack;
