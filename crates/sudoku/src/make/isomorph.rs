//! Shuffles that keep a puzzle's difficulty and its number of solutions.

mod dice;
mod vector;

use crate::board::{Grid, Grids, RuleFamily, Rules, Shape};
use dice::{Dice, Orders};
use xdoku_base::random::Random;
use xdoku_base::simd::SimdLevel;

/// A place for each line or digit. Its length is a power of two, so that an index needs no check.
type Table = [u8; 64];

const IN_ORDER: Table = {
    let (mut table, mut index) = ([0; 64], 0);
    while index < table.len() {
        (table[index], index) = (index as u8, index + 1);
    }
    table
};

/// One way to disguise boards, which can be applied to a puzzle and to its solution alike.
pub struct Disguise {
    /// The new name of each digit, and 0 for the blank.
    names: Table,
    /// Where each row and each column comes from.
    rows: Table,
    columns: Table,
    /// Whether rows and columns then trade places.
    is_transposed: bool,
}

impl Disguise {
    pub const NONE: Self = Self { names: IN_ORDER, rows: IN_ORDER, columns: IN_ORDER, is_transposed: false };

    /// Becomes the disguise that `seed` and `number` stand for. The rules must be the same each time.
    pub fn change(&mut self, rules: &Rules, seed: u64, number: u64) {
        let (shape, dice) = (rules.shape(), &mut Dice::new(seed, number));
        // With a known shape, the loops unroll.
        match (shape.block_rows(), shape.block_columns(), rules.family()) {
            (2, 2, RuleFamily::Plain) => self.draw(2, 2, true, dice),
            (2, 3, RuleFamily::Plain) => self.draw(2, 3, true, dice),
            (3, 3, RuleFamily::Plain) => self.draw(3, 3, true, dice),
            (4, 4, RuleFamily::Plain) => self.draw(4, 4, true, dice),
            (height, width, RuleFamily::Plain) => self.draw(height, width, true, dice),
            (height, width, RuleFamily::Houses) => self.draw(height, width, false, dice),
            (.., RuleFamily::Constrained(_)) => {}
        }
    }

    #[inline(always)]
    fn draw(&mut self, height: usize, width: usize, moves_cells: bool, random: &mut impl Orders) {
        random.deal(1, &mut self.names[1..=height * width]);
        if moves_cells {
            self.is_transposed = height == width && random.draw(2) == 1;
            shuffle_lines(&mut self.rows, height, width, random);
            shuffle_lines(&mut self.columns, width, height, random);
        }
    }

    /// Appends the disguised board.
    #[inline]
    pub fn apply(&self, board: &Grid, simd: SimdLevel, out: &mut Grids) {
        let (side, cells) = (board.shape().side(), out.push_cells(board.cells()));
        match side {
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
        let (side, rows, columns) = (board.shape().side(), inverse(&self.rows), inverse(&self.columns));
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

/// Shuffles `count` bands or stacks, and the `size` lines within each.
#[inline(always)]
fn shuffle_lines(lines: &mut Table, size: usize, count: usize, random: &mut impl Orders) {
    let mut groups = [0; Shape::MAX_SIDE];
    random.deal(0, &mut groups[..count]);
    for place in 0..count {
        random.deal(groups[place] * size as u8, &mut lines[place * size..][..size]);
    }
}

fn inverse(order: &Table) -> Table {
    let mut places = IN_ORDER;
    (0..).zip(order).for_each(|(place, &line)| places[usize::from(line)] = place);
    places
}

/// The puzzle with its digits renamed, its bands, stacks, rows and columns shuffled, and perhaps transposed. With a
/// variant or a jigsaw, only the digits change. One with [constraints](Rules::has_constraints) stays as it is, since
/// those need not treat all digits alike. The shuffle depends on `seed` and `number` alone.
pub fn random_isomorph(puzzle: &Grid, seed: u64, number: u64) -> Grid<'static> {
    let (rules, shape, mut disguise) = (puzzle.rules(), puzzle.shape(), Disguise::NONE);
    let moves_cells = match rules.family() {
        RuleFamily::Plain => true,
        RuleFamily::Houses => false,
        RuleFamily::Constrained(_) => return puzzle.clone().into_owned(),
    };
    disguise.draw(shape.block_rows(), shape.block_columns(), moves_cells, &mut Random::new(seed, number));
    // A seed must keep its isomorphs, and for those the draws say where each line goes.
    (disguise.rows, disguise.columns) = (inverse(&disguise.rows), inverse(&disguise.columns));
    let mut shuffled = Grids::new(rules);
    disguise.apply(puzzle, SimdLevel::detect(), &mut shuffled);
    shuffled.get(0).into_owned()
}
