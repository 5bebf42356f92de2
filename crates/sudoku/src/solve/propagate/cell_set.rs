//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

/// A position in reading order. A board with constraints has at most 256.
pub(super) type Cell = u8;

pub(super) fn cells_of(positions: &[usize]) -> Vec<Cell> {
    positions.iter().map(|&cell| cell as Cell).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet([u64; 4]);

impl CellSet {
    pub const EVERY: Self = Self([!0; 4]);

    pub fn of(cells: &[Cell]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.insert(cell));
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn count_cells(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }
}

/// Takes the cells out in reading order.
impl Iterator for CellSet {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let (word, base) = self.0.iter_mut().zip([0, 64, 128, 192]).find(|(word, _)| **word != 0)?;
        let bit = word.trailing_zeros() as Cell;
        *word &= *word - 1;
        Some(base + bit)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $name for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..4 {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    self.0[i] = $word;
                }
                self
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
