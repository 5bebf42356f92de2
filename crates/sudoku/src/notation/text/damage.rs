//! Whether a text that can't be read was meant as a board, and what is wrong with it.

use super::frames::{is_frame, is_rule, uncommented, words};
use super::row::{cells_of, is_mostly_cells};
use crate::board::Shape;
use crate::notation::cells::{Notation, Sizing, side_of_marks};
use crate::notation::fault::{Fault, Remedy};
use crate::notation::marks::{Mark, stray};

/// The fewest rows, and the fewest cells in a row, that look like a grid.
const FEW_ROWS: usize = 3;
const FEW_CELLS: usize = 4;

/// The words of a line before any comment, with where each starts.
pub fn words_of(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = uncommented(line).split(|c| is_frame(c) || matches!(c, '=' | '<' | '>'));
    words.filter(|word| !word.is_empty()).map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

/// Whether a line with no board on it has the remains of one.
pub fn is_damaged(line: &str, side: usize) -> bool {
    let area = side * side;
    let is_long = |word: &str| 3 * word.len() >= area && word.len() >= 12 && is_mostly_cells(word, side);
    let has_strange_symbols =
        |word: &str| side >= 9 && word.chars().count().abs_diff(area) < side && digits_in(word) >= side;
    let is_remains = |(_, word)| is_long(word) || has_strange_symbols(word) || is_scientific(word);
    let is_spread = || 4 * line.matches(|c| !is_frame(c)).count() >= 3 * area && is_mostly_cells(line, side);
    !is_rule(line) && (words_of(line).any(is_remains) || is_spread())
}

/// Whether a text has a puzzle of about this side in some notation, known or not: a long word of cells, a few rows of
/// them, or enough digits to list the givens by their places. No other board may then be taken in its place.
pub fn could_hold_board(text: &str, side: usize) -> bool {
    let words = || words(text).filter(|word| side > 9 || !is_hash(word));
    let rows = || text.lines().filter(|line| is_like_a_row(line));
    words().map(digits_in).sum::<usize>() >= (side * side * 2 / 5).max(12)
        || words().any(|word| is_like_cells(word, side) || is_scientific(word))
        || (rows().count() >= FEW_ROWS && rows().map(digits_in).sum::<usize>() >= FEW_ROWS)
}

/// Why a line holds no puzzle.
pub fn why_no_board(line: &str, notation: Notation) -> Fault {
    let longest =
        words_of(line).max_by_key(|(start, word)| (is_scientific(word), word.len(), usize::MAX - start));
    let (start, text) = match longest {
        Some((start, word)) if word.len() >= 2 * notation.side || is_scientific(word) => (start, word),
        _ => (0, line.trim_matches(is_frame)),
    };
    let marks = cells_of(text);
    let fault = miscounted(&marks, notation);
    match fault.remedy {
        Some(_) => fault,
        None => diagnose(text, line[..start].chars().count(), notation.side, fault.cause).into(),
    }
}

/// The fault of cells that are too few or too many.
pub fn miscounted(marks: &[Mark], notation: Notation) -> Fault {
    let cause = format!("{} cells, {} expected", marks.len(), notation.area());
    let of_any_size = Notation { sizing: Sizing::Any, shape: None, ..notation };
    match side_of_marks(marks).map(|side| of_any_size.with_side(side).board(marks)) {
        Some(Err(fault))
            if notation.sizing != Sizing::Fixed && matches!(fault.remedy, Some(Remedy::GiveLayout(_))) =>
        {
            fault
        }
        Some(Ok(board)) if board.side() != notation.side && board.is_convincing() => {
            Fault::with_remedy(cause, Remedy::AnySize)
        }
        _ if marks.len().isqrt() > Shape::MAX_SIDE => format!("{cause} (the limit for a side is 49)").into(),
        _ => cause.into(),
    }
}

/// Whether a word has a puzzle's share of blanks, as no solution, id or figure of that length has.
pub fn has_many_blanks(word: &str) -> bool {
    let blanks = word.matches(['.', '0']).count();
    word.len() >= 16
        && 8 * blanks >= word.len()
        && !word.contains(char::is_whitespace)
        && word.is_ascii()
        && 2 * word.matches(|c: char| c.is_ascii_digit() || c == '.').count() > word.len()
}

/// The real reason why a word is not a board, given the plain one. It starts after `offset` characters of its line.
pub fn diagnose(text: &str, offset: usize, side: usize, plain_cause: String) -> String {
    let odd = text.chars().enumerate().find(|&(_, c)| !is_frame(c) && !Mark::of_char(c).is_plausible(side));
    let count = text.chars().count();
    let is_shortened_number = (side * side - side..side * side).contains(&count)
        && !text.starts_with('0')
        && text.bytes().all(|byte| byte.is_ascii_digit());
    if text.is_empty() {
        "the puzzle is missing".into()
    } else if count < 30 && is_scientific(text) {
        format!("{text} is a number in scientific notation: a spreadsheet destroyed the puzzle's digits")
    } else if !is_mostly_cells(text, side) && !is_damaged(text, side) {
        format!("not a puzzle: \"{}\"", text.chars().take(40).collect::<String>().escape_debug())
    } else if let Some((index, c)) = odd {
        format!("{} at column {}", stray(Mark::Char(c)), offset + index + 1)
    } else if is_shortened_number {
        format!("{plain_cause}; leading zeros may have been stripped")
    } else {
        plain_cause
    }
}

/// Whether a word is a number such as `4.30021E+78`.
fn is_scientific(word: &str) -> bool {
    (word.contains("E+") || word.contains("e+"))
        && word.replace(',', ".").parse().is_ok_and(|number: f64| number >= 1e9)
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

fn is_like_cells(word: &str, side: usize) -> bool {
    let length = word.chars().count();
    let digits = digits_in(word);
    // A number of sixteen digits is an id, but sixteen cells with blanks are a small board.
    let least = if digits < length { 16 } else { (side * side / 3).max(12) };
    let is_large_board = side > 9 && 3 * length >= side * side && word.contains(['.', '0']);
    is_large_board
        || (length >= least && digits >= FEW_ROWS && length - digits != 1 && have_one_blank(characters(word)))
}

fn is_like_a_row(line: &str) -> bool {
    let cells = line.rsplit(':').next().unwrap_or(line);
    match words(cells).collect::<Vec<_>>()[..] {
        [word] if word.len() >= FEW_CELLS => digits_in(word) > 0 && have_one_blank(characters(word)),
        ref words => {
            let is_long = words.len() >= FEW_CELLS || cells.matches(['&', ',', '\t']).count() >= 8;
            is_long && have_one_blank(words.iter().copied())
        }
    }
}
