//! Rows that follow each other, and the boards that they make.
//!
//! Only a whole run is cut into boards, so that one which is short of a row never borrows from the next.

use super::rows::{cell_share, cells_counting, cells_of, is_frame};
use crate::read::decode::board::{Notation, Sizing, is_map};
use xdoku_sudoku::board::{Cell, Shape};
use xdoku_sudoku::notation::marks::{Mark, stray};
use xdoku_sudoku::solve::Verdict;

/// A place between two lines, from which reading can start again.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub offset: usize,
    /// The number of the line after it.
    pub line: u64,
    /// The line before it is blank, or there is none.
    pub after_gap: bool,
    /// The last record before it could still be given an answer.
    pub after_puzzle: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub place: Place,
    /// Where it ends, with any rule and blank lines after it.
    pub end: usize,
    pub marks: Vec<Mark>,
}

/// The rows of one board, and its cells or the line and cause of its fault.
pub type Block<'a> = (&'a [Row], Result<Vec<Mark>, (u64, String)>);

/// The cells of a line that is a row of a board of this side, or what is left of one.
pub fn row_in(line: &str, side: usize, lenient: bool) -> Option<Vec<Mark>> {
    // Our own output has these in place of boards, and their letters would pass for a row of a map.
    if Verdict::ALL.iter().any(|verdict| verdict.name() == line.trim()) {
        return None;
    }
    let is_row = |marks: &Vec<Mark>| marks.len() == side && marks.iter().all(|mark| mark.is_plausible(side));
    let mut marks = cells_counting(line, side);
    if is_row(&marks) && !marks.iter().any(|mark| matches!(mark, Mark::Char(c) if *c != '.')) {
        return Some(marks);
    } else if let Some(marks) = after_label(line).map(|row| cells_counting(row, side)).filter(is_row) {
        return Some(marks);
    }
    // A remark may follow a row.
    if marks.len() > side
        && marks[side] == Mark::Word
        && !marks[..side].contains(&Mark::Word)
        && marks.len() < 2 * side
    {
        marks.truncate(side);
    } else if let Some((first, remark)) = line.trim().split_once([' ', '\t', '<'])
        && first.len() == side
        && marks.len() != side
        && cell_share(remark, side) < 0.7
    {
        marks = Some(cells_of(first))
            .filter(|marks| marks.iter().all(|mark| mark.is_plausible(side.min(9))))
            .unwrap_or(marks);
    }
    let cells = marks.iter().filter(|mark| mark.is_plausible(side)).count();
    let mostly_cells =
        cell_share(line, side) >= 0.7 || cells == marks.len() && !line.contains(char::is_alphabetic);
    let labels = marks.len() == side
        && !marks.contains(&Mark::Word)
        && line.matches(char::is_alphabetic).count() == side
        && (!line.contains(char::is_lowercase) || !line.contains(char::is_uppercase));
    let only_a_title =
        marks.len() > 1 && marks[0] == Mark::Word && marks[1..].iter().all(|&mark| mark == Mark::Empty);
    let is_row = labels
        || (3 * cells >= 2 * side && (mostly_cells || marks.len() == side) && !only_a_title)
        || (lenient && mostly_cells);
    (is_row && !marks.is_empty()).then_some(marks)
}

/// What follows such words as `Row 1:` or `board =`, if it is more than a number.
fn after_label(line: &str) -> Option<&str> {
    let (label, row) = line.rsplit_once([':', '=', '>'])?;
    (label.contains(char::is_alphabetic) && !row.contains(char::is_alphabetic) && row.trim().len() >= 7)
        .then_some(row)
}

