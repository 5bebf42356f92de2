//! The fastest solver that fits.

use super::bands::LimitedSearch;
use super::dlx::DlxSolver;
use super::sat::Sat;
use super::scalar::{Attempt, OneByOne, Scalar};
use super::sliced::Sliced;
use super::{Answers, Solver, Tuning};
use crate::sudoku::{Grid, Grids};

/// Fewer puzzles than this leave so many lanes idle that scalar code is quicker.
const FEW: usize = 24;
/// But one puzzle fills the lanes by itself when this many of its solutions are wanted.
const MANY_SOLUTIONS: u64 = 10_000;

/// The nodes that dancing links may take without a solution: a few milliseconds, which clause learning needs anyway.
const DLX_PATIENCE: u64 = 30_000;

pub(super) struct Auto {
    sliced: Sliced,
    scalar: OneByOne<Escalation>,
}

impl Auto {
    pub fn new(tuning: Tuning) -> Self {
        Self { sliced: Sliced::new(tuning), scalar: OneByOne(Escalation::default()) }
    }
}

impl Solver for Auto {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        if puzzles.rules().is_classic() && (puzzles.len() >= FEW || answers.goal().limit() >= MANY_SOLUTIONS)
        {
            self.sliced.search(puzzles, answers);
        } else {
            self.scalar.search(puzzles, answers);
        }
    }

    fn search_in_order(&mut self, puzzle: &Grid, limit: usize, solutions: &mut Grids) -> bool {
        self.sliced.search_in_order(puzzle, limit, solutions)
    }
}

/// Tries the solver with the cheapest nodes first, and hands over when it stalls.
#[derive(Default)]
struct Escalation {
    dlx: DlxSolver,
    sat: Sat,
}

impl Scalar for Escalation {
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        let finished = puzzle.rules().is_classic()
            && LimitedSearch::<_, false>::search(puzzle, |solution| match solution {
                Some(solution) => attempt.record(solution),
                None => {
                    attempt.add_guesses(1);
                    !attempt.tick()
                }
            });
        if finished {
            return;
        }
        attempt.forget();
        // Clause learning lists solutions slowly, so it gets a long list only where the other would never finish.
        let patience = if attempt.goal().wants_many() { 100 * DLX_PATIENCE } else { DLX_PATIENCE };
        if !self.dlx.solve_within(puzzle, attempt, patience) {
            attempt.forget();
            self.sat.solve(puzzle, attempt);
        }
    }
}
