//! What one constraint rules out by itself. The rater asks this, and so needs no code for each kind of constraint.

use std::cell::RefCell;
use std::collections::HashMap;

use super::board::{Digits, Domains, all_digits};
use super::cell_set::CellSet;
use super::lower;
use super::model::{Model, Narrower};
use crate::board::Rules;

/// The most cells whose digits are remembered, over all the answers of one constraint.
const MAX_REMEMBERED: usize = 1 << 16;

/// A constraint on a board that is otherwise empty.
pub(crate) struct LoneConstraint {
    model: Model,
    /// Its cells, each once and in reading order.
    cells: Vec<usize>,
    /// Earlier answers, since the rater's chains ask the same again and again.
    known: RefCell<HashMap<Vec<u64>, Vec<u64>>>,
}

impl LoneConstraint {
    /// The constraint with this index among those of the rules.
    pub fn new(rules: &Rules, index: usize) -> Self {
        let constraint = &rules.constraints()[index];
        let mut cells = constraint.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        Self {
            model: lower::model_of(&rules.with_only([constraint.clone()])),
            cells,
            known: RefCell::default(),
        }
    }

    /// Narrows the digits of the constraint's cells, which go in reading order. It leaves them all empty if it finds
    /// that they can't keep the constraint.
    pub fn narrow(&self, digits: &mut [u64]) {
        let mut known = self.known.borrow_mut();
        if let Some(narrowed) = known.get(digits) {
            return digits.copy_from_slice(narrowed);
        } else if known.len() * digits.len() > MAX_REMEMBERED {
            known.clear();
        }
        let asked = digits.to_vec();
        let mut board = Domains { cells: [all_digits(self.model.side); 256], changed: CellSet::EMPTY };
        for (&cell, &digits) in self.cells.iter().zip(&asked) {
            board.cells[cell] = digits as Digits & self.model.allowed[cell];
            board.changed.insert(cell);
        }
        let is_possible = self.cells.iter().all(|&cell| board.cells[cell] != 0)
            && Narrower::new(&self.model).narrow(&mut board).is_some();
        for (&cell, digits) in self.cells.iter().zip(&mut *digits) {
            *digits = if is_possible { board.cells[cell].into() } else { 0 };
        }
        known.insert(asked, digits.to_vec());
    }
}
