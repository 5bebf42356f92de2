//! Rows that follow each other, and the boards that they make.
//!
//! Only a whole run of rows is cut into boards, so that one which is short of a row never borrows from the next.

use std::ops::Range;

use super::drawing;
use super::frames::{is_comment, is_rule};
use super::row::{cells_counting, cells_of, row_in, row_of_any_size};
use crate::board::{Cell, Shape};
use crate::notation::cells::{Board, Notation, Sizing, is_map};
use crate::notation::fault::{Fault, Remedy};
use crate::notation::marks::{Mark, stray};

/// One line of cells.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub marks: Vec<Mark>,
}

/// The rows of one board.
#[derive(Debug)]
pub struct Rows {
    /// Where they start, or are at fault.
    pub line: u64,
    pub span: Range<usize>,
    /// The cells, less any labels.
    pub marks: Result<Vec<Mark>, Fault>,
}

impl Rows {
    /// Their board, whose side is its own.
    pub fn board(&self, notation: Notation) -> Result<Board, Fault> {
        let marks = self.marks.as_ref().map_err(Fault::clone)?;
        if notation.shape.is_some() {
            return notation.board(marks);
        }
        let side = marks.len().isqrt();
        let board = notation.of_square(side).board(marks)?;
        // Smaller boards that are stacked or side by side make a square too.
        if side > 9 && notation.sizing != Sizing::Fixed && board.largest_digit() <= 9 && board.has_repeats() {
            let cause =
                format!("{side} rows of {side} cells have no digit above 9, so they may be smaller boards");
            return Err(Fault::with_remedy(cause, Remedy::GiveSize));
        }
        Ok(board)
    }
}

/// Whether a line of hyphens or underscores is only a rule, and could not be a row of blanks.
pub fn is_only_a_rule(line: &str, side: usize) -> bool {
    is_rule(line) && (line.contains(['+', '=']) || cells_counting(line, side).len() != side)
}

/// The side of the first whole board in rows among these lines, and the place of its last row.
pub fn first_grid<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let mut run: Vec<Row> = Vec::new();
    let mut has_empty_fields = false;
    for (place, line) in lines.enumerate() {
        let width = run.last().map_or(9, |row| row.marks.len());
        let is_frame =
            is_rule(line) && is_only_a_rule(line, if run.is_empty() { cells_of(line).len() } else { width });
        if line.trim_matches([' ', '\r']).is_empty() || is_comment(line) || is_frame {
            continue;
        }
        let own = row_of_any_size(line).filter(|marks| marks.len() > 10);
        let Some(marks) = own.or_else(|| row_in(line, width, false)) else {
            run.clear();
            continue;
        };
        if marks.len() != width {
            run.clear();
        }
        let width = marks.len();
        run.push(Row { line: 0, span: 0..0, marks });
        // A label on each row adds a cell, and so does a separator at its end.
        let is_labelled = run.len() + 1 == width && has_labels(&run);
        has_empty_fields =
            (has_empty_fields && run.len() > 1) || [",,", ";;", "\t\t"].iter().any(|gap| line.contains(gap));
        let ends_in_separators = run.len() + 1 == width
            && run.iter().all(|row| row.marks[width - 1] == Mark::Empty)
            && (width == 10 || (!has_empty_fields && line.ends_with([',', ';', '\t'])));
        let has_headings =
            run.len() == width && is_column_heading(&run[0], width - 1) && has_labels(&run[1..]);
        let side = if is_labelled || ends_in_separators || has_headings { width - 1 } else { width };
        let has_cells =
            || run.iter().flat_map(|row| &row.marks).any(|mark| !matches!(mark, Mark::Char('-' | '_')));
        if run.len() >= side && Shape::with_side(side).is_ok() && has_cells() {
            return Some((side, place));
        }
    }
    None
}

/// How many rows make one of the usual boards, in a run that starts so.
pub fn rows_needed(run: &[Row], notation: Notation) -> usize {
    notation
        .shape
        .map_or(notation.side, |shape| drawing::rows_needed(shape, run.iter().map(|row| row.marks.len())))
}

