//! The records of a table.

use std::borrow::Cow;
use std::sync::Arc;

use xdoku_sudoku::notation::text::damage::{has_many_blanks, is_damaged};

use super::header::{Header, is_filler, name_in};
use super::split::{RowsOf, Splitter, unguarded};
use crate::read::bytes::lines::{lines_of, text_of};
use crate::read::decoder::Position;
use crate::read::error::ReadError;
use crate::read::lines::{Ending, Lines, Place};
use crate::read::options::ReadOptions;
use crate::read::rows::cell_columns::joined;
use crate::read::rows::decode::{RowDecoder, SAMPLE_ROWS};
use crate::read::rows::row::{Field, Row, Value};
use crate::read::text::line::{fault_of_heading, heading_in};
use crate::record::{FieldList, Records};

const TITLE: &str = "title";

pub struct Table {
    pub header: Header,
    /// A title, a comment or the name of a column of boards that names a variant. It is a field of every record, so that it casts its doubt.
    title: Option<Arc<str>>,
    pub rows: Arc<RowDecoder>,
}

impl Table {
    /// The layout of an input that starts with these whole lines. `None` if no column has anything like a puzzle.
    pub fn of(
        header: Header,
        text: &[u8],
        is_complete: bool,
        options: &ReadOptions,
    ) -> Result<Option<Self>, ReadError> {
        let above = &text[..header.at.as_ref().map_or(0, |at| at.span.start)];
        let title = lines_of(above).find_map(heading_in).or_else(|| header.variant_column.clone());
        let mut splitter = Splitter::new(header.delimiter);
        let mut rows = Vec::new();
        for (at, text) in RowsOf::new(text, header.delimiter, 1, is_complete).take(SAMPLE_ROWS) {
            if is_record(&header, &at, text) {
                let mut row = Row::new();
                fill(&header, title.as_deref(), &mut row, at, text, &mut splitter);
                rows.push(row);
            }
        }
        let mut columns = FieldList::default();
        header.fields.iter().for_each(|(name, _)| _ = columns.push(name, None));
        if title.is_some() {
            columns.push(TITLE, None);
        }
        let line = header.at.as_ref().map_or(1, |at| at.line);
        header.check_cell_columns(line)?;
        let rows = RowDecoder::new(&rows, Some(columns), options, line)?;
        Ok(rows.map(|rows| Self { header, title, rows: rows.into() }))
    }

    fn rows_of<'a>(&self, text: &'a [u8], from: &Place, ending: Ending) -> RowsOf<'a> {
        RowsOf::new(text, self.header.delimiter, from.line, ending == Ending::Nothing)
    }

    /// The place of the puzzle's field in a row's text.
    fn puzzle_column(&self) -> Option<usize> {
        Some(self.header.fields.get(self.rows.roles.puzzle.place?)?.1.start)
    }

    /// Whether two stray quotes have made one field of the rows between them. A response that repeats its puzzle has not.
    fn has_swallowed_rows(&self, row: &[u8]) -> bool {
        let Some(column) = self.puzzle_column() else { return false };
        let is_puzzle = |field: &&str| {
            field.len() >= 81 && field.contains(['.', '0']) && !field.contains(' ') && is_damaged(field, 9)
        };
        let text = text_of(row);
        let mut puzzles = text.split(['\n', '\r']).filter_map(|line| {
            let fields: Vec<&str> = line.split(char::from(self.header.delimiter)).collect();
            let is_as_wide = fields.len() == self.header.width() && fields.len() > 1;
            is_as_wide.then(|| fields[column]).filter(is_puzzle)
        });
        puzzles.next().is_some_and(|first| puzzles.any(|other| !other.contains(first)))
    }

    /// Whether a row with too many or too few fields is several that have lost the line ends between them, as `cat` may leave them.
    fn has_joined_rows(&self, row: &Row) -> bool {
        let Some(place) = self.rows.roles.puzzle.place else { return false };
        let length = row.fields[place].value.text().split(' ').next().map_or(0, str::len);
        let has_puzzle = |field: &Field| {
            field.value.text().split(' ').any(|word| word.len() >= length && has_many_blanks(word))
        };
        row.fields.iter().enumerate().any(|(other, field)| other != place && has_puzzle(field))
    }
}

impl Lines for Table {
    fn cut(&self, text: &[u8], from: &Place, ending: Ending) -> Option<Place> {
        Some(if ending == Ending::Nothing { from.after(text) } else { self.end_of_stretch(text, from) })
    }

