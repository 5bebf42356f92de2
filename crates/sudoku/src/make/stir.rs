//! Random full grids of a plain board, by a random walk. A search would favour some grids, and could take seconds.
//!
//! Each step is as likely as its undoing, so in the long run the walk favours none of the grids that it can reach.

use super::random_isomorph;
use crate::board::{Grid, Rules};
use xdoku_base::random::Random;

/// Starts from a regular grid, and many times over trades digits between two lines of a band or of a stack, or the
/// places of two digits.
pub(super) fn stirred_grid(rules: &Rules, random: &mut Random) -> Grid<'static> {
    let shape = rules.shape();
    let side = rules.shape().side();
    let (height, width) = (shape.block_rows(), shape.block_columns());
    let regular = |cell: usize| (cell / side % height * width + cell / side / height + cell % side) % side;
    let mut cells: Vec<u8> = (0..shape.area()).map(|cell| regular(cell) as u8 + 1).collect();
    for _ in 0..4 * side {
        for _ in 0..side / 2 {
            for (group, apart, along) in [(height, side, 1), (width, 1, side)] {
                let one = random.below(side);
                let other = one / group * group + random.below(group);
                trade_lines(&mut cells, [one * apart, other * apart], along, random.below(side), side);
            }
        }
        // Where a band has two rows, lines alone do not reach every grid.
        let cell = random.below(shape.area());
        let digits = [cells[cell], random.below(side) as u8 + 1];
        if digits[0] != digits[1] {
            trade_digits(&mut cells, rules, cell, digits);
        }
    }
    random_isomorph(&Grid::trusted(rules, &cells), random.number(), 0)
}

/// Swaps two lines' digits at one place, and then wherever that leaves the first line a digit twice. Crossing lines
/// and blocks keep their digits.
fn trade_lines(cells: &mut [u8], [one, other]: [usize; 2], along: usize, first: usize, side: usize) {
    let mut next = Some(first);
    while let Some(place) = next {
        cells.swap(one + place * along, other + place * along);
        let digit = cells[one + place * along];
        next = (0..side).find(|&twin| twin != place && cells[one + twin * along] == digit);
    }
}

/// Gives a cell the other of two digits, and then any cell that this clashes with.
fn trade_digits(cells: &mut [u8], rules: &Rules, cell: usize, [one, other]: [u8; 2]) {
    let digit = if cells[cell] == one { other } else { one };
    cells[cell] = digit;
    for &house in rules.houses_of(cell) {
        if let Some(&twin) =
            rules.houses()[house].cells().iter().find(|&&twin| twin != cell && cells[twin] == digit)
        {
            trade_digits(cells, rules, twin, [one, other]);
        }
    }
}
