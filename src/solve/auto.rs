//! The fastest solver that fits.

use super::bands::LimitedSearch;
use super::dlx::DlxSolver;
use super::sat::Sat;
use super::scalar::{Attempt, Scalar};
use super::sliced::Sliced;
use super::{Answers, Solver, Tuning};
use crate::sudoku::{Grid, Grids, Shape};

/// Fewer classic puzzles than this leave so many lanes idle that scalar code is quicker.
const FEW: usize = 24;
/// The same for other boards, whose lanes take longer to set up.
const FEW_OTHERS: usize = 48;
/// But this many fill the lanes if they are hard,
const FEW_HARD: usize = 2;
/// and so does one, when this many of its solutions are wanted.
const MANY_SOLUTIONS: u64 = 10_000;
/// Above this side only a whole batch pays for the lanes.
const MAX_SIDE_FOR_FEW: usize = 16;

/// The nodes that dancing links may take without a solution: a few milliseconds, which clause learning needs anyway.
pub(crate) const DLX_PATIENCE: u64 = 30_000;
/// The nodes that it may take for a small batch: about as long as the lanes take for the least.
const TRIAL_NODES: u64 = 8_000;

pub(super) struct Auto {
    sliced: Sliced<Escalation>,
}

impl Auto {
    pub fn new(tuning: Tuning) -> Self {
        Self { sliced: Sliced::new(tuning, Escalation::default()) }
    }

    /// Takes the batch to dancing links, and to the lanes only if it turns out to be much work.
    fn try_scalar_first(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let mut trial = Trial { dlx: &mut self.sliced.rest.0.dlx, nodes_left: Some(TRIAL_NODES) };
        (0..puzzles.len()).for_each(|index| trial.solve_at(puzzles, index, answers));
        if trial.nodes_left.is_none() {
            (0..puzzles.len()).for_each(|index| answers.forget(index));
            self.sliced.search(puzzles, answers);
        }
    }
}

/// A large board with under a quarter of its cells given takes a hundred guesses in a row, each of which settles
/// little. Dancing links is as quick at that as the lanes are.
fn is_large_and_sparse(puzzles: &Grids) -> bool {
    let (shape, sample) = (puzzles.rules().shape(), puzzles.iter().take(FEW_OTHERS));
    let cells = sample.len() * shape.area();
    shape.side() > Shape::CLASSIC.side() && 4 * sample.map(|puzzle| puzzle.givens()).sum::<usize>() < cells
}

impl Solver for Auto {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let (rules, goal) = (puzzles.rules(), answers.goal());
        let wants_many = goal.limit() >= MANY_SOLUTIONS;
        let (is_enough, may_be_enough) = if rules.is_classic() {
            (puzzles.len() >= FEW || wants_many, false)
        } else {
            let count = if is_large_and_sparse(puzzles) { 0 } else { puzzles.len() };
            (count >= FEW_OTHERS, count >= FEW_HARD || (wants_many && goal.keep() == 0))
        };
        if is_enough {
            self.sliced.search(puzzles, answers);
        } else if may_be_enough && rules.shape().side() <= MAX_SIDE_FOR_FEW {
            self.try_scalar_first(puzzles, answers);
        } else {
            self.sliced.rest.search(puzzles, answers);
        }
    }

    fn search_in_order(&mut self, puzzle: &Grid, limit: usize, solutions: &mut Grids) -> bool {
        self.sliced.search_in_order(puzzle, limit, solutions)
    }
}

/// Dancing links, with one allowance for a whole batch.
struct Trial<'a> {
    dlx: &'a mut DlxSolver,
    /// `None` once a puzzle has been left unfinished.
    nodes_left: Option<u64>,
}

impl Scalar for Trial<'_> {
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        let finished = self.nodes_left.filter(|&left| self.dlx.solve_within(puzzle, attempt, left, left));
        self.nodes_left = finished.map(|left| left.saturating_sub(self.dlx.nodes()));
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
        if !self.dlx.solve_within(puzzle, attempt, patience, u64::MAX) {
            attempt.forget();
            self.sat.solve(puzzle, attempt);
        }
    }
}
