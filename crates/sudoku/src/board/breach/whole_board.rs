//! The checks of rules that are on every cell. Unless a check says otherwise, the cells are in reading order.

use std::collections::BTreeSet;

use super::cells::{ConstraintCells, Kept, Value};

impl ConstraintCells<'_> {
    pub fn check_taxicab(&self) -> Kept {
        let filled: Vec<usize> = (0..self.cells.len()).filter(|&cell| self.digits[cell].is_some()).collect();
        for (count, &one) in filled.iter().enumerate() {
            for &other in filled[..count].iter().filter(|&&other| self.digits[other] == self.digits[one]) {
                let (a, b) = (self.shape.cell(one), self.shape.cell(other));
                let distance = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
                self.check_pair(other, one, |digit, _| digit != distance as i32)?;
            }
        }
        Ok(())
    }

    /// Every square of four cells has digits of all three classes.
    pub fn check_squares(&self, class_of: impl Fn(i32) -> i32) -> Kept {
        let width = self.shape.columns();
        for corner in (0..self.cells.len() - width).filter(|corner| corner % width < width - 1) {
            let classes = [0, 1, width, width + 1].map(|step| self.digits[corner + step].map(&class_of));
            let missing = (0..3).filter(|&class| !classes.contains(&Some(class))).count();
            if missing > classes.iter().filter(|class| class.is_none()).count() {
                return Err(format!("lacks a sort of digit in the square at {}", self.shape.cell(corner)));
            }
        }
        Ok(())
    }

    pub fn check_flatmates(&self) -> Kept {
        let width = self.shape.columns();
        let may_hold = |cell: Option<usize>, wanted: i32| {
            cell.and_then(|cell| self.digits.get(cell))
                .is_some_and(|digit| digit.is_none_or(|digit| digit == wanted))
        };
        let is_lonely = |&cell: &usize| {
            self.digits[cell] == Some(5)
                && !may_hold(cell.checked_sub(width), 1)
                && !may_hold(Some(cell + width), 9)
        };
        match (0..self.cells.len()).find(is_lonely) {
            Some(cell) => Err(format!("has no 1 above the {}, and no 9 below", self.named(cell))),
            None => Ok(()),
        }
    }

    /// The first cells are the line that has this rank.
    pub fn check_rank(&self, rank: usize, may_tie: bool) -> Kept {
        let side = self.shape.rows();
        // Four lines start with each digit.
        self.check_each(0..1, |first| self.index_of(first) == (rank - 1) / 4)?;
        let own = &self.digits[..side];
        let (mut below, mut equal, mut above) = (0, 0, 0);
        let lines = self.lines_from_each_end();
        for line in &lines {
            match line.iter().zip(own).find(|(digit, own)| digit.is_none() || digit != own) {
                Some((Some(digit), Some(own))) if digit < own => below += 1,
                Some((Some(_), Some(_))) => above += 1,
                Some(_) => {}
                None => equal += 1,
            }
        }
        // The line is one of them, and is not below itself.
        let most_below = lines.len() - above - usize::max(equal, 1);
        if !(below..=most_below).contains(&(rank - 1)) {
            Err(format!("can't have rank {rank}"))
        } else if equal > 1 && !may_tie {
            Err("ties with another line".into())
        } else {
            Ok(())
        }
    }

    pub fn check_no_ties(&self) -> Kept {
        let mut seen = BTreeSet::new();
        let mut full = self.lines_from_each_end().into_iter().filter(|line| !line.contains(&None));
        match full.all(|line| seen.insert(line)) {
            true => Ok(()),
            false => Err("has two lines that read the same".into()),
        }
    }

    /// The cells may be in any order.
    fn lines_from_each_end(&self) -> Vec<Vec<Value>> {
        let side = self.shape.rows();
        let mut lines = vec![vec![None; side]; 4 * side];
        for (&cell, &digit) in self.cells.iter().zip(&self.digits) {
            let (row, column) = (cell / side, cell % side);
            lines[4 * row][column] = digit;
            lines[4 * row + 1][side - 1 - column] = digit;
            lines[4 * column + 2][row] = digit;
            lines[4 * column + 3][side - 1 - row] = digit;
        }
        lines
    }
}
