//! The reference: slow, and short enough to check by eye. It shares no search code with the others.

use super::scalar::{Attempt, ScalarSolver};
use crate::board::{DigitSet, Grid, Rules};

pub(super) struct Backtrack;

impl ScalarSolver for Backtrack {
    const TAKES_CONSTRAINTS: bool = true;

    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        let rules = puzzle.rules();
        let area = puzzle.shape().area();
        let mut allowed = vec![puzzle.shape().all_digits(); area];
        for elimination in puzzle.eliminations() {
            allowed[usize::from(elimination.cell)] -= DigitSet::of(elimination.digit);
        }
        let held = vec![DigitSet::EMPTY; rules.houses().len()];
        let mut board = PartialGrid { rules, allowed, cells: vec![0; area], held };
        for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
            if !board.allowed[cell].contains(given) {
                return;
            }
            board.write(cell, given);
        }
        board.fill(attempt);
    }
}

/// A board that is being filled in.
struct PartialGrid<'a> {
    rules: &'a Rules,
    cells: Vec<u8>,
    /// For each cell: the digits that its pencil marks allow.
    allowed: Vec<DigitSet>,
    /// For each house: the digits that it holds.
    held: Vec<DigitSet>,
}

impl PartialGrid<'_> {
    /// Tries each digit that the tightest cell could take. Returns whether to search on.
    fn fill(&mut self, attempt: &mut Attempt) -> bool {
        if attempt.tick() {
            return false;
        }
        let tightest = self.tightest(attempt);
        if attempt.has_timed_out() {
            return false;
        }
        let Some((cell, mut untried)) = tightest else { return attempt.record(&self.cells) };
        for digit in untried.iter() {
            untried -= DigitSet::of(digit);
            attempt.add_guesses(u64::from(!untried.is_empty()));
            self.write(cell, digit);
            if !self.fill(attempt) {
                return false;
            }
            self.rub_out(cell, digit);
        }
        true
    }

    /// The blank cell with fewest candidates, and those; or a cell that is a digit's last place in a house, and that
    /// digit; or no digits at all, if one has no place left.
    fn tightest(&self, attempt: &mut Attempt) -> Option<(usize, DigitSet)> {
        let mut tightest: Option<(usize, DigitSet)> = None;
        for cell in (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0) {
            let digits = self.candidates(cell, attempt);
            if digits.len() <= 1 {
                return Some((cell, digits));
            } else if tightest.is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
                tightest = Some((cell, digits));
            }
        }
        for (house, &held) in self.rules.houses().iter().zip(&self.held) {
            if !self.rules.is_complete(house) {
                continue;
            }
            let blanks = || house.cells().iter().copied().filter(|&cell| self.cells[cell] == 0);
            let mut once = DigitSet::EMPTY;
            let mut twice = DigitSet::EMPTY;
            for cell in blanks() {
                let digits = self.candidates(cell, attempt);
                twice |= once & digits;
                once |= digits;
            }
            if let Some(scarce) = (self.rules.shape().all_digits() - held - twice).iter().next() {
                let place = blanks().find(|&cell| self.candidates(cell, attempt).contains(scarce));
                return Some(place.map_or((0, DigitSet::EMPTY), |cell| (cell, DigitSet::of(scarce))));
            }
        }
        tightest
    }

    /// The digits that a blank cell can take. There are none once the time is up.
    #[inline]
    fn candidates(&self, cell: usize, attempt: &mut Attempt) -> DigitSet {
        let houses = self.rules.houses_of(cell);
        let mut digits = houses.iter().fold(self.allowed[cell], |left, &house| left - self.held[house]);
        for constraint in
            self.rules.constraints().iter().filter(|constraint| constraint.cells.contains(&cell))
        {
            // With constraints one node can take a tenth of a second, so the clock is read within it.
            if attempt.is_out_of_time() {
                return DigitSet::EMPTY;
            }
            let mut trial = self.cells.clone();
            let keeps_it = |&digit: &u8| {
                trial[cell] = digit;
                constraint.breach(&trial, self.rules.shape()).is_none()
            };
            digits = digits.iter().filter(keeps_it).collect();
        }
        digits
    }

    fn write(&mut self, cell: usize, digit: u8) {
        self.cells[cell] = digit;
        for &house in self.rules.houses_of(cell) {
            self.held[house] |= DigitSet::of(digit);
        }
    }

    fn rub_out(&mut self, cell: usize, digit: u8) {
        self.cells[cell] = 0;
        for &house in self.rules.houses_of(cell) {
            self.held[house] -= DigitSet::of(digit);
        }
    }
}
