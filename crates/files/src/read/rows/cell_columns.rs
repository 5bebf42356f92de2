//! Tables with a column for each cell. Such a run of columns is one field, a list.

use std::ops::Range;

use xdoku_sudoku::notation::cells::side_for;
use xdoku_sudoku::notation::marks::Mark;

use super::row::Value;
use crate::read::error::{ReadError, ReadErrorKind};

/// Whether a column of this name could be that of a cell, as `c17`, `V3` or `42` could.
pub fn could_name_cell(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
        && !name.starts_with("__index")
        && !name.starts_with("Unnamed")
}

/// The columns of each field: one, or a run of those that hold cells and add up to a board or two.
pub fn group(holds_cells: &[bool]) -> Vec<Range<usize>> {
    let mut fields = Vec::new();
    let mut start = 0;
    for run in holds_cells.chunk_by(|&one, &next| one && next) {
        let is_area = |area: &usize| side_for(*area).is_some() && run.len().is_multiple_of(*area);
        let size = [run.len(), run.len() / 2].into_iter().find(is_area).unwrap_or(1);
        fields.extend((start..start + run.len()).step_by(size).map(|first| first..first + size));
        start += run.len();
    }
    fields
}

/// Refuses the columns of one board if their names number them in another order, as after sorting by name.
pub fn check_order(names: &[&str], line: u64) -> Result<(), ReadError> {
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = |name: &str| name.replace(is_digit, "");
    if names.len() < 2 || names.iter().any(|name| stem(name) != stem(names[0])) {
        return Ok(());
    }
    let numbers_in =
        |name: &&str| name.split(|c| !is_digit(c)).filter_map(|word| word.parse().ok()).collect();
    let mut numbers: Vec<Vec<u32>> = names.iter().map(numbers_in).collect();
    // In such as `x1y2` the row comes second.
    if stem(names[0]).starts_with(['x', 'X']) && numbers[0].last() == numbers[1].last() {
        numbers.iter_mut().for_each(|numbers| numbers.reverse());
    }
    // The numbers may start again with each row.
    let is_new = |place: usize| !numbers[..place].contains(&numbers[place]);
    let is_early = |&place: &usize| numbers[place] < numbers[place - 1] && is_new(place);
    let Some(place) = (1..names.len()).find(is_early) else { return Ok(()) };
    let cause =
        format!("the cells' columns are out of order: {} is after {}", names[place], names[place - 1]);
    Err(ReadError::new(ReadErrorKind::Damaged, line, cause))
}

/// The list of these cells.
pub fn joined<'a>(cells: &[Value]) -> Value<'a> {
    let digit = |cell: &Value| match cell {
        Value::Text(text) | Value::Literal(text) if matches!(**text, [b'0'..=b'9']) => Some(text[0] - b'0'),
        _ => None,
    };
    if let Some(numbers) = cells.iter().map(digit).collect::<Option<Vec<u8>>>() {
        return Value::Numbers { numbers: numbers.into(), is_square: false };
    }
    let mut list = Vec::new();
    for cell in cells {
        list.push(if list.is_empty() { b'[' } else { b',' });
        // A spreadsheet in many languages has a comma for the decimal point.
        let word = cell.text().trim().replace(',', ".");
        match Mark::of_word(&word) {
            Mark::Number(number) => list.extend(number.to_string().bytes()),
            Mark::Empty if word.starts_with("-1") => list.extend(b"-1"),
            Mark::Empty => list.extend(b"null"),
            _ => Value::string(word).write_json(&mut list),
        }
    }
    list.push(b']');
    Value::Literal(list.into())
}
