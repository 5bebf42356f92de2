//! Shuffles that keep a puzzle's difficulty and its number of solutions.

use super::random::Random;
use crate::sudoku::{Grid, Grids, Rules};

/// A place for each line or digit. Its length is a power of two, so that an index needs no check.
type Table = [u8; 64];

/// One way to disguise boards, which can be applied to a puzzle and to its solution alike.
pub(crate) struct Disguise {
    /// The new name of each digit, and 0 for the blank.
    names: Table,
    /// Where each row and each column goes.
    rows: Table,
    columns: Table,
    /// How far apart the images of neighbouring rows are, and those of columns.
    steps: [usize; 2],
}

impl Disguise {
    pub fn new(rules: &Rules, seed: u64, number: u64) -> Self {
        let (shape, side, mut random) = (rules.shape(), rules.shape().side(), Random::new(seed, number));
        let in_order: Table = std::array::from_fn(|index| index as u8);
        let mut names = in_order;
        random.shuffle(&mut names[1..=side]);
        if !rules.is_plain() {
            return Self { names, rows: in_order, columns: in_order, steps: [side, 1] };
        }
        let transposed = shape.block_rows() == shape.block_columns() && random.below(2) == 1;
        let mut lines = |size: usize, count: usize| {
            let (mut groups, mut lines) = (in_order, in_order);
            random.shuffle(&mut groups[..count]);
            for (place, &group) in groups[..count].iter().enumerate() {
                let lines = &mut lines[place * size..][..size];
                lines.iter_mut().zip(group * size as u8..).for_each(|(line, number)| *line = number);
                random.shuffle(lines);
            }
            lines
        };
        let (height, width) = (shape.block_rows(), shape.block_columns());
        let (rows, columns) = (lines(height, width), lines(width, height));
        Self { names, rows, columns, steps: if transposed { [1, side] } else { [side, 1] } }
    }

    /// Appends the disguised board.
    pub fn apply(&self, board: &Grid, out: &mut Grids) {
        let (side, [down, across]) = (board.shape().side(), self.steps);
        let rename = |digit: u8| self.names[usize::from(digit & 63)];
        let shuffled = out.push_cells(board.cells());
        for (digits, &row) in board.cells().chunks_exact(side).zip(&self.rows) {
            let line = &mut shuffled[usize::from(row) * down..];
            for (&digit, &column) in digits.iter().zip(&self.columns) {
                line[usize::from(column) * across] = rename(digit);
            }
        }
        for mut ban in board.bans().iter().copied() {
            let (row, column) = (usize::from(ban.cell) / side, usize::from(ban.cell) % side);
            ban.cell =
                (usize::from(self.rows[row]) * down + usize::from(self.columns[column]) * across) as u16;
            ban.digit = rename(ban.digit);
            out.ban_in_last(ban);
        }
    }
}

/// The puzzle with its digits renamed, its bands, stacks, rows and columns shuffled, and perhaps transposed. With a
/// variant or a jigsaw, only the digits change. The shuffle depends on `seed` and `number` alone.
pub fn random_isomorph(puzzle: &Grid, seed: u64, number: u64) -> Grid<'static> {
    let mut shuffled = Grids::new(puzzle.rules());
    Disguise::new(puzzle.rules(), seed, number).apply(puzzle, &mut shuffled);
    shuffled.get(0).into_owned()
}
