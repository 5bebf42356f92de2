//! JSON Lines, and one JSON array.

use super::Value;
use super::layout::{Assembler, Framed, Table};
use super::row::Row;

/// An object on each line.
pub(super) struct Lines;

impl Table for Lines {
    fn encode(&self, row: &Row, out: &mut Vec<u8>) {
        write_object(row, out);
        out.push(b'\n');
    }

    fn assembler(&self, _: &[&str]) -> Box<dyn Assembler> {
        Box::new(Framed::default())
    }
}

/// The same objects in one array.
pub(super) struct Array;

impl Table for Array {
    fn encode(&self, row: &Row, out: &mut Vec<u8>) {
        out.extend_from_slice(b",\n");
        write_object(row, out);
    }

    fn joint(&self) -> &'static [u8] {
        b","
    }

    fn assembler(&self, _: &[&str]) -> Box<dyn Assembler> {
        Box::new(Framed { opening: b"[".into(), closing: b"\n]\n" })
    }
}

fn write_object(row: &Row, out: &mut Vec<u8>) {
    for (place, cell) in row.cells.iter().enumerate() {
        out.push(if place == 0 { b'{' } else { b',' });
        write_string(cell.name, out);
        out.push(b':');
        match &cell.value {
            Value::Missing => out.extend_from_slice(b"null"),
            Value::Number(_) | Value::Tenths(_) | Value::Json(_) => row.spell(&cell.value, out),
            Value::Field(field) if field.is_json() => row.spell(&cell.value, out),
            Value::Field(field) => write_string(field.text(), out),
            Value::Text(text) => write_string(text, out),
            Value::Place => write_string(&row.place(), out),
            // Boards, cells and bounds have no character that needs escaping.
            value => {
                out.push(b'"');
                row.spell(value, out);
                out.push(b'"');
            }
        }
    }
    out.push(b'}');
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    // Writing to memory does not fail.
    _ = serde_json::to_writer(out, text);
}
