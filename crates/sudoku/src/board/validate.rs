//! The explicit checks. They share no code with any search, so they can vouch for one.

use std::fmt;

use bitvec::prelude::*;

use super::{Breach, Cell, Grid, House, Rules, Shape};

/// Two filled cells of one house with the same digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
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
        write!(f, "digit {} twice in {} ({}, {})", self.digit, self.house, self.cells[0], self.cells[1])
    }
}

/// Each `is_valid_*` check asks whether a digit may go in a cell. It ignores what the cell holds now, and
/// panics if the cell is off the board.
impl Grid<'_> {
    /// No other cell of the row holds `digit`.
    pub fn is_valid_row(&self, row: usize, column: usize, digit: u8) -> bool {
        let cell = self.position(row, column);
        self.has_room(self.rules.houses_of(cell)[0], cell, digit)
    }

    /// No other cell of the column holds `digit`.
    pub fn is_valid_column(&self, row: usize, column: usize, digit: u8) -> bool {
        let cell = self.position(row, column);
        self.has_room(self.rules.houses_of(cell)[1], cell, digit)
    }

    /// No other cell of the block, or of the jigsaw's region, holds `digit`.
    pub fn is_valid_block(&self, row: usize, column: usize, digit: u8) -> bool {
        let cell = self.position(row, column);
        self.has_room(self.rules.houses_of(cell)[2], cell, digit)
    }

    /// No other cell of a diagonal, window or disjoint group through the cell holds `digit`.
    pub fn is_valid_variant(&self, row: usize, column: usize, digit: u8) -> bool {
        let cell = self.position(row, column);
        self.rules.houses_of(cell)[3..].iter().all(|&house| self.has_room(house, cell, digit))
    }

    /// With `digit` in the cell, the filled cells break none of its cages, lines, dots or other constraints.
    pub fn is_valid_constraints(&self, row: usize, column: usize, digit: u8) -> bool {
        let (cell, mut board) = (self.position(row, column), self.borrowed());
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

    /// Every filled cell passes the checks. A valid board need not have a solution.
    pub fn is_valid(&self) -> bool {
        let side = self.shape().side();
        self.cells.chunks(side).enumerate().all(|(row, digits)| {
            let mut digits = digits.iter().enumerate();
            digits.all(|(column, &digit)| digit == 0 || self.is_valid_placement(row, column, digit))
        })
    }

    /// The board is full and valid, and keeps the puzzle's rules, givens and pencil marks.
    pub fn is_solution_of(&self, puzzle: &Grid) -> bool {
        let mut pairs = self.cells.iter().zip(puzzle.cells());
        self.rules == puzzle.rules
            && pairs.all(|(&digit, &given)| digit != 0 && (given == 0 || given == digit))
            && puzzle
                .eliminations
                .iter()
                .all(|elimination| self.cells[usize::from(elimination.cell)] != elimination.digit)
            && self.is_valid()
    }

    /// The first repeated digit, looking at rows, then columns, then blocks, then other houses.
    pub fn clash(&self) -> Option<Clash> {
        self.rules.houses().iter().find_map(|house| {
            let mut seen = 0u64;
            let &second = house.cells().iter().find(|&&cell| {
                let bit = (1 << self.cells[cell]) & !1;
                let repeated = seen & bit != 0;
                seen |= bit;
                repeated
            })?;
            let digit = self.cells[second];
            let &first = house.cells().iter().find(|&&cell| self.cells[cell] == digit)?;
            Some(Clash { digit, house: house.clone(), cells: [first, second].map(|i| self.shape().cell(i)) })
        })
    }

    /// The first constraint that the filled cells break.
    pub fn breach(&self) -> Option<Breach> {
        self.rules.constraints().iter().find_map(|constraint| constraint.breach(&self.cells, self.shape()))
    }

    /// Whether the filled cells clash, or break a constraint.
    pub fn breaks_a_rule(&self) -> bool {
        self.clash().is_some() || self.breach().is_some()
    }

    /// For givens that clash, another block shape under which they don't.
    pub fn fitting_shape(&self) -> Option<Shape> {
        let fits = |&shape: &Shape| Grid::trusted(&Rules::new(shape), &self.cells).clash().is_none();
        let mut others = self.shape().alternatives().filter(|&shape| shape != self.shape());
        others.find(fits).filter(|_| self.rules.is_plain() && self.clash().is_some())
    }

    /// The digits that no house of a blank cell holds yet, and that its pencil marks and constraints allow, with no
    /// further deduction. A filled cell's only candidate is its own digit.
    pub fn candidates(&self, row: usize, column: usize) -> Vec<u8> {
        let cell = self.position(row, column);
        if self.cells[cell] != 0 {
            return vec![self.cells[cell]];
        }
        let mut excluded = bitvec![0; self.shape().side() + 1];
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

    fn has_room(&self, house: usize, cell: usize, digit: u8) -> bool {
        let cells = self.cells();
        self.rules.houses()[house].cells().iter().all(|&other| cells[other] != digit || other == cell)
    }
}
