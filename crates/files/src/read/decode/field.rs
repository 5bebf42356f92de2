//! The board in one field: a list, a string of cells, or prose that has a board in it.

use super::line::{sides_on, why_no_board, with_space_blanks};
use super::nested::{self, Listed};
use super::remains::could_hold_board;
use super::rows::{cells_of, diagnose, is_one_run, is_rule, map_cells, plain_lines, without_plus_signs};
use super::run::row_of_any_size;
use super::text::{Ending, Scanned, Style, scan};
use super::variant::{board_of, variant_in};
use crate::Remedy;
use crate::read::decode::board::{Board, Draft, Notation, Sizing, side_for};
use crate::read::error::Fault;
use crate::read::split::value::Value;
use xdoku_sudoku::board::{Shape, Symbols};
use xdoku_sudoku::notation::Form;
use xdoku_sudoku::notation::marks::{Mark, classic_digits, plain};

/// A board, and what came with it in its field.
#[derive(Clone, Debug)]
pub struct Held {
    pub board: Board,
    pub map: Option<Vec<Mark>>,
    /// There are words around it.
    pub is_in_prose: bool,
}

impl From<Board> for Held {
    fn from(board: Board) -> Self {
        Self { board, map: None, is_in_prose: false }
    }
}

/// Which of the boards in a text is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// The only unfinished one.
    Puzzle,
    /// The last one.
    Answer,
}

pub fn puzzle_in(value: &Value, notation: Notation) -> Result<Held, Fault> {
    board_in(value, notation, Wanted::Puzzle)
}

/// The digits of an answer to the puzzle; none if it is unreadable.
pub fn answer_in(value: &Value, puzzle: &Board) -> Vec<u8> {
    let read =
        |value: &Value| board_in(value, Notation::of(puzzle), Wanted::Answer).ok().map(|held| held.board);
    let as_written = read(value);
    let plainer = || match value {
        Value::Text(text) => read(&Value::Text(without_markup(text))).filter(Board::is_full),
        _ => None,
    };
    as_written
        .clone()
        .filter(|board| board.is_full() && value.as_text().is_none_or(|text| !text.contains(['*', '#'])))
        .or_else(plainer)
        .or(as_written)
        .map_or(Vec::new(), |board| board.cells)
}

/// Drops emphasis, headings, TeX's braces and full stops. Any could be a blank, so this is only for a full board.
fn without_markup(text: &str) -> String {
    let spaced = text.replace(['*', '#', '{', '}', '$'], " ") + " ";
    let words =
        spaced.split_inclusive(char::is_whitespace).map(|word| match word.trim_end().strip_suffix('.') {
            Some(digits) if !digits.is_empty() && !digits.contains('.') => word.replace('.', ""),
            _ => word.into(),
        });
    words.collect()
}

/// A field's cells, whatever they stand for.
pub fn marks_in(value: &Value) -> Vec<Mark> {
    match value {
        Value::Text(text) | Value::Word(text) => map_cells(text),
        Value::List(items) => {
            nested::as_board(items).and_then(Result::ok).map_or(Vec::new(), |listed| listed.marks)
        }
        _ => Vec::new(),
    }
}

fn board_in(value: &Value, notation: Notation, wanted: Wanted) -> Result<Held, Fault> {
    // An answer may well cite a link.
    if let Some((form, text)) =
        variant_in(value).filter(|&(form, _)| wanted == Wanted::Puzzle || form != Form::ShortLink)
    {
        return board_of(form, &text).map(Held::from);
    }
    match value {
        Value::Text(text) => in_text_of_its_size(text, notation, wanted),
        Value::Word(text) if text.len() >= 16 || text.contains('+') => {
            in_text_of_its_size(text, notation, wanted)
        }
        Value::List(items) if items.len() > 1 && is_all_minus_ones(value) => {
            Err("every cell is -1, which marks a board that has no solution".into())
        }
        Value::List(items) if items.len() == 1 => board_in(&items[0].value, notation, wanted),
        Value::List(items) => {
            in_list(&nested::as_board(items).ok_or("not a board")??, notation).map(Held::from)
        }
        _ if value.is_missing() => Err("the puzzle is missing".into()),
        _ => Err("not a board".into()),
    }
}

fn is_all_minus_ones(value: &Value) -> bool {
    match value {
        Value::List(items) => !items.is_empty() && items.iter().all(|item| is_all_minus_ones(&item.value)),
        _ => matches!(value, Value::Word(word) if word == "-1" || word == "-1.0"),
    }
}

fn in_list(Listed { marks, has_rows }: &Listed, notation: Notation) -> Result<Board, Fault> {
    let own_side = match notation.sizing {
        Sizing::Stated | Sizing::Any if *has_rows => {
            Shape::with_side(marks.len().isqrt()).ok().map(Shape::side)
        }
        Sizing::Any => side_for(marks.len()),
        _ => None,
    };
    notation.with_side(own_side.unwrap_or(notation.side)).board(marks).map_err(|fault| {
        match side_for(marks.len()) {
            Some(side) if own_side.is_none() && notation.with_side(side).board(marks).is_ok() => {
                Fault::with_remedy(fault.cause, Remedy::AnySize)
            }
            None if marks.len().isqrt() > Shape::MAX_SIDE => {
                format!("{} (the limit for a side is 49)", fault.cause).into()
            }
            _ => fault,
        }
    })
}

