//! Random full grids of a large plain board with no search, which could take seconds there.

use super::random_isomorph;
use crate::board::{Grid, Rules};
use xdoku_base::random::Random;

/// Starts from a regular grid, and many times over trades digits between two lines of a band or of a stack.
pub(super) fn stirred_grid(rules: &Rules, random: &mut Random) -> Grid<'static> {
    let shape = rules.shape();
    let side = rules.shape().side();
    let (height, width) = (shape.block_rows(), shape.block_columns());
    let regular = |cell: usize| (cell / side % height * width + cell / side / height + cell % side) % side;
    let mut cells: Vec<u8> = (0..shape.area()).map(|cell| regular(cell) as u8 + 1).collect();
    for _ in 0..2 * shape.area() {
        for (group, apart, along) in [(height, side, 1), (width, 1, side)] {
            let one = random.below(side);
            let other = one / group * group + random.below(group);
            trade(&mut cells, [one * apart, other * apart], along, random.below(side), side);
        }
    }
    random_isomorph(&Grid::trusted(rules, &cells), random.number(), 0)
}

/// Swaps two lines' digits at one place, and then wherever that leaves the first line a digit twice. Crossing lines
/// and blocks keep their digits.
fn trade(cells: &mut [u8], [one, other]: [usize; 2], along: usize, first: usize, side: usize) {
    let mut next = Some(first);
    while let Some(place) = next {
        cells.swap(one + place * along, other + place * along);
        let digit = cells[one + place * along];
        next = (0..side).find(|&twin| twin != place && cells[one + twin * along] == digit);
    }
}
