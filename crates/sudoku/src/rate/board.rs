//! A board in the middle of a solve: its candidates, in each of the three views that techniques ask for.
//!
//! A *position* is a cell's place among those of a house. The views always agree: a candidate is in all three or in none.
//!
//! ```text
//! the candidate 5 in r1c3:   digits(r1c3) has 5
//!                            cells(5) has r1c3
//!                            positions(row 1, 5) has 2, and so on for its column and its block
//! ```
//!
//! A word of digits has the bits of a [`DigitSet`](crate::board::DigitSet).

use std::sync::Arc;

use super::geometry::Geometry;
use crate::board::Grid;
use xdoku_base::bits::ones;
use xdoku_base::bits::{BitSet, count, has_two};

/// A digit in a cell. In this module digits count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// The cells and the digits that have lost a candidate. A technique that found nothing need only look there again.
#[derive(Clone, Copy)]
pub struct Changes<const W: usize> {
    pub cells: BitSet<W>,
    pub digits: u64,
}

impl<const W: usize> Changes<W> {
    pub const NONE: Self = Self { cells: BitSet::EMPTY, digits: 0 };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }
}

#[derive(Clone)]
pub struct Candidates<const W: usize> {
    pub geometry: Arc<Geometry<W>>,
    /// For each cell, its candidates. A filled cell has none.
    digits: Vec<u64>,
    /// For each digit, the cells where it is a candidate.
    cells: Vec<BitSet<W>>,
    /// For each house and digit, the positions where it is a candidate.
    positions: Vec<u64>,
    /// For each house, the digits that it lacks.
    missing: Vec<u64>,
    /// For each cell, its digit from 1, or 0 for a blank.
    filled: Vec<u8>,
    blanks: BitSet<W>,
    changes: Changes<W>,
}

impl<const W: usize> Candidates<W> {
    pub fn new(geometry: Arc<Geometry<W>>) -> Self {
        let side = geometry.side;
        let houses = geometry.houses.len();
        Self {
            digits: vec![0; geometry.area],
            cells: vec![BitSet::EMPTY; side],
            positions: vec![0; houses * side],
            missing: vec![0; houses],
            filled: vec![0; geometry.area],
            blanks: BitSet::EMPTY,
            changes: Changes::NONE,
            geometry,
        }
    }

