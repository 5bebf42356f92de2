//! A board as a list of cells, or as a list of rows.

use super::rows::cells_of;
use crate::read::decode::board::side_for;
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::marks::{Mark, plain};

/// The cells of a list that is meant as one board.
pub struct Listed {
    pub marks: Vec<Mark>,
    /// It is laid out in rows, and so states its shape.
    pub has_rows: bool,
}

/// The cell that a value is, if it could be one.
pub fn as_cell(value: &Value) -> Option<Mark> {
    match value {
        Value::Number(number) => Some(Mark::Number(*number)),
        Value::Word(word) if word.len() < 16 => {
            Some(Mark::of_word(word.strip_suffix('.').filter(|whole| !whole.is_empty()).unwrap_or(word)))
        }
        Value::Text(text) if text.chars().count() <= 3 => Some(Mark::of_word(text.trim())),
        _ => None,
    }
}

/// The cells of a list that is mostly cells.
fn as_cells(items: &[Item]) -> Option<Vec<Mark>> {
    let cells: Vec<Option<Mark>> = items.iter().map(|item| as_cell(&item.value)).collect();
    (2 * cells.iter().flatten().count() > items.len())
        .then(|| cells.iter().map(|cell| cell.unwrap_or(Mark::Word)).collect())
}

pub fn as_row(value: &Value) -> Option<Vec<Mark>> {
    match value {
        Value::Word(text) | Value::Text(text) if text.len() <= 8 * Shape::MAX_SIDE => {
            let is_prose = 2 * text.bytes().filter(|&byte| byte.is_ascii_lowercase() && byte != b'x').count()
                > text.len();
            let spaced = || text.chars().map(Mark::of_char).collect();
            let has_space_blanks =
                text.len() == 9 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
            let marks = (!is_prose && !text.contains('\n'))
                .then(|| if has_space_blanks { spaced() } else { cells_of(&plain(text)) });
            marks.filter(|marks: &Vec<Mark>| marks.len() >= Shape::MIN_SIDE)
        }
        Value::List(items) => as_cells(items),
        _ => None,
    }
}

/// The cells of a list that is meant as one board, or what is wrong with its rows.
pub fn as_board(items: &[Item]) -> Option<Result<Listed, String>> {
    if let Some(marks) = as_cells(items) {
        return Some(Ok(Listed { marks, has_rows: false }));
    } else if items.len() > 3 * Shape::MAX_SIDE {
        return None;
    } else if is_one_hot(items) {
        return Some(Err("a one-hot board, with a list of zeros and ones for each cell, is not read".into()));
    }
    let rows: Vec<Option<Vec<Mark>>> = items.iter().map(|item| as_row(&item.value)).collect();
    let (side, found) = (rows.len(), || rows.iter().flatten());
    // Sixteen cells that go no higher than 4 are a board, not a row.
    let is_small_board = |marks: &[Mark]| {
        let fits = |mark: &Mark, side| {
            mark.is_plausible(side) && !matches!(*mark, Mark::Number(n) if n as usize > side)
        };
        side_for(marks.len()).is_some_and(|side| marks.iter().all(|mark| fits(mark, side)))
    };
    let short = found().filter(|marks| marks.len() <= Shape::MAX_SIDE).count();
    let true_rows = found().filter(|marks| marks.len() <= Shape::MAX_SIDE && !is_small_board(marks)).count();
    let is_sparse = || found().flatten().filter(|mark| matches!(mark, Mark::Number(1..))).count() < 3 * side;
    let is_square = found().all(|marks| marks.len() == side);
    if 2 * short <= side || !(2 * true_rows > side || (is_square && (true_rows > 1 || is_sparse()))) {
        return None;
    }
    let usual = match is_square {
        true => side,
        false => {
            found().map(Vec::len).max_by_key(|&count| found().filter(|row| row.len() == count).count())?
        }
    };
    Some(match rows.iter().position(|row| row.as_ref().is_none_or(|marks| marks.len() != usual)) {
        Some(r) => {
            Err(format!("row {} has {} cells, {usual} expected", r + 1, rows[r].as_ref().map_or(0, Vec::len)))
        }
        None if usual != side => Err(format!("{side} rows of {usual} cells")),
        None => Ok(Listed { marks: rows.into_iter().flatten().flatten().collect(), has_rows: true }),
    })
}

/// Whether a list is a cube of zeros and a few ones. Each of its squares would pass for a board.
fn is_one_hot(items: &[Item]) -> bool {
    let side = items.len();
    let is_list_of = |item: &Item, test: &dyn Fn(&Item) -> bool| matches!(&item.value, Value::List(items) if (side..=side + 1).contains(&items.len()) && items.iter().all(test));
    let is_bit = |item: &Item| matches!(as_cell(&item.value), Some(Mark::Number(0 | 1)));
    let has_one = |item: &Item| item.value.to_json().contains('1');
    side >= Shape::MIN_SIDE
        && items.iter().all(|square| is_list_of(square, &|row| is_list_of(row, &is_bit)))
        && items.iter().any(has_one)
}
