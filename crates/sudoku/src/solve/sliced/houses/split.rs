//! Choosing where to guess, for any houses.
//!
//! Each node takes a cell with two digits, or failing that three, or any open one. Ties go to the cell whose houses
//! have most open cells, counting those with two digits four times, since they are the ones that a guess settles.
//!
//! In scalar terms, for one node:
//!
//! ```text
//! count_digits:  note for each cell whether it has two digits, two or three, or any more than one
//! choose:        weigh each house; take the last open cell with the best (two digits, two or three, weight of its houses)
//! divide:        the first child keeps only that cell's smallest digit, and the second child loses it
//! ```

use super::geometry::HouseTables;
use crate::solve::sliced::count::add;
use crate::solve::sliced::transpose::stride_for;
use xdoku_base::simd::{Isa, Plane, at_least, or_and, select};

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

pub(super) struct SplitScratch<S: Isa> {
    cells: Vec<CellCounts<S>>,
    weights: Vec<[Plane<S>; WEIGHT_BITS]>,
    /// `[slot]`: the lanes that guess in the cell.
    chosen: Vec<Plane<S>>,
    /// `[slot]`: those of them that have passed the digit that they guess.
    passed: Vec<Plane<S>>,
}

impl<S: Isa> SplitScratch<S> {
    pub fn new(isa: S, geometry: &HouseTables) -> Self {
        let zero = isa.splat(0);
        let area = geometry.layout.area();
        Self {
            cells: vec![CellCounts { open: zero, pair: zero, small: zero }; area],
            weights: vec![[zero; WEIGHT_BITS]; geometry.houses.len()],
            chosen: vec![zero; area],
            passed: vec![zero; area],
        }
    }
}

#[inline(always)]
pub(super) fn count_digits<S: Isa>(isa: S, side: usize, options: &[Plane<S>], scratch: &mut SplitScratch<S>) {
    let zero = isa.splat(0);
    let stride = stride_for(side);
    let options = &options[..side * stride];
    let cells = &mut scratch.cells[..side * side];
    for slot in 0..side * side {
        let mut one = zero;
        let mut two = zero;
        let mut three = zero;
        let mut four = zero;
        for d in 0..side {
            let option = options[d * stride + slot];
            four = or_and(four, three, option);
            three = or_and(three, two, option);
            two = or_and(two, one, option);
            one = one | option;
        }
        cells[slot] = CellCounts { open: two, pair: two & !three, small: two & !four };
    }
}

/// Chooses a cell in each lane. Returns those that have one to choose.
#[inline(always)]
pub(super) fn choose<S: Isa>(isa: S, geometry: &HouseTables, scratch: &mut SplitScratch<S>) -> Plane<S> {
    let zero = isa.splat(0);
    for (weight, house) in scratch.weights.iter_mut().zip(&geometry.houses) {
        let mut sum = [zero; WEIGHT_BITS];
        for &slot in house {
            let cell = &scratch.cells[usize::from(slot)];
            sum = add(zero, &sum, &[cell.open & !cell.pair, zero, cell.pair]);
        }
        *weight = sum;
    }
    let mut best = [zero; SUM_BITS + 2];
    for ((leads, cell), houses) in scratch.chosen.iter_mut().zip(&scratch.cells).zip(&geometry.houses_of) {
        let mut sum: [_; SUM_BITS] =
            add(zero, &scratch.weights[usize::from(houses[0])], &scratch.weights[usize::from(houses[1])]);
        for &house in &houses[2..] {
            sum = add(zero, &sum, &scratch.weights[usize::from(house)]);
        }
        let mut score = [cell.pair; SUM_BITS + 2];
        score[..SUM_BITS].copy_from_slice(&sum);
        score[SUM_BITS] = cell.small;
        let mut is_as_good = !zero;
        for bit in 0..score.len() {
            is_as_good = at_least(is_as_good, score[bit], best[bit]);
        }
        *leads = cell.open & is_as_good;
        for bit in 0..score.len() {
            best[bit] = select(*leads, score[bit], best[bit]);
        }
    }
    // The last cell to take the lead is the best.
    let mut waiting = !zero;
    for chosen in scratch.chosen.iter_mut().rev() {
        *chosen = *chosen & waiting;
        waiting = waiting ^ *chosen;
    }
    !waiting
}

/// The `first` child keeps the smallest digit of the chosen cell, and the `second` keeps the others.
#[inline(always)]
pub(super) fn divide<S: Isa>(
    isa: S,
    geometry: &HouseTables,
    first: &mut [Plane<S>],
    second: &mut [Plane<S>],
    scratch: &mut SplitScratch<S>,
) {
    let stride = geometry.layout.stride();
    scratch.passed.fill(isa.splat(0));
    for (first, second) in first.chunks_exact_mut(stride).zip(second.chunks_exact_mut(stride)) {
        let cells = scratch.passed.iter_mut().zip(&scratch.chosen);
        for ((first, second), (passed, &chosen)) in first.iter_mut().zip(second).zip(cells) {
            let possible = *first;
            *first = possible & !*passed;
            *second = possible & (*passed | !chosen);
            *passed = or_and(*passed, possible, chosen);
        }
    }
}
