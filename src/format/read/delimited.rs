//! Cutting delimited text into rows and fields.

use std::borrow::Cow;

use super::MAX_LINE;
use super::rows::{is_comment, is_rule};
use super::source::{count_lines, take_line, text_of};

pub(super) const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub(super) struct Splitter {
    delimiter: u8,
    /// Built for the first row that has quotes.
    quoted: Option<csv_core::Reader>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, quoted: None }
    }

    /// Takes one row off the text. `None` if its quotes are open at the end of a text that is not `complete`.
    ///
    /// A quoted field may span lines, but a stray quote must not swallow the rows after it. So a row is just its
    /// first line unless the quotes close properly, soon, and around nothing as long as a puzzle.
    pub fn take_row<'a>(&self, text: &mut &'a [u8], complete: bool) -> Option<&'a [u8]> {
        let (whole, mut rest) = (*text, *text);
        let first = take_line(&mut rest);
        let mut row_end = None;
        if memchr::memchr(b'"', first).is_some() && !first.starts_with(b"#") {
            let (mut open, mut field_start, mut run) = (false, true, 0);
            let mut bytes = whole.iter().copied().enumerate().peekable();
            row_end = loop {
                let Some((at, byte)) = bytes.next() else {
                    match (open, complete) {
                        (true, false) => return None,
                        _ => break (!open).then_some(whole.len()),
                    }
                };
                let later = at > first.len();
                run = if open && later && (byte == b'.' || byte.is_ascii_digit()) { run + 1 } else { 0 };
                match byte {
                    _ if at > MAX_LINE || run > 80 => break None,
                    b'\n' if !open => break Some(at),
                    b'"' if !open => open = field_start,
                    b'"' if bytes.next_if(|&(_, next)| next == b'"').is_some() => {}
                    b'"' if later
                        && bytes
                            .peek()
                            .is_some_and(|&(_, b)| !(b == self.delimiter || b == b'\r' || b == b'\n')) =>
                    {
                        break None;
                    }
                    b'"' => open = false,
                    _ => {}
                }
                field_start = !open && byte == self.delimiter;
            };
        }
        let Some(end) = row_end else {
            *text = rest;
            return Some(first);
        };
        *text = whole.get(end + 1..).unwrap_or_default();
        Some(whole[..end].strip_suffix(b"\r").unwrap_or(&whole[..end]))
    }

    pub fn fields<'a>(&mut self, row: &'a [u8]) -> Vec<Cow<'a, str>> {
        let delimiter = self.delimiter;
        if !row.contains(&b'"') {
            return row.split(|&byte| byte == delimiter).map(text_of).collect();
        }
        let reader =
            self.quoted.get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        reader.reset();
        let (mut fields, mut rest, mut field, mut filled) = (Vec::new(), row, vec![0; row.len() + 1], 0);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut field[filled..]);
            (rest, filled) = (&rest[read..], filled + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::Field { .. } => {
                    fields.push(text_of(&field[..std::mem::take(&mut filled)]).into_owned().into())
                }
                _ => return fields,
            }
        }
    }

    /// The rows of a sample that are not blank or comments.
    pub fn sample(&mut self, mut text: &[u8]) -> Vec<Row> {
        let (mut rows, mut line) = (Vec::new(), 1);
        while !text.is_empty()
            && let Some(row) = self.take_row(&mut text, true)
        {
            let fields: Vec<String> = self.fields(row).iter().map(|field| field.trim().into()).collect();
            // A first column may be named `#`.
            if !is_filler(row, &fields) || fields[0] == "#" {
                rows.push(Row { line, fields });
            }
            line += 1 + count_lines(row);
        }
        rows
    }
}

/// Whether a row is blank, a rule or a comment. A first field that merely starts like a comment does not make one.
pub(super) fn is_filler(row: &[u8], fields: &[impl AsRef<str>]) -> bool {
    let comment = is_comment(&text_of(&row[..row.len().min(16)]))
        && fields[1..].iter().all(|field| field.as_ref().len() < 81);
    let commented_puzzle = row.starts_with(b"#") && fields[0].as_ref().len() > 16;
    let blank = |field: &str| field.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').is_empty();
    comment
        || commented_puzzle
        || fields
            .iter()
            .all(|field| blank(field.as_ref()) || (is_rule(field.as_ref()) && field.as_ref().len() < 81))
}

pub(super) struct Row {
    pub line: u64,
    pub fields: Vec<String>,
}
