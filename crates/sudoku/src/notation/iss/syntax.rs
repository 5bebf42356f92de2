//! How the text looks, and the conventions that reading and writing share.

use xdoku_base::sort;

use crate::board::Shape;
use crate::notation::setting::{column_of, ray, row_of};

/// A coordinate is one character in this base, which limits the side.
pub(super) const BASE: u32 = 17;
pub const MAX_SIDE: usize = BASE as usize - 1;

/// The items that hold all others up to an [`END`].
pub(super) const GROUPS: [&str; 3] = ["Or", "And", "Replicate"];
pub(super) const END: &str = "End";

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
        let is_wordlike = word.len() >= 7 && 5 * word.matches(char::is_lowercase).count() >= 3 * word.len();
        (is_name(word) && is_wordlike) || GROUPS.contains(&word) || word == END
    };
    let Some((head, arguments)) = line.split_once('~') else { return line[1..].split('.').all(is_switch) };
    head.split('.').map(str::trim).all(|word| word.is_empty() || is_name(word))
        && (head.contains(char::is_alphabetic) || arguments.trim_start().starts_with(['R', 'r']))
}

/// Whether a word after some space is more of the same text.
pub fn goes_on(before: &str, word: &str) -> bool {
    before.ends_with('~') || word.starts_with('~') || is_meant(word)
}

/// The items of a text that are in no group, so that a whole group counts as one.
pub struct Outline<'a> {
    pub items: Vec<&'a str>,
    /// Whether the text ends inside a group.
    pub is_open: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut items = Vec::new();
        let mut depth = 0usize;
        for item in text.trim_start_matches('.').split('.') {
            items.extend((depth == 0).then_some(item));
            match item.split('~').next().map(str::trim) {
                Some(END) => depth = depth.saturating_sub(1),
                Some(name) if GROUPS.contains(&name) => depth += 1,
                _ => {}
            }
        }
        Self { items, is_open: depth > 0 }
    }
}

/// What `RegionSameValues` binds: the largest of the rows, the columns and these other regions.
pub(super) fn largest_regions(shape: Shape, mut regions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    regions.extend((0..shape.rows()).map(|row| row_of(shape, row * shape.columns())));
    regions.extend((0..shape.columns()).map(|column| column_of(shape, column)));
    let size = regions.iter().map(Vec::len).max();
    regions.retain(|cells| Some(cells.len()) == size);
    sort::ascending(&mut regions);
    regions.dedup();
    regions
}

/// The diagonal of a little killer, whose first cell says which way it runs.
pub(super) fn diagonal_from(shape: Shape, start: usize) -> Option<Vec<usize>> {
    let cell = shape.cell(start);
    let step = match (cell.row(), cell.column()) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column == shape.columns() - 1 => (-1, -1),
        (row, _) if row == shape.rows() - 1 => (-1, 1),
        _ => return None,
    };
    Some(ray(shape, start, step))
}
