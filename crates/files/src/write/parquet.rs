//! Parquet, with the columns of CSV.
//!
//! A column's type must be stated before its first value, and only its last shows that the type loses nothing. So
//! the rows wait in a temporary file, and go out a row group at a time once all have been seen.

mod column;

use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::Value;
use super::layout::{Assembler, Table};
use super::row::Row;
use super::spool::Spool;
use crate::record::{FieldType, Scalar};
use column::{Cell, Column};

/// A row group ends at the first of these.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 32 << 20;

/// On its way a cell is one of these tags, the length of its text, and the text.
const NULL: u8 = 0;
const TEXT: u8 = 1;
const JSON: u8 = 2;
const HEAD: usize = 5;

pub(super) struct Parquet;

impl Table for Parquet {
    fn encode(&self, row: &Row, out: &mut Vec<u8>) {
        let mut values = vec![&Value::Missing; row.width];
        row.cells.iter().for_each(|cell| values[cell.column] = &cell.value);
        for value in values {
            let tag = match value {
                Value::Missing => NULL,
                Value::Field(field) if field.is_json() && field.text() == "null" => NULL,
                Value::Field(field) if field.is_json() => JSON,
                Value::Number(_) | Value::Tenths(_) => JSON,
                _ => TEXT,
            };
            out.extend([tag, 0, 0, 0, 0]);
            let start = out.len();
            row.spell(value, out);
            let length = (out.len() - start) as u32;
            out[start - 4..start].copy_from_slice(&length.to_le_bytes());
        }
    }

    fn assembler(&self, names: &[&str]) -> Box<dyn Assembler> {
        let columns = names.iter().map(|&name| Typing::new(name.into(), None)).collect();
        Box::new(Held { columns, rows: Spool::new(), count: 0 })
    }
}

/// Takes the next cell, with `text` as room for it.
fn read_cell<'a>(from: &mut impl Read, text: &'a mut Vec<u8>) -> io::Result<Cell<'a>> {
    let mut head = [0; HEAD];
    from.read_exact(&mut head)?;
    let [tag, length @ ..] = head;
    text.resize(u32::from_le_bytes(length) as usize, 0);
    from.read_exact(text)?;
    let text = str::from_utf8(text).map_err(io::Error::other)?;
    Ok(match tag {
        NULL => Cell::Null,
        TEXT => Cell::Text(text),
        _ => Cell::Json(text),
    })
}

/// The search for a column's type.
struct Typing {
    name: String,
    stated: Option<FieldType>,
    /// The types that hold every value so far, the best first. With none left, the column is text.
    candidates: Vec<Column>,
    has_values: bool,
}

impl Typing {
    fn new(name: String, stated: Option<FieldType>) -> Self {
        let scalars = [Scalar::INTEGER, Scalar::Double, Scalar::Bool, Scalar::Text];
        let of_json = (0..=2).flat_map(|depth| scalars.map(|scalar| FieldType { scalar, depth }));
        let candidates = stated.into_iter().chain(of_json.filter(|&other| other != FieldType::TEXT));
        let candidates =
            candidates.take_while(|&candidate| candidate != FieldType::TEXT).map(Column::new).collect();
        Self { name, stated, candidates, has_values: false }
    }

    fn learn(&mut self, cell: Cell) {
        self.has_values |= cell != Cell::Null;
        self.candidates.retain_mut(|candidate| candidate.could_hold(cell));
    }

    fn column(&self) -> Column {
        let best = self.candidates.first().filter(|_| self.has_values || self.stated.is_some());
        Column::new(best.map_or(FieldType::TEXT, |column| column.field_type))
    }
}

struct Held {
    columns: Vec<Typing>,
    rows: Spool,
    count: u64,
}

impl Held {
    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns: Vec<Column> = self.columns.iter().map(Typing::column).collect();
        let fields = columns
            .iter()
            .zip(&self.columns)
            .map(|(column, typing)| column.schema(&typing.name).map(Arc::new));
        let schema =
            Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?;
        let (mut held, mut text, mut rows, mut bytes) =
            (BufReader::new(self.rows.read_back()?), Vec::new(), 0, 0);
        for left in (0..self.count).rev() {
            for column in &mut columns {
                column.push(read_cell(&mut held, &mut text)?).ok_or(io::ErrorKind::InvalidData)?;
                bytes += HEAD + text.len();
            }
            rows += 1;
            if left == 0 || rows == GROUP_ROWS || bytes >= GROUP_BYTES {
                let mut group = file.next_row_group()?;
                for column in &mut columns {
                    column.drain_into(group.next_column()?.ok_or(io::ErrorKind::InvalidData)?)?;
                }
                group.close()?;
                out.write_all(&std::mem::take(file.inner_mut()))?;
                (rows, bytes) = (0, 0);
            }
        }
        out.write_all(&file.into_inner()?)
    }
}

impl Assembler for Held {
    fn expect_types(&mut self, types: &[Option<FieldType>]) {
        for (column, &stated) in self.columns.iter_mut().zip(types) {
            *column = Typing::new(std::mem::take(&mut column.name), stated);
        }
    }

    fn start(&mut self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn push(&mut self, mut records: &[u8], _: &mut dyn Write) -> io::Result<()> {
        self.rows.write_all(records)?;
        let mut text = Vec::new();
        while !records.is_empty() {
            for column in &mut self.columns {
                column.learn(read_cell(&mut records, &mut text)?);
            }
            self.count += 1;
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write(out)
    }
}
