//! A row of the board on each line: bare, titled or drawn.
//!
//! Rows gather into a run until a blank line or a title ends it. Only then is the run cut into boards, so one that
//! is short of a row never borrows from the next.

use super::cells::{Board, Context, Mark, plain};
use super::lines::boards_in;
use super::records::{Draft, Field, Records};
use super::rows::{cell_share, cells_of, is_comment, is_rule};
use crate::sudoku::Grid;

/// A run is cut into boards at this many rows even if it goes on, to bound memory.
const LONGEST_RUN: usize = 20_000;

#[derive(Clone, Debug)]
struct Row {
    line: u64,
    marks: Vec<Mark>,
}

/// The cells of a line that is a row of a board of this side, or what is left of one.
fn row_in(line: &str, side: usize, lenient: bool) -> Option<Vec<Mark>> {
    let mut marks = cells_of(line);
    if marks.len() == side && marks.iter().all(|mark| matches!(mark, Mark::Number(_) | Mark::Char('.'))) {
        return Some(marks);
    }
    // A remark may follow a row.
    if marks.len() > side
        && marks[side] == Mark::Word
        && !marks[..side].contains(&Mark::Word)
        && marks.len() < 2 * side
    {
        marks.truncate(side);
    } else if let Some((first, _)) = line
        .trim()
        .split_once([' ', '\t'])
        .filter(|(first, remark)| first.len() == side && marks.len() != side && is_remark(remark, side))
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

/// Whether text after a row is a remark, and not the row of another board.
fn is_remark(text: &str, side: usize) -> bool {
    cell_share(text, side) < 0.7
}

/// The sides that the lines of a sample might be rows of.
pub(super) fn sides_in(sample: &[String]) -> impl Iterator<Item = usize> {
    let rows =
        sample.iter().filter(|line| !is_comment(line) && !is_rule(line) && cell_share(line, 16) >= 0.7);
    // A label or a last separator adds a cell.
    rows.map(|line| cells_of(line).len()).filter(|&count| count >= 4).flat_map(|count| [count, count - 1])
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    /// Blanks are hyphens or underscores, so a line of them may be a row.
    hyphens: bool,
    /// Blanks are spaces or empty fields, so a line of separators may be a row.
    spaces: bool,
    run: Vec<Row>,
    /// How many rows of the run came before the last blank line. Such lines may part the bands of one board.
    gap: usize,
    after_blank: bool,
    after_rule: bool,
    has_maps: bool,
    title: Option<String>,
    /// The last board, held back until it is known whether a map follows.
    held: Option<(u64, Result<Board, String>, Option<String>)>,
}

impl Blocks {
    pub fn learn(sample: &[String], side: usize) -> Self {
        let row = |line: &String| row_in(line, side, false).filter(|_| !is_comment(line) && !is_rule(line));
        let rows =
            || sample.iter().filter_map(row).filter(|marks| marks.iter().any(|&mark| mark != Mark::Empty));
        let hyphens =
            rows().any(|marks| marks.contains(&Mark::Char('-')) || marks.contains(&Mark::Char('_')));
        Self {
            hyphens,
            spaces: !hyphens
                && !rows().any(|marks| marks.contains(&Mark::Number(0)) || marks.contains(&Mark::Char('.'))),
            ..Self::default()
        }
    }

    pub fn feed(&mut self, line: &str, number: u64, context: &Context, records: &mut Records) {
        let (line, side) = (&*plain(line), context.side);
        let mid_board = !self.run.len().is_multiple_of(side);
        let ruled = is_rule(line) && !(self.hyphens && !line.contains('+') && cells_of(line).len() == side);
        let after_rule = std::mem::replace(&mut self.after_rule, ruled);
        let is_blank = line.trim().is_empty() && !(self.spaces && line.matches('\t').count() + 1 >= side);
        let after_blank = std::mem::replace(&mut self.after_blank, is_blank);
        if self.after_blank && !after_blank && self.run.len() < side {
            self.gap = self.run.len();
        } else if ruled || is_comment(line) {
            // Two rules in a row are the foot of one frame and the head of the next.
            if (ruled && after_rule) || (!ruled && !mid_board) {
                self.end_run(context, records);
            }
        } else if line.len() >= context.area()
            && let [(_, marks)] = &boards_in(line, context)[..]
        {
            self.end_run(context, records);
            self.emit(number, Ok(marks.clone()), context, records);
        } else if let Some(marks) = row_in(line, side, mid_board && line.trim().len() > 2) {
            if self.spaces
                || marks.iter().any(|&mark| mark != Mark::Empty)
                || line.contains(char::is_alphanumeric)
            {
                self.run.push(Row { line: number, marks });
            } else if !line.contains('|') {
                self.end_run(context, records);
            }
            // The rows on both sides of the gap are too many for one board, so it was the end of a short one.
            if self.gap > 0 && self.run.len() > side {
                let later = self.run.split_off(self.gap);
                self.end_run(context, records);
                self.run = later;
            }
            if self.run.len() >= LONGEST_RUN && self.run.len().is_multiple_of(side) {
                self.end_run(context, records);
            }
        } else {
            self.end_run(context, records);
            let title = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
            if title.contains(char::is_alphabetic) {
                self.title = Some(title.into());
            }
        }
    }

    /// Gives up the whole boards so far, because the input has paused, unless more is known to belong to them.
    pub fn pause(&mut self, context: &Context, records: &mut Records) {
        if self.run.len().is_multiple_of(context.side)
            && !self.run.first().is_some_and(|row| is_column_heading(row, context.side))
        {
            self.end_run(context, records);
            if !self.has_maps {
                self.release(None, context, records);
            }
        }
    }

    /// Drops the rows of a last board that a sample cuts through.
    pub fn drop_partial(&mut self, side: usize) {
        self.run.truncate(self.run.len() / side * side);
    }

    pub fn finish(&mut self, context: &Context, records: &mut Records) {
        self.end_run(context, records);
        self.release(None, context, records);
    }

    fn end_run(&mut self, context: &Context, records: &mut Records) {
        let (side, mut run) = (context.side, std::mem::take(&mut self.run));
        self.gap = 0;
        drop_headings(&mut run, side);
        let boards = run.len().div_ceil(side);
        // A run of the wrong length has a fault somewhere. Boards are counted off from both ends, and only those
        // are kept that lie before every place where it could be, or after.
        let sound = |rows: &&[Row]| {
            let board = cells_in(rows, side).ok().and_then(|marks| context.board(&marks).ok());
            board.is_some_and(|board| Grid::trusted(&context.rules, &board.cells).clash().is_none())
        };
        let (mut before, mut after) = (boards, 0);
        if !run.len().is_multiple_of(side) {
            let others = ((run.len() + side / 2) / side).saturating_sub(1);
            let from_front = run.chunks_exact(side).take(others).take_while(sound).count();
            let from_back = run.rchunks_exact(side).take(others).take_while(sound).count();
            (before, after) = ((others - from_back).min(from_front), (others - from_front).min(from_back));
        }
        let (front, rest) = run.split_at(before * side);
        let (doubtful, back) = rest.split_at(rest.len() - after * side);
        for rows in front.chunks(side) {
            self.emit(rows[0].line, cells_in(rows, side), context, records);
        }
        if let [first, .., last] | [first @ last] = doubtful {
            let cause = format!(
                "the grid on lines {}-{} has {} rows, {side} expected",
                first.line,
                last.line,
                doubtful.len()
            );
            for rows in doubtful.chunks(side).take(((doubtful.len() + side / 2) / side).max(1)) {
                self.emit(rows[0].line, Err((rows[0].line, cause.clone())), context, records);
            }
        }
        for rows in back.chunks(side) {
            self.emit(rows[0].line, cells_in(rows, side), context, records);
        }
    }

    fn emit(
        &mut self,
        line: u64,
        marks: Result<Vec<Mark>, (u64, String)>,
        context: &Context,
        records: &mut Records,
    ) {
        let (line, board) = match marks {
            Ok(marks) if context.is_map(&marks) && self.held.is_some() => {
                return self.release(Some(marks), context, records);
            }
            Ok(marks) if context.is_map(&marks) => {
                (line, Err("a region map with no puzzle just before it".into()))
            }
            Ok(marks) => (line, context.board(&marks)),
            Err((line, cause)) => (line, Err(cause)),
        };
        self.release(None, context, records);
        self.held = Some((line, board, self.title.take()));
    }

    fn release(&mut self, map: Option<Vec<Mark>>, context: &Context, records: &mut Records) {
        self.has_maps |= map.is_some();
        if let Some((line, board, title)) = self.held.take() {
            let fields = title.iter().map(|title| Field::new("id", title)).collect();
            records.push(context, Draft { map, fields, ..Draft::new(line, board) });
        }
    }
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
    let mut cells = Vec::with_capacity(side * side);
    for (r, row) in rows.iter().enumerate() {
        let marks = &row.marks[usize::from(labelled)..row.marks.len() - usize::from(trailing && !labelled)];
        if marks.len() != side {
            return Err((row.line, format!("a row of {} cells, {side} expected", marks.len())));
        }
        let odd = |mark: &Mark| match *mark {
            Mark::Number(number) => number as usize > side,
            // Other letters may be symbols, or a map's labels.
            Mark::Char(c) if c.is_ascii_alphabetic() => {
                !mark.is_plausible(side) && marks.iter().any(|other| matches!(other, Mark::Number(_)))
            }
            mark => !mark.is_plausible(side),
        };
        if let Some(c) = marks.iter().position(odd) {
            let place = crate::sudoku::Cell::new(r, c);
            return Err((
                row.line,
                match marks[c] {
                    Mark::Number(number) => format!("value {number} at {place} in a {side}x{side} grid"),
                    mark => format!("{} at {place}", super::cells::stray(mark)),
                },
            ));
        }
        cells.extend(marks);
    }
    Ok(cells)
}