fn in_text_of_its_size(text: &str, notation: Notation, wanted: Wanted) -> Result<Held, Fault> {
    in_text(text, notation, wanted).or_else(|fault| {
        let in_rows = || text.trim().contains('\n');
        if notation.sizing == Sizing::Fixed || (notation.sizing == Sizing::Stated && !in_rows()) {
            return Err(fault);
        }
        let mut sides = Vec::new();
        for line in plain_lines(text.replace("\\n", "\n").as_bytes()) {
            sides.extend(row_of_any_size(&line).map(|marks| marks.len()));
            sides.extend(sides_on(&line).filter(|_| notation.sizing == Sizing::Any));
        }
        sides.extend(side_for(text.len()).filter(|_| !in_rows()));
        sides.sort_unstable();
        sides.dedup();
        // A number in a prompt is likelier than a small board beside the remains of a large one.
        sides.retain(|&side| {
            side > notation.side || in_rows() || (side < notation.side && text.len() < 2 * side * side + 80)
        });
        let fixed = Notation { sizing: Sizing::Fixed, ..notation };
        sides
            .iter()
            .rev()
            .take(4)
            .find_map(|&side| in_text(text, fixed.with_side(side), wanted).ok())
            .ok_or(fault)
    })
}

fn in_text(text: &str, notation: Notation, wanted: Wanted) -> Result<Held, Fault> {
    let side = notation.side;
    let in_digits = side == 9 && notation.symbols.is_none_or(|symbols| *symbols == Symbols::FROM_ONE);
    if let Some(digits) = text.as_bytes().try_into().ok().filter(|_| in_digits).and_then(classic_digits) {
        return Ok(Board { cells: digits.into(), shows_symbols: true, ..Board::default() }.into());
    } else if let Some(marks) = with_space_blanks(text, side).or_else(|| rows_with_space_blanks(text, side)) {
        return notation.board(&marks).map(Held::from);
    }
    let text = plain(text);
    // A spreadsheet keeps digits as text by writing them as a formula.
    let text = without_plus_signs(text.trim().trim_start_matches('='));
    let is_one_line = !text.contains(['\n', '\r']) && !text.contains("\\n");
    if is_one_run(&text) || (is_one_line && !text.contains([' ', ':', '<', '`'])) {
        let marks = cells_of(&text);
        return notation.board(&marks).map(Held::from).map_err(|fault| match fault.remedy {
            Some(_) => fault,
            None if marks.len() == notation.area() => diagnose(&text, 0, side, fault.cause).into(),
            None => why_no_board(&text, notation),
        });
    }
    // Marks of headings and code are not comments here, and a message that is quoted again has its line ends escaped.
    let text = text.replace("\\n", "\n");
    let prose = text.replace('`', " ").replace("# ", "  ");
    let lines: Vec<String> = plain_lines(prose.as_bytes()).collect();
    let style = Style { is_field: true, ..Style::of_grids(&lines, side) };
    let mut scanned = scan(prose.as_bytes(), &style, notation, Ending::Nothing);
    let found = match wanted {
        Wanted::Puzzle => only_puzzle(scanned, &text),
        Wanted::Answer => scanned.records.pop().map(|(draft, _)| last_board(draft)),
    };
    match found {
        Some(Ok(held)) => Ok(Held { is_in_prose: has_words(&text), ..held }),
        failed => match wrapped(&lines, notation) {
            Some(board) => Ok(board.into()),
            None => failed.unwrap_or_else(|| Err(why_no_board(&lines.join(" "), notation))),
        },
    }
}

fn has_words(text: &str) -> bool {
    text.as_bytes().array_windows().any(|[a, b]| a.is_ascii_alphabetic() && b.is_ascii_lowercase() && a != b)
}

/// A text whose lines each have a character for each cell of a row, with spaces for blanks.
fn rows_with_space_blanks(text: &str, side: usize) -> Option<Vec<Mark>> {
    let is_rows = text.contains('\n') && text.lines().all(|line| line.len() == side);
    is_rows.then(|| with_space_blanks(&text.lines().collect::<String>(), side)).flatten()
}

/// A board whose lines are not its rows, as when NumPy wraps a long array.
fn wrapped(lines: &[String], notation: Notation) -> Option<Board> {
    let rows = lines.iter().filter(|line| !is_rule(line)).map(|line| cells_of(line));
    let rows: Vec<Vec<Mark>> = rows.filter(|row| !row.is_empty()).collect();
    (rows.len() != notation.side).then(|| notation.board(&rows.concat()).ok()).flatten()
}

/// A board is taken only if nothing else in the text could be the puzzle, since it might be an example or the answer.
fn only_puzzle(scanned: Scanned, text: &str) -> Option<Result<Held, Fault>> {
    let mut rest: String = scanned.passed_over.into_iter().filter_map(|span| text.get(span)).collect();
    let mut found = Vec::new();
    for (Draft { puzzle, map, fields, .. }, is_line) in scanned.records {
        rest.extend(fields.iter().filter(|_| is_line).flat_map(|beside| ["\n", beside.text()]));
        match puzzle {
            Ok(board) => found.push(Held { board, map, is_in_prose: false }),
            Err(fault) => return Some(Err(fault)),
        }
    }
    // Prose about a small board has as many digits as the board could.
    if could_hold_board(&rest, found.first()?.board.side().max(9)) {
        return Some(Err("beside its board, the field has what could be another that can't be read".into()));
    }
    found.dedup_by(|a, b| a.board == b.board);
    if found.iter().any(|held| !held.board.is_full()) {
        found.retain(|held| !held.board.is_full());
    }
    Some(
        <[Held; 1]>::try_from(found)
            .map(|[only]| only)
            .map_err(|all| format!("{} boards in one field", all.len()).into()),
    )
}

fn last_board(draft: Draft) -> Result<Held, Fault> {
    let puzzle = draft.puzzle?;
    Ok(Board { cells: draft.answer.unwrap_or(puzzle.cells), ..puzzle }.into())
}
