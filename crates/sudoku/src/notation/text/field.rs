//! The one board in a field: a string of cells, a list, rows, a puzzle with rules of its own, or prose around a board.

use std::borrow::Cow;

use super::damage::{could_hold_board, diagnose, miscounted, why_no_board};
use super::drawing::{self, first_drawing};
use super::frames::{is_one_run, is_rule};
use super::grid::{Row, boards_in, first_grid, is_only_a_rule, rows_needed};
use super::line::{read_line, with_space_blanks, without_plus_signs};
use super::list::{Listed, board_in_list, cells_in_list};
use super::row::{cells_of, map_cells, row_in};
use crate::board::Shape;
use crate::notation::Form;
use crate::notation::cells::{Board, Held, Notation, Sizing, is_map, side_of_marks};
use crate::notation::fault::{Fault, Remedy};
use crate::notation::marks::{Mark, classic_digits, plain};

/// The puzzle in a field. The first notation that the text is in decides.
pub fn puzzle_in(text: &str, notation: Notation) -> Result<Held, Fault> {
    let digits = text.as_bytes().try_into().ok().and_then(classic_digits);
    if let Some(digits) = digits.filter(|_| notation.takes_classic_digits()) {
        return Ok(Board::of_digits(&digits).into());
    } else if let Some(form) = Form::of(text) {
        return Board::of_variant(form, text).map(Held::from);
    } else if let Some(marks) =
        notation.shape.and_then(|_| cells_in_list(text)).filter(|marks| notation.takes(marks))
    {
        return notation.board(&marks).map(Held::from);
    } else if let Some(listed) = board_in_list(text) {
        return in_list(listed?, text, notation).map(Held::from);
    } else if let Some(marks) = with_spaces_for_blanks(text, notation.side) {
        return notation.board(&marks).map(Held::from);
    }
    let text = plain(text);
    // A spreadsheet keeps digits as text by writing them as a formula.
    let text = without_plus_signs(text.trim().trim_start_matches('='));
    if is_one_run(&text) || !text.contains([' ', '\t', '\n', '\r', '\\', ':', '<', '`']) {
        return in_one_word(&text, notation).map(Held::from);
    }
    // Marks of headings and code are not comments here, and a message that is quoted again has its line ends escaped.
    let text = text.replace("\r\n", "\n").replace("\\n", "\n").replace('`', " ").replace("# ", "  ");
    let lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let usual = Notation { sizing: notation.sizing.min(Sizing::Stated), ..notation };
    in_lines(&lines, usual).or_else(|fault| {
        if notation.sizing == Sizing::Fixed {
            return Err(fault);
        } else if let Some(shape) = first_drawing(lines.iter().copied()) {
            return in_lines(&lines, usual.with_shape(shape));
        }
        let other = match (notation.sizing, first_grid(lines.iter().copied())) {
            (_, Some((side, _))) => usual.with_side(side),
            (Sizing::Any, None) => notation,
            _ => return Err(fault),
        };
        let is_clearer = |other: &Fault| matches!(other.remedy, Some(Remedy::GiveLayout(_)));
        in_lines(&lines, other).map_err(|other| if is_clearer(&other) { other } else { fault })
    })
}

/// The last board in a text that may have several.
pub fn last_board_in(text: &str, notation: Notation) -> Result<Board, Fault> {
    let last = Scanned::of(&text.lines().collect::<Vec<_>>(), notation).boards.pop();
    last.and_then(Result::ok).map_or_else(|| puzzle_in(text, notation), Ok).map(|held| held.board)
}

/// A field's cells, whatever they stand for: those of a map or a mask too.
pub fn marks_in(text: &str) -> Vec<Mark> {
    match board_in_list(text) {
        Some(Ok(listed)) => listed.marks,
        _ => map_cells(text),
    }
}

fn in_list(Listed { marks, has_rows }: Listed, text: &str, notation: Notation) -> Result<Board, Fault> {
    if marks.iter().all(|&mark| mark == Mark::Empty) && text.matches("-1").count() == marks.len() {
        return Err("every cell is -1, which marks a board that has no solution".into());
    }
    let own_side = Shape::with_side(marks.len().isqrt()).ok().map(Shape::side);
    match own_side {
        Some(side) if has_rows && notation.sizing != Sizing::Fixed => notation.of_square(side).board(&marks),
        _ => of_cells(&marks, notation),
    }
}

/// The board of cells that are not laid out in rows.
fn of_cells(marks: &[Mark], notation: Notation) -> Result<Board, Fault> {
    match side_of_marks(marks) {
        _ if notation.shape.is_some()
            && (notation.takes(marks) || marks.len() == notation.pencil_length()) =>
        {
            notation.board(marks)
        }
        Some(side)
            if notation.sizing == Sizing::Any || (side == notation.side && notation.shape.is_none()) =>
        {
            notation.with_side(side).board(marks)
        }
        _ if marks.len() == notation.area() || marks.len() == 729 && notation.area() == 81 => {
            notation.board(marks)
        }
        _ => Err(miscounted(marks, notation)),
    }
}

