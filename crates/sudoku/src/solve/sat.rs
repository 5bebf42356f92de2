//! Sudoku by clause learning, on the clauses that any exact-cover problem gets.

use xdoku_cover::learning::{Learner, Lesson};

use super::matrix::Matrix;
use super::scalar::{Attempt, ScalarSolver};
use crate::board::Grid;

#[derive(Default)]
pub(super) struct Sat {
    matrix: Matrix,
    solution: Vec<u8>,
}

impl ScalarSolver for Sat {
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        self.matrix.encode(puzzle);
        let learner =
            Learner::of_plain(self.matrix.item_count(), self.matrix.options(puzzle), &attempt.deadline);
        let Some(mut learner) = learner else {
            // Asking is what records the timeout.
            attempt.is_out_of_time();
            return;
        };
        loop {
            match learner.advance(u64::MAX) {
                Lesson::Finished => break,
                _ if attempt.is_out_of_time() => break,
                Lesson::Paused => {}
                Lesson::Solution(chosen) => {
                    self.matrix.decode(puzzle, chosen, &mut self.solution);
                    if !attempt.record(&self.solution) {
                        break;
                    }
                }
            }
        }
        attempt.add_guesses(learner.decisions());
    }
}
