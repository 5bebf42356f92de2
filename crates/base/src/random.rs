//! Random choices that are the same on every processor.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A seeded generator. Its ranges and shuffles are written here, so that no update of a dependency changes them.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// Each stream of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self::keyed([seed, 0, 0], stream)
    }

    /// A stream of a seed that is three numbers, each of which changes every stream.
    pub fn keyed(words: [u64; 3], stream: u64) -> Self {
        let mut key = [0; 32];
        key[..24].copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number below `bound`, which is small, so the bias is negligible.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// The numbers below `count`, shuffled.
    pub fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }

    /// Puts the items in a random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }

    /// Any number.
    pub fn number(&mut self) -> u64 {
        self.0.next_u64()
    }
}

/// The numbers below `count`, in an order that depends on the seed alone.
pub fn random_order(count: usize, seed: u64) -> Vec<usize> {
    Random::new(seed, u64::MAX).order(count)
}

/// A number in which every bit depends on every bit of `word`: the last step of SplitMix64.
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
