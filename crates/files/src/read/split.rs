//! From bytes to values, by each container's own grammar. Nothing here knows what a Sudoku is.

#[cfg(any(feature = "numpy", feature = "parquet"))]
pub mod columns;
pub mod delimited;
#[cfg(any(feature = "parquet", feature = "zip"))]
mod guard;
pub mod lines;
pub mod list_text;
#[cfg(feature = "numpy")]
pub mod npy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod pickle;
#[cfg(any(feature = "parquet", feature = "zip"))]
pub mod section;
pub mod store;
mod unfold;
pub mod value;
#[cfg(feature = "spreadsheets")]
pub mod workbook;
pub mod xml;
#[cfg(feature = "zip")]
pub mod zip;

/// The longest line, and the longest string in a document.
pub const MAX_LINE: usize = 1 << 20;
/// The deepest nesting in a document.
const MAX_DEPTH: usize = 16;
/// The most that is held in memory whole: a pickle, what it unfolds to, or XML.
pub const MAX_WHOLE: usize = 256 << 20;
