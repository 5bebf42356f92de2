//! Whether a caller's list is one board or a list of puzzles. A list of damaged puzzles must not pass for a board.

use std::collections::HashSet;

use super::Plan;
use super::table::Datum;
use crate::ReadOptions;
use crate::read::decode::board::side_for;
use crate::read::decode::nested::{as_cell, as_row};
use crate::read::split::value::Value;
use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::marks::Mark;

impl Plan {
    /// Whether a list holds the cells or the rows of one board, readable or not. Each item is given as JSON, and of
    /// a long list of puzzles only the first is taken.
    pub fn is_one_board(items: impl ExactSizeIterator<Item = String>, options: &ReadOptions) -> bool {
        let count = items.len();
        let values = items.map(|json| Datum::Json(json.as_bytes()).value());
        if count > Shape::MAX_SIDE {
            return are_cells(values, count);
        }
        let values: Vec<Value> = values.collect();
        are_cells(values.iter().cloned(), count) || are_rows(&values, options)
    }
}

fn are_cells(values: impl Iterator<Item = Value>, count: usize) -> bool {
    if count.isqrt().pow(2) != count || Shape::with_side(count.isqrt()).is_err() {
        return false;
    }
    let cells: Vec<(Mark, bool)> =
        values.map_while(|value| Some((as_cell(&value)?, value.is_missing()))).collect();
    let words = cells.iter().filter(|&&(mark, _)| mark == Mark::Word).count();
    let present = cells.iter().filter(|&&(_, is_missing)| !is_missing).count();
    cells.len() == count && 2 * words < present
}

fn are_rows(values: &[Value], options: &ReadOptions) -> bool {
    let (count, are_strings) = (values.len(), values.iter().all(Value::is_scalar));
    let rows: Vec<Vec<Mark>> = values.iter().filter_map(as_row).collect();
    let are_most =
        |test: &dyn Fn(usize) -> bool| 2 * rows.iter().filter(|row| test(row.len())).count() > count;
    if count < Shape::MIN_SIDE {
        return false;
    } else if !are_most(&|length| length == count) {
        // Lists too short to be boards are the rows of one that has lost or gained a row.
        return !are_strings && are_most(&|length| length < Shape::MIN_SIDE.pow(2));
    }
    match (options.side(), side_for(count)) {
        (Some(side), _) => side * side != count,
        (None, None) => true,
        // Sixteen items of sixteen cells are one 16×16 board or sixteen 4×4 ones.
        (None, Some(small)) => {
            let is_large = |mark: &Mark| match *mark {
                Mark::Number(number) => number as usize > small,
                _ => !mark.is_plausible(small),
            };
            let large_rows = rows.iter().filter(|row| row.iter().any(is_large)).count();
            2 * large_rows > count || ((large_rows > 0 || !are_strings) && !repeats_a_digit(&rows))
        }
    }
}

/// Whether a number stands twice in a row or a column, as it soon does when separate boards are stacked.
fn repeats_a_digit(rows: &[Vec<Mark>]) -> bool {
    let (mut in_rows, mut in_columns) = (HashSet::new(), HashSet::new());
    rows.iter().enumerate().any(|(row, marks)| {
        marks.iter().enumerate().any(|(column, mark)| {
            matches!(*mark, Mark::Number(digit @ 1..) if !in_rows.insert((row, digit)) || !in_columns.insert((column, digit)))
        })
    })
}
