//! Sets of small numbers, a bit to each: in one word, or in a [`BitSet`] of several.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

/// A set of numbers below `64 * W`.
///
/// ```
/// # use xdoku_base::bits::BitSet;
/// let set: BitSet<2> = [3, 70, 5].into_iter().collect();
/// assert_eq!((set - BitSet::from_iter([5])).collect::<Vec<_>>(), [3, 70]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitSet<const W: usize>([u64; W]);

impl<const W: usize> BitSet<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([u64::MAX; W]);
    /// Every member is below this.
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

    /// The number of members.
    #[inline]
    pub fn size(self) -> usize {
        // Empty words are skipped, since not every processor counts bits in one instruction.
        self.0.into_iter().filter(|&word| word != 0).map(count).sum()
    }

    /// Whether the two sets have a member in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether it has two members or more.
    #[inline]
    pub fn has_several(mut self) -> bool {
        self.next().is_some() && !self.is_empty()
    }
}

impl<const W: usize> Default for BitSet<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// A set gives its members, smallest first.
/// The first word has the numbers below 64.
impl<const W: usize> From<[u64; W]> for BitSet<W> {
    #[inline]
    fn from(words: [u64; W]) -> Self {
        Self(words)
    }
}

impl<const W: usize> Iterator for BitSet<W> {
    type Item = usize;

    #[inline(always)]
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

impl<const W: usize> FromIterator<usize> for BitSet<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for BitSet<W> {
            type Output = Self;

            #[inline(always)]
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

impl<const W: usize> BitAndAssign for BitSet<W> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for BitSet<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The positions of the set bits of a word, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Whether two or more bits are set. This test and the next two are quicker than counting the bits.
#[inline(always)]
pub fn has_several(word: u64) -> bool {
    word & word.wrapping_sub(1) != 0
}

/// Whether exactly one bit is set.
#[inline(always)]
pub fn has_one(word: u64) -> bool {
    word ^ word.wrapping_sub(1) > word.wrapping_sub(1)
}

/// Whether exactly two bits are set.
#[inline(always)]
pub fn has_two(word: u64) -> bool {
    has_one(word & word.wrapping_sub(1))
}

/// The position of the lowest set bit.
#[inline(always)]
pub fn lowest(word: u64) -> usize {
    word.trailing_zeros() as usize
}

/// The number of set bits.
#[inline(always)]
pub fn count(word: u64) -> usize {
    word.count_ones() as usize
}
