//! The limits that bound the reader's memory. `docs/formats.md` states them.

/// The longest line, and the longest record or string in a document.
pub const MAX_LINE: usize = 1 << 20;
/// The deepest nesting in a document.
pub const MAX_DEPTH: usize = 16;
/// The most that is held in memory whole: a pickle, what it unfolds to, or XML.
pub const MAX_WHOLE: usize = 256 << 20;
