//! Moving and renaming the cells of a board.

use xdoku_base::simd::SimdLevel;

use super::disguise::{Disguise, IN_ORDER, Permutation};
use super::vector;
use crate::board::{Grid, Grids};

impl Disguise {
    /// Appends the disguised board.
    #[inline]
    pub fn apply(&self, board: &Grid, simd: SimdLevel, out: &mut Grids) {
        let side = board.shape().side();
        let cells = out.push_cells(board.cells());
        match side {
            // Only the digits of such a board change.
            _ if !board.shape().is_ordinary() => {
                cells.iter_mut().for_each(|digit| *digit = self.rename(*digit))
            }
            ..=vector::MAX_SIDE => vector::apply(self, side, cells, simd),
            _ => self.apply_by_cell(side, board.cells(), cells),
        }
        if board.has_pencil_marks() {
            self.apply_to_eliminations(board, out);
        }
    }

    fn apply_by_cell(&self, side: usize, cells: &[u8], out: &mut [u8]) {
        let (lines, places, [apart, along]) = match self.is_transposed {
            true => (&self.columns, &self.rows, [1, side]),
            false => (&self.rows, &self.columns, [side, 1]),
        };
        for (new_row, &line) in out.chunks_exact_mut(side).zip(lines) {
            let line = &cells[usize::from(line) * apart..];
            for (cell, &place) in new_row.iter_mut().zip(places) {
                *cell = self.rename(line[usize::from(place) * along]);
            }
        }
    }

    fn apply_to_eliminations(&self, board: &Grid, out: &mut Grids) {
        let side = board.shape().columns();
        let rows = inverse(&self.rows);
        let columns = inverse(&self.columns);
        let [down, across] = if self.is_transposed { [1, side as u16] } else { [side as u16, 1] };
        for mut elimination in board.eliminations().iter().copied() {
            let (row, column) = (usize::from(elimination.cell) / side, usize::from(elimination.cell) % side);
            elimination.cell = u16::from(rows[row]) * down + u16::from(columns[column]) * across;
            elimination.digit = self.rename(elimination.digit);
            out.eliminate_in_last(elimination);
        }
    }

    #[inline]
    fn rename(&self, digit: u8) -> u8 {
        self.names[usize::from(digit & 63)]
    }
}

fn inverse(order: &Permutation) -> Permutation {
    let mut places = IN_ORDER;
    (0..).zip(order).for_each(|(place, &line)| places[usize::from(line)] = place);
    places
}

/// The puzzle with its digits renamed, its bands, stacks, rows and columns shuffled, and perhaps transposed. With a
/// variant, a jigsaw or overlapping grids, only the digits change. One with [constraints](crate::board::Rules::has_constraints) stays as it is, since
/// those need not treat all digits alike. The shuffle depends on `seed` and `number` alone.
pub fn random_isomorph(puzzle: &Grid, seed: u64, number: u64) -> Grid<'static> {
    let mut disguise = Disguise::NONE;
    disguise.change(puzzle.rules(), seed, number);
    let mut shuffled = Grids::new(puzzle.rules());
    disguise.apply(puzzle, SimdLevel::detect(), &mut shuffled);
    shuffled.get(0).into_owned()
}
