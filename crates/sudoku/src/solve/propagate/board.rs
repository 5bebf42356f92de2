//! The digits that each cell may still take.

use std::ops::Index;

use super::cell_set::{Cell, CellSet};

/// Bit `d - 1` stands for digit `d`.
pub(super) type Digits = u16;

/// `None` once the board is found to have no solution.
pub(super) type Step = Option<()>;

pub(super) fn only(digit: usize) -> Digits {
    1 << (digit - 1)
}

/// The digits from 1 to `side`.
#[inline(always)]
pub(super) fn all_digits(side: usize) -> Digits {
    Digits::MAX >> (16 - side)
}

/// The digits from 1 to `side` that pass a test.
pub(super) fn digits_where(side: usize, test: impl Fn(usize) -> bool) -> Digits {
    (1..=side).filter(|&digit| test(digit)).fold(0, |digits, digit| digits | only(digit))
}

/// Each digit of a set, as a set of its own.
#[inline(always)]
pub(super) fn each(mut digits: Digits) -> impl Iterator<Item = Digits> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Whether a set has at most one digit.
#[inline(always)]
pub(super) fn is_settled(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The number of digits in a set, by a table, since not every processor can count bits.
#[inline(always)]
pub(super) fn count(digits: Digits) -> usize {
    static COUNTS: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0usize);
        while byte < 256 {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    digits.to_le_bytes().iter().map(|&byte| usize::from(COUNTS[usize::from(byte)])).sum()
}

#[inline(always)]
pub(super) fn smallest(digits: Digits) -> u32 {
    digits.trailing_zeros() + 1
}

#[inline(always)]
pub(super) fn largest(digits: Digits) -> u32 {
    Digits::BITS - digits.leading_zeros()
}

pub(super) struct Board {
    pub cells: [Digits; 256],
    /// The cells that have lost digits since the rules last heard of them.
    pub changed: CellSet,
}

impl Board {
    /// Takes every other digit from the cell.
    #[inline(always)]
    pub fn keep(&mut self, cell: Cell, digits: Digits) -> Step {
        let held = &mut self.cells[usize::from(cell)];
        if *held & !digits != 0 {
            *held &= digits;
            self.changed.insert(cell);
            return (*held != 0).then_some(());
        }
        Some(())
    }

    /// The digits that one or more of the cells may take.
    #[inline(always)]
    pub fn digits_of(&self, cells: &[Cell]) -> Digits {
        cells.iter().fold(0, |digits, &cell| digits | self[cell])
    }
}

impl Index<Cell> for Board {
    type Output = Digits;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Digits {
        &self.cells[usize::from(cell)]
    }
}
