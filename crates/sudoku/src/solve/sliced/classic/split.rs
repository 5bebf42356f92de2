//! Choosing where to guess, in every lane at once.
//!
//! In scalar terms, for one node:
//!
//! ```text
//! for each open cell:
//!     score = (it has two digits, it has two or three, the weight of the cells that it sees)
//! chosen = the last cell with the highest score
//! first child:  the chosen cell keeps only its smallest digit
//! second child: the chosen cell loses that digit
//! ```
//!
//! No lane can branch, so each keeps its best score so far as eight planes, and every cell is compared with that.

use super::options::OptionPlanes;
use crate::solve::sliced::count::{add, count3, count9};
use xdoku_base::simd::{Isa, Plane, at_least, or_and, or3, select, unrolled};

/// The split. Each node takes a cell with two digits, or failing that three, or any open one; ties go to the cell
/// with most to gain from. The first child keeps that cell's smallest digit, and the `second` keeps the others.
///
/// Returns the lanes that have a second child: a node with no open cell has none.
#[inline(always)]
pub(super) fn split<S: Isa>(isa: S, first: &mut OptionPlanes<S>, second: &mut OptionPlanes<S>) -> Plane<S> {
    let zero = isa.splat(0);
    let leaders = leaders(zero, first);
    let mut done = zero;
    for cell in (0..81).rev() {
        let chosen = leaders[cell] & !done;
        done = done | chosen;
        let mut past_smallest = zero;
        for d in 0..9 {
            let possible = first[d].as_flattened_mut()[cell];
            first[d].as_flattened_mut()[cell] = possible & !past_smallest;
            second[d].as_flattened_mut()[cell] = possible & (past_smallest | !chosen);
            past_smallest = or_and(past_smallest, possible, chosen);
        }
    }
    done
}

/// For each cell: the lanes where it is open and scores at least as well as every cell before it.
///
/// The score counts the open cells that a cell sees, and those with two digits twice, since they are the ones that
/// a guess settles. It is summed over triads, the three cells where a line meets a block, so no cell counts twice.
#[inline(always)]
fn leaders<S: Isa>(zero: Plane<S>, options: &OptionPlanes<S>) -> [Plane<S>; 81] {
    let mut open = [zero; 81];
    let mut small = [zero; 81];
    let mut pair = [zero; 81];
    for cell in 0..81 {
        let digits = count9(&unrolled!(9, |d| options[d].as_flattened()[cell]));
        open[cell] = or3(digits[1], digits[2], digits[3]);
        small[cell] = digits[1] & !digits[2];
        pair[cell] = small[cell] & !digits[0];
    }
    // `[line][k]`: the weight of a row's triad in stack `k`, and of a column's triad in band `k`.
    let mut across = [[[zero; 3]; 3]; 9];
    let mut down = [[[zero; 3]; 3]; 9];
    for line in 0..9 {
        for k in 0..3 {
            across[line][k] = weight(zero, &open, &pair, 9 * line + 3 * k, 1);
            down[line][k] = weight(zero, &open, &pair, 27 * k + line, 9);
        }
    }
    let mut best = [zero; 8];
    let mut leaders = open;
    for band in 0..3 {
        let blocks: [[_; 5]; 3] = unrolled!(3, |k| {
            let two_rows: [_; 4] = add(zero, &across[3 * band][k], &across[3 * band + 1][k]);
            add(zero, &two_rows, &across[3 * band + 2][k])
        });
        let columns: [[_; 4]; 9] =
            unrolled!(9, |c| add(zero, &down[c][(band + 1) % 3], &down[c][(band + 2) % 3]));
        for r in 3 * band..3 * band + 3 {
            for k in 0..3 {
                let row: [_; 4] = add(zero, &across[r][(k + 1) % 3], &across[r][(k + 2) % 3]);
                let row_and_block: [_; 5] = add(zero, &row, &blocks[k]);
                for c in 3 * k..3 * k + 3 {
                    let cell = 9 * r + c;
                    let seen = add::<S, 6>(zero, &row_and_block, &columns[c]);
                    let score =
                        [seen[0], seen[1], seen[2], seen[3], seen[4], seen[5], small[cell], pair[cell]];
                    let mut leads = !zero;
                    for bit in 0..8 {
                        leads = at_least(leads, score[bit], best[bit]);
                    }
                    leaders[cell] = leaders[cell] & leads;
                    for bit in 0..8 {
                        best[bit] = select(leaders[cell], score[bit], best[bit]);
                    }
                }
            }
        }
    }
    leaders
}

/// The weight of the three cells from `first` on, `step` apart.
#[inline(always)]
fn weight<S: Isa>(
    zero: Plane<S>,
    open: &[Plane<S>; 81],
    pair: &[Plane<S>; 81],
    first: usize,
    step: usize,
) -> [Plane<S>; 3] {
    let a = first;
    let b = first + step;
    let c = first + 2 * step;
    add(zero, &count3(open[a], open[b], open[c]), &count3(pair[a], pair[b], pair[c]))
}
