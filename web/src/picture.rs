//! A board for the page: as the printer draws it, and as a line that reads back.

use serde_json::{Value, json};
use xdoku::{Cell, Grid, Symbols};
use xdoku_files::Batch;
use xdoku_files::write::{draw_board, puzzle_line};

/// The drawing comes in two layers, so that the page can colour the digits and leave the clues alone.
pub fn picture(board: &Grid, symbols: &Symbols) -> Value {
    let rules = draw_board(&Grid::empty(board.rules()), None, symbols);
    let whole = draw_board(board, None, symbols);
    json!({
        "rules": rules.markup,
        "digits": whole.markup.strip_prefix(&rules.markup).unwrap_or(&whole.markup),
        "rows": whole.size[1],
        "columns": whole.size[0],
        "margin": whole.margin,
        "key": rules.key,
        "hasClues": rules.is_fine,
    })
}

/// The board with all its rules, as the format `line` has it.
pub fn line(board: &Grid, symbols: &Symbols) -> String {
    let mut batch = Batch::new(board.rules(), symbols);
    batch.push_puzzle(1, board.cells(), board.eliminations());
    puzzle_line(&batch.record(0).into()).unwrap_or_default()
}

/// What the picture shows for a digit.
pub fn label(board: &Grid, symbols: &Symbols, digit: u8) -> String {
    if board.rules().has_constraints() {
        board.shape().value_of(digit).to_string()
    } else {
        symbols.symbol(digit).into()
    }
}

/// Every cell, in reading order.
pub fn cells_of(board: &Grid) -> impl Iterator<Item = Cell> {
    let shape = board.shape();
    (0..shape.area()).map(move |index| shape.cell(index))
}

pub fn place(cell: Cell) -> Value {
    json!({ "row": cell.row(), "column": cell.column() })
}

/// A digit in a cell.
pub fn placement((cell, digit): (Cell, u8)) -> Value {
    json!({ "row": cell.row(), "column": cell.column(), "digit": digit })
}