/// Cuts a run of rows into boards. Headings and separators are no part of any.
pub fn boards_in(mut run: Vec<Row>, notation: Notation) -> Vec<Rows> {
    drop_separators(&mut run, notation.side);
    let side = match notation.shape {
        Some(_) => rows_needed(&run, notation),
        None => {
            let side = side_of(&run, notation);
            drop_headings(&mut run, side);
            side
        }
    };
    // A number or a date above a whole board is its title.
    let is_whole = |rows: &[Row]| match notation.shape {
        Some(_) => marks_in(rows, notation, side).is_ok(),
        None => rows.iter().all(|row| row.marks.len() == side),
    };
    if run.len() == side + 1 && run[0].marks.len() != run[1].marks.len() && is_whole(&run[1..]) {
        run.remove(0);
    }
    let rows_of = |rows: &[Row], line, marks| Rows {
        line,
        span: rows[0].span.start..rows[rows.len() - 1].span.end,
        marks,
    };
    if run.len().is_multiple_of(side) {
        let board = |rows| match marks_in(rows, notation, side) {
            Ok(marks) => rows_of(rows, rows[0].line, Ok(marks)),
            Err((line, cause)) => rows_of(rows, line, Err(cause.into())),
        };
        return run.chunks(side).map(board).collect();
    }
    // A row is missing or too many somewhere, so any of the boards could be shifted.
    let lines = format!("lines {}-{}", run[0].line, run[run.len() - 1].line);
    let count = ((run.len() + side / 2) / side).max(1);
    let cause = match count {
        1 => format!("the grid on {lines} has {} rows, {side} expected", run.len()),
        _ => format!("the grids on {lines} have {} rows, which is no multiple of {side}", run.len()),
    };
    let malformed = |board: usize| {
        let end = if board + 1 < count { (board + 1) * side } else { run.len() };
        rows_of(&run[board * side..end], run[board * side].line, Err(cause.as_str().into()))
    };
    (0..count).map(malformed).collect()
}

/// The side of a run's boards: the usual one, unless the run is made of whole squares of another.
fn side_of(run: &[Row], notation: Notation) -> usize {
    let Some(first) = run.first() else { return notation.side };
    let width = first.marks.len();
    let is_squares = Shape::with_side(width).is_ok()
        && run.len().is_multiple_of(width)
        && run.iter().all(|row| row.marks.len() == width);
    // Labels on the rows and the columns make a square too, and so do ten boards with a comma after each row.
    let has_extra_cell = width == notation.side + 1
        && (is_column_heading(first, notation.side)
            || run.len() > width
                && run.chunks(notation.side).all(|rows| cells_in(rows, notation.side).is_ok()));
    if is_squares && !has_extra_cell && notation.sizing != Sizing::Fixed { width } else { notation.side }
}

/// Drops the lines of hyphens or of empty fields, unless the other rows have such blanks.
fn drop_separators(run: &mut Vec<Row>, side: usize) {
    for blank in [Mark::Empty, Mark::Char('-'), Mark::Char('_')] {
        let is_separator = |row: &Row| row.marks.iter().all(|&mark| mark == blank);
        if !run.iter().any(is_separator) {
            continue;
        }
        let has_such_blanks = run.iter().any(|row| !is_separator(row) && row.marks.contains(&blank));
        let is_empty_board = blank != Mark::Empty && run.len() == side && run.iter().all(is_separator);
        let part_whole_boards = run.split(is_separator).all(|rows| rows.len().is_multiple_of(side));
        if !is_empty_board && (!has_such_blanks || part_whole_boards) {
            run.retain(|row| !is_separator(row));
        }
    }
}

