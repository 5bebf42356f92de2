//! Answers whose cells are tokens, classes or padding in place of digits.

use super::names::names_labels;
use crate::Field;
use xdoku_sudoku::board::Grid;

const ADVICE: &str = "cells must be the digits themselves, not tokens, classes or padding";

/// Why a text of numbers alone is no answer to the puzzle. `None` for any other text.
pub fn in_numbers(text: &str, puzzle: &Grid) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || "[](),;\"".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let numbers: Vec<f64> = words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (shape, count) = (puzzle.shape(), numbers.len());
    if count == shape.area() {
        // A blank may be -1 or NaN.
        let is_cell = |n: f64| n.is_nan() || (n.fract() == 0.0 && (-1.0..=shape.side() as f64).contains(&n));
        let cell = numbers.iter().position(|&number| !is_cell(number))?;
        return Some(stray(words[cell], cell, puzzle));
    }
    (count > shape.area()).then(|| format!("has {count} numbers for {} cells: {ADVICE}", shape.area()))
}

/// The same for a field that is named like an answer, but was not taken for one since it holds no board.
pub fn in_fields(fields: &[Field], puzzle: &Grid) -> Option<String> {
    let long = fields.iter().filter(|field| field.text().len() > puzzle.cells().len());
    long.filter(|field| names_labels(field.name())).find_map(|field| in_numbers(field.text(), puzzle))
}

/// Why the cells that were read are not meant as the puzzle's digits, if that shows.
pub fn in_cells(cells: &[u8], puzzle: &Grid) -> Option<String> {
    let (side, largest) = (puzzle.shape().side() as u8, cells.iter().copied().fold(0, u8::max));
    if largest == side || cells.len() != puzzle.cells().len() {
        None
    } else if let Some(cell) = cells.iter().position(|&digit| digit > side) {
        Some(stray(&cells[cell].to_string(), cell, puzzle))
    } else {
        counts_from_zero(cells, puzzle).then(|| format!("seems to count from 0: {ADVICE}"))
    }
}

fn stray(value: &str, cell: usize, puzzle: &Grid) -> String {
    format!("has {value} at {}: {ADVICE}", puzzle.shape().cell(cell))
}

/// Whether one more in each cell would match most of the givens, or else solve the puzzle if the givens are left out.
fn counts_from_zero(cells: &[u8], puzzle: &Grid) -> bool {
    let pairs = || puzzle.cells().iter().copied().zip(cells.iter().copied());
    // A 0 for a given 1 could as well be a blank.
    let telling = || pairs().filter(|&(given, _)| given > 1);
    let is_shifted_solution = || {
        let raised: Vec<u8> =
            pairs().map(|(given, cell)| if given == 0 { cell + 1 } else { given }).collect();
        pairs().any(|(given, cell)| given == 0 && cell != 0)
            && Grid::trusted(puzzle.rules(), &raised).is_solution_of(puzzle)
    };
    2 * telling().filter(|&(given, cell)| cell + 1 == given).count() > telling().count()
        || is_shifted_solution()
}
