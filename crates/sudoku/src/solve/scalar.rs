//! What the solvers that take one puzzle at a time have in common.

use super::{Answers, Goal, Solver, Verdict};
use crate::board::{Grid, Grids};
use xdoku_base::deadline::Deadline;

/// A solver of one puzzle at a time.
pub(super) trait ScalarSolver: Send {
    /// See [`Solver::takes_constraints`].
    const TAKES_CONSTRAINTS: bool = false;

    /// Records the solutions of a puzzle whose givens break no rule.
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt);

    fn solve_at(&mut self, puzzles: &Grids, index: usize, answers: &mut Answers) {
        let puzzle = puzzles.get(index);
        if answers.is_cancelled() {
            answers.time_out(index);
        } else if puzzle.is_valid() {
            let deadline = answers.deadline.within(answers.goal().timeout());
            self.solve(&puzzle, &mut Attempt { answers, index, deadline, ticks: 0 });
        }
    }
}

/// Takes a batch in turn.
pub(super) struct OneByOne<S>(pub S);

impl<S: ScalarSolver> Solver for OneByOne<S> {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        (0..puzzles.len()).for_each(|index| self.0.solve_at(puzzles, index, answers));
    }

    fn takes_constraints(&self) -> bool {
        S::TAKES_CONSTRAINTS
    }
}

/// The answer for one puzzle while it is being searched, and its clock.
pub(super) struct Attempt<'a> {
    answers: &'a mut Answers,
    index: usize,
    pub deadline: Deadline,
    ticks: u32,
}

impl Attempt<'_> {
    /// Notes a solution. Returns whether more are wanted.
    pub fn record(&mut self, solution: &[u8]) -> bool {
        self.answers.record(self.index, solution)
    }

    pub fn goal(&self) -> Goal {
        self.answers.goal()
    }

    pub fn keeps_next(&self) -> bool {
        self.answers.keeps_next(self.index)
    }

    pub fn add_guesses(&mut self, guesses: u64) {
        self.answers.add_guesses(self.index, guesses);
    }

    pub fn forget(&mut self) {
        self.answers.forget(self.index);
    }

    /// Whether [`Self::is_out_of_time`] has said so.
    pub fn has_timed_out(&self) -> bool {
        self.answers.get(self.index).verdict() == Verdict::Timeout
    }

    /// Whether the deadline has passed, or the goal's nodes are used up. If so, that becomes the verdict.
    pub fn is_out_of_time(&mut self) -> bool {
        let passed =
            self.deadline.has_passed() || self.goal().most_nodes().is_some_and(|most| self.ticks >= most);
        if passed {
            self.answers.time_out(self.index);
        }
        passed
    }

    /// As [`Self::is_out_of_time`], but cheap enough to call at every node.
    pub fn tick(&mut self) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        self.ticks.is_multiple_of(64) && self.is_out_of_time()
    }
}
