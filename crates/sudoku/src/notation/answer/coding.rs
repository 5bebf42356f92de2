//! From the numbers of an answer to digits. A network's output need not count as people do:
//!
//! | Coding | A blank | The digits 1 to 9 |
//! |---|---|---|
//! | Digits | 0, or negative | 1 to 9 |
//! | Classes | negative | 0 to 8 |
//! | Tokens | 1, or less | 2 to 10 |
//!
//! An answer repeats the puzzle's givens, and those show its coding.

use super::reason::NoAnswer;
use crate::board::Grid;

/// The number for a cell that is written as a blank.
pub(super) const BLANK: i64 = -1;

#[derive(Clone, Copy, PartialEq)]
enum Coding {
    Digits,
    Classes,
    Tokens,
}

impl Coding {
    /// The digit that a number stands for, or 0 for a blank.
    fn digit(self, number: i64) -> i64 {
        let shift = match self {
            Self::Digits => 0,
            Self::Classes => 1,
            Self::Tokens => -1,
        };
        number.saturating_add(shift).max(0)
    }
}

/// The digits of an answer that is a number for each cell, in reading order. A blank becomes 0.
///
/// The numbers may be digits, classes that count from 0, or tokens in which 1 is the blank. A negative one is a blank.
/// Padding such as -100 may stand for all the givens.
pub fn from_numbers(numbers: &[i64], puzzle: &Grid) -> Result<Vec<u8>, NoAnswer> {
    let shape = puzzle.shape();
    if numbers.iter().all(|&number| number <= 0) {
        return Err(if numbers.is_empty() { NoAnswer::Empty } else { NoAnswer::Blank });
    }
    let numbers = without_padding(numbers, puzzle);
    if numbers.len() != shape.area() {
        return Err(NoAnswer::Cells { found: numbers.len(), expected: shape.area() });
    }
    let coding = coding_of(numbers, puzzle);
    if let Some(index) = numbers.iter().position(|&number| coding.digit(number) > shape.side() as i64) {
        return Err(NoAnswer::Value { value: numbers[index], cell: shape.cell(index) });
    }
    let is_from_network = coding != Coding::Digits || numbers.iter().any(|&number| number < BLANK);
    if is_from_network && omits_givens(numbers, puzzle) {
        return Ok(with_givens(numbers, coding, puzzle));
    }
    Ok(numbers.iter().map(|&number| coding.digit(number) as u8).collect())
}

/// Tokens may be padded to a fixed length with zeros, which stand for no cell.
pub(super) fn without_padding<'a>(numbers: &'a [i64], puzzle: &Grid) -> &'a [i64] {
    let Some((board, rest)) = numbers.split_at_checked(puzzle.shape().area()) else { return numbers };
    let is_padded = !rest.is_empty()
        && rest.iter().all(|&number| number <= 0)
        && coding_of(board, puzzle) == Coding::Tokens;
    if is_padded { board } else { numbers }
}

fn coding_of(numbers: &[i64], puzzle: &Grid) -> Coding {
    let side = puzzle.shape().side() as i64;
    let other = match numbers.iter().copied().max() {
        Some(largest) if largest < side => Coding::Classes,
        Some(largest) if largest == side + 1 => Coding::Tokens,
        _ => return Coding::Digits,
    };
    let is_shown = if omits_givens(numbers, puzzle) {
        is_shown_by_the_rest(other, numbers, puzzle)
    } else {
        let matches = |&(given, number): &(u8, i64)| other.digit(number) == i64::from(given);
        2 * at_givens(numbers, puzzle).filter(matches).count() > puzzle.givens()
    };
    if is_shown { other } else { Coding::Digits }
}

/// With no givens to go by: whether the numbers in the puzzle's blank cells make sense only in this coding.
fn is_shown_by_the_rest(coding: Coding, numbers: &[i64], puzzle: &Grid) -> bool {
    let cells = puzzle.cells().iter().zip(numbers);
    let filled: Vec<i64> = cells.filter(|&(&given, _)| given == 0).map(|(_, &number)| number).collect();
    if coding == Coding::Tokens {
        return filled.iter().all(|&number| number > 1);
    }
    // A full board has the class 0 about once in each row. Many more zeros are blanks.
    let zeros = filled.iter().filter(|&&number| number == 0).count();
    let could_be_full = zeros <= 2 * puzzle.shape().side() && filled.iter().all(|&number| number >= 0);
    could_be_full && !Grid::trusted(puzzle.rules(), &with_givens(numbers, Coding::Digits, puzzle)).is_valid()
}

/// Each given of the puzzle, with the answer's number in its cell.
fn at_givens(numbers: &[i64], puzzle: &Grid) -> impl Iterator<Item = (u8, i64)> {
    puzzle.cells().iter().copied().zip(numbers.iter().copied()).filter(|&(given, _)| given != 0)
}

fn omits_givens(numbers: &[i64], puzzle: &Grid) -> bool {
    at_givens(numbers, puzzle).all(|(_, number)| number <= 0)
}

fn with_givens(numbers: &[i64], coding: Coding, puzzle: &Grid) -> Vec<u8> {
    let digit = |(&given, &number): (&u8, &i64)| if given == 0 { coding.digit(number) as u8 } else { given };
    puzzle.cells().iter().zip(numbers).map(digit).collect()
}