    /// A row whose quotes are still open is left to the next.
    fn end_of_stretch(&self, text: &[u8], from: &Place) -> Place {
        if memchr::memchr(b'"', text).is_none() {
            return from.after(text);
        }
        let mut rows = self.rows_of(text, from, Ending::More);
        rows.by_ref().for_each(drop);
        Place { offset: rows.offset, line: rows.line, ..from.clone() }
    }

    fn parse(&self, text: &[u8], from: &Place, ending: Ending, records: &mut Records) -> Place {
        let mut rows = self.rows_of(text, from, ending);
        let mut splitter = Splitter::new(self.header.delimiter);
        let mut row = Row::new();
        let usual_fields = self.header.fields.len() + usize::from(self.title.is_some());
        while let Some((at, text)) = rows.next() {
            if !is_record(&self.header, &at, text) {
                continue;
            }
            let lines = at.line..rows.line;
            fill(&self.header, self.title.as_deref(), &mut row, at, text, &mut splitter);
            if lines.end > lines.start + 1 && self.has_swallowed_rows(text) {
                let cause = format!("a stray quote makes one row of lines {}-{}", lines.start, lines.end - 1);
                row.fault = Some(cause.into());
            } else if (row.miscount.is_some() || row.fields.len() > usual_fields)
                && self.has_joined_rows(&row)
            {
                row.fault = Some("the row holds several puzzles: a line end is missing".into());
            } else if !text.first().is_some_and(u8::is_ascii_digit) && row.miscount.is_some() {
                row.fault = fault_of_heading(text).or(row.fault.take());
            }
            self.rows.push(&row, records);
        }
        Place { offset: rows.offset, line: rows.line, ..from.clone() }
    }

    fn count(&self, text: &[u8], from: &Place) -> Option<usize> {
        Some(
            self.rows_of(text, from, Ending::Nothing)
                .filter(|(at, row)| is_record(&self.header, at, row))
                .count(),
        )
    }
}

/// Whether a row comes after the header, and is not blank, a comment or the header again.
#[inline]
fn is_record(header: &Header, at: &Position, row: &[u8]) -> bool {
    if header.at.as_ref().is_some_and(|header| at.line <= header.line) {
        return false;
    }
    // Nearly every row shows by its first character that it is a record.
    let start = row.strip_prefix(b"\"").unwrap_or(row);
    let starts_as_header =
        || header.names.first().is_some_and(|name| !name.is_empty() && start.starts_with(name.as_bytes()));
    if start.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'.') && !starts_as_header()
    {
        return true;
    }
    let mut splitter = Splitter::new(header.delimiter);
    splitter.split(row);
    let is_name = |(field, name): (&Cow<[u8]>, &String)| name_in(&text_of(field)) == name;
    let repeats_header =
        splitter.fields.len() == header.names.len() && splitter.fields.iter().zip(&header.names).all(is_name);
    !repeats_header && (!is_filler(row, &splitter.fields, header.width()) || heading_in(row).is_some())
}

#[inline]
fn fill<'a>(
    header: &'a Header,
    title: Option<&'a str>,
    row: &mut Row<'a>,
    at: Position,
    text: &'a [u8],
    splitter: &mut Splitter<'a>,
) {
    row.reset(at, text);
    splitter.split(text);
    let count = splitter.fields.len();
    let width = header.width();
    let is_spread = header.fields.len() < width;
    if count < width
        || splitter.fields[width..].iter().any(|field| is_spread || !field.trim_ascii().is_empty())
    {
        let miscount = Some(format!("{count} fields, {width} expected").into());
        *(if is_spread { &mut row.fault } else { &mut row.miscount }) = miscount;
    }
    let mut fields = splitter.fields.drain(..);
    for (name, columns) in &header.fields {
        let value = match columns.len() {
            1 => Value::Text(unguarded(fields.next().unwrap_or_default())),
            cells => joined(&fields.by_ref().take(cells).map(Value::Text).collect::<Vec<_>>()),
        };
        row.push(name.as_bytes(), value);
    }
    if let Some(title) = title {
        row.push(TITLE.as_bytes(), Value::Text(title.as_bytes().into()));
    }
    for extra in fields {
        let name = format!("column{}", row.fields.len() + 1).into_bytes().into();
        row.fields.push(Field { name, value: Value::Text(extra) });
    }
}
