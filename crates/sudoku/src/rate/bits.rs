//! Sets of small numbers, a bit to each.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use xdoku_base::simd::ones;

/// A set of numbers below `64 * W`. Mostly they are cells, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub const fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn has_several(mut self) -> bool {
        self.next().is_some() && !self.is_empty()
    }
}

/// A set gives its members, smallest first.
impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }

    /// Word by word, which is quicker than finding the first word again for each member.
    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut folded: B, mut add: F) -> B {
        for (index, word) in self.0.into_iter().enumerate() {
            for bit in ones(word) {
                folded = add(folded, 64 * index + bit);
            }
        }
        folded
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(array::from_fn(|index| combine(self.0[index], other.0[index])))
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

// Digits, and the seats of a house, fit in one word. These tests are quicker than counting its bits.

#[inline]
pub fn has_several(word: u64) -> bool {
    word & word.wrapping_sub(1) != 0
}

#[inline]
pub fn has_one(word: u64) -> bool {
    word ^ word.wrapping_sub(1) > word.wrapping_sub(1)
}

#[inline]
pub fn has_two(word: u64) -> bool {
    has_one(word & word.wrapping_sub(1))
}

#[inline]
pub fn lowest(word: u64) -> usize {
    word.trailing_zeros() as usize
}

#[inline]
pub fn count(word: u64) -> usize {
    word.count_ones() as usize
}
