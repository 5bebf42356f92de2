//! A constraint's cells with their digits, and the checks that many kinds share.

use std::ops::Range;

use crate::board::Shape;

/// The error says how a rule is broken.
pub type Kept = Result<(), String>;

/// A cell's digit as the setter counts it, unless the cell is blank.
pub type Value = Option<i32>;

pub struct ConstraintCells<'a> {
    pub cells: &'a [usize],
    pub digits: Vec<Value>,
    pub shape: Shape,
}

impl<'a> ConstraintCells<'a> {
    pub fn new(cells: &'a [usize], board: &[u8], shape: Shape) -> Self {
        let lowest = *shape.values().start();
        let value = |&cell: &usize| board[cell].checked_sub(1).map(|index| lowest + i32::from(index));
        Self { cells, digits: cells.iter().map(value).collect(), shape }
    }

    /// How many of the board's digits are below this one.
    pub fn index_of(&self, digit: i32) -> usize {
        (digit - self.shape.values().start()) as usize
    }

    /// The digits, cut into parts of these lengths.
    pub fn parts(&self, lengths: &[usize]) -> impl Iterator<Item = &[Value]> {
        let mut rest = &self.digits[..];
        lengths.iter().map(move |&length| rest.split_off(..length).unwrap_or_default())
    }

    pub fn named(&self, i: usize) -> String {
        format!("{} at {}", self.digits[i].unwrap_or_default(), self.shape.cell(self.cells[i]))
    }

    pub fn check_each(&self, mut places: Range<usize>, holds: impl Fn(i32) -> bool) -> Kept {
        let wrong = places.find(|&i| self.digits[i].is_some_and(|digit| !holds(digit)));
        wrong.map_or(Ok(()), |i| Err(format!("can't have {}", self.named(i))))
    }

    pub fn check_pair(&self, i: usize, j: usize, holds: impl Fn(i32, i32) -> bool) -> Kept {
        match (self.digits[i], self.digits[j]) {
            (Some(a), Some(b)) if !holds(a, b) => {
                Err(format!("can't have {} with {}", self.named(i), self.named(j)))
            }
            _ => Ok(()),
        }
    }

    /// Checks every two cells that are at most `reach` steps apart, given those steps and both digits.
    pub fn check_within(&self, reach: usize, holds: impl Fn(usize, i32, i32) -> bool) -> Kept {
        let count = self.digits.len();
        let mut pairs = (0..count).flat_map(|i| (i + 1..count.min(i + 1 + reach)).map(move |j| (i, j)));
        pairs.try_for_each(|(i, j)| self.check_pair(i, j, |a, b| holds(j - i, a, b)))
    }

    pub fn check_distinct(&self) -> Kept {
        let mut pairs = (0..self.cells.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        pairs.try_for_each(|(i, j)| self.check_pair(i, j, |a, b| a != b || self.cells[i] == self.cells[j]))
    }

    pub fn check_total(&self, digits: &[Value], total: i32) -> Kept {
        agree(self.totals(digits), [total; 2])
    }

    /// The least and the most that these cells can total, whatever goes in the blanks.
    pub fn totals(&self, digits: &[Value]) -> [i32; 2] {
        let values = self.shape.values();
        [*values.start(), *values.end()].map(|blank| digits.iter().map(|digit| digit.unwrap_or(blank)).sum())
    }
}

/// Whether two ranges of totals overlap.
pub fn agree(found: [i32; 2], wanted: [i32; 2]) -> Kept {
    let shown = |[least, most]: [i32; 2]| {
        if least == most { least.to_string() } else { format!("{least} to {most}") }
    };
    if found[0] <= wanted[1] && wanted[0] <= found[1] {
        Ok(())
    } else {
        Err(format!("totals {}, not {}", shown(found), shown(wanted)))
    }
}

pub fn all_agree(totals: Vec<[i32; 2]>) -> Kept {
    (0..totals.len()).try_for_each(|j| (0..j).try_for_each(|i| agree(totals[j], totals[i])))
}
