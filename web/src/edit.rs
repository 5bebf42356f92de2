//! Reading and changing the puzzle on the board. Nothing here searches, so it answers at once.

use serde_json::{Value, json};
use xdoku::format::{ReadOptions, Reader, Record};
use xdoku::{Cell, Grid, Symbols};
use xdoku_files::write::digit_label;
use xdoku_sudoku::notation::iss;

use crate::failure::{Result, advice};
use crate::picture::{cells_of, line, picture, placement};
use crate::request::Request;

/// The line of an empty board.
pub fn blank(request: &Request) -> Result<Value> {
    Ok(line(&Grid::empty(&request.options()?.rules()?), &Symbols::default()).into())
}

/// The input's first puzzle, once the digits in `place` are placed and the candidates in `remove` are removed.
pub fn edit(request: &Request) -> Result<Value> {
    let reader = request.open(&ReadOptions::default())?;
    let (mut board, symbols) = first_puzzle(&reader)?;
    if request.flag("isCleared") {
        board = Grid::empty(board.rules());
    }
    for (cell, digit) in placements(request.list("place"), &board)? {
        board = without_marks_in(&board, cell)?;
        board.set(cell.row(), cell.column(), digit);
    }
    for (cell, digit) in placements(request.list("remove"), &board)? {
        board.forbid(cell.row(), cell.column(), digit);
    }
    let first = reader.sample().iter().next();
    let text = match first.is_some_and(Record::brought_rules) && fits_iss(&board) {
        true => iss::text_of(&board),
        false => readable_line(&board, &symbols),
    };

    let mut cells = Vec::new();
    for ((cell, &digit), is_clashing) in cells_of(&board).zip(board.cells()).zip(clashes(&board)) {
        let mut described = placement((cell, digit));
        described["isClashing"] = is_clashing.into();
        cells.push(described);
    }
    let digits = board.shape().all_digits().iter();
    let name = |digit| json!({ "key": symbols.symbol(digit), "label": digit_label(&board, &symbols, digit) });
    Ok(json!({
        "line": text,
        "picture": picture(&board, &symbols),
        "cells": cells,
        "digits": digits.map(name).collect::<Vec<_>>(),
        "hasDoubt": first.and_then(Record::doubt).is_some(),
        "hasMore": reader.sample().len() > 1,
    }))
}

/// The first record's puzzle as it is written, with its symbols.
fn first_puzzle(reader: &Reader) -> Result<(Grid<'static>, Symbols)> {
    let record = reader.sample().iter().next().ok_or("no puzzles found")?;
    let puzzle = record.puzzle().map_err(|cause| format!("{cause}{}", advice(record.remedy())))?;
    Ok((puzzle.into_owned(), record.symbols().clone()))
}

/// Whatever is typed in a cell replaces its pencil marks too.
fn without_marks_in(board: &Grid, cell: Cell) -> Result<Grid<'static>> {
    let mut plain = Grid::new(board.rules(), board.cells())?.into_owned();
    for elimination in board.eliminations() {
        let index = elimination.cell.into();
        if board.shape().cell(index) != cell {
            plain.eliminate(index, elimination.digit);
        }
    }
    Ok(plain)
}

/// Whether to keep it as ISS text, which can state boards that the words on a line can't.
fn fits_iss(board: &Grid) -> bool {
    !board.rules().is_classic() && !board.shape().is_overlapping() && board.shape().side() <= iss::MAX_SIDE
}

/// The few givens of a large board may not show which symbols they are in. Its line then lists them.
fn readable_line(board: &Grid, symbols: &Symbols) -> String {
    let listed = |symbols: &Symbols| String::from_iter(symbols.as_str().chars().take(board.shape().digits()));
    let reads_back = |text: &String| {
        let reader = Reader::from_bytes(text.as_str(), &ReadOptions::default()).ok();
        let read = reader.and_then(|reader| first_puzzle(&reader).ok());
        read.is_some_and(|(read, found)| read.cells() == board.cells() && listed(&found) == listed(symbols))
    };
    let plain = line(board, symbols);
    let explicit = format!("{plain} symbols={}", listed(symbols));
    if !reads_back(&plain) && reads_back(&explicit) { explicit } else { plain }
}

fn placements(list: &[Value], board: &Grid) -> Result<Vec<(Cell, u8)>> {
    let parse = |placement: &Value| {
        let is_it = |cell: &Cell| placement["row"] == cell.row() && placement["column"] == cell.column();
        let digit = u8::try_from(placement["digit"].as_u64()?).ok()?;
        let is_digit = digit == 0 || board.shape().all_digits().contains(digit);
        cells_of(board).find(is_it).zip(is_digit.then_some(digit))
    };
    Ok(list.iter().map(parse).collect::<Option<_>>().ok_or("the board has no such cell or digit")?)
}

/// For each cell, whether its digit is repeated in a house or has a part in breaking a constraint.
fn clashes(board: &Grid) -> Vec<bool> {
    let mut digits = board.cells().to_vec();
    let mut is_clashing = vec![false; digits.len()];
    for house in board.rules().houses() {
        for &cell in house.cells().iter().filter(|&&cell| digits[cell] != 0) {
            is_clashing[cell] |=
                house.cells().iter().any(|&other| other != cell && digits[other] == digits[cell]);
        }
    }
    for constraint in board.rules().constraints() {
        let Some(breach) = constraint.breach(&digits, board.shape()) else { continue };
        for &cell in &constraint.cells {
            let digit = std::mem::take(&mut digits[cell]);
            is_clashing[cell] |= constraint.breach(&digits, board.shape()).as_ref() != Some(&breach);
            digits[cell] = digit;
        }
    }
    is_clashing
}
