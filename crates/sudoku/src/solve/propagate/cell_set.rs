//! Sets of cells.

use xdoku_base::bits::BitSet;

/// A position in reading order. A board with constraints has at most 256, so an index of this type needs no check.
pub(super) type CellId = u8;

pub(super) type CellSet = BitSet<4>;

pub(super) fn cells_of(positions: &[usize]) -> Vec<CellId> {
    positions.iter().map(|&cell| cell as CellId).collect()
}

pub(super) fn set_of(cells: &[CellId]) -> CellSet {
    cells.iter().map(|&cell| usize::from(cell)).collect()
}

/// The cells of a set, in reading order.
#[inline(always)]
pub(super) fn cells_in(set: CellSet) -> impl Iterator<Item = CellId> {
    set.map(|cell| cell as CellId)
}
