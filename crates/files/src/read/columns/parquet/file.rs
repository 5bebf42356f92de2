//! The row groups of a Parquet file, and the columns of them that are wanted.

use std::error::Error;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};

use super::leaf::Leaf;
use super::pages::CheckedPages;
use super::tree::{self, Node};
use crate::read::bytes::guard::guarded;
use crate::read::bytes::section::Section;
use crate::read::columns::block::{Block, Columns, Head, rows_in_block};
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::rows::row::Value;

const WHAT: &str = "Parquet file";
/// A column with more bytes than this in a row holds no boards.
const BULKY: i64 = 16 << 10;
/// Each open column has a decompressor. With more columns than this, a small row group is read one column at a time.
const MANY_COLUMNS: usize = 256;
const SMALL_GROUP: u64 = 64 << 20;

pub struct Parquet {
    file: Section,
    footer: ParquetMetaData,
    columns: Arc<[(String, Node)]>,
    /// The row group that is being read, and how many of its rows have been.
    group: usize,
    read_in_group: u64,
    /// For each innermost column, its reader while that is open.
    readers: Vec<Option<ColumnReader>>,
    rows_before: u64,
}

impl Parquet {
    pub fn open(file: Section) -> Result<Self, ReadError> {
        guarded(WHAT, None, || {
            let footer = ParquetMetaDataReader::new().parse_and_finish(&file)?;
            let groups = footer.row_groups();
            let rows = groups
                .iter()
                .map(|group| u64::try_from(group.num_rows()).map(i128::from))
                .sum::<Result<i128, _>>()?;
            if rows != footer.file_metadata().num_rows().into() {
                return Err("its row groups don't add up to its rows".into());
            }
            let mut chunks = groups.iter().flat_map(|group| group.columns());
            if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
                let cause =
                    "Parquet compressed with Brotli or LZO is not read: use snappy, zstd, gzip or lz4";
                return Err(ReadError::new(ReadErrorKind::Io, None, cause).into());
            }
            let columns = tree::columns(footer.file_metadata().schema_descr())?.into();
            Ok(Self {
                file,
                footer,
                columns,
                group: 0,
                read_in_group: 0,
                readers: Vec::new(),
                rows_before: 0,
            })
        })
    }

    fn rows_in(&self, group: usize) -> Option<u64> {
        self.footer.row_groups().get(group).map(|group| group.num_rows() as u64)
    }

    fn start_group(&mut self, group: usize) {
        self.group = group;
        self.read_in_group = 0;
        self.readers.clear();
    }

    fn read_block(&mut self, wanted: &[bool]) -> Result<Option<Arc<dyn Block>>, Box<dyn Error>> {
        while self.rows_in(self.group) == Some(self.read_in_group) {
            self.start_group(self.group + 1);
        }
        let Some(group_rows) = self.rows_in(self.group) else { return Ok(None) };
        let chunks = self.footer.row_group(self.group).columns();
        let columns = self.columns.iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted);
        let places: Vec<usize> = columns.flat_map(|((_, node), _)| node.leaves.clone()).collect();
        let bytes = places.iter().map(|&place| bytes_in(&chunks[place])).fold(0, i64::saturating_add) as u64;
        let left = group_rows - self.read_in_group;
        let is_wide = places.len() > MANY_COLUMNS && bytes < SMALL_GROUP;
        let rows = if is_wide { left } else { left.min(rows_in_block(bytes / group_rows)) } as usize;

        self.readers.resize_with(chunks.len(), || None);
        let mut leaves: Vec<Option<Leaf>> = chunks.iter().map(|_| None).collect();
        for place in places {
            let chunk = &chunks[place];
            let mut reader = match self.readers[place].take() {
                Some(reader) => reader,
                None => get_column_reader(
                    chunk.column_descr_ptr(),
                    Box::new(CheckedPages::new(&self.file, chunk, group_rows as usize)?),
                ),
            };
            let leaf = Leaf::read(&mut reader, chunk.column_descr(), rows)?;
            let is_last = rows as u64 == left;
            if leaf.rows != rows || (is_last && Leaf::read(&mut reader, chunk.column_descr(), 1)?.rows > 0) {
                return Err(format!("column {} has the wrong number of rows", chunk.column_path()).into());
            }
            self.readers[place] = (!is_last).then_some(reader);
            leaves[place] = Some(leaf);
        }
        self.read_in_group += rows as u64;
        self.rows_before += rows as u64;
        Ok(Some(Arc::new(Rows { rows, columns: Arc::clone(&self.columns), leaves })))
    }
}

/// Values that are packed into a few bits take more room once they are read.
fn bytes_in(chunk: &ColumnChunkMetaData) -> i64 {
    chunk.uncompressed_size().max(chunk.num_values().saturating_mul(4)).max(0)
}

impl Columns for Parquet {
    fn heads(&self) -> Vec<Head> {
        let first = self.footer.row_groups().iter().find(|group| group.num_rows() > 0);
        let head = |(name, node): &(String, Node)| {
            let is_bulky = first.is_some_and(|group| {
                let mut chunks = group.columns().iter().take(node.leaves.end).skip(node.leaves.start);
                chunks.any(|chunk| chunk.uncompressed_size() / group.num_rows() > BULKY)
            });
            Head {
                name: name.clone(),
                field_type: node.field_type(),
                inner_names: node.inner_names(),
                is_bulky,
            }
        };
        self.columns.iter().map(head).collect()
    }

    fn rows(&self) -> u64 {
        self.footer.file_metadata().num_rows() as u64
    }

    fn next_block(&mut self, wanted: &[bool]) -> Result<Option<Arc<dyn Block>>, ReadError> {
        guarded(WHAT, Some(self.rows_before + 1), || self.read_block(wanted))
    }

    fn rewind(&mut self) -> bool {
        self.start_group(0);
        self.rows_before = 0;
        true
    }

    fn skip(&mut self, most: u64) -> u64 {
        while let Some(rows) = self.rows_in(self.group).filter(|&rows| rows <= most - self.rows_before) {
            self.rows_before += rows;
            self.start_group(self.group + 1);
        }
        self.rows_before
    }
}

struct Rows {
    rows: usize,
    columns: Arc<[(String, Node)]>,
    leaves: Vec<Option<Leaf>>,
}

impl Block for Rows {
    fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    fn value(&self, row: usize, column: usize) -> Option<Value<'_>> {
        let node = &self.columns[column].1;
        if let [Some(only)] = &self.leaves[node.leaves.clone()] {
            let numbers = node.field_type().and_then(|field_type| only.numbers(row, field_type));
            return numbers.or_else(|| node.value(&mut [only.cursor(row)]));
        }
        let cursors = self.leaves[node.leaves.clone()].iter().map(|leaf| Some(leaf.as_ref()?.cursor(row)));
        node.value(&mut cursors.collect::<Option<Vec<_>>>()?)
    }
}
