//! A minimal puzzle within each puzzle.

use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::{minimize, minimize_clues};
use xdoku_sudoku::solve::Verdict;

/// Removes givens until each puzzle is minimal. One that is not unique is an `Err`.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Minimize};
/// let full: Grid = "1234341223414123".parse()?;
/// let dug = Pipeline::default().map(&Grids::from(&full), &Minimize::new(7), |found| {
///     found.map(|found| found.grid().clone().into_owned())
/// })?;
/// assert!(dug[0].as_ref().is_ok_and(|puzzle| puzzle.givens() <= 6 && xdoku::solve(puzzle) == Ok(full)));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimize {
    seed: u64,
    clues: bool,
}

impl Minimize {
    /// The seed sets the order in which givens are tried.
    pub fn new(seed: u64) -> Self {
        Self { seed, clues: false }
    }

    /// Whether to go on to the cages, lines and dots, once no given can go.
    #[must_use]
    pub fn with_clues(self, clues: bool) -> Self {
        Self { clues, ..self }
    }
}

/// A minimal puzzle with the solution of the one that it was made from.
#[derive(Clone, Debug)]
pub struct Minimized<'a> {
    puzzle: Grid<'a>,
    stored: Option<Grid<'a>>,
}

impl<'a> Minimized<'a> {
    /// The minimal puzzle.
    pub fn grid(&self) -> &Grid<'a> {
        &self.puzzle
    }
}

impl Task for Minimize {
    type Outcome<'a> = Result<Minimized<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Rewrite, &[])
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let found =
            context.with_engine(|engine| match self.clues && puzzles.grids().rules().has_constraints() {
                true => puzzles
                    .grids()
                    .iter()
                    .map(|puzzle| minimize_clues(engine, &puzzle, self.seed, context.timeout()))
                    .collect(),
                false => minimize(engine, puzzles.grids(), self.seed, context.timeout()),
            });
        for subject in puzzles.subjects() {
            let puzzle = subject.index().and_then(|index| found[index].as_ref().map_err(|&verdict| verdict));
            let stored = subject.answer_board();
            out.push(&subject, puzzle.map(|puzzle| Minimized { puzzle: puzzle.borrowed(), stored }));
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |found| Finding {
            puzzle: Some(found.puzzle.borrowed()),
            solution: found.stored.as_ref().map(Grid::borrowed),
            shown: Shown::Puzzle,
            ..Finding::of(Verdict::Unique.name())
        })
    }
}
