//! Columns that wait for their last row, and are then read back one at a time.

use std::io::{self, Read, Write};
use std::ops::Range;

use super::cells::{CellKind, Cells};
use crate::spool::Spool;

/// A stored cell has the place of its kind here, and the four bytes of its length.
const KINDS: [CellKind; 5] =
    [CellKind::Missing, CellKind::Plain, CellKind::Text, CellKind::Json, CellKind::Digits];
const HEAD: usize = 5;

/// Every page's columns, in a spool. Each is stored as its number of cells, their heads, and their bytes.
pub(super) struct Held {
    spool: Spool,
    width: usize,
    /// Where each column of each page starts in the spool.
    starts: Vec<u64>,
    /// The length of the spool.
    pub bytes: u64,
    pub rows: u64,
}

impl Held {
    pub fn new(width: usize) -> Self {
        Self { spool: Spool::new(), width, starts: Vec::new(), bytes: 0, rows: 0 }
    }

    pub fn push(&mut self, columns: &[Cells]) -> io::Result<()> {
        let Some(rows @ 1..) = columns.first().map(Cells::len) else { return Ok(()) };
        let mut heads = Vec::with_capacity(4 + rows * HEAD);
        for cells in columns {
            heads.clear();
            heads.extend((rows as u32).to_le_bytes());
            for (kind, bytes) in cells.iter() {
                heads.push(kind as u8);
                heads.extend((bytes.len() as u32).to_le_bytes());
            }
            self.spool.write_all(&heads)?;
            self.spool.write_all(cells.bytes())?;
            self.starts.push(self.bytes);
            self.bytes += (heads.len() + cells.bytes().len()) as u64;
        }
        self.rows += rows as u64;
        Ok(())
    }

    /// The size of the rows, which unlike that of the spool does not depend on how they were cut into pages.
    #[cfg(feature = "parquet")]
    pub fn row_bytes(&self) -> u64 {
        self.bytes - 4 * self.starts.len() as u64
    }

    fn load(&mut self, page: usize, column: usize, cells: &mut Cells) -> io::Result<()> {
        let mut stored = self.spool.read_from(self.starts[page * self.width + column])?;
        let mut rows = [0; 4];
        stored.read_exact(&mut rows)?;
        let mut heads = vec![0; u32::from_le_bytes(rows) as usize * HEAD];
        stored.read_exact(&mut heads)?;
        cells.clear();
        let mut end = 0;
        for &[kind, ref length @ ..] in heads.as_chunks::<HEAD>().0 {
            end += u32::from_le_bytes(*length) as usize;
            cells.kinds.push(KINDS[usize::from(kind)]);
            cells.ends.push(end);
        }
        cells.bytes.resize(end, 0);
        stored.read_exact(&mut cells.bytes)
    }
}

/// Reads one held column from its first row.
pub(super) struct Cursor {
    column: usize,
    next_page: usize,
    cells: Cells,
    /// The rows of `cells` that have yet to be given.
    unread: Range<usize>,
}

impl Cursor {
    pub fn new(column: usize) -> Self {
        Self { column, next_page: 0, cells: Cells::default(), unread: 0..0 }
    }

    /// The next cell. There must be one.
    #[inline]
    pub fn next(&mut self, held: &mut Held) -> io::Result<(CellKind, &[u8])> {
        if self.unread.is_empty() {
            held.load(self.next_page, self.column, &mut self.cells)?;
            self.next_page += 1;
            self.unread = 0..self.cells.len();
        }
        self.unread.start += 1;
        Ok(self.cells.get(self.unread.start - 1))
    }
}
