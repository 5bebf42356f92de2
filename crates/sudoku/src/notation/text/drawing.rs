//! The rows of a board that is not one square. Those of overlapping grids differ in length where spaces stand for holes:
//!
//! ```text
//! 92.43....   .38...7.2
//! 3...9.....96...9..41.
//!       892......
//! ```

use super::frames::{is_comment, is_frame, is_rule, words};
use crate::board::{Cell, Layout, Shape};
use crate::notation::cells::{Notation, Sizing};
use crate::notation::marks::Mark;
use crate::notation::placing::{overlapping, without_holes};
use crate::notation::rules_text::StatedRules;

/// The cells of a whole 9×9 grid, which may stand on a line of its own.
const GRID: usize = Layout::GRID_SIDE * Layout::GRID_SIDE;

/// The marks of a line that is a row of this board, or what is left of one.
pub fn row_of(shape: Shape, line: &str) -> Option<Vec<Mark>> {
    let mut marks = marks_on(line, shape.digits())?;
    // A separator may end each row.
    if marks.len() == shape.columns() + 1 && marks.last() == Some(&Mark::Empty) {
        marks.pop();
    }
    let narrowest = shape.layout().grid_size().1;
    let could_be_blanks = !line.contains(['+', '='])
        && marks.len() <= shape.columns()
        && marks.len().is_multiple_of(if shape.is_overlapping() { 3 } else { narrowest });
    let is_row = (2 * narrowest..=4 * shape.columns()).contains(&(3 * marks.len()))
        || (shape.is_overlapping() && marks.len() == GRID);
    (is_row && (could_be_blanks || !is_rule(line))).then_some(marks)
}

/// A mark for each field, word or character, if most of those are cells or holes.
fn marks_on(line: &str, digits: usize) -> Option<Vec<Mark>> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| line.matches(separator).count() >= 3);
    let fields = separator.filter(|_| !line.contains('|')).map(|separator| {
        let row = line.rfind([']', '}', ')']).map_or(line, |end| &line[..end]);
        row.split(separator).map(|field| field.trim_matches(is_frame))
    });
    // A short word such as `12`, `05` or `..` is a group of cells, unless it is a number of this board.
    let is_one_cell = |word: &str| match Mark::of_word(word) {
        _ if word.chars().count() <= 1 => true,
        Mark::Number(number) => number as usize <= digits && (!word.starts_with('0') || word.contains('.')),
        Mark::Empty => word.contains(char::is_alphanumeric),
        _ => false,
    };
    let marks: Vec<Mark> = match fields {
        Some(fields) if fields.clone().all(is_one_cell) => fields.map(Mark::of_word).collect(),
        _ if words(line).all(is_one_cell) => words(line).map(Mark::of_word).collect(),
        _ => words(line).flat_map(str::chars).map(Mark::of_char).collect(),
    };
    let is_spaced = || words(line).all(|word| word.len() == 1);
    let is_cell = |mark: &&Mark| match **mark {
        Mark::Char(c) if c.is_ascii_uppercase() => digits > 9 || c == 'X' || is_spaced(),
        Mark::Char('#') => true,
        mark => mark.is_plausible(9),
    };
    (!marks.is_empty() && 4 * marks.iter().filter(is_cell).count() >= 3 * marks.len()).then_some(marks)
}

/// How many rows a board takes, given the lengths of its first ones. Overlapping grids may follow each other.
pub fn rows_needed(shape: Shape, mut lengths: impl ExactSizeIterator<Item = usize>) -> usize {
    let grids = shape.layout().corners().len();
    let has_a_grid = lengths.len() >= Layout::GRID_SIDE;
    match lengths.next() {
        _ if !shape.is_overlapping() => shape.rows(),
        Some(GRID) => grids,
        Some(Layout::GRID_SIDE)
            if has_a_grid && lengths.take(8).all(|length| length == Layout::GRID_SIDE) =>
        {
            grids * Layout::GRID_SIDE
        }
        _ => shape.rows(),
    }
}

