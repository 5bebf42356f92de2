//! The digits that the houses hold, and so those that they leave a cell.

use super::{DigitSet, Grid, Rules};

/// For each house of a board, the digits in its filled cells. Every method takes that board's rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeldDigits(Vec<DigitSet>);

impl HeldDigits {
    pub fn of(board: &Grid) -> Self {
        let mut held = Self::default();
        held.load(board);
        held
    }

    /// Becomes those of another board, in the memory that it has.
    pub fn load(&mut self, board: &Grid) {
        let cells = board.cells();
        let digits_in = |house: &[usize]| house.iter().map(|&cell| cells[cell]).collect::<DigitSet>();
        self.0.clear();
        self.0.extend(board.rules().houses().iter().map(|house| digits_in(house.cells())));
    }

    /// In the order of [`Rules::houses`].
    pub fn by_house(&self) -> &[DigitSet] {
        &self.0
    }

    /// The digits that none of the cell's houses holds.
    #[inline]
    pub fn left_for(&self, rules: &Rules, cell: usize) -> DigitSet {
        rules.houses_of(cell).iter().fold(rules.shape().all_digits(), |left, &house| left - self.0[house])
    }

    /// Notes a digit that is written in a blank cell.
    #[inline]
    pub fn insert(&mut self, rules: &Rules, cell: usize, digit: u8) {
        for &house in rules.houses_of(cell) {
            self.0[house] |= DigitSet::of(digit);
        }
    }
}
