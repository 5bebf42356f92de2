//! Boards as text. Each function appends to a buffer, and all but the last can be read back.

use std::io::Write;

use crate::board::{BoardError, Cell, DigitSet, Grid, HouseKind, Rules, Shape, Symbols};
use crate::notation::iss;

/// One line, with no line end. With pencil marks, it has a place for every digit of every cell.
#[inline(always)]
pub fn draw_line(out: &mut Vec<u8>, grid: &Grid, symbols: &Symbols) {
    let in_digits = symbols.as_str().as_bytes().first_chunk() == Some(b"123456789");
    match <&[u8; 81]>::try_from(grid.cells()) {
        _ if grid.has_pencil_marks() => draw_pencil_marks(out, grid, symbols),
        // Arithmetic on a known length vectorises, where a table would not.
        Ok(cells) if in_digits && grid.shape().digits() <= 9 => {
            let mut line = [0; 81];
            for (symbol, &digit) in line.iter_mut().zip(cells) {
                *symbol = if digit == 0 { b'.' } else { b'0' + digit };
            }
            out.extend_from_slice(&line);
        }
        _ => draw_cells(out, grid.cells(), symbols),
    }
}

fn draw_cells(out: &mut Vec<u8>, cells: &[u8], symbols: &Symbols) {
    let usual = |&digit: &u8| match digit {
        0 => b'.',
        _ => {
            b'0' + digit + if digit > 9 { b'A' - b':' } else { 0 } + if digit > 35 { b'a' - b'[' } else { 0 }
        }
    };
    match *symbols == Symbols::FROM_ONE {
        true => out.extend(cells.iter().map(usual)),
        false => out.extend(cells.iter().map(|&digit| symbols.symbol(digit) as u8)),
    }
}

fn draw_pencil_marks(out: &mut Vec<u8>, grid: &Grid, symbols: &Symbols) {
    let start = out.len();
    let side = grid.shape().side();
    for &given in grid.cells() {
        let mark = |digit| if given == 0 || given == digit { symbols.symbol(digit) as u8 } else { b'.' };
        out.extend((1..=side as u8).map(mark));
    }
    for elimination in grid.eliminations() {
        out[start + side * usize::from(elimination.cell) + usize::from(elimination.digit) - 1] = b'.';
    }
}

/// Each cell's set of digits on one line: a place for every digit, with `.` for those that it lacks.
pub fn marks_line(marks: &[DigitSet], shape: Shape, symbols: &Symbols) -> String {
    let side = shape.digits() as u8;
    let places = |&set: &DigitSet| {
        (1..=side).map(move |digit| if set.contains(digit) { symbols.symbol(digit) } else { '.' })
    };
    marks.iter().flat_map(places).collect()
}

/// The puzzle with all its rules and pencil marks, on one line with no line end, in the Interactive Sudoku Solver's
/// text. That goes up to 16×16, as constraints do.
pub fn draw_iss(out: &mut Vec<u8>, puzzle: &Grid) -> Result<(), BoardError> {
    if puzzle.shape().is_overlapping() {
        return puzzle.shape().check_ordinary("ISS text");
    } else if puzzle.shape().side() > iss::MAX_SIDE {
        return Err(BoardError::Unsupported("ISS text goes up to 16x16".into()));
    }
    out.extend_from_slice(iss::text_of(puzzle).as_bytes());
    Ok(())
}

/// A jigsaw's map: a label for each cell, on one line with no line end.
pub fn draw_regions(out: &mut Vec<u8>, rules: &Rules) {
    out.extend(
        (0..rules.shape().area()).map(|cell| Symbols::FROM_ONE.symbol(rules.block_of(cell) as u8 + 1) as u8),
    );
}

/// Rows of numbers, with 0 for a blank or a hole.
pub fn draw_matrix(out: &mut Vec<u8>, grid: &Grid) {
    for row in grid.shape().framed(grid.cells(), 0).chunks(grid.shape().columns()) {
        for (column, digit) in row.iter().enumerate() {
            _ = write!(out, "{digit}{}", if column + 1 == row.len() { '\n' } else { ' ' });
        }
    }
}

