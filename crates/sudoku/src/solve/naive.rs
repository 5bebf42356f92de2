//! The textbook: free cells in reading order, forward and back, each digit put to the explicit checks.

use super::scalar::{Attempt, ScalarSolver};
use crate::board::{Elimination, Grid};

pub(super) struct Naive;

impl ScalarSolver for Naive {
    const TAKES_CONSTRAINTS: bool = true;

    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        let shape = puzzle.shape();
        let mut grid = puzzle.clone();
        if puzzle
            .eliminations()
            .iter()
            .any(|elimination| puzzle.cells()[usize::from(elimination.cell)] == elimination.digit)
        {
            return;
        }
        let free: Vec<usize> = (0..shape.area()).filter(|&index| puzzle.cells()[index] == 0).collect();
        let mut at = 0;
        while !attempt.tick() {
            let forward = match free.get(at) {
                None if attempt.record(grid.cells()) => false,
                None => return,
                Some(&index) => {
                    let (row, column) = (shape.cell(index).row(), shape.cell(index).column());
                    let next = (grid[(row, column)] + 1..=shape.digits() as u8).find(|&digit| {
                        grid.is_valid_row(row, column, digit)
                            && grid.is_valid_column(row, column, digit)
                            && grid.is_valid_block(row, column, digit)
                            && grid.is_valid_variant(row, column, digit)
                            && grid.is_valid_constraints(row, column, digit)
                            && !puzzle.eliminations().contains(&Elimination { cell: index as u16, digit })
                    });
                    grid.set(row, column, next.unwrap_or(0));
                    attempt.add_guesses(next.is_some().into());
                    next.is_some()
                }
            };
            match (forward, at) {
                (true, _) => at += 1,
                (false, 0) => return,
                (false, _) => at -= 1,
            }
        }
    }
}
