//! Choosing one way to shuffle a board.

use super::quick_random::QuickRandom;
use crate::board::{RuleFamily, Rules, Shape};

/// A place for each line or digit. Its length is a power of two, so that an index needs no check.
pub(super) type Permutation = [u8; 64];

pub(super) const IN_ORDER: Permutation = {
    let mut table = [0; 64];
    let mut index = 0;
    while index < table.len() {
        table[index] = index as u8;
        index = index + 1;
    }
    table
};

/// One way to disguise boards, which can be applied to a puzzle and to its solution alike.
pub struct Disguise {
    /// The new name of each digit, and 0 for the blank.
    pub(super) names: Permutation,
    /// Where each row and each column comes from.
    pub(super) rows: Permutation,
    pub(super) columns: Permutation,
    /// Whether rows and columns then trade places.
    pub(super) is_transposed: bool,
}

impl Disguise {
    /// The disguise that changes nothing.
    pub const NONE: Self = Self { names: IN_ORDER, rows: IN_ORDER, columns: IN_ORDER, is_transposed: false };

    /// Becomes the disguise that `seed` and `number` stand for. The rules must be the same each time.
    pub fn change(&mut self, rules: &Rules, seed: u64, number: u64) {
        let shape = rules.shape();
        let random = &mut QuickRandom::new(seed, number);
        // With a known shape, the loops unroll.
        match (shape.block_rows(), shape.block_columns(), rules.family()) {
            (2, 2, RuleFamily::Plain) => self.draw(2, 2, true, random),
            (2, 3, RuleFamily::Plain) => self.draw(2, 3, true, random),
            (3, 3, RuleFamily::Plain) => self.draw(3, 3, true, random),
            (4, 4, RuleFamily::Plain) => self.draw(4, 4, true, random),
            (height, width, RuleFamily::Plain) => self.draw(height, width, true, random),
            (height, width, RuleFamily::Houses) => self.draw(height, width, false, random),
            (.., RuleFamily::Constrained(_)) => {}
        }
    }

    #[inline(always)]
    fn draw(&mut self, height: usize, width: usize, moves_cells: bool, random: &mut QuickRandom) {
        random.deal(1, &mut self.names[1..=height * width]);
        if moves_cells {
            self.is_transposed = height == width && random.draw(2) == 1;
            shuffle_lines(&mut self.rows, height, width, random);
            shuffle_lines(&mut self.columns, width, height, random);
        }
    }
}

/// Shuffles `count` bands or stacks, and the `size` lines within each.
#[inline(always)]
fn shuffle_lines(lines: &mut Permutation, size: usize, count: usize, random: &mut QuickRandom) {
    let mut groups = [0; Shape::MAX_SIDE];
    random.deal(0, &mut groups[..count]);
    for place in 0..count {
        random.deal(groups[place] * size as u8, &mut lines[place * size..][..size]);
    }
}