/// The cells of a line that could be a row of a board of some other size.
pub fn row_of_any_size(line: &str) -> Option<Vec<Mark>> {
    let line = after_label(line).unwrap_or(line);
    // Such as `C1 C2 C3` are headings.
    if line.split(is_frame).filter(|word| word.len() > 1 && word.contains(char::is_alphabetic)).count() > 1 {
        return None;
    }
    let marks = cells_of(line);
    let is_cell = |mark: &Mark| !matches!(mark, Mark::Char(c) if c.is_alphabetic());
    (Shape::with_side(marks.len()).is_ok()
        && marks.iter().all(|mark| mark.is_plausible(marks.len()))
        && cell_share(line, marks.len()) >= 0.9
        && marks.iter().any(|mark| is_cell(mark) && *mark != Mark::Empty))
    .then_some(marks)
}

/// The side of a run's boards: the usual one, unless the run is made of whole squares of another.
pub fn side_of(run: &[Row], notation: Notation) -> usize {
    let width = run.first().map_or(0, |row| row.marks.len());
    let is_squares = Shape::with_side(width).is_ok()
        && run.len().is_multiple_of(width)
        && run.iter().all(|row| row.marks.len() == width);
    // Labels on the rows and the columns make a square too.
    let is_labelled =
        width == notation.side + 1 && run.first().is_some_and(|row| is_column_heading(row, notation.side));
    if is_squares && !is_labelled && notation.sizing != Sizing::Fixed { width } else { notation.side }
}

/// Cuts a run into boards.
pub fn blocks<'a>(run: &'a mut Vec<Row>, notation: Notation) -> Vec<Block<'a>> {
    let side = notation.side;
    drop_headings(run, side);
    // A run of the wrong length has a fault somewhere. Boards are counted off from both ends, and only those
    // are kept that lie before every place where it could be, or after.
    let sound = |rows: &&[Row]| {
        let board = cells_in(rows, side).ok().and_then(|marks| notation.board(&marks).ok());
        board.is_some_and(|board| board.credit() != 2 && has_sound_blocks(&board.cells, side))
    };
    let (mut before, mut after) = (run.len() / side, 0);
    if !run.len().is_multiple_of(side) {
        let others = ((run.len() + side / 2) / side).saturating_sub(1);
        let from_front = run.chunks_exact(side).take(others).take_while(sound).count();
        let from_back = run.rchunks_exact(side).take(others).take_while(sound).count();
        (before, after) = ((others - from_back).min(from_front), (others - from_front).min(from_back));
    }
    let (front, rest) = run.split_at(before * side);
    let (doubtful, back) = rest.split_at(rest.len() - after * side);
    let mut blocks: Vec<Block> = front.chunks(side).map(|rows| (rows, cells_in(rows, side))).collect();
    if let [first, .., last] | [first @ last] = doubtful {
        let (first, last, rows) = (first.place.line, last.place.line, doubtful.len());
        let (cause, count) = (
            format!("the grid on lines {first}-{last} has {rows} rows, {side} expected"),
            (rows + side / 2) / side,
        );
        for board in 0..count.max(1) {
            let rows = &doubtful[board * side..if board + 1 < count { (board + 1) * side } else { rows }];
            blocks.push((rows, Err((rows[0].place.line, cause.clone()))));
        }
    }
    blocks.extend(back.chunks(side).map(|rows| (rows, cells_in(rows, side))));
    blocks
}

/// Whether no digit repeats in a block of the usual shape.
fn has_sound_blocks(cells: &[u8], side: usize) -> bool {
    let Ok(shape) = Shape::with_side(side) else { return false };
    let mut seen = vec![0u64; side];
    cells.iter().enumerate().filter(|&(_, &digit)| digit != 0).all(|(index, &digit)| {
        let block = &mut seen[shape.block_of(shape.cell(index))];
        std::mem::replace(block, *block | 1 << digit) >> digit & 1 == 0
    })
}

/// Whether the marks are 0, 1, 2… or 1, 2, 3… or A, B, C…
fn counts_up<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> bool {
    let from =
        |first: u32, mark: fn(u32) -> Mark| marks.clone().zip(first..).all(|(&found, n)| found == mark(n));
    let letter = |code| Mark::Char(char::from_u32(code).unwrap_or_default());
    from(0, Mark::Number) || from(1, Mark::Number) || from('A'.into(), letter) || from('a'.into(), letter)
}

