//! Sudoku as exact cover: the one place where the two meet.
//!
//! An option puts a digit in a cell. It covers an item for the cell, and an item for that digit in each of the
//! cell's houses: its row, its column, its block, and whatever a variant adds. What the givens already settle is
//! left out, which for a typical puzzle is two thirds of the matrix.
//!
//! A house with fewer cells than there are digits may lack some. So each of its items has a *slack* option, which covers
//! that item alone.

use crate::board::{DigitSet, Grid, HeldDigits};

/// The matrix of one puzzle. Its memory serves the next.
#[derive(Default)]
pub(crate) struct Matrix {
    held: HeldDigits,
    /// For each cell: the digits that have an option there.
    candidates: Vec<DigitSet>,
    /// The item of each cell, then of each digit in each house, among those left to cover.
    numbers: Vec<u32>,
    item_count: usize,
    /// For each option: its cell and digit.
    placements: Vec<(usize, u8)>,
    /// The items that have a slack option. Those options come last.
    slack: Vec<u32>,
}

impl Matrix {
    /// Encodes a puzzle whose givens do not clash.
    pub fn encode(&mut self, puzzle: &Grid) {
        let rules = puzzle.rules();
        let cells = puzzle.cells();
        let shape = puzzle.shape();
        self.held.load(puzzle);
        self.candidates.clear();
        self.candidates.extend(cells.iter().enumerate().map(|(cell, &given)| match given {
            0 => self.held.left_for(rules, cell),
            _ => DigitSet::EMPTY,
        }));
        // A given that its own pencil marks forbid stays to be covered, with no option to do so.
        let mut forbidden = None;
        for elimination in puzzle.eliminations() {
            let cell = usize::from(elimination.cell);
            self.candidates[cell] -= DigitSet::of(elimination.digit);
            forbidden = forbidden.or((cells[cell] == elimination.digit).then_some(cell));
        }

        self.numbers.resize(cells.len() + rules.houses().len() * shape.digits(), 0);
        let (of_cells, of_houses) = self.numbers.split_at_mut(cells.len());
        let mut next = 0;
        for (cell, number) in of_cells.iter_mut().enumerate() {
            *number = next;
            next += u32::from(cells[cell] == 0 || forbidden == Some(cell));
        }
        for (numbers, held) in of_houses.chunks_mut(shape.digits()).zip(self.held.by_house()) {
            for (number, digit) in numbers.iter_mut().zip(1..) {
                *number = next;
                next += u32::from(!held.contains(digit));
            }
        }
        self.slack.clear();
        if rules.has_short_houses() {
            let houses =
                rules.houses().iter().zip(of_houses.chunks(shape.digits())).zip(self.held.by_house());
            for ((_, numbers), &held) in houses.filter(|((house, _), _)| !rules.is_complete(house)) {
                self.slack
                    .extend((shape.all_digits() - held).iter().map(|digit| numbers[usize::from(digit) - 1]));
            }
        }
        self.item_count = next as usize;
        self.placements.clear();
        for (cell, &candidates) in self.candidates.iter().enumerate() {
            self.placements.extend(candidates.iter().map(|digit| (cell, digit)));
        }
    }

    pub fn item_count(&self) -> usize {
        self.item_count
    }

    /// The items that each option covers.
    #[inline]
    pub fn options<'a>(&'a self, puzzle: &'a Grid) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let rules = puzzle.rules();
        let digits = puzzle.shape().digits();
        let (of_cells, of_houses) = self.numbers.split_at(puzzle.cells().len());
        let placements =
            self.placements.iter().map(|&(cell, digit)| (of_cells[cell], rules.houses_of(cell), digit));
        let slack = self.slack.iter().map(|&item| (item, &[][..], 0));
        placements.chain(slack).map(move |(first, houses, digit)| {
            let in_houses =
                houses.iter().map(move |house| of_houses[house * digits + usize::from(digit) - 1]);
            std::iter::once(first).chain(in_houses)
        })
    }

    /// The puzzle's cells with the chosen options filled in.
    pub fn decode(&self, puzzle: &Grid, options: impl IntoIterator<Item = usize>, solution: &mut Vec<u8>) {
        solution.clear();
        solution.extend_from_slice(puzzle.cells());
        for &(cell, digit) in options.into_iter().filter_map(|option| self.placements.get(option)) {
            solution[cell] = digit;
        }
    }
}
