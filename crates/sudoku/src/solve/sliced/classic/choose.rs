//! Choosing the cell to split a classic node on.
//!
//! In scalar terms, for one node:
//!
//! ```text
//! weight(cell) = 1 if it is open, and 2 if it has just two digits, since a guess settles those
//! for each open cell:
//!     score = (it has two digits, it has two or three, the weight of the cells that it sees)
//! choose the last cell with the highest score
//! ```

use super::options::OptionPlanes;
use super::peers::{ColumnWeights, band_weights, column_weights};
use crate::solve::sliced::count::{add, count9};
use crate::solve::sliced::leader::{Leader, keep_last};
use xdoku_base::simd::{Isa, Plane, or3, unrolled};

pub(super) struct CellChooser<S: Isa> {
    /// `[cell]`: it has two or three digits, and just two.
    small: [Plane<S>; 81],
    pair: [Plane<S>; 81],
    columns: ColumnWeights<S>,
}

impl<S: Isa> CellChooser<S> {
    pub fn new(isa: S) -> Self {
        let zero = isa.splat(0);
        Self { small: [zero; 81], pair: [zero; 81], columns: [[[zero; 4]; 9]; 3] }
    }

    #[inline(always)]
    pub fn choose(&mut self, isa: S, options: &OptionPlanes<S>, chosen: &mut [Plane<S>; 81]) {
        let zero = isa.splat(0);
        // The open cells are the ones to choose from.
        for cell in 0..81 {
            let digits = count9(&unrolled!(9, |d| options[d].as_flattened()[cell]));
            chosen[cell] = or3(digits[1], digits[2], digits[3]);
            self.small[cell] = digits[1] & !digits[2];
            self.pair[cell] = self.small[cell] & !digits[0];
        }
        column_weights(zero, chosen, &self.pair, &mut self.columns);
        let mut leader = Leader::new(zero);
        for band in 0..3 {
            let inside = band_weights(zero, &chosen.as_chunks().0[band], &self.pair.as_chunks().0[band]);
            for row in 0..3 {
                for column in 0..9 {
                    let cell = 27 * band + 9 * row + column;
                    let seen: [_; 6] = add(zero, &inside[row][column / 3], &self.columns[band][column]);
                    let score = [
                        seen[0],
                        seen[1],
                        seen[2],
                        seen[3],
                        seen[4],
                        seen[5],
                        self.small[cell],
                        self.pair[cell],
                    ];
                    chosen[cell] = leader.challenge(chosen[cell], &score);
                }
            }
        }
        keep_last(zero, chosen);
    }
}
