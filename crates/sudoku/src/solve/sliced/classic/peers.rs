//! The weight of the cells that a cell sees, itself included.
//!
//! It is summed over triads, the three cells where a line meets a block, so that no cell counts twice:
//!
//! ```text
//! b b b | . . . | . . .
//! b X b | r r r | r r r      X sees its block (b), two more triads of its row (r), and two of its column (c).
//! b b b | . . . | . . .
//! ------+-------+------
//! . c . | . . . | . . .
//! ```
//!
//! A cell weighs 1 if it is `present`, and 1 more if it is `heavy`.

use crate::solve::sliced::count::{add, count3};
use xdoku_base::simd::{Isa, Plane, unrolled};

/// `[band][column]`: the weight of the column outside that band.
pub(super) type ColumnWeights<S> = [[[Plane<S>; 4]; 9]; 3];

#[inline(always)]
pub(super) fn column_weights<S: Isa>(
    zero: Plane<S>,
    present: &[Plane<S>; 81],
    heavy: &[Plane<S>; 81],
    weights: &mut ColumnWeights<S>,
) {
    for column in 0..9 {
        let down = unrolled!(3, |band| triad(zero, present, heavy, 27 * band + column, 9));
        unrolled!(3, |band| weights[band][column] = add(zero, &down[(band + 1) % 3], &down[(band + 2) % 3]));
    }
}

/// `[row][block]`: the weight of the cells of a band that are in that row or that block.
#[inline(always)]
pub(super) fn band_weights<S: Isa>(
    zero: Plane<S>,
    present: &[Plane<S>; 27],
    heavy: &[Plane<S>; 27],
) -> [[[Plane<S>; 5]; 3]; 3] {
    let across =
        unrolled!(3, |row| unrolled!(3, |block| triad(zero, present, heavy, 9 * row + 3 * block, 1)));
    let blocks: [[_; 5]; 3] = unrolled!(3, |block| {
        let two_rows: [_; 4] = add(zero, &across[0][block], &across[1][block]);
        add(zero, &two_rows, &across[2][block])
    });
    unrolled!(3, |row| unrolled!(3, |block| {
        let rest: [_; 4] = add(zero, &across[row][(block + 1) % 3], &across[row][(block + 2) % 3]);
        add(zero, &rest, &blocks[block])
    }))
}

/// The weight of the three cells from `first` on, `step` apart.
#[inline(always)]
fn triad<S: Isa>(
    zero: Plane<S>,
    present: &[Plane<S>],
    heavy: &[Plane<S>],
    first: usize,
    step: usize,
) -> [Plane<S>; 3] {
    let [a, b, c] = [first, first + step, first + 2 * step];
    add(zero, &count3(present[a], present[b], present[c]), &count3(heavy[a], heavy[b], heavy[c]))
}