fn in_one_word(text: &str, notation: Notation) -> Result<Board, Fault> {
    of_cells(&cells_of(text), notation).map_err(|fault| match fault.remedy {
        None if notation.shape.is_none() => diagnose(text, 0, notation.side, fault.cause).into(),
        _ => fault,
    })
}

/// The cells of a text with a character for each, on one line or in rows, where a space is a blank.
fn with_spaces_for_blanks(text: &str, side: usize) -> Option<Vec<Mark>> {
    let is_rows = text.contains('\n') && text.lines().all(|line| line.len() == side);
    let cells: Cow<str> = if is_rows { text.lines().collect::<String>().into() } else { text.into() };
    with_space_blanks(&cells, side)
}

/// The one puzzle among some lines. It is taken only if nothing else there could be the puzzle, since it might be an
/// example or the answer.
fn in_lines(lines: &[&str], notation: Notation) -> Result<Held, Fault> {
    let Scanned { boards, rest, .. } = Scanned::of(lines, notation);
    let mut boards = match boards.into_iter().collect::<Result<Vec<Held>, Fault>>() {
        Ok(boards) if !boards.is_empty() => boards,
        failed => {
            let fault = || failed.err().unwrap_or_else(|| why_no_board(&lines.join(" "), notation));
            return wrapped(lines, notation).map(Held::from).ok_or_else(fault);
        }
    };
    // Prose about a small board has as many digits as the board could.
    if could_hold_board(&rest, boards[0].board.side().max(9)) {
        return Err("beside its board, the field has what could be another that can't be read".into());
    }
    boards.dedup_by(|later, earlier| later.board == earlier.board);
    if boards.iter().any(|held| !held.board.is_full()) {
        boards.retain(|held| !held.board.is_full());
    }
    match <[Held; 1]>::try_from(boards) {
        Ok([only]) => Ok(Held { is_in_prose: rest.contains(char::is_alphabetic), ..only }),
        Err(all) => Err(format!("{} boards in one field", all.len()).into()),
    }
}

/// A board whose lines are not its rows, as when a long line is wrapped.
fn wrapped(lines: &[&str], notation: Notation) -> Option<Board> {
    let rows = lines.iter().filter(|line| !is_rule(line)).map(|line| cells_of(line));
    let rows: Vec<Vec<Mark>> = rows.filter(|row| !row.is_empty()).collect();
    notation.board(&rows.concat()).ok().filter(|_| rows.len() != notation.side)
}

/// The boards in a field, and its other text.
struct Scanned<'a> {
    notation: Notation<'a>,
    boards: Vec<Result<Held, Fault>>,
    rest: String,
    run: Vec<Row>,
}

impl<'a> Scanned<'a> {
    fn of(lines: &[&str], notation: Notation<'a>) -> Self {
        let mut scanned = Self { notation, boards: Vec::new(), rest: String::new(), run: Vec::new() };
        for (place, line) in lines.iter().enumerate() {
            let is_inside = !scanned.run.len().is_multiple_of(rows_needed(&scanned.run, notation));
            if let Some(marks) = notation.shape.and_then(|shape| drawing::row_of(shape, line)) {
                scanned.run.push(Row { line: place as u64 + 1, span: place..place + 1, marks });
            } else if line.trim().is_empty() || is_only_a_rule(line, notation.side) {
                // Such lines may part the bands of one board.
                if !is_inside {
                    scanned.end_run(lines);
                }
            } else if let Some(found) = read_line(line, notation) {
                scanned.end_run(lines);
                scanned.boards.push(found.puzzle);
                scanned.rest.extend([&found.before, "\n", &found.after, "\n"]);
            } else if let Some(marks) = row_in(line, notation.side, is_inside) {
                // A size such as `9 9`, or a list of the digits, is not the first row of what follows.
                if scanned.run.len() == 1
                    && (scanned.run[0].marks.len() != marks.len() || lines[place - 1].is_empty())
                {
                    scanned.end_run(lines);
                }
                scanned.run.push(Row { line: place as u64 + 1, span: place..place + 1, marks });
            } else {
                scanned.end_run(lines);
                scanned.rest.extend([line, "\n"]);
            }
        }
        scanned.end_run(lines);
        scanned
    }

    fn end_run(&mut self, lines: &[&str]) {
        let run = std::mem::take(&mut self.run);
        if run.len() < Shape::MIN_SIDE.min(self.notation.side) {
            run.iter().for_each(|row| self.rest.extend([lines[row.span.start], "\n"]));
            return;
        }
        for rows in boards_in(run, self.notation) {
            match (self.boards.last_mut(), &rows.marks) {
                (Some(Ok(last)), Ok(marks))
                    if last.map.is_none() && last.board.shape.is_none() && is_map(marks) =>
                {
                    last.map = Some(marks.clone())
                }
                _ => self.boards.push(rows.board(self.notation).map(Held::from)),
            }
        }
    }
}
