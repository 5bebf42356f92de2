//! Sets of placements: a placement is a digit in a cell.

use crate::board::{DigitSet, Grid, HeldDigits, Shape};
use xdoku_base::bits::ones;
use xdoku_base::random::Random;

/// A cell, counted in reading order, and a digit.
pub(super) type Placement = (usize, u8);

/// A bit for each placement. A cell's bits never straddle two words.
#[derive(Clone, Debug)]
pub(super) struct Placements {
    words: Vec<u64>,
    /// A cell has two to this power of bits.
    log_width: u32,
}

impl Placements {
    pub fn none(shape: Shape) -> Self {
        let log_width = shape.side().next_power_of_two().ilog2();
        Self { words: vec![0; (shape.area() << log_width).div_ceil(64)], log_width }
    }

    /// Those in blank cells that the houses and the pencil marks allow.
    pub fn candidates(board: &Grid) -> Self {
        let held = HeldDigits::of(board);
        let mut all = Self::none(board.shape());
        for cell in (0..board.cells().len()).filter(|&cell| board.cells()[cell] == 0) {
            all.insert_digits(cell, held.left_for(board.rules(), cell));
        }
        board
            .eliminations()
            .iter()
            .for_each(|elimination| all.remove((elimination.cell.into(), elimination.digit)));
        all
    }

    /// Becomes the placements of a full board.
    pub fn assign(&mut self, solution: &[u8]) {
        let width = 1 << self.log_width;
        let word_of = |digits: &[u8], width: usize| {
            digits
                .iter()
                .enumerate()
                .fold(0, |word, (cell, &digit)| word | 1 << (cell * width + usize::from(digit) - 1))
        };
        // The usual width is worth a loop of its own, which unrolls.
        if let (16, (fours, rest)) = (width, solution.as_chunks::<4>()) {
            self.words.iter_mut().zip(fours).for_each(|(word, digits)| *word = word_of(digits, 16));
            self.words[fours.len()..].fill(word_of(rest, 16));
        } else {
            self.words
                .iter_mut()
                .zip(solution.chunks(64 / width))
                .for_each(|(word, digits)| *word = word_of(digits, width));
        }
    }

    /// The digits that it has for a cell.
    #[inline]
    pub fn digits(&self, cell: usize) -> DigitSet {
        let first = cell << self.log_width;
        DigitSet::from_bits(self.words[first / 64] >> (first % 64) & u64::MAX >> (64 - (1 << self.log_width)))
    }

    #[inline]
    fn insert_digits(&mut self, cell: usize, digits: DigitSet) {
        let first = cell << self.log_width;
        self.words[first / 64] |= digits.bits() << (first % 64);
    }

    #[inline]
    pub fn remove_digits(&mut self, cell: usize, digits: DigitSet) {
        let first = cell << self.log_width;
        self.words[first / 64] &= !(digits.bits() << (first % 64));
    }

    #[inline]
    pub fn remove(&mut self, (cell, digit): Placement) {
        self.remove_digits(cell, DigitSet::of(digit));
    }

    /// Removes every placement of this cell and of those before it.
    pub fn keep_after(&mut self, cell: usize) {
        let end = (cell + 1) << self.log_width;
        self.words[..end / 64].fill(0);
        self.words.get_mut(end / 64).into_iter().for_each(|word| *word &= u64::MAX << (end % 64));
    }

    #[inline]
    pub fn insert_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Adds those that are in both sets.
    #[inline]
    pub fn insert_common(&mut self, one: &Self, other: &Self) {
        self.words
            .iter_mut()
            .zip(one.words.iter().zip(&other.words))
            .for_each(|(word, (a, b))| *word |= a & b);
    }

    #[inline]
    pub fn remove_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether it has any that is in `one` and not in `other`.
    pub fn meets_beyond(&self, one: &Self, other: &Self) -> bool {
        self.words.iter().zip(one.words.iter().zip(&other.words)).any(|(word, (a, b))| word & a & !b != 0)
    }

    /// By cell, and then by digit.
    pub fn iter(&self) -> impl Iterator<Item = Placement> {
        let bits = self
            .words
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit));
        bits.map(|bit| self.placement(bit))
    }

    /// The cells that have any, from this one on and round to the one before it.
    pub fn cells_from(&self, start: usize) -> impl Iterator<Item = usize> {
        let from = |cell: usize| self.next_from(cell << self.log_width).map(|(cell, _)| cell);
        let first = from(start);
        std::iter::successors(first, move |&cell| from(cell + 1).filter(|&next| Some(next) != first))
    }

    /// One of them, though not each is equally likely.
    #[inline]
    pub fn any(&self, random: &mut Random) -> Option<Placement> {
        self.next_from(random.below(64 * self.words.len()))
    }

    /// The first from this bit on, going round to the start.
    #[inline]
    fn next_from(&self, start: usize) -> Option<Placement> {
        let mut index = start / 64;
        let mut word = self.words.get(index).map_or(0, |word| word & u64::MAX << (start % 64));
        for _ in 0..=self.words.len() {
            if word != 0 {
                return Some(self.placement(64 * index + word.trailing_zeros() as usize));
            }
            index = if index + 1 < self.words.len() { index + 1 } else { 0 };
            word = self.words[index];
        }
        None
    }

    #[inline]
    fn placement(&self, bit: usize) -> Placement {
        (bit >> self.log_width, (bit & ((1 << self.log_width) - 1)) as u8 + 1)
    }
}
