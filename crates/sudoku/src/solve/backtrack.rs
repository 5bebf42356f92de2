//! The reference: slow, and short enough to check by eye. It shares no search code with the others.

use super::scalar::{Attempt, Scalar};
use crate::board::{Grid, Rules, digits_in};

pub(super) struct Backtrack;

impl Scalar for Backtrack {
    const TAKES_CONSTRAINTS: bool = true;

    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        let (rules, area) = (puzzle.rules(), puzzle.shape().area());
        let mut allowed = vec![puzzle.shape().all_digits(); area];
        for elimination in puzzle.eliminations() {
            allowed[usize::from(elimination.cell)] &= !(1 << elimination.digit);
        }
        let mut board =
            Position { rules, allowed, cells: vec![0; area], held: vec![0; rules.houses().len()] };
        for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
            if board.candidates(cell) >> given & 1 == 0 {
                return;
            }
            board.toggle(cell, given);
        }
        board.fill(attempt);
    }
}

/// In a set of digits, bit `d` stands for digit `d`.
struct Position<'a> {
    rules: &'a Rules,
    cells: Vec<u8>,
    /// For each cell: the digits that its pencil marks allow.
    allowed: Vec<u64>,
    /// For each house: the digits that it holds.
    held: Vec<u64>,
}

impl Position<'_> {
    /// Tries each digit that the tightest cell could take. Returns whether to search on.
    fn fill(&mut self, attempt: &mut Attempt) -> bool {
        if attempt.tick() {
            return false;
        }
        let Some((cell, mut untried)) = self.tightest() else { return attempt.record(&self.cells) };
        while untried != 0 {
            let digit = untried.trailing_zeros() as u8;
            untried &= untried - 1;
            attempt.add_guesses(u64::from(untried != 0));
            self.toggle(cell, digit);
            if !self.fill(attempt) {
                return false;
            }
            self.toggle(cell, digit);
        }
        true
    }

    /// The blank cell with fewest candidates, and those; or a cell that is a digit's last place in a house, and that
    /// digit; or no digits at all, if one has no place left.
    fn tightest(&self) -> Option<(usize, u64)> {
        let mut tightest: Option<(usize, u64)> = None;
        for cell in (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0) {
            let digits = self.candidates(cell);
            if digits.count_ones() <= 1 {
                return Some((cell, digits));
            } else if tightest.is_none_or(|(_, fewest)| digits.count_ones() < fewest.count_ones()) {
                tightest = Some((cell, digits));
            }
        }
        for (house, held) in self.rules.houses().iter().zip(&self.held) {
            let blanks = house.cells().iter().filter(|&&cell| self.cells[cell] == 0);
            let mut places = blanks.map(|&cell| (cell, self.candidates(cell)));
            let (once, twice) = places
                .clone()
                .fold((0, 0), |(once, twice), (_, digits)| (once | digits, twice | once & digits));
            let scarce = self.rules.shape().all_digits() & !held & !twice;
            if scarce != 0 {
                let digit = once & 1 << scarce.trailing_zeros();
                return places
                    .find(|(_, digits)| digits & digit != 0)
                    .map(|(cell, _)| (cell, digit))
                    .or(Some((0, 0)));
            }
        }
        tightest
    }

    fn candidates(&self, cell: usize) -> u64 {
        let mut digits = self
            .rules
            .houses_of(cell)
            .iter()
            .fold(self.allowed[cell], |left, &house| left & !self.held[house]);
        for constraint in
            self.rules.constraints().iter().filter(|constraint| constraint.cells.contains(&cell))
        {
            let mut trial = self.cells.clone();
            for digit in digits_in(digits) {
                trial[cell] = digit;
                digits ^= u64::from(constraint.breach(&trial, self.rules.shape()).is_some()) << digit;
            }
        }
        digits
    }

    /// Writes a digit in a blank cell, or takes it out again.
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.cells[cell] ^= digit;
        for &house in self.rules.houses_of(cell) {
            self.held[house] ^= 1 << digit;
        }
    }
}
