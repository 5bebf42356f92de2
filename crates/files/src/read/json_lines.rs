//! A JSON value on each line. Each line is one record, so damage to one ends with its line.

use std::sync::Arc;

use xdoku_sudoku::notation::text::frames::is_comment;

use super::bytes::lines::{take_line, text_of};
use super::decoder::Position;
use super::error::ReadError;
use super::lines::{Ending, Lines, Place};
use super::literal;
use super::options::ReadOptions;
use super::rows::decode::{RowDecoder, SAMPLE_ROWS};
use super::rows::row::{Row, Value};
use super::text::line::fault_of_heading;
use crate::record::Records;

pub struct JsonLines {
    pub rows: Arc<RowDecoder>,
}

impl JsonLines {
    /// The layout of an input that starts with these whole lines. `None` if no field has anything like a puzzle.
    pub fn of(text: &[u8], options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let row_of = |(at, line)| {
            let mut row = Row::new();
            fill(&mut row, at, line, false);
            row
        };
        let rows: Vec<Row> = record_lines(text, 1).take(SAMPLE_ROWS).map(row_of).collect();
        let line = rows.first().map_or(1, |row| row.at.line);
        Ok(RowDecoder::new(&rows, None, options, line)?.map(|rows| Self { rows: rows.into() }))
    }
}

impl Lines for JsonLines {
    fn cut(&self, text: &[u8], from: &Place, _: Ending) -> Option<Place> {
        Some(from.after(text))
    }

    fn parse(&self, text: &[u8], from: &Place, _: Ending, records: &mut Records) -> Place {
        let mut row = Row::new();
        let mut next = Place { offset: text.len(), ..from.clone() };
        for (at, line) in record_lines(text, from.line) {
            next.line = at.line + 1;
            fill(&mut row, at, line, self.rows.roles.puzzle.is_bare());
            self.rows.push(&row, records);
        }
        next
    }

    fn count(&self, text: &[u8], from: &Place) -> Option<usize> {
        Some(record_lines(text, from.line).count())
    }
}

/// The lines that are not blank or harmless comments.
#[inline]
fn record_lines(text: &[u8], first_line: u64) -> impl Iterator<Item = (Position, &[u8])> {
    let mut rest = text;
    let numbered = (first_line..).map_while(move |number| {
        let start = text.len() - rest.len();
        let line = (!rest.is_empty()).then(|| take_line(&mut rest))?;
        // Files that were joined may each have a byte-order mark.
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
        Some((Position { line: number, span: start..text.len() - rest.len() }, line))
    });
    let is_remark = |line: &[u8]| is_comment(&text_of(line)) && fault_of_heading(line).is_none();
    numbered.filter(move |(_, line)| line.starts_with(b"{") || !(line.is_empty() || is_remark(line)))
}

#[inline]
fn fill<'a>(row: &mut Row<'a>, at: Position, line: &'a [u8], has_no_tuples: bool) {
    row.reset(at, line);
    // Among f-puzzles documents, a link or another variant's text may stand without quotes.
    if !literal::is_nested(line) && !line.starts_with(b"\"") {
        row.fault = fault_of_heading(line);
        return row.push(b"", Value::Text(line.into()));
    }
    row.fault = match row.take_literal(line, has_no_tuples) {
        Ok(end) if end == line.len() || matches!(literal::next(line, end), Ok(literal::Next::End)) => None,
        Ok(_) => Some("more follows the record on its line".into()),
        Err(flaw) => Some(flaw.to_string().into()),
    };
    if row.fault.is_some() {
        row.fields.clear();
    }
}
