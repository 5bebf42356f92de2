//! Pairing the lines of a band or a stack with its blocks, as each digit must.
//!
//! In scalar terms, `usable[i][j]` says whether the matrix without row `i` and column `j` has a true entry in each row, all in
//! different columns. The digit can be where line `i` meets block `j` only if it has.

use xdoku_base::simd::{Isa, Plane, or_and, unrolled};

/// A square matrix that says where a line and a block can share the digit.
pub(super) trait Pairing {
    /// For each entry: can the other rows be paired with the other columns?
    fn usable(self) -> Self;
}

/// The lanes where all the rows can be paired with the columns, given which entries are [usable](Pairing::usable).
#[inline(always)]
pub(super) fn has_pairing<S: Isa, const N: usize>(
    zero: Plane<S>,
    meets: &[[Plane<S>; N]; N],
    usable: &[[Plane<S>; N]; N],
) -> Plane<S> {
    let mut any = zero;
    for j in 0..N {
        any = or_and(any, meets[0][j], usable[0][j]);
    }
    any
}

/// Whether two rows can be paired with columns `i` and `j`.
#[inline(always)]
pub(super) fn two_by_two<S: Isa>(a: &[Plane<S>], b: &[Plane<S>], [i, j]: [usize; 2]) -> Plane<S> {
    or_and(a[i] & b[j], a[j], b[i])
}

impl<S: Isa> Pairing for [[Plane<S>; 2]; 2] {
    #[inline(always)]
    fn usable(self) -> Self {
        [[self[1][1], self[1][0]], [self[0][1], self[0][0]]]
    }
}

impl<S: Isa> Pairing for [[Plane<S>; 3]; 3] {
    #[inline(always)]
    fn usable(self) -> Self {
        unrolled!(3, |i| unrolled!(3, |j| two_by_two(
            &self[(i + 1) % 3],
            &self[(i + 2) % 3],
            [(j + 1) % 3, (j + 2) % 3]
        )))
    }
}

impl<S: Isa> Pairing for [[Plane<S>; 4]; 4] {
    /// The row's neighbour takes one of the other columns, and the far two rows take the rest.
    #[inline(always)]
    fn usable(self) -> Self {
        unrolled!(4, |i| {
            let neighbour = &self[i ^ 1];
            let a = &self[(i ^ 2) & 2];
            let b = &self[(i ^ 2) | 1];
            unrolled!(4, |j| {
                let first = neighbour[j ^ 1] & two_by_two(a, b, [j ^ 2, j ^ 3]);
                let second = or_and(first, neighbour[j ^ 2], two_by_two(a, b, [j ^ 1, j ^ 3]));
                or_and(second, neighbour[j ^ 3], two_by_two(a, b, [j ^ 1, j ^ 2]))
            })
        })
    }
}
