//! How a document looks, and the names that reading and writing share.

use crate::board::Variant;

/// The rules that SudokuPad's `metadata` can switch on.
pub(super) const METADATA_RULES: [(&str, Variant); 2] =
    [("antiknight", Variant::AntiKnight), ("antiking", Variant::AntiKing)];
/// The keys of what is only drawn.
pub(super) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// The directions of a little killer, as rows down and columns right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// Whether a text is an object with a size, and a grid whose cells are objects.
pub fn is_meant(text: &str) -> bool {
    let has_objects = |rest: &str| rest.chars().filter(|c| !c.is_whitespace()).take(4).eq(":[[{".chars());
    text.starts_with('{') && text.contains("\"size\"") && text.split("\"grid\"").skip(1).any(has_objects)
}