    /// Starts on a puzzle, with every candidate that its givens and pencil marks allow. All of it counts as changed.
    pub fn load(&mut self, puzzle: &Grid) {
        let geometry = &*self.geometry;
        let every_digit = (1 << geometry.side) - 1;
        self.missing.fill(every_digit);
        self.cells.fill(BitSet::EMPTY);
        self.positions.fill(0);
        self.digits.fill(0);
        self.filled.copy_from_slice(puzzle.cells());
        self.blanks = BitSet::EMPTY;
        for (cell, &given) in puzzle.cells().iter().enumerate() {
            match given {
                0 => self.blanks.insert(cell),
                _ => geometry.positions[cell]
                    .iter()
                    .for_each(|position| self.missing[position.house] &= !(1 << (given - 1))),
            }
        }
        for cell in self.blanks {
            let positions = &geometry.positions[cell];
            self.digits[cell] =
                positions.iter().fold(every_digit, |digits, position| digits & self.missing[position.house]);
            for digit in ones(self.digits[cell]) {
                self.cells[digit].insert(cell);
                positions.iter().for_each(|position| {
                    self.positions[position.house * geometry.side + digit] |= position.bit
                });
            }
        }
        if puzzle.rules().has_constraints() {
            for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
                self.clear_around(Candidate { cell, digit: usize::from(given) - 1 });
            }
        }
        for elimination in puzzle.eliminations() {
            self.remove(Candidate {
                cell: elimination.cell.into(),
                digit: usize::from(elimination.digit) - 1,
            });
        }
        self.changes = Changes { cells: self.blanks, digits: every_digit };
    }

    /// Becomes a copy of a board of the same rules, with nothing changed yet.
    pub fn copy_from(&mut self, other: &Self) {
        self.digits.copy_from_slice(&other.digits);
        self.cells.copy_from_slice(&other.cells);
        self.positions.copy_from_slice(&other.positions);
        self.missing.copy_from_slice(&other.missing);
        self.filled.copy_from_slice(&other.filled);
        self.blanks = other.blanks;
        self.changes = Changes::NONE;
    }

    #[inline]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits[cell] &= !(1 << digit);
        self.cells[digit].remove(cell);
        for position in &self.geometry.positions[cell] {
            self.positions[position.house * self.geometry.side + digit] &= !position.bit;
        }
        self.changes.cells.insert(cell);
        self.changes.digits |= 1 << digit;
    }

    /// Fills a cell, and clears the digit from the cells that it sees.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        debug_assert!(self.has(Candidate { cell, digit }), "only a candidate is placed");
        ones(self.digits[cell]).for_each(|digit| self.remove(Candidate { cell, digit }));
        self.clear_around(Candidate { cell, digit });
        self.geometry.positions[cell]
            .iter()
            .for_each(|position| self.missing[position.house] &= !(1 << digit));
        self.filled[cell] = digit as u8 + 1;
        self.blanks.remove(cell);
    }

    #[inline]
    fn clear_around(&mut self, Candidate { cell, digit }: Candidate) {
        (self.cells[digit] & self.geometry.seen[cell])
            .for_each(|cell| self.remove(Candidate { cell, digit }));
    }

    /// Places or removes a candidate, unless it has gone already.
    #[inline]
    pub fn conclude(&mut self, candidate: Candidate, is_true: bool) {
        match (self.has(candidate), is_true) {
            (true, true) => self.place(candidate),
            (true, false) => self.remove(candidate),
            (false, _) => {}
        }
    }

    /// Whether any candidate has gone since the last [`Self::take_changes`].
    pub fn has_changed(&self) -> bool {
        self.changes.digits != 0
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes<W> {
        std::mem::replace(&mut self.changes, Changes::NONE)
    }

    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits[candidate.cell] >> candidate.digit & 1 == 1
    }

    #[inline]
    pub fn digits(&self, cell: usize) -> u64 {
        self.digits[cell]
    }

    /// A blank's candidates, or a filled cell's digit.
    #[inline]
    pub fn options(&self, cell: usize) -> u64 {
        self.digits[cell] | 1 << self.filled[cell] >> 1
    }

    /// What a filled cell counts as in a total.
    pub fn value_in(&self, cell: usize) -> i32 {
        self.geometry.value(usize::from(self.filled[cell]) - 1)
    }

    #[inline]
    pub fn cells(&self, digit: usize) -> BitSet<W> {
        self.cells[digit]
    }

    #[inline]
    pub fn positions(&self, house: usize, digit: usize) -> u64 {
        self.positions[house * self.geometry.side + digit]
    }

    /// The digits whose positions in a house pass a test. It looks at every digit, as a branch would cost more.
    #[inline]
    pub fn digits_where(&self, house: usize, test: impl Fn(u64) -> bool) -> u64 {
        let side = self.geometry.side;
        let by_digit = &self.positions[house * side..][..side];
        let passing = |by_digit: &[u64]| {
            by_digit.iter().rev().fold(0, |digits, &each| digits << 1 | u64::from(test(each)))
        };
        // A known length unrolls.
        if side == 9 { passing(&by_digit[..9]) } else { passing(by_digit) }
    }

    #[inline]
    pub fn missing(&self, house: usize) -> u64 {
        self.missing[house]
    }

    pub fn blanks(&self) -> BitSet<W> {
        self.blanks
    }

    pub fn blanks_in(&self, house: usize) -> usize {
        count(self.missing[house])
    }

    /// The cells with more than none, one, two and three candidates.
    pub fn cells_with_more_than(&self) -> [BitSet<W>; 4] {
        let mut more = [BitSet::EMPTY; 4];
        for &cells in &self.cells {
            more = [
                more[0] | cells,
                more[1] | more[0] & cells,
                more[2] | more[1] & cells,
                more[3] | more[2] & cells,
            ];
        }
        more
    }

    /// The cells with two candidates.
    pub fn bivalue_cells(&self) -> BitSet<W> {
        let more = self.cells_with_more_than();
        more[1] - more[2]
    }

    pub fn is_bivalue(&self, cell: usize) -> bool {
        has_two(self.digits[cell])
    }

    /// The houses with a changed cell, in scan order.
    pub fn changed_houses(&self, changes: Changes<W>) -> impl Iterator<Item = usize> {
        let houses = self.geometry.scan_order.iter().copied();
        houses.filter(move |&house| self.geometry.houses[house].meets(changes.cells))
    }

    /// The candidates that these cells have of these digits.
    pub fn candidates(&self, cells: BitSet<W>, digits: u64) -> Vec<Candidate> {
        let mut found = Vec::new();
        for cell in cells & self.blanks {
            ones(self.digits[cell] & digits).for_each(|digit| found.push(Candidate { cell, digit }));
        }
        found
    }
}
