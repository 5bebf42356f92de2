//! A Parquet file, a few rows of one row group at a time.

mod leaf;
mod pages;
mod scalar;
mod tree;

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};

use super::columns::{Block, Columns, Head, Plain, rows_in_block};
use super::guard::guarded;
use super::section::Section;
use super::value::Value;
use crate::{ReadError, ReadErrorKind};
use leaf::Leaf;
use pages::CheckedPages;
use tree::Node;

const WHAT: &str = "Parquet file";

pub struct Parquet {
    file: Section,
    footer: ParquetMetaData,
    columns: Arc<[(String, Node)]>,
    next_group: usize,
    /// Those of the present row group: one for each leaf. All are read, so that damage shows whatever the output is.
    readers: Vec<ColumnReader>,
    left_in_group: u64,
    rows_in_block: u64,
    rows_read: u64,
}

impl Parquet {
    pub fn open(file: Section) -> Result<Self, ReadError> {
        guarded(WHAT, None, || {
            let footer = ParquetMetaDataReader::new().parse_and_finish(&file)?;
            let (metadata, groups) = (footer.file_metadata(), footer.row_groups());
            if groups.iter().any(|group| group.num_rows() < 0)
                || groups.iter().map(|group| i128::from(group.num_rows())).sum::<i128>()
                    != metadata.num_rows().into()
            {
                return Err("its row groups don't add up to its rows".into());
            }
            let mut chunks = groups.iter().flat_map(|group| group.columns());
            if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
                let cause =
                    "Parquet compressed with Brotli or LZO is not read: use snappy, zstd, gzip or lz4";
                return Err(ReadError::new(ReadErrorKind::Io, None, cause).into());
            }
            let columns = tree::columns(metadata.schema_descr())?.into();
            let readers = Vec::new();
            Ok(Self {
                file,
                footer,
                columns,
                next_group: 0,
                readers,
                left_in_group: 0,
                rows_in_block: 0,
                rows_read: 0,
            })
        })
    }

    fn start_group(&mut self) -> Result<(), ParquetError> {
        let metadata = self.footer.row_group(self.next_group);
        let rows = metadata.num_rows() as u64;
        let reader = |chunk: &ColumnChunkMetaData| {
            let pages = CheckedPages::new(&self.file, chunk, rows as usize)?;
            Ok(get_column_reader(chunk.column_descr_ptr(), Box::new(pages)))
        };
        self.readers = metadata
            .columns()
            .iter()
            .filter(|_| rows > 0)
            .map(reader)
            .collect::<Result<_, ParquetError>>()?;
        // Values that are packed into a few bits take more room once they are read.
        let bytes =
            metadata.columns().iter().map(|chunk| chunk.uncompressed_size().max(chunk.num_values()).max(0));
        self.rows_in_block = rows_in_block(bytes.fold(0, i64::saturating_add) as u64 / rows.max(1));
        (self.left_in_group, self.next_group) = (rows, self.next_group + 1);
        Ok(())
    }
}

impl Columns for Parquet {
    fn heads(&self) -> Vec<Head> {
        let head = |(name, node): &(String, Node)| Head { name: name.clone(), field_type: node.field_type() };
        self.columns.iter().map(head).collect()
    }

    fn rows(&self) -> u64 {
        self.footer.file_metadata().num_rows() as u64
    }

    fn next_block(&mut self) -> Result<Option<Arc<dyn Block>>, ReadError> {
        guarded(WHAT, Some(self.rows_read + 1), || {
            while self.left_in_group == 0 {
                if self.next_group == self.footer.num_row_groups() {
                    return Ok(None);
                }
                self.start_group()?;
            }
            let (rows, mut leaves) = (self.left_in_group.min(self.rows_in_block), Vec::new());
            let is_last = rows == self.left_in_group;
            for (reader, column) in
                self.readers.iter_mut().zip(self.footer.file_metadata().schema_descr().columns())
            {
                let leaf = Leaf::read(reader, column, rows as usize)?;
                if leaf.rows != rows as usize || (is_last && Leaf::read(reader, column, 1)?.rows > 0) {
                    return Err(format!("column {} has the wrong number of rows", column.path()).into());
                }
                leaves.push(leaf);
            }
            (self.left_in_group, self.rows_read) = (self.left_in_group - rows, self.rows_read + rows);
            let block: Arc<dyn Block> =
                Arc::new(Rows { rows: rows as usize, columns: self.columns.clone(), leaves });
            Ok(Some(block))
        })
    }
}

#[derive(Debug)]
struct Rows {
    rows: usize,
    columns: Arc<[(String, Node)]>,
    leaves: Vec<Leaf>,
}

impl Block for Rows {
    fn rows(&self) -> usize {
        self.rows
    }

    fn value(&self, row: usize, column: usize) -> Option<Value> {
        let node = &self.columns[column].1;
        node.value(
            &mut self.leaves[node.leaves.clone()].iter().map(|leaf| leaf.cursor(row)).collect::<Vec<_>>(),
        )
    }

    fn plain<'a>(&'a self, row: usize, column: usize, room: &'a mut Vec<u8>) -> Option<Plain<'a>> {
        let node = &self.columns[column].1;
        self.leaves[node.leaves.start].plain(row, node.field_type()?, room)
    }
}
