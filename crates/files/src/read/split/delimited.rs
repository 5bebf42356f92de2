//! Cutting delimited text into rows and fields.

use std::borrow::Cow;

use super::MAX_LINE;
use super::lines::{after_line_end, take_line, text_of};

pub const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub struct Splitter {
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
    /// first line unless its quotes close where a field ends, within the limit for a line.
    pub fn take_row<'a>(&self, text: &mut &'a [u8], complete: bool) -> Option<&'a [u8]> {
        let (whole, mut rest) = (*text, *text);
        let first = take_line(&mut rest);
        let near = &whole[..whole.len().min(MAX_LINE)];
        let ends_field = |byte: u8| byte == self.delimiter || byte == b'\n' || byte == b'\r';
        let (mut at, mut end) = (0, first.len());
        while let Some(opening) = memchr::memchr(b'"', &whole[at..end]).map(|found| at + found) {
            at = opening + 1;
            if opening > 0 && whole[opening - 1] != self.delimiter {
                continue;
            }
            match closing_quote(near, at) {
                Some(closing) if closing < end => at = closing + 1,
                Some(closing) if whole.get(closing + 1).copied().is_none_or(ends_field) => {
                    at = closing + 1;
                    end = at + take_line(&mut &whole[at..]).len();
                }
                None if !complete && near.len() < MAX_LINE => return None,
                _ => (at, end) = (first.len(), first.len()),
            }
        }
        *text = after_line_end(&whole[end..]).unwrap_or_default();
        Some(&whole[..end])
    }

    /// The length of the rows that are known to be whole, in whole lines that more may follow.
    pub fn whole_rows(&self, text: &[u8]) -> usize {
        let mut rest = if text.contains(&b'"') { text } else { &[] };
        while !rest.is_empty() && self.take_row(&mut rest, false).is_some() {}
        text.len() - rest.len()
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
}

/// The place of the next quote that is not doubled.
fn closing_quote(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', text.get(at..)?)?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
