//! Whether text that could not be read might be a puzzle all the same, so that no other board is taken in its place.

use super::rows::{is_frame, is_scientific};

/// The fewest rows, and the fewest cells in a row, that look like a grid.
const FEW_ROWS: usize = 3;
const FEW_CELLS: usize = 4;

/// Whether a text has a puzzle of about this side in some notation, known or not: a long word of cells, a few rows of
/// them, or enough digits to list the givens by their places.
pub fn could_hold_board(text: &str, side: usize) -> bool {
    let words = || text.split(is_frame).filter(|word| side > 9 || !is_hash(word));
    let digits: usize = words().map(digits_in).sum();
    let rows: Vec<&str> = text.lines().filter(|line| is_row(line)).collect();
    digits >= (side * side * 2 / 5).max(12)
        || words().any(|word| is_cells(word, side) || is_scientific(word))
        || (rows.len() >= FEW_ROWS && rows.iter().map(|row| digits_in(row)).sum::<usize>() >= FEW_ROWS)
}

fn digits_in(text: &str) -> usize {
    text.matches(char::is_numeric).count()
}

fn is_hash(word: &str) -> bool {
    word.len() >= 16
        && word.contains(char::is_alphabetic)
        && word.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
}

/// Whether all but the digits among the parts are the same, as blanks are.
fn have_one_blank<'a>(parts: impl Iterator<Item = &'a str>) -> bool {
    let mut others = parts.filter(|part| !part.chars().all(char::is_numeric));
    others.next().is_none_or(|first| others.all(|other| other == first))
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

fn is_cells(word: &str, side: usize) -> bool {
    let (length, digits) = (word.chars().count(), digits_in(word));
    // A number of sixteen digits is an id, but sixteen cells with blanks are a small board.
    let least = if digits < length { 16 } else { (side * side / 3).max(12) };
    let has_letters = side > 9 && 3 * length >= side * side && word.contains(['.', '0']);
    has_letters
        || (length >= least && digits >= FEW_ROWS && length - digits != 1 && have_one_blank(characters(word)))
}

fn is_row(line: &str) -> bool {
    let cells = line.rsplit(':').next().unwrap_or(line);
    let words: Vec<&str> = cells.split(is_frame).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] if word.len() >= FEW_CELLS => digits_in(word) > 0 && have_one_blank(characters(word)),
        _ => {
            (words.len() >= FEW_CELLS || cells.matches(['&', ',', '\t']).count() >= 8)
                && have_one_blank(words.into_iter())
        }
    }
}
