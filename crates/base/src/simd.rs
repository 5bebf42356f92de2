//! One bit for each of hundreds of lanes, on whichever instruction set the processor has.
//!
//! A [`Plane`] holds one fact about every lane, so one AND draws the same conclusion in all of them:
//!
//! ```text
//!                          lane 0  1  2  3  …  255
//! "r1c1 may be 5"               1  0  1  1  …  0
//! "row 1 has a 5"               0  0  1  0  …  1
//! the first AND NOT the second  1  0  0  1  …  0
//! ```
//!
//! Code that is generic over [`Isa`] gets that instruction set only once it is inlined into an [`enter!`].
//! So every function on [`Plane`]s is `#[inline(always)]`, and none of them holds a closure: one left
//! un-inlined turns each AND into a call, with right answers at a twentieth of the speed.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use crate::bits::ones;

/// A family of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimdLevel {
    /// 512 lanes: Intel from Ice Lake, AMD from Zen 4.
    Avx512,
    /// 256 lanes.
    Avx2,
    /// 128 lanes, on 64-bit ARM.
    Neon,
    /// 128 lanes, on any processor: SSE2 on x86-64, and SIMD128 in WebAssembly that is built with it.
    Portable,
}

crate::parse_by_name!(SimdLevel, "SIMD level");

impl SimdLevel {
    /// Every level, widest first.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The widest level that this processor has.
    pub fn detect() -> Self {
        Self::ALL.iter().copied().find(|level| level.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor has the level.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => fearless_simd::Level::new().as_avx512().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => fearless_simd::Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => fearless_simd::Level::new().as_neon().is_some(),
            level => level == Self::Portable,
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    /// Runs `task` on this level, or on the portable one if the processor lacks it.
    pub fn dispatch<T: WithIsa>(self, task: T) -> T::Output {
        let found = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        match (self, found.as_avx512(), found.as_avx2(), found.as_sse2()) {
            (Self::Avx512, Some(isa), ..) => task.run(isa),
            (Self::Avx2, _, Some(isa), _) => task.run(isa),
            (.., sse2) => task.run(sse2.expect("SSE2 is part of x86-64")),
        }
        #[cfg(not(target_arch = "x86_64"))]
        match (self, found) {
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, fearless_simd::Level::Neon(isa)) => task.run(isa),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (_, found) => task.run(found.as_wasm_simd128().expect("it is built with SIMD128")),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => task.run(fearless_simd::Fallback::new()),
        }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Work that is generic over the instruction set.
pub trait WithIsa {
    type Output;
    fn run<S: Isa>(self, isa: S) -> Self::Output;
}

/// Proof that the processor has an instruction set, and the only source of its vectors.
pub trait Isa: Simd {
    const WORDS: usize = Self::u64s::LEN;
    const LANES: usize = 64 * Self::WORDS;

    /// Any function of three inputs, given by its truth table, where one instruction does that.
    #[inline(always)]
    fn ternary<const TABLE: i32>(_: Plane<Self>, _: Plane<Self>, _: Plane<Self>) -> Option<Plane<Self>> {
        None
    }

    /// The bits of `word` that `picked` selects, packed into the low bits.
    #[inline(always)]
    fn extract_bits(self, word: u64, picked: u64) -> u64 {
        ones(word & picked).fold(0, |packed, bit| packed | 1 << (picked & ((1 << bit) - 1)).count_ones())
    }

    /// The same word in every position.
    #[inline(always)]
    fn splat(self, word: u64) -> Plane<Self> {
        Plane(Self::u64s::splat(self, word))
    }

    /// The first `count` lanes set, and no others.
    #[inline(always)]
    fn first_lanes(self, count: usize) -> Plane<Self> {
        let mut lanes = self.splat(0);
        for (w, word) in lanes.words_mut().iter_mut().enumerate().take(count.div_ceil(64)) {
            *word = u64::MAX >> (64 - (count - 64 * w).min(64));
        }
        lanes
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Plane<Self> {
        Plane(Self::u64s::from_slice(self, &words[..Self::WORDS]))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Plane<Self> {
        Plane(Self::u8s::from_slice(self, &bytes[..8 * Self::WORDS]).bitcast())
    }

    /// See [`enter!`].
    #[inline(never)]
    fn enter<R>(self, pass: impl FnOnce() -> R) -> R {
        self.vectorize(pass)
    }
}

/// The most words in any [`Plane`].
pub const MAX_WORDS: usize = 8;

#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Avx512 {
    #[inline(always)]
    fn extract_bits(self, word: u64, picked: u64) -> u64 {
        fearless_simd::kernel!(
            #[inline(always)]
            fn pext(_isa: Avx512, word: u64, picked: u64) -> u64 {
                std::arch::x86_64::_pext_u64(word, picked)
            }
        );
        pext(self, word, picked)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Plane<Self>, b: Plane<Self>, c: Plane<Self>) -> Option<Plane<Self>> {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
        fearless_simd::kernel!(
            #[inline(always)]
            fn logic<const TABLE: i32>(isa: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
            }
        );
        let isa = a.0.token();
        Some(Plane(logic::<TABLE>(isa, a.0.into(), b.0.into(), c.0.into()).simd_into(isa)))
    }
}
#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Avx2 {
    #[inline(always)]
    fn extract_bits(self, word: u64, picked: u64) -> u64 {
        fearless_simd::kernel!(
            #[inline(always)]
            fn pext(_isa: Avx2, word: u64, picked: u64) -> u64 {
                std::arch::x86_64::_pext_u64(word, picked)
            }
        );
        pext(self, word, picked)
    }
}
#[cfg(target_arch = "x86_64")]
impl Isa for fearless_simd::Sse2 {}
#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {}
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Isa for fearless_simd::WasmSimd128 {}
impl Isa for fearless_simd::Fallback {}

/// Evaluates an expression in a function of its own, with the instruction set enabled.
#[macro_export]
macro_rules! enter {
    ($isa:expr, $body:expr) => {
        $isa.enter(
            #[inline(always)]
            || $body,
        )
    };
}

/// Builds a small array as `std::array::from_fn` does, but without a closure.
#[macro_export]
macro_rules! unrolled {
    (3, |$i:ident| $entry:expr) => { $crate::unrolled!($i, $entry, 0 1 2) };
    (4, |$i:ident| $entry:expr) => { $crate::unrolled!($i, $entry, 0 1 2 3) };
    (9, |$i:ident| $entry:expr) => { $crate::unrolled!($i, $entry, 0 1 2 3 4 5 6 7 8) };
    ($i:ident, $entry:expr, $($index:literal)*) => { [$({ let $i: usize = $index; $entry }),*] };
}
pub use crate::{enter, unrolled};

/// One bit for each lane: lane `64 * w + b` is bit `b` of word `w`.
#[derive(Clone, Copy)]
pub struct Plane<S: Simd>(pub S::u64s);

impl<S: Isa> Plane<S> {
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_slice()
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_mut_slice()
    }

    #[inline(always)]
    pub fn store_bytes(self, bytes: &mut [u8]) {
        self.0.bitcast::<S::u8s>().store_slice(&mut bytes[..8 * S::WORDS]);
    }

    /// Shifts each word left.
    #[inline(always)]
    pub fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    /// Shifts each word right.
    #[inline(always)]
    pub fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    /// Rotates each word left by the same word of `bits`, which is below 64.
    #[inline(always)]
    pub fn rotate_left_each(self, bits: Self) -> Self {
        let rest = ((!bits).0 + 1) & 63;
        Self((self.0 << bits.0) | (self.0 >> rest))
    }

    /// The number of lanes that are set.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lower half of these lanes, then the lower half of the other's.
    #[inline(always)]
    pub fn beside(mut self, other: Self) -> Self {
        self.words_mut()[S::WORDS / 2..].copy_from_slice(&other.words()[..S::WORDS / 2]);
        self
    }

    /// Whether any lane is set.
    #[inline(always)]
    pub fn is_any(&self) -> bool {
        self.words().iter().any(|&word| word != 0)
    }

    /// The lanes that are set, in order.
    #[inline(always)]
    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(w, &word)| ones(word).map(move |bit| 64 * w + bit))
    }

