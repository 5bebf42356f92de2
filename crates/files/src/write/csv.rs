//! CSV and TSV.

use super::cells::CellKind;
use super::row::Row;
use crate::record::needs_guard;

/// Appends a record, with this byte between its columns.
#[inline]
pub(super) fn write_row(row: &Row, delimiter: u8, out: &mut Vec<u8>, spare: &mut Vec<u8>) {
    for heading in &row.header.headings {
        let start = out.len();
        let is_plain = match row.spell(heading.content, out) {
            CellKind::Text => out.len() == start,
            // JSON that starts with a digit is a number.
            CellKind::Json => out.get(start).is_some_and(u8::is_ascii_digit),
            CellKind::Missing | CellKind::Plain | CellKind::Digits => true,
        };
        if !is_plain {
            spare.clear();
            spare.extend(out.drain(start..));
            write_guarded(&String::from_utf8_lossy(spare), delimiter, out);
        }
        out.push(delimiter);
    }
    out.pop();
    // A reader would pass over an empty line, and the record with it.
    if row.header.headings.len() == 1 && out.last().is_none_or(|&last| last == b'\n') {
        out.extend_from_slice(b"\"\"");
    }
    out.push(b'\n');
}

/// Appends one line of CSV, quoted where that is needed. Users' text needs [`write_text_row`].
pub fn write_csv_row(out: &mut Vec<u8>, fields: impl IntoIterator<Item = impl AsRef<str>>) {
    for (place, field) in fields.into_iter().enumerate() {
        out.extend((place > 0).then_some(b','));
        write_quoted("", field.as_ref(), b',', out);
    }
    out.push(b'\n');
}

/// Appends one line of a table with this byte between its columns. No field can pass for a formula.
pub fn write_text_row(out: &mut Vec<u8>, delimiter: u8, fields: impl IntoIterator<Item = impl AsRef<str>>) {
    for (place, field) in fields.into_iter().enumerate() {
        out.extend((place > 0).then_some(delimiter));
        write_guarded(field.as_ref(), delimiter, out);
    }
    out.push(b'\n');
}

fn write_guarded(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    write_quoted(if needs_guard(text) { "'" } else { "" }, text, delimiter, out);
}

fn write_quoted(guard: &str, text: &str, delimiter: u8, out: &mut Vec<u8>) {
    let is_special = |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    let quote = text.bytes().fold(false, |any, byte| any | is_special(byte)).then_some(b'"');
    out.extend(quote);
    out.extend_from_slice(guard.as_bytes());
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
    out.extend(quote);
}
