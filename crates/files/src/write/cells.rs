//! One column of some rows. A list of these is the batch from which Parquet, arrays and Python's tables are made.

/// What a cell's bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// There is no value, and there are no bytes.
    Missing,
    /// Text that needs no quotes in CSV and no escapes in JSON.
    Plain,
    /// Any other text.
    Text,
    /// The JSON of a value that is not a string, such as a number.
    Json,
    /// A board, with a byte for each cell.
    Digits,
}

/// A column's cells, with all their bytes in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub(super) kinds: Vec<CellKind>,
    /// Where each cell ends among the bytes.
    pub(super) ends: Vec<usize>,
    pub(super) bytes: Vec<u8>,
}

impl Cells {
    /// Adds the cell whose bytes `spell` appends.
    #[inline(always)]
    pub fn push(&mut self, spell: impl FnOnce(&mut Vec<u8>) -> CellKind) {
        self.kinds.push(spell(&mut self.bytes));
        self.ends.push(self.bytes.len());
    }

    /// Adds a board as its digits.
    #[inline(always)]
    pub fn push_digits(&mut self, board: Option<&[u8]>) {
        self.bytes.extend_from_slice(board.unwrap_or_default());
        self.push(|_| if board.is_some() { CellKind::Digits } else { CellKind::Missing });
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The cell in this row.
    #[inline]
    pub fn get(&self, row: usize) -> (CellKind, &[u8]) {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        (self.kinds[row], &self.bytes[start..self.ends[row]])
    }

    /// Every cell, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (CellKind, &[u8])> {
        (0..self.len()).map(|row| self.get(row))
    }

    /// The kind of every cell.
    pub fn kinds(&self) -> &[CellKind] {
        &self.kinds
    }

    /// The bytes of every cell, end to end.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Removes every cell and keeps the memory.
    pub fn clear(&mut self) {
        self.kinds.clear();
        self.ends.clear();
        self.bytes.clear();
    }
}