/// Drops the column headings or empty rows that stand before each board of a run, or after each, or between them.
fn drop_headings(run: &mut Vec<Row>, side: usize) {
    let is_heading =
        |row: &Row| row.marks.iter().all(|&mark| mark == Mark::Empty) || is_column_heading(row, side);
    let stand_at = |first: usize| run.iter().skip(first).step_by(side + 1).all(is_heading);
    // A data frame numbers its columns once, above all its boards.
    let is_numbered = |row: &Row| row.marks.first() == Some(&Mark::Number(0)) && is_column_heading(row, side);
    if run.len() % side == 1 && run.len() > 2 * side && is_numbered(&run[0]) {
        run.remove(0);
        return;
    }
    let first = match run.len() % (side + 1) {
        1 if run.len() == 1 && stand_at(0) => 0,
        // With such rows at both ends, it is open which are the board's.
        0 if stand_at(0) && !stand_at(side) => 0,
        0 if stand_at(side) && !stand_at(0) => side,
        rest if rest == side && run.len() > side && stand_at(side) => side,
        _ => return,
    };
    let mut places = 0..;
    run.retain(|_| places.next().is_some_and(|place| place % (side + 1) != first));
}

fn is_column_heading(row: &Row, side: usize) -> bool {
    let filled = row.marks.iter().filter(|&&mark| mark != Mark::Empty);
    filled.clone().count() >= side && counts_up(filled)
}

fn has_labels(rows: &[Row]) -> bool {
    let firsts = rows.iter().map(|row| &row.marks[0]);
    counts_up(firsts.clone()) || firsts.into_iter().all(|&mark| mark == Mark::Word)
}

/// Whether the marks are 0, 1, 2… or 1, 2, 3… or A, B, C…
fn counts_up<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> bool {
    let numbers_from = |first: u32| marks.clone().zip(first..).all(|(&mark, n)| mark == Mark::Number(n));
    let letters_from = |first: char| marks.clone().zip(first..).all(|(&mark, c)| mark == Mark::Char(c));
    numbers_from(0) || numbers_from(1) || letters_from('A') || letters_from('a')
}

/// The marks of one board's rows. The error has the line at fault.
fn marks_in(rows: &[Row], notation: Notation, side: usize) -> Result<Vec<Mark>, (u64, String)> {
    let Some(shape) = notation.shape else { return cells_in(rows, side) };
    let marks: Vec<&[Mark]> = rows.iter().map(|row| &row.marks[..]).collect();
    drawing::marks_of(notation, shape, &marks).map_err(|(place, cause)| (rows[place].line, cause))
}

/// The cells of a square's rows, less any labels. The error has the line at fault.
fn cells_in(rows: &[Row], side: usize) -> Result<Vec<Mark>, (u64, String)> {
    let are_wider = rows.iter().all(|row| row.marks.len() == side + 1);
    let are_labelled = are_wider && has_labels(rows);
    let end_in_separators = are_wider && rows.iter().all(|row| row.marks[side] == Mark::Empty);
    let mut cells = Vec::with_capacity(side * side);
    for row in rows {
        match row.marks.len() {
            _ if are_labelled => cells.extend_from_slice(&row.marks[1..]),
            count if count == side || end_in_separators => cells.extend_from_slice(&row.marks[..side]),
            count => return Err((row.line, format!("a row of {count} cells, {side} expected"))),
        }
    }
    let is_odd = |mark: &Mark| match *mark {
        Mark::Number(number) => number as usize > side,
        // Among nothing but letters, those may be symbols.
        mark if mark.is_letter() && !cells.iter().any(|other| matches!(other, Mark::Number(_))) => false,
        mark => !mark.is_plausible(side),
    };
    // A map's labels need not be digits of the board.
    let Some(index) = cells.iter().position(is_odd).filter(|_| !is_map(&cells)) else { return Ok(cells) };
    let place = Cell::new(index / side, index % side);
    let cause = match cells[index] {
        Mark::Number(number) => format!("value {number} at {place} in a {side}x{side} grid"),
        mark => format!("{} at {place}", stray(mark)),
    };
    Err((rows[place.row()].line, cause))
}
