//! Random choices that are the same on every processor.

/// A seeded generator: SplitMix64, by Steele, Lea and Flood. It starts in nanoseconds, so each puzzle can have its own.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Each stream of a seed is independent of the others.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(0).with(seed).with(stream)
    }

    /// A stream of a seed that is three numbers, each of which changes every stream.
    pub fn keyed(words: [u64; 3], stream: u64) -> Self {
        words.into_iter().fold(Self(0), Self::with).with(stream)
    }

    /// A generator that depends on this one and on one more number.
    #[inline]
    fn with(mut self, word: u64) -> Self {
        Self(scramble(self.number() ^ word))
    }

    /// A number below `bound`, which is small, so the bias is negligible.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.number() >> 32) * bound as u64) >> 32) as usize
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
    #[inline]
    pub fn number(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        scramble(self.0)
    }
}

/// The numbers below `count`, in an order that depends on the seed alone.
pub fn random_order(count: usize, seed: u64) -> Vec<usize> {
    Random::new(seed, u64::MAX).order(count)
}

/// A number in which every bit depends on every bit of `word`.
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
