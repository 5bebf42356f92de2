//! Sudoku's exact cover, bit-sliced: each option is a vector with one bit for each of hundreds of search nodes, so one
//! instruction advances them all, with no branch and no shuffle.
//!
//! `docs/internals/search.md` explains the design.

mod classic;
mod count;
mod fork;
mod houses;
mod kernel;
mod layout;
mod leader;
mod ledger;
mod owner;
mod pairing;
mod pool;
mod search;
mod transpose;

use search::LaneSearch;

use super::bands::LimitedSearch;
use super::scalar::{OneByOne, ScalarSolver};
use super::singles::{Guessing, Singles};
use super::{Answers, Goal, Solver, Tuning, Verdict};
use crate::board::{Grid, Grids, Rules};
use xdoku_base::simd::{Isa, SimdLevel, WithIsa};

/// The guesses that a search in reading order may take without a solution: about a millisecond.
const IN_ORDER_PATIENCE: usize = 1500;
/// Fewer ambiguous puzzles than this leave so many lanes idle that scalar code finds their smallest solutions sooner.
const FEW_AMBIGUOUS: usize = 128;

struct NewLaneSearch<'a>(&'a Rules);

impl WithIsa for NewLaneSearch<'_> {
    type Output = Box<dyn LaneSearch>;

    fn run<S: Isa>(self, isa: S) -> Box<dyn LaneSearch> {
        let kernel: Box<dyn kernel::Kernel<S>> = match self.0.is_classic() {
            true => Box::new(classic::ClassicKernel::new(isa)),
            false => Box::new(houses::HouseKernel::new(isa, self.0)),
        };
        Box::new(search::Lanes::new(isa, kernel))
    }
}

/// The bit-sliced search, with a solver for what that leaves.
pub(super) struct Sliced<R> {
    level: SimdLevel,
    /// Built on first use, so that a lone puzzle does not pay for it.
    search: Option<(Rules, Box<dyn LaneSearch>)>,
    singles: Option<Singles>,
    /// The smallest solutions of a batch's ambiguous puzzles.
    smallest: Answers,
    pub rest: OneByOne<R>,
}

impl<R> Sliced<R> {
    pub fn new(tuning: Tuning, rest: R) -> Self {
        Self {
            level: tuning.simd(),
            search: None,
            singles: None,
            smallest: Answers::default(),
            rest: OneByOne(rest),
        }
    }
}

impl<R: ScalarSolver> Solver for Sliced<R> {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let rules = puzzles.rules();
        if rules.shape().digits() > houses::MAX_SIDE || !rules.has_houses() {
            return self.rest.search(puzzles, answers);
        }
        self.search.take_if(|(built_for, _)| built_for != rules);
        let (_, search) =
            self.search.get_or_insert_with(|| (rules.clone(), self.level.dispatch(NewLaneSearch(rules))));
        let stragglers = search.run(puzzles, answers);
        if answers.goal().patience().is_some() {
            return;
        }
        for &index in stragglers {
            answers.forget(index);
            self.rest.0.solve_at(puzzles, index, answers);
        }
        let goal = answers.goal();
        if goal.keeps_smallest(rules.shape()) {
            if goal.keep() == 1 {
                find_smallest(&mut **search, puzzles, answers, &mut self.smallest);
            }
        } else if goal.keep() > 0 && goal.is_repeatable() && !rules.is_classic() {
            // Which solutions the lanes meet first depends on a puzzle's neighbours, so those to be shown are found alone.
            for index in 0..puzzles.len() {
                if answers.get(index).verdict() == Verdict::Multiple && !stragglers.contains(&index) {
                    answers.forget(index);
                    self.rest.0.solve_at(puzzles, index, answers);
                }
            }
        }
    }

    fn search_in_order(&mut self, puzzle: &Grid, limit: usize, solutions: &mut Grids) -> bool {
        let mut keep = |solution: &[u8]| {
            solutions.push_cells(solution);
            solutions.len() < limit
        };
        if puzzle.rules().is_classic() {
            return LimitedSearch::<_, true>::search(puzzle, |solution| {
                solution.is_none_or(|cells| keep(cells))
            });
        }
        self.singles.take_if(|singles| singles.rules() != puzzle.rules());
        let singles = self.singles.get_or_insert_with(|| Singles::new(puzzle.rules()));
        singles.search(puzzle, Guessing::InOrder, IN_ORDER_PATIENCE, keep)
    }
}

/// Gives the ambiguous puzzles their smallest solutions, but for those that take long. The engine finds the rest.
fn find_smallest(
    search: &mut dyn LaneSearch,
    puzzles: &Grids,
    answers: &mut Answers,
    smallest: &mut Answers,
) {
    let is_ambiguous = |index: &usize| answers.get(*index).verdict() == Verdict::Multiple;
    let places: Vec<usize> = (0..puzzles.len()).filter(is_ambiguous).collect();
    if places.len() < FEW_AMBIGUOUS || answers.is_cancelled() {
        return;
    }
    let ambiguous: Grids = places.iter().map(|&index| puzzles.get(index)).collect();
    smallest.reset(&ambiguous, Goal::IN_ORDER);
    for &straggler in search.run(&ambiguous, smallest) {
        smallest.forget(straggler);
    }
    for (&index, answer) in places.iter().zip(smallest.iter()) {
        if let Some(solution) = answer.solution() {
            answers.set_smallest(index, solution.cells());
        }
    }
}
