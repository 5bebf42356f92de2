//! A board for the page: as the printer draws it, and as a line that reads back.

use serde_json::{Value, json};
use xdoku::{Cell, Grid, Symbols};
use xdoku_files::Batch;
use xdoku_files::write::{draw_board, draw_pencil_marks, puzzle_line};
use xdoku_sudoku::board::DigitSet;

pub fn picture(board: &Grid, symbols: &Symbols) -> Value {
    layers(board, symbols, "")
}

/// The board with these pencil marks in its blank cells, in place of any of its own.
pub fn pencilled(board: &Grid, symbols: &Symbols, marks_of: impl Fn(usize) -> DigitSet) -> Value {
    let blanks = (0..board.cells().len()).filter(|&cell| board.cells()[cell] == 0);
    let marks: Vec<_> = blanks.map(|cell| (cell, marks_of(cell))).collect();
    let unmarked = Grid::trusted(board.rules(), board.cells());
    layers(&unmarked, symbols, &draw_pencil_marks(board, symbols, &marks))
}

/// The drawing comes in two layers, so that the page can colour the digits and leave the clues alone.
fn layers(board: &Grid, symbols: &Symbols, marks: &str) -> Value {
    let rules = draw_board(&Grid::empty(board.rules()), None, symbols);
    let whole = draw_board(board, None, symbols);
    let digits = whole.markup.strip_prefix(&rules.markup).unwrap_or(&whole.markup);
    json!({
        "rules": rules.markup,
        "digits": format!("{digits}{marks}"),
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
