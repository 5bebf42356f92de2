//! The digits that each cell may still take.

use std::ops::Index;

use super::cell_set::{CellId, CellSet};
use crate::board::Shape;

/// The bits of a [`DigitSet`](crate::board::DigitSet), in a word so narrow that a vector holds eight.
pub(super) type Digits = u16;

/// `None` once the board is found to have no solution.
pub(super) type Consistent = Option<()>;

/// The set of one digit.
pub(super) fn only(digit: usize) -> Digits {
    debug_assert!((1..=16).contains(&digit), "a board with constraints has at most 16 digits");
    1 << (digit - 1)
}

/// The digits from 1 to `side`.
#[inline(always)]
pub(super) fn all_digits(side: usize) -> Digits {
    Digits::MAX >> (16 - side)
}

/// The digits whose values pass a test.
pub(super) fn digits_where(shape: Shape, test: impl Fn(i32) -> bool) -> Digits {
    (0..).zip(shape.values()).fold(0, |digits, (bit, value)| digits | Digits::from(test(value)) << bit)
}

/// The digit with this value, or none if the board has no such digit.
pub(super) fn with_value(shape: Shape, value: i32) -> Digits {
    shape.digit_of(value).map_or(0, |digit| only(digit.into()))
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
        let mut counts = [0; 256];
        let mut byte = 0usize;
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

pub(super) struct Domains {
    pub cells: [Digits; 256],
    /// The cells that have lost digits since the rules last heard of them.
    pub changed: CellSet,
}

impl Domains {
    /// Takes every other digit from the cell.
    #[inline(always)]
    pub fn keep(&mut self, cell: CellId, digits: Digits) -> Consistent {
        let held = &mut self.cells[usize::from(cell)];
        if *held & !digits != 0 {
            *held &= digits;
            self.changed.insert(cell.into());
            return (*held != 0).then_some(());
        }
        Some(())
    }

    /// Takes a digit from each of the cells. Which of them have it can't be predicted, so this does not branch on that.
    #[inline(always)]
    pub fn remove_from_all(&mut self, cells: &[CellId], digit: Digits) -> Consistent {
        let mut holders = [0; 256];
        let mut count = 0u8;
        for &cell in cells {
            holders[usize::from(count)] = cell;
            count += u8::from(self[cell] & digit != 0);
        }
        holders[..count.into()].iter().try_for_each(|&cell| self.keep(cell, !digit))
    }

    /// The digits that one or more of the cells may take.
    #[inline(always)]
    pub fn digits_of(&self, cells: &[CellId]) -> Digits {
        cells.iter().fold(0, |digits, &cell| digits | self[cell])
    }
}

impl Index<CellId> for Domains {
    type Output = Digits;

    #[inline(always)]
    fn index(&self, cell: CellId) -> &Digits {
        &self.cells[usize::from(cell)]
    }
}
