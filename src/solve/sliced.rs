//! The exact cover of the classic 9×9, bit-sliced: each option is a vector with one bit for each of hundreds of
//! search nodes, so one instruction advances them all, with no branch and no shuffle.
//!
//! `docs/search.md` explains the design.

mod count;
mod nodes;
mod pool;
mod search;
mod split;
mod transpose;

use super::bands::LimitedSearch;
use super::dlx::DlxSolver;
use super::scalar::{OneByOne, Scalar};
use super::{Answers, Solver, Tuning};
use crate::simd::{Isa, SimdLevel, WithIsa};
use crate::sudoku::{Grid, Grids};

/// The search, on one instruction set.
trait LaneSearch: Send {
    /// Answers the puzzles, but for those that it returns: it has lost patience with them.
    fn run(&mut self, puzzles: &Grids, answers: &mut Answers) -> &[usize];
}

struct NewLaneSearch;

impl WithIsa for NewLaneSearch {
    type Output = Box<dyn LaneSearch>;

    fn run<S: Isa>(self, isa: S) -> Box<dyn LaneSearch> {
        Box::new(search::Lanes::new(isa))
    }
}

/// Dancing links takes the stragglers, and boards that are not classic.
pub(super) struct Sliced {
    level: SimdLevel,
    /// Built on first use, so that a lone puzzle does not pay for it.
    search: Option<Box<dyn LaneSearch>>,
    dlx: OneByOne<DlxSolver>,
}

impl Sliced {
    pub fn new(tuning: Tuning) -> Self {
        Self { level: tuning.simd(), search: None, dlx: OneByOne(DlxSolver::default()) }
    }
}

impl Solver for Sliced {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        if !puzzles.rules().is_classic() {
            return self.dlx.search(puzzles, answers);
        }
        let search = self.search.get_or_insert_with(|| self.level.dispatch(NewLaneSearch));
        for &index in search.run(puzzles, answers) {
            answers.forget(index);
            self.dlx.0.solve_at(puzzles, index, answers);
        }
    }

    fn search_in_order(&mut self, puzzle: &Grid, limit: usize, solutions: &mut Grids) -> bool {
        puzzle.rules().is_classic()
            && LimitedSearch::<_, true>::search(puzzle, |solution| {
                if let Some(solution) = solution {
                    solutions.push_cells(solution);
                }
                solutions.len() < limit
            })
    }
}