/// The bordered board. `style` gives what to put on either side of a cell's symbol, one column wide.
///
/// A jigsaw has walls between its regions only. The cells of diagonals and windows are in round brackets.
pub fn draw_bordered<'a>(
    out: &mut Vec<u8>,
    grid: &Grid,
    symbols: &Symbols,
    style: impl Fn(usize) -> Option<[&'a str; 2]>,
) {
    let rules = grid.rules();
    let shape = grid.shape();
    let cell_at = |row: usize, column: usize| shape.index_of(Cell::new(row, column));
    let parted = |a: usize, b: usize| rules.block_of(a) != rules.block_of(b);
    let is_shaded = |cell| {
        let mut kinds = rules.houses_of(cell).iter().map(|&house| rules.houses()[house].kind());
        kinds.any(|kind| matches!(kind, HouseKind::Diagonal | HouseKind::Window))
    };
    let stroke_above = |row: usize, column: usize| match (
        row.checked_sub(1).and_then(|above| cell_at(above, column)),
        cell_at(row, column),
    ) {
        (None, None) => ' ',
        (Some(above), Some(below)) if !parted(above, below) => '-',
        _ => '=',
    };
    for row in 0..=shape.rows() {
        for column in 0..=shape.columns() {
            let stroke = stroke_above(row, column);
            let beside = if stroke == ' ' { stroke_above(row, column.saturating_sub(1)) } else { stroke };
            let joint = match (rules.is_jigsaw(), column.is_multiple_of(shape.block_columns()), beside) {
                (.., ' ') => ' ',
                (true, ..) | (_, true, '=') => '+',
                (_, true, _) => '|',
                _ => beside,
            };
            _ = write!(out, "{joint}{stroke}{stroke}{stroke}");
        }
        end_line(out);
        if row == shape.rows() {
            return;
        }
        for column in 0..=shape.columns() {
            let (left, cell) =
                (column.checked_sub(1).and_then(|left| cell_at(row, left)), cell_at(row, column));
            out.push(match (left, cell) {
                (None, None) => b' ',
                (Some(left), Some(cell)) if rules.is_jigsaw() && !parted(left, cell) => b':',
                _ => b'|',
            });
            let Some(cell) = cell else {
                out.extend(b"   ");
                continue;
            };
            let [before, after] =
                style(cell).unwrap_or(if is_shaded(cell) { ["(", ")"] } else { [" ", " "] });
            _ = write!(out, "{before}{}{after}", symbols.symbol(grid.cells()[cell]));
        }
        end_line(out);
    }
}

fn end_line(out: &mut Vec<u8>) {
    while out.pop_if(|last| *last == b' ').is_some() {}
    out.push(b'\n');
}

/// A board with some text in each cell, and lines between rectangular blocks.
pub fn draw_cell_texts(out: &mut Vec<u8>, rules: &Rules, texts: &[String], is_bold: impl Fn(usize) -> bool) {
    let shape = rules.shape();
    let side = shape.columns();
    let texts = shape.framed(texts, String::new());
    let is_bold = |place: usize| shape.index_of(Cell::new(place / side, place % side)).is_some_and(&is_bold);
    let (tall, wide) =
        if rules.is_jigsaw() { (shape.rows(), side) } else { (shape.block_rows(), shape.block_columns()) };
    let width = |column: usize| texts[column..].iter().step_by(side).map(String::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..side).map(width).collect();
    let dashes = |widths: &[usize]| format!("+{}", "-".repeat(widths.iter().sum::<usize>() + 2 * wide));
    let border: String = widths.chunks(wide).map(dashes).collect();
    for (cell, text) in texts.iter().enumerate() {
        let column = cell % side;
        if cell.is_multiple_of(tall * side) {
            _ = writeln!(out, "{border}+");
        }
        let wall = if column.is_multiple_of(wide) { "|" } else { "" };
        let [before, after] = if is_bold(cell) { ["\x1B[1m", "\x1B[0m"] } else { ["", ""] };
        let end = if column + 1 == side { "|\n" } else { "" };
        _ = write!(out, "{wall} {before}{text:width$}{after} {end}", width = widths[column]);
    }
    _ = writeln!(out, "{border}+");
}
