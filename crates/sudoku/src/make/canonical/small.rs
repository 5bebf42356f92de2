//! The smallest isomorph of a board below 9×9, where every order of the columns can be tried.

use crate::board::Grid;

const MAX_SIDE: usize = 8;

/// The new name of each digit, or 0 if it has none yet. The blank's place counts the names given.
type DigitNames = [u8; MAX_SIDE + 1];

struct RowSearch {
    side: usize,
    band: usize,
    /// The source's rows, with the columns in the order being tried.
    rows: [[u8; MAX_SIDE]; MAX_SIDE],
    /// The smallest rows so far, a nibble to a cell.
    least: [u64; MAX_SIDE],
}

pub(super) fn smallest(puzzle: &Grid) -> Vec<u8> {
    let shape = puzzle.shape();
    let side = puzzle.shape().side();
    let mut search =
        RowSearch { side, band: shape.block_rows(), rows: Default::default(), least: [u64::MAX; MAX_SIDE] };
    // Only square blocks keep their shape when transposed.
    let turns = if shape.block_rows() == shape.block_columns() { 2 } else { 1 };
    for (down, across) in [(side, 1), (1, side)].into_iter().take(turns) {
        each_order(side, shape.block_columns(), &mut Vec::with_capacity(side), &mut |columns| {
            for (row, cells) in search.rows[..side].iter_mut().enumerate() {
                for (cell, column) in cells.iter_mut().zip(columns) {
                    *cell = puzzle.cells()[row * down + column * across];
                }
            }
            search.place_row(0, 0, 0, DigitNames::default());
        });
    }
    let cell = |cell: usize| (search.least[cell / side] >> (4 * (side - 1 - cell % side))) as u8 & 15;
    (0..shape.area()).map(cell).collect()
}

/// The lines that may come at a place, after `last`: a group is finished before the next is begun.
fn choices(side: usize, group: usize, place: usize, last: usize) -> std::ops::Range<usize> {
    if place.is_multiple_of(group) { 0..side } else { last / group * group..(last / group + 1) * group }
}

fn each_order(side: usize, group: usize, order: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    if order.len() == side {
        return visit(order);
    }
    for line in choices(side, group, order.len(), order.last().copied().unwrap_or(0)) {
        if !order.contains(&line) {
            order.push(line);
            each_order(side, group, order, visit);
            order.pop();
        }
    }
}

impl RowSearch {
    fn place_row(&mut self, place: usize, last: usize, used: u8, names: DigitNames) {
        for row in choices(self.side, self.band, place, last).filter(|row| used >> row & 1 == 0) {
            let mut names = names;
            let mut packed = 0;
            for digit in self.rows[row][..self.side].iter().map(|&digit| usize::from(digit)) {
                if digit != 0 && names[digit] == 0 {
                    names[0] += 1;
                    names[digit] = names[0];
                }
                packed = packed << 4 | if digit == 0 { 0 } else { u64::from(names[digit]) };
            }
            if packed < self.least[place] {
                self.least[place] = packed;
                self.least[place + 1..].fill(u64::MAX);
            }
            if packed == self.least[place] && place + 1 < self.side {
                self.place_row(place + 1, row, used | 1 << row, names);
            }
        }
    }
}
