//! Where to guess: among the cells and digits that have lately led to contradictions, since those end a branch soonest.

use super::board::{Digits, Domains, all_digits, count, each, is_settled};
use super::cell_set::CellId;
use super::model::Model;

/// After this many contradictions the weights fade, so that they follow the part of the tree in hand.
const HALF_LIFE: usize = 500;
/// A contradiction adds 1 to the guessed cell, this much to its digit, and shares this much among the broken rule's cells.
const FOR_DIGIT: f32 = 0.2;
const FOR_RULE: f32 = 3.0;

/// A guess at a cell's class goes before one at a digit, unless that scores this many times as much.
const CLASS_LEAD: f32 = 2.0;

/// `[count]`: one over the guesses that it takes to try a cell with that many digits.
const SHARE_PER_GUESS: [f32; 17] = {
    let mut shares = [0.0; 17];
    let mut count = 2;
    while count <= 16 {
        shares[count] = 1.0 / (count - 1) as f32;
        count += 1;
    }
    shares
};

pub(super) struct Weights {
    of_cell: Vec<f32>,
    of_digit: [f32; 16],
    failures: usize,
}

impl Weights {
    pub fn new(model: &Model) -> Self {
        Self { of_cell: model.weights.clone(), of_digit: [0.0; 16], failures: 0 }
    }

    /// The contradictions so far.
    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn blame(&mut self, guess: Option<(CellId, Digits)>, rule: &[CellId]) {
        if let Some((cell, digit)) = guess {
            self.of_cell[usize::from(cell)] += 1.0;
            self.of_digit[digit.trailing_zeros() as usize] += FOR_DIGIT;
        }
        rule.iter().for_each(|&cell| self.of_cell[usize::from(cell)] += FOR_RULE / rule.len() as f32);
        self.failures += 1;
        if self.failures.is_multiple_of(HALF_LIFE) {
            // No cell fades to nothing, so that among the unblamed the count of digits still decides.
            self.of_cell.iter_mut().for_each(|weight| *weight = *weight / 2.0 + 0.01);
            self.of_digit.iter_mut().for_each(|weight| *weight = *weight / 4.0 + 0.001);
        }
    }

    fn of(&self, digit: Digits) -> f32 {
        self.of_digit[digit.trailing_zeros() as usize % 16]
    }

    fn heaviest(&self, digits: Digits) -> Option<Digits> {
        each(digits).max_by(|&a, &b| self.of(a).total_cmp(&self.of(b)))
    }

    /// A cell that may be of several classes, and one of those, unless that is far behind the best score of any cell.
    fn choose_class(&self, classes: &[Digits], board: &Domains, best_score: f32) -> Option<(CellId, Digits)> {
        let classes_of =
            |cell: usize| classes.iter().copied().filter(move |class| board.cells[cell] & class != 0);
        let scored = self
            .of_cell
            .iter()
            .enumerate()
            .map(|(cell, weight)| (cell, weight * SHARE_PER_GUESS[classes_of(cell).count()]));
        let (cell, _) = scored
            .filter(|&(_, score)| score * CLASS_LEAD > best_score)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((cell as CellId, classes_of(cell).next()?))
    }

    /// A cell and some of its digits, unless every cell is settled.
    pub fn choose(&self, model: &Model, board: &Domains) -> Option<(CellId, Digits)> {
        let favourite = self.heaviest(all_digits(model.side))?;
        let mut best = None;
        let mut best_score = -1.0;
        for (cell, (&digits, &weight)) in board.cells.iter().zip(&self.of_cell).enumerate() {
            if !is_settled(digits) {
                let weight = weight + if digits & favourite == 0 { 0.0 } else { self.of(favourite) };
                let score = weight * SHARE_PER_GUESS[count(digits)];
                if score > best_score {
                    best = Some(cell as CellId);
                    best_score = score;
                }
            }
        }
        let cell = best?;
        if !model.classes.is_empty()
            && let Some(guess) = self.choose_class(&model.classes, board, best_score)
        {
            return Some(guess);
        }
        let may_be_beaten = count(board[cell]) > 2 && !model.is_killer;
        let in_house = may_be_beaten.then(|| self.digit_with_two_places(model, board, best_score));
        in_house.flatten().or(Some((cell, self.heaviest(board[cell])?)))
    }

    /// A digit with two places in a house, and the better of those, if that beats a score.
    fn digit_with_two_places(
        &self,
        model: &Model,
        board: &Domains,
        mut best_score: f32,
    ) -> Option<(CellId, Digits)> {
        let mut best = None;
        for cells in model.houses() {
            let mut once = 0;
            let mut twice = 0;
            let mut thrice = 0;
            for &cell in cells {
                thrice |= twice & board[cell];
                twice |= once & board[cell];
                once |= board[cell];
            }
            if twice == thrice {
                continue;
            }
            for &cell in cells {
                for digit in each(board[cell] & twice & !thrice) {
                    let score = self.of_cell[usize::from(cell)] + self.of(digit);
                    if score > best_score {
                        best = Some((cell, digit));
                        best_score = score;
                    }
                }
            }
        }
        best
    }
}
