//! A block of search nodes, one to a lane, and the deductions that advance them all at once.

use super::count::one_and_two;
use crate::simd::{Isa, Plane, majority, or_and, or_differ, or_unless, or3, unless_both, unrolled};

/// The `i`th cell of a block, both in reading order.
#[inline(always)]
pub(super) const fn cell_of(block: usize, i: usize) -> usize {
    (block / 3 * 3 + i / 3) * 9 + block % 3 * 3 + i % 3
}

/// `[digit][cell]`: in which lanes each of the 729 options of the exact-cover matrix is still possible.
pub(super) type Options<S> = [[Plane<S>; 81]; 9];

/// What each pass leaves for the other.
pub(super) struct Notes<S: Isa> {
    /// `[cell]`: it has two or more digits.
    pub open: [Plane<S>; 81],
    /// `[block][digit]`: the digit has two or more places in the block.
    pub spread: [[Plane<S>; 9]; 9],
    /// `[block][digit]`: some cell of the block has this digit alone.
    pub taken: [[Plane<S>; 9]; 9],
}

/// What a cell pass learns about each lane.
pub(super) struct Survey<S: Isa> {
    /// Every cell has a digit.
    pub alive: Plane<S>,
    /// Some cell has two or more.
    pub open: Plane<S>,
    /// Some cell has been settled since the last pass.
    pub moving: Plane<S>,
}

/// The cell pass. Where a cell is a digit's last place in its block, the cell's other digits go.
///
/// The `FIRST` pass over a block has no notes to go by, and only takes stock.
#[inline(always)]
pub(super) fn cell_pass<S: Isa, const FIRST: bool>(
    isa: S,
    options: &mut Options<S>,
    notes: &mut Notes<S>,
) -> Survey<S> {
    let zero = isa.splat(0);
    let mut survey = Survey { alive: !zero, open: zero, moving: zero };
    for block in 0..9 {
        let spread = notes.spread[block];
        let mut taken = [zero; 9];
        for i in 0..9 {
            let cell = cell_of(block, 0) + cell_of(0, i);
            let mut digits = unrolled!(9, |d| options[d][cell]);
            if !FIRST {
                let mut claimed = zero;
                for d in 0..9 {
                    claimed = or_unless(claimed, digits[d], spread[d]);
                }
                for d in 0..9 {
                    digits[d] = unless_both(digits[d], claimed, spread[d]);
                    options[d][cell] = digits[d];
                }
            }
            let (any, open) = one_and_two(&digits);
            survey.alive = survey.alive & any;
            survey.open = survey.open | open;
            survey.moving = if FIRST { !zero } else { or_differ(survey.moving, open, notes.open[cell]) };
            notes.open[cell] = open;
            for d in 0..9 {
                taken[d] = or_unless(taken[d], digits[d], open);
            }
        }
        notes.taken[block] = taken;
    }
    survey
}

/// The digit pass. A digit that a block has taken leaves the block's open cells. Then, in each band and each
/// stack, the digit must pair the three lines with the three blocks, and goes from wherever no pairing uses.
/// That covers hidden singles in lines and both kinds of locked candidates.
///
/// Returns the lanes where every digit still has a pairing everywhere.
#[inline(always)]
pub(super) fn digit_pass<S: Isa>(isa: S, options: &mut Options<S>, notes: &mut Notes<S>) -> Plane<S> {
    let zero = isa.splat(0);
    let mut alive = !zero;
    for d in 0..9 {
        let places = &mut options[d];
        // `[band][column]`: the digit has a place there. `[block]`: it has places in two rows.
        let (mut columns, mut two_rows) = ([[zero; 9]; 3], [zero; 9]);
        for band in 0..3 {
            let rows = unrolled!(3, |r| unrolled!(9, |c| {
                let cell = band * 27 + r * 9 + c;
                unless_both(places[cell], notes.taken[band * 3 + c / 3][d], notes.open[cell])
            }));
            let meets = unrolled!(3, |r| unrolled!(3, |k| or3(
                rows[r][3 * k],
                rows[r][3 * k + 1],
                rows[r][3 * k + 2]
            )));
            let usable = pairable(meets);
            for k in 0..3 {
                let left = unrolled!(3, |r| meets[r][k] & usable[r][k]);
                two_rows[band * 3 + k] = majority(left[0], left[1], left[2]);
                for c in 3 * k..3 * k + 3 {
                    let kept = unrolled!(3, |r| rows[r][c] & usable[r][k]);
                    columns[band][c] = or3(kept[0], kept[1], kept[2]);
                    for r in 0..3 {
                        places[band * 27 + r * 9 + c] = kept[r];
                    }
                }
            }
        }
        for stack in 0..3 {
            let meets = unrolled!(3, |band| unrolled!(3, |j| columns[band][3 * stack + j]));
            let usable = pairable(meets);
            for band in 0..3 {
                let left = unrolled!(3, |j| meets[band][j] & usable[band][j]);
                // With no pairing nothing is left in any band, so one band tells.
                if band == 0 {
                    alive = alive & or3(left[0], left[1], left[2]);
                }
                let block = band * 3 + stack;
                notes.spread[block][d] = two_rows[block] | majority(left[0], left[1], left[2]);
                for r in 0..3 {
                    for j in 0..3 {
                        let cell = band * 27 + r * 9 + 3 * stack + j;
                        places[cell] = places[cell] & usable[band][j];
                    }
                }
            }
        }
    }
    alive
}

/// For each entry of a 3×3 matrix: can the other two rows be paired with the other two columns?
#[inline(always)]
fn pairable<S: Isa>(m: [[Plane<S>; 3]; 3]) -> [[Plane<S>; 3]; 3] {
    unrolled!(3, |i| unrolled!(3, |j| {
        let (i1, i2, j1, j2) = ((i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3);
        or_and(m[i1][j1] & m[i2][j2], m[i1][j2], m[i2][j1])
    }))
}
