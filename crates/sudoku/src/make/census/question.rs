//! One question of a census, as a board for the solver.

use super::findings::Census;
use crate::board::{DigitSet, Elimination, Grids};
use xdoku_base::random::Random;

/// Has a board solutions with one of these digits in the cell?
pub(super) struct CellQuestion {
    pub cell: usize,
    pub digits: DigitSet,
    /// What the solver sees added to every digit. It tries small digits first, and so would keep finding like solutions.
    shift: u8,
    side: u8,
}

impl CellQuestion {
    /// Adds a question about an open cell to the batch, with up to `extras` other open placements as givens.
    pub fn pose(census: &Census, cell: usize, extras: usize, random: &mut Random, batch: &mut Grids) -> Self {
        let board = &census.board;
        let shape = census.board.shape();
        let open = census.open.digits(cell);
        let side = shape.side() as u8;
        // A digit that has been met once is asked about alone, since only two solutions that agree on it settle it.
        let digits = (open & census.found.digits(cell)).iter().next().map_or(open, DigitSet::of);
        let shift = if board.rules().has_constraints() { 0 } else { random.below(side.into()) as u8 };

        let cells = batch.push_cells(board.cells());
        cells[cell] = digits.only().unwrap_or(0);
        // An extra that clashes is soon found out, and costs less than looking for it would.
        for _ in 0..extras {
            let extra = census.open.any(random).filter(|&(other, _)| other != cell);
            extra.into_iter().for_each(|(other, digit)| cells[other] = digit);
        }
        shift_all(cells, shift, side);
        let others = if digits.only().is_some() { DigitSet::EMPTY } else { shape.all_digits() - digits };
        for elimination in others
            .iter()
            .map(|digit| Elimination { cell: cell as u16, digit })
            .chain(board.eliminations().iter().copied())
        {
            batch.eliminate_in_last(Elimination {
                digit: shifted(elimination.digit, shift, side),
                ..elimination
            });
        }
        Self { cell, digits, shift, side }
    }

    /// Turns the solver's solutions into the board's.
    pub fn restore(&self, solutions: &mut [u8]) {
        shift_all(solutions, self.side - self.shift, self.side);
    }
}

#[inline(always)]
fn shifted(digit: u8, shift: u8, side: u8) -> u8 {
    let sum = if digit == 0 { 0 } else { digit + shift };
    if sum > side { sum - side } else { sum }
}

fn shift_all(cells: &mut [u8], shift: u8, side: u8) {
    cells.iter_mut().for_each(|digit| *digit = shifted(*digit, shift, side));
}
