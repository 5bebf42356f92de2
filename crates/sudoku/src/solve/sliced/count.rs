//! Arithmetic across lanes. A number is an array of planes, lowest bit first.
//!
//! ```text
//!             lane 0  1  2  3
//! plane 0 (1s)     1  0  1  0
//! plane 1 (2s)     0  1  1  0
//! the numbers      1  2  3  0
//! ```

use xdoku_base::simd::{Isa, Plane, majority, or3, unrolled, xor3};

/// Whether at least one, and at least two, of nine are set.
#[inline(always)]
pub(super) fn one_and_two<S: Isa>(x: &[Plane<S>; 9]) -> (Plane<S>, Plane<S>) {
    let any = unrolled!(3, |i| or3(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
    let two = unrolled!(3, |i| majority(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
    (or3(any[0], any[1], any[2]), or3(two[0], two[1], two[2]) | majority(any[0], any[1], any[2]))
}

/// How many of three are set.
#[inline(always)]
pub(super) fn count3<S: Isa>(a: Plane<S>, b: Plane<S>, c: Plane<S>) -> [Plane<S>; 2] {
    [xor3(a, b, c), majority(a, b, c)]
}

/// The sum of three numbers of two bits.
#[inline(always)]
pub(super) fn sum3<S: Isa>(a: [Plane<S>; 2], b: [Plane<S>; 2], c: [Plane<S>; 2]) -> [Plane<S>; 4] {
    let [ones, carry] = count3(a[0], b[0], c[0]);
    let [twos, fours] = count3(a[1], b[1], c[1]);
    [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
}

/// How many of nine are set.
#[inline(always)]
pub(super) fn count9<S: Isa>(x: &[Plane<S>; 9]) -> [Plane<S>; 4] {
    sum3(count3(x[0], x[1], x[2]), count3(x[3], x[4], x[5]), count3(x[6], x[7], x[8]))
}

/// The lowest `N` bits of a sum.
#[inline(always)]
pub(super) fn add<S: Isa, const N: usize>(zero: Plane<S>, a: &[Plane<S>], b: &[Plane<S>]) -> [Plane<S>; N] {
    let mut sum = [zero; N];
    let mut carry = zero;
    for i in 0..N {
        [sum[i], carry] = match (a.get(i), b.get(i)) {
            (Some(&a), Some(&b)) if i == 0 => [a ^ b, a & b],
            (Some(&a), Some(&b)) => count3(a, b, carry),
            (Some(&bit), None) | (None, Some(&bit)) => [bit ^ carry, bit & carry],
            (None, None) => [carry, zero],
        };
    }
    sum
}
