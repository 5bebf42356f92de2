//! Cutting delimited text into rows and fields.

use std::borrow::Cow;

use memchr::memchr;

use crate::read::bytes::limits::MAX_LINE;
use crate::read::bytes::lines::{after_line_end, count_lines, take_line};
use crate::read::decoder::Position;

/// The rows of a text, each with its place.
pub struct RowsOf<'a> {
    text: &'a [u8],
    delimiter: u8,
    has_quotes: bool,
    /// No more text follows, so a quote that is open at the end is a stray one.
    is_complete: bool,
    /// Where the next row starts, and on which line.
    pub offset: usize,
    pub line: u64,
}

impl<'a> RowsOf<'a> {
    pub fn new(text: &'a [u8], delimiter: u8, line: u64, is_complete: bool) -> Self {
        Self { text, delimiter, has_quotes: memchr(b'"', text).is_some(), is_complete, offset: 0, line }
    }

    /// The length of the row that a text starts with, whose first line has this length.
    ///
    /// A quoted field may span lines, but a stray quote must not swallow the rows after it. So a row is just its
    /// first line unless its quotes close where a field ends, within the limit for a line.
    fn row_length(&self, text: &[u8], first_line: usize) -> Option<usize> {
        let near = &text[..text.len().min(MAX_LINE)];
        let ends_field = |byte: &u8| *byte == self.delimiter || *byte == b'\n' || *byte == b'\r';
        let mut at = 0;
        let mut end = first_line;
        while let Some(opening) = memchr(b'"', &text[at..end]).map(|found| at + found) {
            at = opening + 1;
            if opening > 0 && text[opening - 1] != self.delimiter {
                continue;
            }
            match closing_quote(near, at) {
                Some(closing) if closing < end => at = closing + 1,
                Some(closing) if text.get(closing + 1).is_none_or(ends_field) => {
                    at = closing + 1;
                    end = at + take_line(&mut &text[at..]).len();
                }
                None if !self.is_complete && near.len() < MAX_LINE => return None,
                _ => return Some(first_line),
            }
        }
        Some(end)
    }
}

impl<'a> Iterator for RowsOf<'a> {
    type Item = (Position, &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let text = Some(&self.text[self.offset..]).filter(|text| !text.is_empty())?;
        let mut rest = text;
        let mut row = take_line(&mut rest);
        let mut lines = 1;
        if self.has_quotes {
            let length = self.row_length(text, row.len())?;
            lines += count_lines(&text[row.len()..length]);
            row = &text[..length];
            rest = after_line_end(&text[length..]).unwrap_or_default();
        }
        let at = Position { line: self.line, span: self.offset..self.text.len() - rest.len() };
        self.offset = at.span.end;
        self.line += lines;
        Some((at, row))
    }
}

/// The place of the next quote that is not doubled.
fn closing_quote(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr(b'"', text.get(at..)?)?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Cuts rows into fields.
pub struct Splitter<'a> {
    delimiter: u8,
    /// Those of the last row.
    pub fields: Vec<Cow<'a, [u8]>>,
}

impl<'a> Splitter<'a> {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, fields: Vec::new() }
    }

    /// Replaces the fields with those of a row. They borrow from it, unless one has a quote inside its quotes.
    #[inline]
    pub fn split(&mut self, mut row: &'a [u8]) {
        self.fields.clear();
        loop {
            let (field, rest) = self.quoted(row).unwrap_or_else(|| {
                let (field, rest) = row.split_at(memchr(self.delimiter, row).unwrap_or(row.len()));
                (field.into(), rest)
            });
            self.fields.push(field);
            let Some((_, rest)) = rest.split_first() else { return };
            row = rest;
        }
    }

    /// The quoted field that a text starts with, and the rest. A quote that closes no field is just a character.
    #[inline]
    fn quoted(&self, text: &'a [u8]) -> Option<(Cow<'a, [u8]>, &'a [u8])> {
        let inside = text.strip_prefix(b"\"")?;
        let end = closing_quote(inside, 0)?;
        let padding = inside[end + 1..].iter().take_while(|&&byte| byte == b' ' && byte != self.delimiter);
        let rest = &inside[end + 1 + padding.count()..];
        let ends_field = rest.first().is_none_or(|&next| next == self.delimiter);
        ends_field.then(|| (undoubled(&inside[..end]), rest))
    }
}

/// A text in which every quote is doubled, with one of each pair.
fn undoubled(mut text: &[u8]) -> Cow<'_, [u8]> {
    let mut start = Vec::new();
    while let Some(quote) = memchr(b'"', text) {
        start.extend_from_slice(&text[..=quote]);
        text = &text[quote + 2..];
    }
    if start.is_empty() {
        return text.into();
    }
    start.extend_from_slice(text);
    start.into()
}

/// A field without the apostrophe that keeps a spreadsheet from running it.
#[inline]
pub fn unguarded(field: Cow<[u8]>) -> Cow<[u8]> {
    let is_guarded = |rest: &[u8]| str::from_utf8(rest).is_ok_and(crate::record::needs_guard);
    match field {
        Cow::Borrowed([b'\'', rest @ ..]) if is_guarded(rest) => rest.into(),
        Cow::Owned(text) if text.starts_with(b"'") && is_guarded(&text[1..]) => text[1..].to_vec().into(),
        _ => field,
    }
}
