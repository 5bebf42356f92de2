//! Whether a constraint makes sense on a board. Checks and solvers rely on that.

use super::{BoardError, Constraint, ConstraintKind, Relation, Shape};

/// The most cells that a constraint may list, and the most that a total or a factor may be. No sum can then overflow.
const MAX_CELLS: usize = 4096;
const MAX_NUMBER: u32 = 1_000_000;
const MAX_FACTOR: u32 = 10_000;
/// The Interactive Sudoku Solver takes no more.
const MAX_SUM_LINE: u8 = 30;

impl Constraint {
    pub(super) fn fit(&self, shape: Shape) -> Result<(), BoardError> {
        let count = self.cells.len();
        let bad = |cause: &str| Err(BoardError::Constraint(format!("{} {cause}", self.kind)));
        if shape.rows().max(shape.columns()).max(shape.digits()) > Self::MAX_SIDE {
            return bad(&format!("needs a side of at most {}", Self::MAX_SIDE));
        } else if count == 0 || count > MAX_CELLS {
            return bad(&format!("has {count} cells"));
        } else if self.cells.iter().any(|&cell| cell >= shape.area()) {
            return bad("has a cell off the board");
        } else if let ConstraintKind::Or(alternatives) = &self.kind {
            return alternatives.iter().flatten().try_for_each(|part| part.fit(shape));
        }
        match self.lack(shape) {
            Some(need) => bad(&format!("at {} does not fit: it needs {need}", shape.cell(self.cells[0]))),
            None => Ok(()),
        }
    }

    /// What its kind needs, and it does not have.
    fn lack(&self, shape: Shape) -> Option<&'static str> {
        use ConstraintKind::*;
        let count = self.cells.len();
        let is_digit = |digit: &u8| shape.values().contains(&(*digit).into());
        let is_small = |number: &i32| number.unsigned_abs() <= MAX_NUMBER;
        let cut_it = |lengths: &[usize]| lengths.iter().sum::<usize>() == count;
        let is_latin = shape.rows() == shape.digits() && shape.columns() == shape.digits();
        let (has_it, need) = match &self.kind {
            Lunchbox(_) | RellikCage(_) | EqualityCage if self.repeats_a_cell() => (false, "each cell once"),
            Cage(Some(total)) | LittleKiller(total) | Lunchbox(total) => {
                (is_small(total), "a total of at most a million")
            }
            Sum { total, factors } => {
                let are_small = factors.iter().all(|factor| factor.unsigned_abs() <= MAX_FACTOR);
                (
                    is_small(total) && factors.len() == count && are_small,
                    "a small total, and a small factor for each cell",
                )
            }
            SumLine { total, .. } => ((1..=MAX_SUM_LINE).contains(total), "a total from 1 to 30"),
            RellikCage(total) => (*total > 0 && is_small(total), "a total from 1 to a million"),
            Pairs(Relation::Ratio(0) | Relation::NoRatio(0)) | Modular(0) => (false, "a number above 0"),
            Pairs(_) | EqualityCage => (count.is_multiple_of(2), "an even number of cells"),
            Between | Lockout(_) | DoubleArrow => (count >= 2, "two ends"),
            CountDistinct => (count >= 2, "cells to count"),
            ValueIndexing => (count >= 3, "three cells or more"),
            Table { allowed, all_pairs } => (
                allowed.len() == shape.digits() && (!all_pairs || count <= shape.area()),
                "digits of the board, and no more cells than it has",
            ),
            Arrow { circle } => (
                (1..=4).contains(circle) && *circle < count,
                "a shaft, and a circle or a pill of at most four cells",
            ),
            RegionSum(lengths) | EqualSum(lengths) => {
                (!lengths.contains(&0) && cut_it(lengths), "its cells to fall into whole parts")
            }
            SameDigits(parts) => {
                (*parts > 0 && count.is_multiple_of(*parts), "its cells to fall into whole parts")
            }
            Automaton { lengths, .. } => (cut_it(lengths), "its cells to fall into whole parts"),
            Quadruple(digits) | ContainExact(digits) | OneOf(digits) => {
                (digits.iter().all(is_digit), "digits of the board")
            }
            LookAndSay(clues) => {
                (clues.iter().all(|[count, digit]| *count == 0 || is_digit(digit)), "digits of the board")
            }
            Indexer(_) => (count >= 2, "cells to point at"),
            Sandwich(_) | XSum(_) | Skyscraper(_) => (is_line(&self.cells, shape), "a whole row or column"),
            HiddenSkyscraper(digit) | NumberedRoom(digit) => (
                is_line(&self.cells, shape) && is_digit(digit),
                "a whole row or column, and a digit of the board",
            ),
            FullRank { rank, .. } => (
                is_latin && *rank > 0 && count == shape.area() && is_line(&self.cells[..shape.rows()], shape),
                "a rank above 0, and a square board with as many digits as rows",
            ),
            NoRankTies => (is_latin, "a square board with as many digits as rows"),
            AntiTaxicab => (*shape.values().start() == 1, "digits from 1"),
            GlobalEntropy | DutchFlatmates => (shape.values() == (1..=9), "the digits 1 to 9"),
            GlobalModular => (shape.digits() == 9, "nine digits"),
            Cage(None) | ExtraRegion | Diagonal | Odd | Even | Minimum | Maximum | Thermometer
            | SlowThermometer | Whisper(_) | Renban | Nabner | Palindrome | Entropic | Modular(_)
            | Zipper | CountingCircles | Regex(_) | Or(_) => return None,
        };
        (!has_it).then_some(need)
    }
}

/// Whether the cells are a whole row or column, of two cells or more.
fn is_line(cells: &[usize], shape: Shape) -> bool {
    let first = shape.cell(cells[0]);
    let places = || cells.iter().map(|&cell| shape.cell(cell));
    let is_row = cells.len() == shape.columns() && places().all(|cell| cell.row() == first.row());
    let is_column = cells.len() == shape.rows() && places().all(|cell| cell.column() == first.column());
    cells.len() > 1 && (is_row || is_column) && (1..cells.len()).all(|i| !cells[..i].contains(&cells[i]))
}