/// The marks of one board's rows, as [`Notation::board`] takes them. The error has the place of the row at fault.
pub fn marks_of(notation: Notation, shape: Shape, rows: &[&[Mark]]) -> Result<Vec<Mark>, (usize, String)> {
    let is_regular = |width: usize| rows.iter().all(|row| row.len() == width);
    if rows.len() != shape.rows() {
        let width = rows[0].len();
        return match rows.iter().position(|row| row.len() != width) {
            Some(place) => Err((place, format!("a row of {} cells, {width} expected", rows[place].len()))),
            None => Ok(rows.concat()),
        };
    } else if is_regular(shape.columns()) {
        return Ok(rows.concat());
    }
    let best =
        notation.shapes().max_by_key(|&other| (fitting_rows(other, rows), other == shape)).unwrap_or(shape);
    let cells = rows
        .iter()
        .enumerate()
        .map(|(place, row)| cells_in_row(best, place, row).map_err(|cause| (place, cause)));
    Ok(cells.collect::<Result<Vec<_>, _>>()?.concat())
}

/// The cells of a row that has no marks for holes, or has them up to its last cell or beyond.
fn cells_in_row(shape: Shape, row: usize, marks: &[Mark]) -> Result<Vec<Mark>, String> {
    let layout = shape.layout();
    let places = (0..shape.columns()).map(|column| Cell::new(row, column));
    let mut cells = places.clone().filter(|&place| layout.contains(place));
    let count = cells.clone().count();
    let end = cells.next_back().map_or(0, |last| last.column() + 1);
    if marks.len() == count {
        Ok(marks.into())
    } else if marks.len() == end || marks.len() == shape.columns() {
        without_holes(layout, places.zip(marks.iter().copied()))
    } else {
        Err(format!("a row of {} cells, {count} expected on {}", marks.len(), shape.description()))
    }
}

fn fitting_rows(shape: Shape, rows: &[&[Mark]]) -> usize {
    rows.iter()
        .take(shape.rows())
        .enumerate()
        .filter(|(place, row)| cells_in_row(shape, *place, row).is_ok())
        .count()
}

/// The board that the first rows among these lines are of, unless it is an ordinary one. A rectangle is known by the
/// words for its rules, which follow it.
pub fn first_drawing<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Shape> {
    let mut run: Vec<Vec<Mark>> = Vec::new();
    for line in lines {
        let is_frame_line = is_rule(line) && (line.contains(['+', '=']) || !line.contains("- "));
        let marks = marks_on(line, Shape::MAX_SIDE).filter(|marks| marks.len() > 1);
        match marks {
            _ if line.trim().is_empty() || is_frame_line => {}
            Some(marks) if marks.len() > Shape::MAX_SIDE || run.len() > Shape::MAX_SIDE => break,
            // The size of a board may stand above it.
            Some(marks) if run.len() == 1 && run[0].len() != marks.len() => run[0] = marks,
            Some(marks) => run.push(marks),
            None if is_comment(line) => {}
            None => {
                let stated = StatedRules::parse(line.trim()).and_then(|stated| stated.board());
                if stated.is_some_and(|shape| shape.rows() == run.len()) {
                    return stated;
                } else if run.len() >= Shape::MIN_SIDE {
                    break;
                }
                run.clear();
            }
        }
    }
    overlapping_in(&run.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn overlapping_in(rows: &[&[Mark]]) -> Option<Shape> {
    let width = rows.first()?.len();
    if let Some(square) = rows.get(..width).filter(|square| square.iter().all(|row| row.len() == width)) {
        let notation = Notation { side: width, sizing: Sizing::Any, ..Notation::OPEN };
        return overlapping(width).next().and_then(|_| notation.board(&square.concat()).ok()?.shape);
    }
    // A few rows may be damaged or missing, and the fault is then named for the right board.
    let side = Layout::Samurai.size().0;
    let first = &rows[..rows.len().min(side)];
    let is_ragged = first.iter().filter(|row| row.len() <= 15).count() >= 3
        && first.iter().filter(|row| row.len() >= 18).count() >= 3;
    let best = overlapping(side).max_by_key(|&shape| fitting_rows(shape, first))?;
    (is_ragged && 3 * fitting_rows(best, first) >= 2 * side).then_some(best)
}
