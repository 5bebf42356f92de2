//! Sudoku on dancing links.

use super::matrix::Matrix;
use super::scalar::{Attempt, ScalarSolver};
use crate::board::Grid;
use xdoku_cover::ItemChoice;
use xdoku_cover::dlx::Dlx;
use xdoku_cover::tree::{Stop, Walk};

/// Nodes between looks at the clock.
const STRIDE: u64 = 256;

#[derive(Default)]
pub(super) struct DlxSolver {
    matrix: Matrix,
    dlx: Dlx,
    walk: Walk,
    solution: Vec<u8>,
}

impl DlxSolver {
    pub fn new(choice: ItemChoice) -> Self {
        let mut solver = Self::default();
        solver.dlx.choice = choice;
        solver
    }

    /// The nodes of the last search.
    pub fn nodes(&self) -> u64 {
        self.walk.nodes
    }

    /// Returns false if it gave up: after `patience` nodes in a row without a solution, or after `most` in all.
    pub fn solve_within(&mut self, puzzle: &Grid, attempt: &mut Attempt, patience: u64, most: u64) -> bool {
        self.matrix.encode(puzzle);
        self.dlx.load(self.matrix.item_count(), self.matrix.options(puzzle));
        self.walk.restart();
        let mut give_up_at = patience;
        let mut pause_at = STRIDE;
        let finished = loop {
            match self.walk.advance(&mut self.dlx, pause_at) {
                Stop::Finished => break true,
                Stop::Paused if attempt.is_out_of_time() => break true,
                Stop::Paused if self.walk.nodes >= give_up_at.min(most) => break false,
                Stop::Paused => pause_at += STRIDE,
                Stop::Solution => {
                    if attempt.keeps_next() {
                        self.matrix.decode(puzzle, self.walk.options(&self.dlx), &mut self.solution);
                    }
                    if !attempt.record(&self.solution) {
                        break true;
                    }
                    give_up_at = self.walk.nodes.saturating_add(patience);
                }
            }
        };
        attempt.add_guesses(self.walk.guesses);
        finished
    }
}

impl ScalarSolver for DlxSolver {
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        self.solve_within(puzzle, attempt, u64::MAX, u64::MAX);
    }
}
