//! Counts of any size.

use std::fmt;
use std::ops::{Add, AddAssign};

use num_bigint::BigUint;
use xdoku_base::random::Random;

/// A number of solutions, however large.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Representation);

/// A number is `Big` only if it must be, so the derived order is that of the numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Representation {
    Small(u128),
    Big(BigUint),
}

impl Count {
    pub(crate) const ZERO: Self = Self(Representation::Small(0));
    pub(crate) const ONE: Self = Self(Representation::Small(1));

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        match self.0 {
            Representation::Small(number) => Some(number),
            Representation::Big(_) => None,
        }
    }

    /// The number in base 256, lowest byte first, which any library of big integers can read.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.to_big().to_bytes_le()
    }

    /// The nearest float, which is infinite beyond about 10³⁰⁸.
    pub(crate) fn to_f64(&self) -> f64 {
        match &self.0 {
            Representation::Small(number) => *number as f64,
            Representation::Big(number) => number
                .iter_u64_digits()
                .rev()
                .fold(0.0, |high, limb| high * (1u128 << 64) as f64 + limb as f64),
        }
    }

    /// From digits in base 2⁶⁴, lowest first.
    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        match *limbs {
            [low] => Self::from(u128::from(low)),
            [low, high] => Self::from(u128::from(high) << 64 | u128::from(low)),
            _ => Self::from_big(BigUint::new(
                limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
            )),
        }
    }

    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Representation::Small(number) => (128 - number.leading_zeros()).into(),
            Representation::Big(number) => number.bits(),
        }
    }

    /// The difference. `other` must be no larger.
    #[inline]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            (Representation::Small(own), Representation::Small(other)) => Self::from(own - other),
            _ => Self::from_big(self.to_big() - other.to_big()),
        }
    }

    /// Multiplies halves, since taking a million factors one by one would take quadratic time.
    pub(crate) fn product(factors: &[Self]) -> Self {
        match factors {
            [] => Self::ONE,
            [only] => only.clone(),
            _ => {
                let (first, second) = factors.split_at(factors.len() / 2);
                Self::from_big(Self::product(first).to_big() * Self::product(second).to_big())
            }
        }
    }

    /// The quotient, rounded down.
    pub(crate) fn divided_by(&self, divisor: usize) -> Self {
        Self::from_big(self.to_big() / BigUint::from(divisor))
    }

    /// A uniform choice among the numbers below this one, which must not be 0.
    pub(crate) fn random_below(&self, random: &mut Random) -> Self {
        let mut limbs = vec![0; self.bits().div_ceil(64) as usize];
        let top = limbs.len() - 1;
        let spare_bits = 64 * limbs.len() as u64 - self.bits();
        loop {
            limbs.fill_with(|| random.number());
            limbs[top] >>= spare_bits;
            let number = Self::from_limbs(&limbs);
            if number < *self {
                return number;
            }
        }
    }

    fn to_big(&self) -> BigUint {
        match &self.0 {
            Representation::Small(number) => (*number).into(),
            Representation::Big(number) => number.clone(),
        }
    }

    fn from_big(number: BigUint) -> Self {
        Self(u128::try_from(&number).map_or(Representation::Big(number), Representation::Small))
    }

    #[cold]
    fn add_big(&mut self, other: &Self) {
        *self = Self::from_big(self.to_big() + other.to_big());
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u128> for Count {
    #[inline]
    fn from(number: u128) -> Self {
        Self(Representation::Small(number))
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        if let (Representation::Small(own), Representation::Small(other)) = (&mut self.0, &other.0)
            && let Some(sum) = own.checked_add(*other)
        {
            *own = sum;
        } else {
            self.add_big(other);
        }
    }
}

impl Add<&Self> for Count {
    type Output = Self;

    #[inline]
    fn add(mut self, other: &Self) -> Self {
        self += other;
        self
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Representation::Small(number) => number.fmt(f),
            Representation::Big(number) => number.fmt(f),
        }
    }
}
