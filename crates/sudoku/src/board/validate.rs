//! The explicit checks. They share no code with any search, so they can vouch for one.

use std::fmt;

use bitvec::prelude::*;

use super::{Breach, Cell, DigitSet, Elimination, Grid, House, HouseKind, Rules, Shape};

/// Two filled cells of one house with the same digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
    /// What that digit is written as.
    value: i32,
    house: House,
    cells: [Cell; 2],
}

impl Clash {
    /// The repeated digit.
    pub fn digit(&self) -> u8 {
        self.digit
    }

    /// The house that holds it twice.
    pub fn house(&self) -> &House {
        &self.house
    }

    /// Both cells, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "digit {} twice in {} ({}, {})", self.value, self.house, self.cells[0], self.cells[1])
    }
}

/// Each `is_valid_*` check asks whether a digit may go in a cell. It ignores what the cell holds now, and
/// panics if the cell is off the board.
impl Grid<'_> {
    /// No other cell of the row holds `digit`. Where grids overlap, a cell has a row and a column in each.
    pub fn is_valid_row(&self, row: usize, column: usize, digit: u8) -> bool {
        self.has_room(self.position(row, column), digit, |kind| kind == HouseKind::Row)
    }

    /// No other cell of the column holds `digit`.
    pub fn is_valid_column(&self, row: usize, column: usize, digit: u8) -> bool {
        self.has_room(self.position(row, column), digit, |kind| kind == HouseKind::Column)
    }

    /// No other cell of the block, or of the jigsaw's region, holds `digit`.
    pub fn is_valid_block(&self, row: usize, column: usize, digit: u8) -> bool {
        self.has_room(self.position(row, column), digit, |kind| kind == HouseKind::Block)
    }

    /// No other cell of a diagonal, window or disjoint group through the cell holds `digit`.
    pub fn is_valid_variant(&self, row: usize, column: usize, digit: u8) -> bool {
        let is_extra = |kind| !matches!(kind, HouseKind::Row | HouseKind::Column | HouseKind::Block);
        self.has_room(self.position(row, column), digit, is_extra)
    }

    /// With `digit` in the cell, the filled cells break none of its cages, lines, dots or other constraints.
    pub fn is_valid_constraints(&self, row: usize, column: usize, digit: u8) -> bool {
        let cell = self.position(row, column);
        let mut board = self.borrowed();
        let mut constraints =
            self.rules.constraints().iter().filter(|constraint| constraint.cells.contains(&cell));
        constraints.all(|constraint| {
            board.set(row, column, digit);
            constraint.breach(board.cells(), self.shape()).is_none()
        })
    }

    /// All five checks pass.
    pub fn is_valid_placement(&self, row: usize, column: usize, digit: u8) -> bool {
        self.is_valid_row(row, column, digit)
            && self.is_valid_column(row, column, digit)
            && self.is_valid_block(row, column, digit)
            && self.is_valid_variant(row, column, digit)
            && self.is_valid_constraints(row, column, digit)
    }

    /// No house holds a digit twice, and no constraint is broken: every filled cell would pass the checks. A valid board
    /// need not have a solution.
    #[inline]
    pub fn is_valid(&self) -> bool {
        !self.has_repeat() && self.breach().is_none()
    }

    /// The board is full and valid, and keeps the puzzle's rules, givens and pencil marks.
    pub fn is_solution_of(&self, puzzle: &Grid) -> bool {
        // With no early exit, the loop vectorises.
        let keeps = |so_far: bool, (&digit, &given): (&u8, &u8)| {
            so_far & (digit != 0) & ((given == 0) | (given == digit))
        };
        let avoids =
            |elimination: &Elimination| self.cells[usize::from(elimination.cell)] != elimination.digit;
        self.rules == puzzle.rules
            && self.cells.iter().zip(puzzle.cells()).fold(true, keeps)
            && puzzle.eliminations.iter().all(avoids)
            && self.is_valid()
    }

    /// The first repeated digit, looking at rows, then columns, then blocks, then other houses.
    pub fn clash(&self) -> Option<Clash> {
        if !self.has_repeat() {
            return None;
        }
        let (house, second) = self.first_repeat()?;
        let digit = self.cells[second];
        let &first = house.cells().iter().find(|&&cell| self.cells[cell] == digit)?;
        Some(Clash {
            digit,
            value: self.shape().value_of(digit),
            house: house.clone(),
            cells: [first, second].map(|cell| self.shape().cell(cell)),
        })
    }

    fn has_repeat(&self) -> bool {
        match self.cells().try_into() {
            Ok(cells) if self.rules.is_classic() => has_classic_repeat(cells),
            _ => self.first_repeat().is_some(),
        }
    }

    /// The first house that holds a digit twice, and the second of those cells.
    fn first_repeat(&self) -> Option<(&House, usize)> {
        let cells = self.cells();
        self.rules.houses().iter().find_map(|house| {
            let mut seen = DigitSet::EMPTY;
            let is_repeat = |&cell: &usize| {
                let was_seen = seen.contains(cells[cell]);
                seen |= DigitSet::of(cells[cell]);
                was_seen
            };
            Some((house, house.cells().iter().copied().find(is_repeat)?))
        })
    }

    /// The first constraint that the filled cells break.
    #[inline]
    pub fn breach(&self) -> Option<Breach> {
        self.rules.constraints().iter().find_map(|constraint| constraint.breach(&self.cells, self.shape()))
    }

    /// For givens that clash, another block shape under which they don't.
    pub fn fitting_shape(&self) -> Option<Shape> {
        let fits = |&shape: &Shape| Grid::trusted(&Rules::new(shape), &self.cells).clash().is_none();
        if !self.rules.is_plain() || self.clash().is_none() {
            return None;
        }
        self.shape().alternatives().find(fits)
    }

    /// The digits that no house of a blank cell holds yet, and that its pencil marks and constraints allow, with no
    /// further deduction. A filled cell's only candidate is its own digit.
    pub fn candidates(&self, row: usize, column: usize) -> Vec<u8> {
        let cell = self.position(row, column);
        if self.cells[cell] != 0 {
            return vec![self.cells[cell]];
        }
        let mut excluded = bitvec![0; self.shape().digits() + 1];
        let peers = self.rules.houses_of(cell).iter().flat_map(|&house| self.rules.houses()[house].cells());
        let eliminated = self
            .eliminations
            .iter()
            .filter(|elimination| usize::from(elimination.cell) == cell)
            .map(|elimination| elimination.digit);
        for digit in peers.map(|&peer| self.cells[peer]).chain(eliminated).chain([0]) {
            excluded.set(digit.into(), true);
        }
        let digits = excluded.iter_zeros().map(|digit| digit as u8);
        digits.filter(|&digit| self.is_valid_constraints(row, column, digit)).collect()
    }

    /// No other cell holds the digit, in those of the cell's houses whose kind passes the test.
    fn has_room(&self, cell: usize, digit: u8, test: impl Fn(HouseKind) -> bool) -> bool {
        let cells = self.cells();
        let houses = self.rules.houses_of(cell).iter().map(|&house| &self.rules.houses()[house]);
        houses
            .filter(|house| test(house.kind()))
            .all(|house| house.cells().iter().all(|&other| cells[other] != digit || other == cell))
    }
}

/// Whether a row, a column or a block of a classic board holds a digit twice.
///
/// Each digit has a counter of four bits in a word, so adding up a house's cells counts all its digits at once:
///
/// ```text
/// the cells  5 3 . . 5 . . . 1   add up to   0x0_0002_0101
///                                    digit     9 8765 4321
/// ```
fn has_classic_repeat(cells: &[u8; 81]) -> bool {
    const ABOVE_ONE: u64 = 0xE_EEEE_EEEE;
    static COUNTERS: [u64; 256] = {
        let mut counters = [0; 256];
        let mut digit = 1;
        while digit <= 9 {
            counters[digit] = 1 << (4 * (digit - 1));
            digit += 1;
        }
        counters
    };
    let mut counts = 0;
    let mut columns = [0; 9];
    for band in cells.as_chunks::<27>().0 {
        let mut blocks = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for column in 0..9 {
                let counter = COUNTERS[usize::from(row[column])];
                in_row += counter;
                columns[column] += counter;
                blocks[column / 3] += counter;
            }
            counts |= in_row;
        }
        counts |= blocks[0] | blocks[1] | blocks[2];
    }
    columns.into_iter().fold(counts, |counts, column| counts | column) & ABOVE_ONE != 0
}
