//! Parquet, with the columns of CSV.
//!
//! A column's type must be stated before its first value, and only its last shows that the type loses nothing. So
//! the rows wait in a temporary file, and go out a row group at a time once all have been seen.

mod column;
mod scalar;
mod typing;

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnPath, Type};

use super::assembler::Assembler;
use super::header::{Header, Heading};
use super::held::{Cursor, Held};
use super::page::Page;
use column::Column;
use typing::Typing;

/// A row group has at most this many rows, and about this many bytes before they are compressed.
const GROUP_ROWS: u64 = 1 << 17;
const GROUP_BYTES: u64 = 16 << 20;
/// The values that the encoder is given at once.
const RUN_ROWS: u64 = 1024;

pub(super) struct Parquet {
    headings: Vec<Heading>,
    typings: Vec<Typing>,
    held: Held,
}

impl Parquet {
    pub fn new(header: &Header) -> Self {
        let headings = header.headings.clone();
        let typings = headings.iter().map(|heading| Typing::new(heading.stated)).collect();
        Self { held: Held::new(headings.len()), headings, typings }
    }

    fn empty_file(&self, columns: &[Column]) -> Result<SerializedFileWriter<Vec<u8>>> {
        let field = |(column, heading): (&Column, &Heading)| column.schema(&heading.name).map(Arc::new);
        let fields = columns.iter().zip(&self.headings).map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let mut properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
        // Boards hardly ever repeat, and nobody asks for a range of them. Snappy would take a third off their size, and
        // longer than all the rest of a run.
        for (heading, _) in self.headings.iter().zip(&self.typings).filter(|(_, typing)| typing.holds_boards)
        {
            let path = ColumnPath::from(heading.name.as_str());
            properties = properties
                .set_column_compression(path.clone(), Compression::UNCOMPRESSED)
                .set_column_dictionary_enabled(path.clone(), false)
                .set_column_statistics_enabled(path, EnabledStatistics::None);
        }
        SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())
    }
}

impl Assembler for Parquet {
    fn push(&mut self, page: &Page, _: &mut dyn Write) -> io::Result<()> {
        self.typings.iter_mut().zip(&page.columns).for_each(|(typing, cells)| typing.learn(cells));
        self.held.push(&page.columns)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns: Vec<Column> = self.typings.iter().map(Typing::column).collect();
        let mut cursors: Vec<Cursor> = (0..columns.len()).map(Cursor::new).collect();
        let mut file = self.empty_file(&columns)?;
        let row_size = self.held.row_bytes().checked_div(self.held.rows).unwrap_or(1);
        let group_rows = (GROUP_BYTES / row_size).clamp(1, GROUP_ROWS);
        for first in (0..self.held.rows).step_by(group_rows as usize) {
            let rows = group_rows.min(self.held.rows - first);
            let mut group = file.next_row_group()?;
            for (column, cursor) in columns.iter_mut().zip(&mut cursors) {
                let mut writer = group.next_column()?.ok_or(io::ErrorKind::InvalidData)?;
                for row in 1..=rows {
                    let (kind, bytes) = cursor.next(&mut self.held)?;
                    column.push(kind, bytes).ok_or(io::ErrorKind::InvalidData)?;
                    if row % RUN_ROWS == 0 || row == rows {
                        column.drain_into(writer.untyped())?;
                    }
                }
                writer.close()?;
            }
            group.close()?;
            out.write_all(file.inner_mut())?;
            file.inner_mut().clear();
        }
        out.write_all(&file.into_inner()?)
    }
}
