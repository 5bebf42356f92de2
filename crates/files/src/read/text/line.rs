//! What one line of plain text is.

use std::sync::Arc;

use xdoku_sudoku::notation::cells::Notation;
use xdoku_sudoku::notation::find_on;
use xdoku_sudoku::notation::marks::{Mark, plain};
use xdoku_sudoku::notation::text::damage::is_damaged;
use xdoku_sudoku::notation::text::drawing::row_of;
use xdoku_sudoku::notation::text::frames::{is_comment, is_frame, words};
use xdoku_sudoku::notation::text::grid::is_only_a_rule;
use xdoku_sudoku::notation::text::line::{Line, is_like_items, read_line, read_variant_line};
use xdoku_sudoku::notation::text::row::row_in;
use xdoku_sudoku::solve::Verdict;

use crate::read::bytes::lines::text_of;
use crate::read::error::Fault;
use crate::read::names::{has_word, is_missing_value};
use crate::read::phrases::{Reach, may_name_variant, variant_named};

pub enum Kind {
    Blank,
    /// A horizontal rule.
    Frame,
    Comment,
    /// A whole board, with whatever stands beside it.
    Board(Box<Line>),
    Row(Vec<Mark>),
    /// What is left of a board, or one of our verdicts in the place of one.
    Damage,
    /// Anything else, which may be a title.
    Prose,
}

/// The first of these kinds that fits a line. In a file of grids, `is_inside` says that a board still lacks rows.
pub fn kind_of(original: &str, notation: Notation, is_grid: bool, is_inside: bool) -> Kind {
    let line = &*plain(original);
    let side = notation.side;
    if is_blank(line, side, is_grid) {
        return Kind::Blank;
    } else if let Some(marks) = notation.shape.filter(|_| is_grid).and_then(|shape| row_of(shape, line)) {
        return Kind::Row(marks);
    }
    let is_empty_board = !is_grid && line.trim().len() == notation.area() && !line.contains(['=', '+', ' ']);
    let is_whole = |marks: &Vec<Mark>| marks.len() == side && !marks.contains(&Mark::Word);
    if !is_empty_board && is_only_a_rule(line, side) {
        Kind::Frame
    } else if is_comment(line) {
        Kind::Comment
    } else if is_verdict(line) {
        Kind::Damage
    } else if let Some(found) = read_variant_line(original, notation).or_else(|| read_line(line, notation)) {
        Kind::Board(found.into())
    } else if let Some(marks) = row_in(line, side, is_inside).filter(|marks| is_grid || is_whole(marks)) {
        Kind::Row(marks)
    } else if is_damaged(line, side)
        || (line.starts_with('.') && is_like_items(line))
        || line.trim() == "\"\""
    {
        // A table of one column writes a missing value as two quotes.
        Kind::Damage
    } else if line.chars().all(is_frame) {
        Kind::Blank
    } else {
        Kind::Prose
    }
}

/// Nothing but empty fields may be a row of a grid. They are never a whole board, but a spreadsheet's empty row.
fn is_blank(line: &str, side: usize, is_grid: bool) -> bool {
    let fields = |delimiters: &[char]| line.matches(delimiters).count() + 1;
    match is_grid {
        true => line.trim().is_empty() && fields(&['\t']) < side,
        false => line.trim().is_empty() || (title_in(line).is_empty() && fields(&[',', ';']) >= 16),
    }
}

/// Whether a line is what our own output has in place of a board.
pub fn is_verdict(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_cell = |word: &str| word.starts_with('r') && word.ends_with(|c: char| c.is_ascii_digit());
    match words.next() {
        Some("conflict") => words.all(is_cell),
        // A table of one column may have quotes round the last two.
        Some("invalid:" | "refused:" | "malformed:" | "\"refused:" | "\"malformed:") => true,
        Some(word) => {
            (word == "refused" || Verdict::ALL.iter().any(|verdict| verdict.name() == word))
                && words.next().is_none()
        }
        None => false,
    }
}

/// Whether a line has words, and is not a record that has lost its puzzle, such as `None` or `17,ERROR,easy`.
pub fn could_be_heading(line: &str) -> bool {
    let is_id = |field: &str| field.contains(|c: char| c.is_ascii_digit()) && !field.contains(' ');
    let has_id = line.split_once([',', ';', '\t', '|']).is_some_and(|(first, _)| is_id(first));
    line.contains(char::is_alphabetic) && !has_id && !is_missing_value(line.trim())
}

/// The title in force after a line, given the one before it. A title or a comment that names a variant casts doubt on
/// every later puzzle, up to one that brings rules of its own, or a title such as `Classic Sudoku`.
pub fn heading_after(line: &[u8], before: Option<Arc<str>>) -> Option<Arc<str>> {
    let brings_rules = || line.iter().any(|byte| b"~/{<".contains(byte)) && find_on(&text_of(line)).is_some();
    // HoDoKu's library, whose lines start as `:0604:` does, has only classic puzzles.
    let is_from_library = matches!(line, [b':', b'0'..=b'9', _, _, _, b':' | b'-', ..]);
    let names_classic =
        || is_from_library || (has_word(&text_of(line), &["classic"]) && !has_board(&text_of(line)));
    heading_in(line).or_else(|| before.filter(|_| !brings_rules() && !names_classic()))
}

/// The line, if it is a title or a comment that names a variant.
pub fn heading_in(line: &[u8]) -> Option<Arc<str>> {
    if !may_name_variant(line) {
        return None;
    }
    let line = text_of(line);
    variant_named(&line, Reach::Title, None).filter(|_| !has_board(&line)).map(|_| title_in(&line).into())
}

/// Why such a line is malformed among records with fields. Passed over, it would leave them under the wrong rules.
pub fn fault_of_heading(line: &[u8]) -> Option<Fault> {
    heading_in(line)
        .map(|_| "the line names a variant: give the rules in a field `rules` of each record".into())
}

fn has_board(line: &str) -> bool {
    let cells = line.matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '_' | '-' | '*')).count();
    let has_long_word =
        words(line).any(|word| word.len() >= 16 && word.contains(|c: char| c.is_ascii_digit() || c == '.'));
    let has_many_cells = cells >= 16 && line.matches(char::is_numeric).count() >= 12;
    !is_comment(line) && (has_long_word || has_many_cells || find_on(line).is_some())
}

/// A title without the empty fields that a spreadsheet puts after it.
pub fn title_in(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';')
}

/// The cells of a row that is nothing but digits and dots, in one word or with spaces and bars between them all.
#[inline]
pub fn plain_row(line: &[u8], side: usize) -> Option<Vec<Mark>> {
    let is_one_word = line.len() == side;
    let mut marks = Vec::with_capacity(side);
    let mut after_cell = false;
    for &byte in line {
        match byte {
            b' ' | b'|' => after_cell = false,
            _ if after_cell && !is_one_word => return None,
            b'0'..=b'9' | b'.' => {
                marks.push(Mark::of_char(byte.into()));
                after_cell = true;
            }
            _ => return None,
        }
    }
    (marks.len() == side).then_some(marks)
}
