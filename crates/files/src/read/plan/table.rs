//! Planning and reading a table that is already in memory, such as a data frame or a list of puzzles.

use std::ops::Range;

use super::choose::Reading;
use super::{Layout, Plan};
use crate::read::entry::Entry;
use crate::read::split::list_text::Parser;
use crate::read::split::value::{Item, Value};
use crate::read::{InputFormat, ReadError, ReadErrorKind, ReadOptions, Records, Remedy};
use xdoku_sudoku::notation::marks::classic_digits;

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

impl Datum<'_> {
    pub(super) fn value(self) -> Value {
        match self {
            Self::Missing => Value::null(),
            Self::Text(text) => Value::Text(String::from_utf8_lossy(text).into()),
            Self::Json(text) => match Parser::of_text(&[b"[", text, b"]"].concat(), 0, 1).next() {
                Some(Ok(Item { value: Value::List(mut items), is_cut: false, .. })) if items.len() == 1 => {
                    items.remove(0).value
                }
                _ => Value::Word("unreadable".into()),
            },
        }
    }

    #[inline(always)]
    fn classic_digits(self) -> Option<[u8; 81]> {
        if let Self::Text(text) = self { classic_digits(text.try_into().ok()?) } else { None }
    }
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

fn entry(table: &impl Table, row: usize, number: u64) -> Entry {
    let field = |(column, name): (usize, &String)| Item::new(name, table.get(row, column).value());
    Entry { is_row: true, ..Entry::new(number, 0..0, table.names().iter().enumerate().map(field).collect()) }
}

impl Plan {
    /// A table's plan depends on this many of its first rows, and on no others.
    pub const TABLE_PREFIX: usize = 1000;

    /// The plan for a table: its size and symbols, and which column is which.
    ///
    /// ```
    /// use xdoku_files::{Datum, Plan, ReadOptions, Records, Table};
    ///
    /// struct Frame(Vec<String>, Vec<[&'static str; 2]>);
    /// impl Table for Frame {
    ///     fn names(&self) -> &[String] { &self.0 }
    ///     fn rows(&self) -> usize { self.1.len() }
    ///     fn get(&self, row: usize, column: usize) -> Datum<'_> { Datum::Text(self.1[row][column].as_bytes()) }
    /// }
    /// let frame = Frame(vec!["id".into(), "quiz".into()], vec![["a", "1..4....2......3"], ["b", "1..4"]]);
    /// let (plan, mut records) = (Plan::for_table(&frame, &ReadOptions::default())?, Records::default());
    /// assert!(plan.puzzle_name() == Some("quiz") && !plan.needs_column("id"));
    /// plan.read_table(&frame, 0..2, 1, &mut records);
    /// assert!(records.iter().map(|record| record.puzzle().is_ok()).eq([true, false]));
    /// # Ok::<(), xdoku_files::ReadError>(())
    /// ```
    pub fn for_table(table: &impl Table, options: &ReadOptions) -> Result<Self, ReadError> {
        let (names, mut rows) = (table.names(), table.rows().min(Self::TABLE_PREFIX));
        // Plain 9×9 lines all say the same, and weighing each would take longer than solving it.
        if names == [""] && (0..rows).all(|row| table.get(row, 0).classic_digits().is_some()) {
            rows = rows.min(1);
        }
        let mut entries: Vec<Entry> = (0..rows).map(|row| entry(table, row, row as u64 + 1)).collect();
        if entries.is_empty() {
            let fields = names.iter().map(|name| Item::new(name, Value::null())).collect();
            entries.push(Entry { is_row: true, ..Entry::new(1, 0..0, fields) });
        }
        let layout = |roles| Layout::Document(InputFormat::Csv, roles, false);
        match Reading::of_entries(&entries, options, 1, layout)? {
            Some(reading) => Self::new(reading, options),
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
        self.decoder.options.keep_fields
            || self.roles().is_some_and(|roles| {
                [&roles.puzzle].into_iter().chain(&roles.map).any(|address| address.steps[0] == name)
                    || roles.plain_names.binary_search_by(|plain| plain.as_str().cmp(name)).is_err()
            })
    }

    /// Replaces `records` with one for each of these rows, numbered from `first`. The table has the plan's columns.
    pub fn read_table(&self, table: &impl Table, rows: Range<usize>, first: u64, records: &mut Records) {
        let puzzle = self.roles().map(|roles| &roles.puzzle).filter(|puzzle| !puzzle.is_nested());
        let quick = puzzle.and_then(|puzzle| puzzle.position).filter(|_| self.decoder.is_quick());
        let width = table.names().len();
        records.reset(&self.columns);
        for (number, row) in (first..).zip(rows) {
            let is_alone = |&own: &usize| {
                (0..width).all(|column| column == own || table.get(row, column) == Datum::Missing)
            };
            match quick.filter(is_alone).and_then(|column| table.get(row, column).classic_digits()) {
                Some(digits) => records.push_quick(&digits, number, 0..0, &self.decoder),
                None => self.decode(&[entry(table, row, number)], 0, records),
            }
        }
    }
}
