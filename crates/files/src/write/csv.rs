//! CSV and TSV.

use super::Value;
use super::escape::formula_guarded;
use super::layout::{Assembler, Framed, Table};
use super::row::Row;

/// A table with this byte between its columns.
pub(super) struct Delimited(pub u8);

impl Table for Delimited {
    fn encode(&self, row: &Row, out: &mut Vec<u8>) {
        let mut values = vec![&Value::Missing; row.width];
        row.cells.iter().for_each(|cell| values[cell.column] = &cell.value);
        for value in values {
            match value {
                Value::Text(text) | Value::Json(text) => self.write_text(text, out),
                // These two are users' text. Ours is never a formula.
                Value::Field(field) => self.write_text(&formula_guarded(field.text()), out),
                Value::Place => self.write_text(&formula_guarded(&row.place()), out),
                _ => row.spell(value, out),
            }
            out.push(self.0);
        }
        out.pop();
        out.push(b'\n');
    }

    fn assembler(&self, names: &[&str]) -> Box<dyn Assembler> {
        let mut opening = Vec::new();
        self.write_row(names.iter().map(|name| formula_guarded(name)), &mut opening);
        Box::new(Framed { opening, closing: b"" })
    }
}

impl Delimited {
    fn write_row(&self, fields: impl IntoIterator<Item = impl AsRef<str>>, out: &mut Vec<u8>) {
        for (place, field) in fields.into_iter().enumerate() {
            out.extend((place > 0).then_some(self.0));
            self.write_text(field.as_ref(), out);
        }
        out.push(b'\n');
    }

    fn write_text(&self, text: &str, out: &mut Vec<u8>) {
        let is_special = |byte: u8| (byte == self.0) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
        if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            out.push(b'"');
            out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
            out.push(b'"');
        } else {
            out.extend_from_slice(text.as_bytes());
        }
    }
}

/// Appends one line of CSV, quoted where that is needed. Pass users' text through [`formula_guarded`] first.
pub fn write_csv_row(out: &mut Vec<u8>, fields: impl IntoIterator<Item = impl AsRef<str>>) {
    Delimited(b',').write_row(fields, out);
}
