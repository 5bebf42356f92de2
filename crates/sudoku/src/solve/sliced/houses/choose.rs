//! Choosing the cell to split on, for any houses.
//!
//! In scalar terms, for one node:
//!
//! ```text
//! weight(cell) = 1 if it is open, and 4 if it has just two digits, since a guess settles those
//! for each open cell:
//!     score = (it has two digits, it has two or three, the weight of its houses)
//! choose the last cell with the highest score
//! ```

use super::geometry::HouseTables;
use crate::solve::sliced::count::add;
use crate::solve::sliced::layout::stride_for;
use crate::solve::sliced::leader::{Leader, keep_last};
use xdoku_base::simd::{Isa, Plane, or_and};

/// Bits of a house's weight, and of a cell's sum of those. A sum that overflows makes a poorer choice, never a wrong one.
const WEIGHT_BITS: usize = 6;
const SUM_BITS: usize = 8;

/// In which lanes a cell has two or more digits, just two, and two or three.
#[derive(Clone, Copy)]
struct CellCounts<S: Isa> {
    open: Plane<S>,
    pair: Plane<S>,
    small: Plane<S>,
}

pub(super) struct CellChooser<S: Isa> {
    cells: Vec<CellCounts<S>>,
    weights: Vec<[Plane<S>; WEIGHT_BITS]>,
}

impl<S: Isa> CellChooser<S> {
    pub fn new(isa: S, geometry: &HouseTables) -> Self {
        let zero = isa.splat(0);
        Self {
            cells: vec![CellCounts { open: zero, pair: zero, small: zero }; geometry.layout.area()],
            weights: vec![[zero; WEIGHT_BITS]; geometry.layout.houses().len()],
        }
    }

    #[inline(always)]
    pub fn count_digits(&mut self, isa: S, side: usize, area: usize, options: &[Plane<S>]) {
        let stride = stride_for(area);
        let options = &options[..side * stride];
        for (slot, cell) in self.cells[..area].iter_mut().enumerate() {
            let [mut one, mut two, mut three, mut four] = [isa.splat(0); 4];
            for d in 0..side {
                let option = options[d * stride + slot];
                four = or_and(four, three, option);
                three = or_and(three, two, option);
                two = or_and(two, one, option);
                one = one | option;
            }
            *cell = CellCounts { open: two, pair: two & !three, small: two & !four };
        }
    }

    /// Chooses by the digits that were last counted.
    #[inline(always)]
    pub fn choose(&mut self, isa: S, geometry: &HouseTables, chosen: &mut [Plane<S>]) {
        let zero = isa.splat(0);
        for (weight, house) in self.weights.iter_mut().zip(geometry.layout.houses()) {
            let mut sum = [zero; WEIGHT_BITS];
            for &slot in house {
                let cell = &self.cells[usize::from(slot)];
                sum = add(zero, &sum, &[cell.open & !cell.pair, zero, cell.pair]);
            }
            *weight = sum;
        }
        let mut leader = Leader::new(zero);
        for ((leads, cell), houses) in chosen.iter_mut().zip(&self.cells).zip(&geometry.houses_of) {
            let mut sum: [_; SUM_BITS] =
                add(zero, &self.weights[usize::from(houses[0])], &self.weights[usize::from(houses[1])]);
            for &house in &houses[2..] {
                sum = add(zero, &sum, &self.weights[usize::from(house)]);
            }
            let mut score = [cell.pair; SUM_BITS + 2];
            score[..SUM_BITS].copy_from_slice(&sum);
            score[SUM_BITS] = cell.small;
            *leads = leader.challenge(cell.open, &score);
        }
        keep_last(zero, chosen);
    }
}
