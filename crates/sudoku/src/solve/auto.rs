//! The fastest solver that fits.

use super::bands::LimitedSearch;
use super::dlx::DlxSolver;
use super::sat::Sat;
use super::scalar::{Attempt, ScalarSolver};
use super::sliced::Sliced;
use super::{Answers, Goal, Solver, Tuning};
use crate::board::{Grid, Grids};

/// Fewer classic puzzles than this leave so many lanes idle that scalar code is quicker.
const FEW: usize = 24;
/// The smallest batch that pays for the lanes on other boards up to 9×9.
const FEW_SMALL: usize = 48;
/// The smallest batch that pays for the lanes above 9×9, where they take longer to set up and to run.
const FEW_LARGE: usize = 128;
/// One puzzle fills the lanes when this many of its solutions are wanted.
const MANY_SOLUTIONS: u64 = 10_000;
/// Above this side only a whole batch pays for the lanes.
const MAX_SIDE_FOR_FEW: usize = 16;

/// The nodes that dancing links may take without a solution: a few milliseconds, which clause learning needs anyway.
const DLX_PATIENCE: u64 = 30_000;
/// The same on overlapping grids, where it undoes its work in one grid again and again for a mistake in another.
const OVERLAPPING_PATIENCE: u64 = 2_000;
/// The nodes that dancing links may spend on a small batch: about as long as the lanes take at the least.
const TRIAL_NODES: u64 = 8_000;
/// Its nodes for a long count on a large board, where the lanes take a hundred steps to reach their first solution.
const LARGE_COUNT_NODES: u64 = 1_000_000;

pub(super) struct Auto {
    sliced: Sliced<Escalation>,
    probe: Answers,
}

impl Auto {
    pub fn new(tuning: Tuning) -> Self {
        Self { sliced: Sliced::new(tuning, Escalation::default()), probe: Answers::default() }
    }

    /// Takes the batch to dancing links, and to the lanes only if that takes more than so many nodes.
    fn try_scalar_first(&mut self, puzzles: &Grids, answers: &mut Answers, nodes: u64) {
        let mut trial = BudgetedDlx { dlx: &mut self.sliced.rest.0.dlx, nodes_left: Some(nodes) };
        (0..puzzles.len()).for_each(|index| trial.solve_at(puzzles, index, answers));
        if trial.nodes_left.is_none() {
            (0..puzzles.len()).for_each(|index| answers.forget(index));
            self.sliced.search(puzzles, answers);
        }
    }

    /// Whether a sample of large boards is solved by a long run of guesses that hardly ever fail. Dancing links is as quick
    /// at that as the lanes are.
    fn is_loose(&mut self, puzzles: &Grids) -> bool {
        let shape = puzzles.rules().shape();
        let last = puzzles.len() - 1;
        let mut is_loose = |puzzle: Grid| {
            if 4 * puzzle.givens() < shape.area() || 2 * puzzle.givens() > shape.area() {
                return 2 * puzzle.givens() < shape.area();
            }
            let alone = Grids::from(&puzzle);
            let nodes_left = Some(3 * shape.area() as u64);
            self.probe.reset(&alone, Goal::count(1));
            BudgetedDlx { dlx: &mut self.sliced.rest.0.dlx, nodes_left }.solve_at(&alone, 0, &mut self.probe);
            self.probe.get(0).count() == 1 && self.probe.get(0).guesses() >= 3 * shape.digits() as u64 / 2
        };
        is_loose(puzzles.get(last / 2)) && (is_loose(puzzles.get(0)) || is_loose(puzzles.get(last)))
    }
}

impl Solver for Auto {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let rules = puzzles.rules();
        let goal = answers.goal();
        let count = puzzles.len();
        let shape = rules.shape();
        let wants_many = goal.limit() >= MANY_SOLUTIONS;
        let is_large = shape.is_large();
        let may_try = !rules.is_classic() && shape.digits() <= MAX_SIDE_FOR_FEW;
        let is_enough = if rules.is_classic() {
            count >= FEW || wants_many
        } else if is_large {
            count >= FEW_LARGE
        } else {
            count >= FEW_SMALL
        };
        let is_long_count = may_try && wants_many && goal.keep() == 0;
        if is_long_count && is_large && !is_enough {
            self.try_scalar_first(puzzles, answers, LARGE_COUNT_NODES);
        } else if !(is_enough || is_long_count || (may_try && count > 1))
            || (is_large && shape.is_ordinary() && self.is_loose(puzzles))
        {
            self.sliced.rest.search(puzzles, answers);
        } else if is_enough {
            self.sliced.search(puzzles, answers);
        } else {
            self.try_scalar_first(puzzles, answers, TRIAL_NODES + (count * shape.area()) as u64);
        }
    }

    fn search_in_order(&mut self, puzzle: &Grid, limit: usize, solutions: &mut Grids) -> bool {
        self.sliced.search_in_order(puzzle, limit, solutions)
    }
}

/// Dancing links, with one allowance for a whole batch.
struct BudgetedDlx<'a> {
    dlx: &'a mut DlxSolver,
    /// `None` once a puzzle has been left unfinished.
    nodes_left: Option<u64>,
}

impl ScalarSolver for BudgetedDlx<'_> {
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

impl ScalarSolver for Escalation {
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
        let usual = if puzzle.shape().is_overlapping() { OVERLAPPING_PATIENCE } else { DLX_PATIENCE };
        let patience = if attempt.goal().wants_many() { 100 * usual } else { usual };
        if !self.dlx.solve_within(puzzle, attempt, patience, u64::MAX) {
            attempt.forget();
            self.sat.solve(puzzle, attempt);
        }
    }
}
