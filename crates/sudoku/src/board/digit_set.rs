//! Sets of digits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use xdoku_base::bits::{count, has_one, ones};

/// A set of digits, in which bit `d - 1` stands for digit `d`.
///
/// The searches and the rater keep the same bits in bare words, on which they do arithmetic.
///
/// ```
/// # use xdoku_sudoku::board::DigitSet;
/// let left = DigitSet::up_to(4) - DigitSet::of(2);
/// assert_eq!(left.iter().collect::<Vec<_>>(), [1, 3, 4]);
/// assert_eq!(left.bits(), 0b1101);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u64);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);

    /// The digits from 1 to `side`.
    #[inline]
    pub const fn up_to(side: usize) -> Self {
        Self((1 << side) - 1)
    }

    /// What a cell holds: its digit alone, or nothing for the 0 of a blank.
    #[inline]
    pub const fn of(digit: u8) -> Self {
        Self(1 << digit >> 1)
    }

    /// The set with these bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its bits.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it has the digit.
    #[inline]
    pub fn contains(self, digit: u8) -> bool {
        !(self & Self::of(digit)).is_empty()
    }

    /// Whether it has no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of its digits.
    #[inline]
    pub fn len(self) -> usize {
        count(self.0)
    }

    /// Its digit, if it has exactly one.
    #[inline]
    pub fn only(self) -> Option<u8> {
        self.iter().next().filter(|_| has_one(self.0))
    }

    /// Its digits, smallest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        ones(self.0).map(|bit| bit as u8 + 1)
    }
}

/// Blanks are left out.
impl FromIterator<u8> for DigitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::of(digit))
    }
}

macro_rules! operator {
    ($name:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for DigitSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $bits;
                Self(combine(self.0, other.0))
            }
        }

        impl $assign for DigitSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