    /// Transposes the first `S::WORDS` planes as a square of words.
    #[inline(always)]
    pub fn transpose_words(square: &mut [Self; MAX_WORDS]) {
        for _ in 0..S::WORDS.ilog2() {
            let before = *square;
            for i in 0..S::WORDS / 2 {
                let (low, high) = before[i].0.interleave(before[i + S::WORDS / 2].0);
                square[2 * i] = Self(low);
                square[2 * i + 1] = Self(high);
            }
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<S: Isa> $name for Plane<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<S: Isa> Not for Plane<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ !0u64)
    }
}

/// Defines a gate of three inputs. The compiler fuses only some formulas by itself, so the truth table is
/// worked out here and asked for.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident, |$a:ident, $b:ident, $c:ident| $formula:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Isa>($a: Plane<S>, $b: Plane<S>, $c: Plane<S>) -> Plane<S> {
            const TABLE: i32 = {
                let $a = 0xF0;
                let $b = 0xCC;
                let $c = 0xAA;
                $formula & 0xFF
            };
            match S::ternary::<TABLE>($a, $b, $c) {
                Some(result) => result,
                None => $formula,
            }
        }
    };
}
gate!(
    /// Any of the three.
    or3, |a, b, c| a | b | c
);
gate!(
    /// An odd number of the three.
    xor3, |a, b, c| a ^ b ^ c
);
gate!(
    /// At least two of the three.
    majority, |a, b, c| (a & b) | (c & (a | b))
);
gate!(
    /// `a`, or else both `b` and `c`.
    or_and, |a, b, c| a | (b & c)
);
gate!(
    /// `a`, or else `b` without `c`.
    or_unless, |a, b, c| a | (b & !c)
);
gate!(
    /// `a`, or else one of `b` and `c` without the other.
    or_differ, |a, b, c| a | (b ^ c)
);
gate!(
    /// `a`, except where both `b` and `c` are set.
    unless_both, |a, b, c| a & !(b & c)
);
gate!(
    /// `set` where the mask is set, and `clear` elsewhere.
    select, |mask, set, clear| (mask & set) | (!mask & clear)
);
gate!(
    /// One bit of comparing two numbers, lowest bit first: `a` is above `b`, or they are equal and `tie` is set.
    at_least, |tie, a, b| (a & !b) | (tie & !(a ^ b))
);
