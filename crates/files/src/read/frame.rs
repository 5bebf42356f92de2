//! Planning and reading a table that is already in memory, such as a data frame or a list of puzzles.

use std::ops::Range;
use std::sync::Arc;

use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::cells::side_for;
use xdoku_sudoku::notation::marks::{Mark, classic_digits};
use xdoku_sudoku::notation::text::list::board_in_list;

use super::decoder::Position;
use super::error::{ReadError, ReadErrorKind, Remedy};
use super::options::{InputFormat, ReadOptions};
use super::plan::Plan;
use super::rows::decode::{RowDecoder, SAMPLE_ROWS};
use super::rows::row::{Row, Value};
use crate::record::{FieldList, Records};

/// What one field of a [`Table`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum<'a> {
    /// Nothing.
    Missing,
    /// A string, in UTF-8.
    Text(&'a [u8]),
    /// Any other value, such as nested lists, written as JSON.
    Json(&'a [u8]),
}

/// Records in memory, with a row for each. A plain list of puzzles is one column with an empty name.
pub trait Table {
    /// The names of its columns.
    fn names(&self) -> &[String];
    /// The number of its rows.
    fn rows(&self) -> usize;
    /// The field in a row and a column, both from 0.
    fn get(&self, row: usize, column: usize) -> Datum<'_>;
}

/// Makes a row the fields at this place in a table, or else nothing but missing ones.
#[inline]
fn fill<'a>(row: &mut Row<'a>, table: &'a dyn Table, place: Option<usize>, line: u64) {
    row.reset(Position { line, span: 0..0 }, &[]);
    for (column, name) in table.names().iter().enumerate() {
        let value = match place.map_or(Datum::Missing, |place| table.get(place, column)) {
            Datum::Missing => Value::NULL,
            Datum::Text(text) => Value::Text(text.into()),
            Datum::Json(json) => Value::of_literal(json),
        };
        row.push(name.as_bytes(), value);
    }
}

impl Plan {
    /// A table's plan depends on this many of its first rows, and on no others.
    pub const TABLE_PREFIX: usize = SAMPLE_ROWS;

    /// The plan for a table: its size and symbols, and which column is which.
    pub fn for_table(table: &dyn Table, options: &ReadOptions) -> Result<Self, ReadError> {
        let names = table.names();
        let is_classic = |text: &[u8]| text.try_into().ok().and_then(classic_digits).is_some();
        // In a plain list, a first 9×9 board says all that the rest could.
        let is_settled = names == [""]
            && table.rows() > 0
            && matches!(table.get(0, 0), Datum::Text(text) if is_classic(text));
        let mut rows =
            vec![Row::new(); if is_settled { 1 } else { table.rows().clamp(1, Self::TABLE_PREFIX) }];
        for (place, row) in rows.iter_mut().enumerate() {
            fill(row, table, (place < table.rows()).then_some(place), place as u64 + 1);
        }
        let mut columns = FieldList::default();
        names.iter().for_each(|name| _ = columns.push(name, None));
        match RowDecoder::new(&rows, Some(columns), options, 1)? {
            Some(rows) => Ok(Self::of_rows(InputFormat::Csv, &Arc::new(rows), false)),
            None if names.len() == 1 && options.column.is_none() => {
                Self::for_table(table, &ReadOptions { column: Some("1".into()), ..options.clone() })
            }
            None => {
                let cause = format!("no puzzles found in the columns {}", names.join(", "));
                Err(ReadError::new(ReadErrorKind::NoPuzzles, None, cause).with_remedy(Remedy::NameColumn))
            }
        }
    }

    /// Whether a column of plain values bears on the records. One that does not may be left [`Datum::Missing`].
    pub fn needs_column(&self, name: &str) -> bool {
        let is_needed = |column| {
            self.columns().name(column) == name
                && self.rows.as_ref().is_some_and(|rows| rows.needs_column(column))
        };
        (0..self.columns().len()).any(is_needed)
    }

    /// Replaces `records` with one for each of these rows, numbered from `first`. The table has the plan's columns.
    pub fn read_table(&self, table: &dyn Table, places: Range<usize>, first: u64, records: &mut Records) {
        records.reset(self.columns());
        let Some(rows) = &self.rows else { return };
        let mut row = Row::new();
        for (line, place) in (first..).zip(places) {
            fill(&mut row, table, Some(place), line);
            rows.push(&row, records);
        }
    }

    /// Whether a list holds the cells or the rows of one board, readable or not, and is no list of puzzles. Each item
    /// is given as JSON, and of a long list of puzzles only the first is taken.
    pub fn is_one_board(items: impl ExactSizeIterator<Item = String>, options: &ReadOptions) -> bool {
        let count = items.len();
        let asked = options.notation().shape;
        let is_area = (count.isqrt().pow(2) == count && Shape::with_side(count.isqrt()).is_ok())
            || asked.is_some_and(|asked| asked.area() == count);
        let longest = if count > Shape::MAX_SIDE { 16 } else { 16 * Shape::MAX_SIDE };
        let items: Vec<String> =
            items.take_while(|item| item.len() <= longest && (is_area || count <= Shape::MAX_SIDE)).collect();
        if items.len() < count.max(Shape::MIN_SIDE) || items.iter().all(|item| item == "null") {
            return false;
        }
        let list = format!("[{}]", items.join(","));
        let rows_of = |length: usize| {
            items.iter().all(|item| {
                matches!(board_in_list(item), Some(Ok(row)) if row.marks.len() == length)
                    || item.len() == length + 2
            })
        };
        if asked.is_some_and(|asked| asked.rows() == count && rows_of(asked.columns())) {
            return true;
        }
        // Sixteen items of sixteen cells are one 16×16 board or sixteen 4×4 ones.
        if let Some(side) = options.side().filter(|_| side_for(count).is_some() && rows_of(count)) {
            return side == count;
        }
        match board_in_list(&list) {
            Some(Ok(listed)) if are_small_boards(&items, &listed.marks) => false,
            Some(Ok(listed)) => {
                listed.has_rows
                    || (is_area
                        && listed.marks.len() == count
                        && listed.marks.iter().any(|&mark| mark != Mark::Empty))
            }
            // Lists too short to be boards are the rows of one that has lost or gained a row.
            Some(Err(_)) => {
                items.iter().all(|item| item.starts_with('[') || item.len().abs_diff(count + 2) <= 1)
            }
            None => false,
        }
    }
}

/// Whether a square is better read as a small board in each row. It is if the rows are strings with no digit too high for
/// one, or if few rows have such a digit and some digit repeats in a column.
fn are_small_boards(rows: &[String], marks: &[Mark]) -> bool {
    let width = rows.len();
    let Some(side) = side_for(width).filter(|_| marks.len() == width * width) else { return false };
    let is_high = |mark: &Mark| mark.is_letter() || matches!(*mark, Mark::Number(n) if n as usize > side);
    let repeats = |(place, mark): (usize, &Mark)| {
        matches!(mark, Mark::Number(1..))
            && marks[place..].iter().step_by(width).skip(1).any(|below| below == mark)
    };
    let are_strings = rows.iter().all(|row| row.starts_with('"'));
    let high_rows = marks.chunks(width).filter(|row| row.iter().any(is_high)).count();
    (high_rows == 0 && are_strings) || (4 * high_rows < width && marks.iter().enumerate().any(repeats))
}