fn is_column_heading(row: &Row, side: usize) -> bool {
    let filled = row.marks.iter().filter(|&&mark| mark != Mark::Empty);
    filled.clone().count() >= side && counts_up(filled)
}

/// Drops the column headings or empty rows that come before each board of a run, or between them, or around.
fn drop_headings(run: &mut Vec<Row>, side: usize) {
    let is_empty = |row: &Row| row.marks.iter().all(|&mark| mark == Mark::Empty);
    let is_heading = |row: &Row| is_empty(row) || is_column_heading(row, side);
    let spaced = |first: usize| run.len() > side && run.iter().skip(first).step_by(side + 1).all(is_heading);
    let first = match run.len() % (side + 1) {
        0 if spaced(0) && !spaced(side) => Some(0),
        0 if spaced(side) && !spaced(0) => Some(side),
        rest if rest == side && spaced(side) => Some(side),
        _ => None,
    };
    if let Some(first) = first {
        let mut index = 0..;
        run.retain(|_| index.next().is_some_and(|index| index % (side + 1) != first));
    } else if run.len() < side && run.iter().all(is_heading) && (run.len() == 1 || run.iter().all(is_empty)) {
        run.clear();
    } else if run.len() > side && run.len() < 2 * side {
        // Empty rows at both ends leave it open which of them are the board's.
        let (leading, trailing) = (
            run.iter().take_while(|row| is_empty(row)).count(),
            run.iter().rev().take_while(|row| is_empty(row)).count(),
        );
        match (leading, trailing, run.len() - side) {
            (0, _, extra) if trailing >= extra => run.truncate(side),
            (_, 0, extra) if leading >= extra => drop(run.drain(..extra)),
            (_, _, extra) if leading + trailing == extra => *run = run[leading..][..side].to_vec(),
            _ => {}
        }
    }
}

/// The cells of a board's rows, less any labels. The error has the line at fault.
fn cells_in(rows: &[Row], side: usize) -> Result<Vec<Mark>, (u64, String)> {
    let wider = rows.iter().all(|row| row.marks.len() == side + 1);
    let labelled = wider
        && (counts_up(rows.iter().map(|row| &row.marks[0]))
            || rows.iter().all(|row| row.marks[0] == Mark::Word));
    let trailing = wider && rows.iter().all(|row| row.marks[side] == Mark::Empty);
    let span = |row: &Row| usize::from(labelled)..row.marks.len() - usize::from(trailing && !labelled);
    let cells: Vec<Mark> = rows.iter().flat_map(|row| &row.marks[span(row)]).copied().collect();
    // A map's labels need not be digits of the board.
    let is_labels = is_map(&cells);
    for (r, row) in rows.iter().enumerate() {
        let marks = &row.marks[span(row)];
        if marks.len() != side {
            return Err((row.place.line, format!("a row of {} cells, {side} expected", marks.len())));
        }
        let odd = |mark: &Mark| match *mark {
            Mark::Number(number) => number as usize > side,
            // Other letters may be symbols, or a map's labels.
            Mark::Char(c) if c.is_ascii_alphabetic() => {
                !mark.is_plausible(side) && marks.iter().any(|other| matches!(other, Mark::Number(_)))
            }
            mark => !mark.is_plausible(side),
        };
        if let Some(c) = marks.iter().position(odd).filter(|_| !is_labels) {
            let place = Cell::new(r, c);
            return Err((
                row.place.line,
                match marks[c] {
                    Mark::Number(number) => format!("value {number} at {place} in a {side}x{side} grid"),
                    mark => format!("{} at {place}", stray(mark)),
                },
            ));
        }
    }
    Ok(cells)
}
