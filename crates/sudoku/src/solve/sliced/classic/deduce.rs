//! The deductions on a classic board.
//!
//! A round visits the bands in turn, and within a band the digits, and each step uses what the steps before it found.
//! So a chain of deductions advances by several links in a round, and a visit's planes stay in the nearest cache.
//!
//! In scalar terms, for one puzzle:
//!
//! ```text
//! for each band:
//!     for each cell:                                           (the cell pass)
//!         drop each digit that the other two bands need in this column
//!         if some digit claims the cell, drop the others
//!         note whether it has two digits or more
//!     for each digit:                                          (the digit pass)
//!         in a block where a cell has only this digit, drop its other places
//!         meets[block][row] = it has a place where the two cross
//!         drop its places wherever no pairing of the rows with the blocks uses that crossing
//!         in a block where one place is left, claim that cell
//! ```
//!
//! A digit is once in each row of a band and once in each block, so it pairs them. With `#` where it has a place:
//!
//! ```text
//!          blocks                    blocks
//!         # # #                     . . #       The lower two rows need the first two blocks,
//! rows    # # .      becomes        # # .       so the top row has the digit in the last.
//!         # # .                     # # .
//! ```

use super::options::OptionPlanes;
use crate::solve::sliced::count::one_and_two;
use crate::solve::sliced::kernel::Survey;
use crate::solve::sliced::pairing::{Pairing, two_by_two};
use xdoku_base::simd::{Isa, Plane, majority, or_and, or_differ, or_unless, or3, unless_both, unrolled};

/// What a visit to a band leaves for the next.
#[derive(Clone, Copy)]
pub(super) struct BandNotes<S: Isa> {
    /// `[cell]`: it has two or more digits.
    open: [Plane<S>; 27],
    /// `[cell]`: it is some digit's last place in its block.
    claimed: [Plane<S>; 27],
    /// `[digit][block]`: the digit has two or more places in the block.
    spread: [[Plane<S>; 3]; 9],
    /// `[digit][column]`: the digit has a place in the column.
    columns: [[Plane<S>; 9]; 9],
}

impl<S: Isa> BandNotes<S> {
    /// Notes that rule nothing out.
    #[inline(always)]
    pub fn blank(isa: S) -> Self {
        let none = isa.splat(0);
        let all = isa.splat(!0);
        Self { open: [all; 27], claimed: [none; 27], spread: [[all; 3]; 9], columns: [[all; 9]; 9] }
    }

    #[inline(always)]
    pub fn clear(&mut self, isa: S) {
        self.claimed.fill(isa.splat(0));
        self.columns.as_flattened_mut().fill(isa.splat(!0));
    }
}

#[inline(always)]
pub(super) fn round<S: Isa>(
    isa: S,
    options: &mut OptionPlanes<S>,
    notes: &mut [BandNotes<S>; 3],
) -> Survey<S> {
    let mut survey = Survey::new(isa);
    let [mut own, mut next, mut last] = notes.each_mut();
    for band in 0..3 {
        cell_pass(isa, options, band, own, [next, last], &mut survey);
        for d in 0..9 {
            survey.alive = survey.alive & digit_pass(isa, &mut options[d][band], d, own);
        }
        (own, next, last) = (next, last, own);
    }
    survey
}

/// A digit must pair the three columns of a stack with the three bands, and goes from wherever no pairing uses. A
/// claimed cell keeps only the digit that claims it.
#[inline(always)]
fn cell_pass<S: Isa>(
    isa: S,
    options: &mut OptionPlanes<S>,
    band: usize,
    notes: &mut BandNotes<S>,
    [one, other]: [&BandNotes<S>; 2],
    survey: &mut Survey<S>,
) {
    for column in 0..9 {
        let block = column / 3;
        let others = [3 * block + (column + 1) % 3, 3 * block + (column + 2) % 3];
        let usable = unrolled!(9, |d| two_by_two(&one.columns[d], &other.columns[d], others));
        let spread = unrolled!(9, |d| notes.spread[d][block]);
        // From the column's first option to its last, so that each lies at a constant distance from one address.
        let options =
            &mut options.as_flattened_mut().as_flattened_mut()[27 * band + column..][..=81 * 8 + 9 * 2];
        unrolled!(3, |row| {
            let cell = 9 * row + column;
            let claimed = std::mem::replace(&mut notes.claimed[cell], isa.splat(0));
            let digits = unrolled!(9, |d| {
                let option = &mut options[81 * d + 9 * row];
                *option = unless_both(*option & usable[d], claimed, spread[d]);
                *option
            });
            let (any, open) = one_and_two(&digits);
            survey.alive = survey.alive & any;
            survey.open = survey.open | open;
            survey.moving = or_differ(survey.moving, open, notes.open[cell]);
            notes.open[cell] = open;
        });
    }
}

/// A digit leaves the cells that others have claimed, and the rest of any block where a cell has it alone. Then it must
/// pair the three rows with the three blocks, and goes from wherever no pairing uses. With the same for columns, that
/// covers last places in lines and both kinds of locked candidates. Where it is left one place in a block, it claims it.
///
/// Returns the lanes where there is a pairing.
#[inline(always)]
fn digit_pass<S: Isa>(isa: S, places: &mut [Plane<S>; 27], d: usize, notes: &mut BandNotes<S>) -> Plane<S> {
    let zero = isa.splat(0);
    let left = unrolled!(3, |block| {
        let cells = [0, 1, 2, 9, 10, 11, 18, 19, 20];
        let left = unrolled!(9, |i| places[3 * block + cells[i]] & !notes.claimed[3 * block + cells[i]]);
        let mut taken = zero;
        for i in 0..9 {
            taken = or_unless(taken, places[3 * block + cells[i]], notes.open[3 * block + cells[i]]);
        }
        unrolled!(9, |i| unless_both(left[i], taken, notes.open[3 * block + cells[i]]))
    });
    let meets = unrolled!(3, |block| {
        unrolled!(3, |row| or3(left[block][3 * row], left[block][3 * row + 1], left[block][3 * row + 2]))
    });
    let usable = meets.usable();
    unrolled!(3, |block| {
        let kept = unrolled!(3, |row| unrolled!(3, |j| left[block][3 * row + j] & usable[block][row]));
        let rows = unrolled!(3, |row| meets[block][row] & usable[block][row]);
        let columns = unrolled!(3, |j| or3(kept[0][j], kept[1][j], kept[2][j]));
        let spread = majority(rows[0], rows[1], rows[2]) | majority(columns[0], columns[1], columns[2]);
        notes.spread[d][block] = spread;
        for j in 0..3 {
            notes.columns[d][3 * block + j] = columns[j];
            for row in 0..3 {
                let cell = 9 * row + 3 * block + j;
                places[cell] = kept[row][j];
                notes.claimed[cell] = or_unless(notes.claimed[cell], kept[row][j], spread);
            }
        }
    });
    or_and(or_and(meets[0][0] & usable[0][0], meets[0][1], usable[0][1]), meets[0][2], usable[0][2])
}
