//! From bytes to values, by each container's own grammar. Nothing here knows what a Sudoku is.

pub mod delimited;
pub mod lines;
pub mod list_text;
pub mod pickle;
pub mod store;
mod unfold;
pub mod value;
pub mod xml;

/// The longest line, and the longest string in a document.
pub const MAX_LINE: usize = 1 << 20;
/// The deepest nesting in a document.
const MAX_DEPTH: usize = 16;
/// The most that is held in memory whole: a pickle, what it unfolds to, or XML.
pub const MAX_WHOLE: usize = 256 << 20;
