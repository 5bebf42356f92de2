//! How the text looks, and the conventions that reading and writing share.

use crate::board::Shape;
use crate::notation::setting::ray;

/// A coordinate is one character in this base, which limits the side.
pub(super) const BASE: u32 = 17;
pub const MAX_SIDE: usize = BASE as usize - 1;

pub(super) fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether a text starts with an item. A board of letters and dots must not pass for one.
pub fn is_meant(text: &str) -> bool {
    let first = text.starts_with(['.', '#']).then(|| content_lines(text).next()).flatten();
    let Some(line) = first.filter(|line| line.starts_with('.')) else { return false };
    let is_name =
        |word: &str| word.starts_with(char::is_uppercase) && word.chars().all(|c| c.is_ascii_alphabetic());
    let is_switch = |word: &str| {
        is_name(word) && word.len() >= 7 && 5 * word.matches(char::is_lowercase).count() >= 3 * word.len()
    };
    let Some((head, arguments)) = line.split_once('~') else { return line[1..].split('.').all(is_switch) };
    head.split('.').map(str::trim).all(|word| word.is_empty() || is_name(word))
        && (head.contains(char::is_alphabetic) || arguments.trim_start().starts_with(['R', 'r']))
}

/// Whether a word after some space is more of the same text.
pub fn goes_on(before: &str, word: &str) -> bool {
    before.ends_with('~') || word.starts_with('~') || is_meant(word)
}

/// The diagonal of a little killer, whose first cell says which way it runs.
pub(super) fn diagonal_from(shape: Shape, start: usize) -> Option<Vec<usize>> {
    let cell = shape.cell(start);
    let last = shape.side() - 1;
    let step = match (cell.row(), cell.column()) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column == last => (-1, -1),
        (row, _) if row == last => (-1, 1),
        _ => return None,
    };
    Some(ray(shape, start, step))
}
