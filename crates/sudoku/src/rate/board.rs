//! A board in the middle of a solve: its candidates, in each of the three views that techniques ask for.

use std::sync::Arc;

use super::bits::{Bits, count, has_two};
use super::geometry::Geometry;
use crate::board::Grid;
use xdoku_base::simd::ones;

/// A digit in a cell. In this module digits count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// The cells and the digits that have lost a candidate. A technique that found nothing need only look there again.
#[derive(Clone, Copy)]
pub struct Changes<const W: usize> {
    pub cells: Bits<W>,
    pub digits: u64,
}

impl<const W: usize> Changes<W> {
    pub const NONE: Self = Self { cells: Bits::EMPTY, digits: 0 };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }
}

#[derive(Clone)]
pub struct Board<const W: usize> {
    pub geometry: Arc<Geometry<W>>,
    /// For each cell, its candidates. A filled cell has none.
    digits: Vec<u64>,
    /// For each digit, the cells where it is a candidate.
    cells: Vec<Bits<W>>,
    /// For each house and digit, the seats where it is a candidate.
    seats: Vec<u64>,
    /// For each house, the digits that it lacks.
    missing: Vec<u64>,
    blanks: Bits<W>,
    changes: Changes<W>,
}

impl<const W: usize> Board<W> {
    pub fn new(geometry: Arc<Geometry<W>>) -> Self {
        let (side, houses) = (geometry.side, geometry.houses.len());
        Self {
            digits: vec![0; geometry.area],
            cells: vec![Bits::EMPTY; side],
            seats: vec![0; houses * side],
            missing: vec![0; houses],
            blanks: Bits::EMPTY,
            changes: Changes::NONE,
            geometry,
        }
    }

    /// Starts on a puzzle, with every candidate that its givens and pencil marks allow. All of it counts as changed.
    pub fn load(&mut self, puzzle: &Grid) {
        let geometry = &*self.geometry;
        let every_digit = (1 << geometry.side) - 1;
        self.missing.fill(every_digit);
        self.cells.fill(Bits::EMPTY);
        self.seats.fill(0);
        self.digits.fill(0);
        self.blanks = Bits::EMPTY;
        for (cell, &given) in puzzle.cells().iter().enumerate() {
            match given {
                0 => self.blanks.insert(cell),
                _ => geometry.seats[cell]
                    .iter()
                    .for_each(|seat| self.missing[seat.house] &= !(1 << (given - 1))),
            }
        }
        for cell in self.blanks {
            let seats = &geometry.seats[cell];
            self.digits[cell] =
                seats.iter().fold(every_digit, |digits, seat| digits & self.missing[seat.house]);
            for digit in ones(self.digits[cell]) {
                self.cells[digit].insert(cell);
                seats.iter().for_each(|seat| self.seats[seat.house * geometry.side + digit] |= seat.bit);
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
        self.seats.copy_from_slice(&other.seats);
        self.missing.copy_from_slice(&other.missing);
        (self.blanks, self.changes) = (other.blanks, Changes::NONE);
    }

    #[inline]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits[cell] &= !(1 << digit);
        self.cells[digit].remove(cell);
        for seat in &self.geometry.seats[cell] {
            self.seats[seat.house * self.geometry.side + digit] &= !seat.bit;
        }
        self.changes.cells.insert(cell);
        self.changes.digits |= 1 << digit;
    }

    /// Fills a cell, and clears the digit from its peers.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        ones(self.digits[cell]).for_each(|digit| self.remove(Candidate { cell, digit }));
        (self.cells[digit] & self.geometry.peers[cell])
            .for_each(|cell| self.remove(Candidate { cell, digit }));
        self.geometry.seats[cell].iter().for_each(|seat| self.missing[seat.house] &= !(1 << digit));
        self.blanks.remove(cell);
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

    #[inline]
    pub fn cells(&self, digit: usize) -> Bits<W> {
        self.cells[digit]
    }

    #[inline]
    pub fn seats(&self, house: usize, digit: usize) -> u64 {
        self.seats[house * self.geometry.side + digit]
    }

    #[inline]
    pub fn missing(&self, house: usize) -> u64 {
        self.missing[house]
    }

    pub fn blanks(&self) -> Bits<W> {
        self.blanks
    }

    pub fn blanks_in(&self, house: usize) -> usize {
        count(self.missing[house])
    }

    /// The cells with more than none, one, two and three candidates.
    pub fn cells_with_more_than(&self) -> [Bits<W>; 4] {
        let mut more = [Bits::EMPTY; 4];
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
    pub fn bivalue_cells(&self) -> Bits<W> {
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
    pub fn candidates(&self, cells: Bits<W>, digits: u64) -> Vec<Candidate> {
        let mut found = Vec::new();
        for cell in cells & self.blanks {
            ones(self.digits[cell] & digits).for_each(|digit| found.push(Candidate { cell, digit }));
        }
        found
    }
}
