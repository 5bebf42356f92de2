//! Shuffles that keep a puzzle's difficulty and its number of solutions.

use super::random::Random;
use crate::sudoku::Grid;

/// The puzzle with its digits renamed, its bands, stacks, rows and columns shuffled, and perhaps transposed. With a
/// variant or a jigsaw, only the digits change. The shuffle depends on `seed` and `number` alone.
pub fn random_isomorph(puzzle: &Grid, seed: u64, number: u64) -> Grid<'static> {
    let (shape, side, mut random) = (puzzle.shape(), puzzle.shape().side(), Random::new(seed, number));
    let names = random.order(side);
    let transposed = shape.block_rows() == shape.block_columns() && random.below(2) == 1;
    let mut lines = |group: usize| -> Vec<usize> {
        let groups = random.order(side / group);
        groups
            .into_iter()
            .flat_map(|g| random.order(group).into_iter().map(move |line| g * group + line))
            .collect()
    };
    let (rows, columns) = (lines(shape.block_rows()), lines(shape.block_columns()));
    let place = |index: usize| match (puzzle.rules().is_plain(), rows[index / side], columns[index % side]) {
        (false, ..) => index,
        (true, row, column) if transposed => column * side + row,
        (true, row, column) => row * side + column,
    };
    let rename = |digit: u8| digit.checked_sub(1).map_or(0, |index| names[usize::from(index)] as u8 + 1);
    let mut shuffled = Grid::empty(puzzle.rules());
    puzzle.cells().iter().enumerate().for_each(|(index, &digit)| shuffled.put(place(index), rename(digit)));
    puzzle.bans().iter().for_each(|ban| shuffled.ban(place(ban.cell.into()), rename(ban.digit)));
    shuffled
}
