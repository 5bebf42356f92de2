//! The puzzles and the solution grids that new puzzles must stay clear of.

use std::collections::HashSet;
use std::sync::{PoisonError, RwLock};

use super::fingerprint::{Fingerprint, GridPrint};
use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::make::Generated;
use xdoku_sudoku::solve::{Goal, Verdict};

/// Gathers a set of puzzles, over any number of runs, for [`Generate::against`](super::Generate::against). It compares
/// puzzles and grids as an [`Audit`](super::Audit) does. Read the input with [`Schema::read_options`], so that a puzzle
/// with several solutions keeps its stored one.
///
/// ```
/// # use xdoku::{Grids, Rules, make::Generator, pipeline::{Boards, Pipeline}, task::{Exclusions, Generate}};
/// let rules = Rules::classic();
/// let pipeline = Pipeline::default();
/// let make = |task: &Generate| pipeline.map(Boards::blank(&rules, 0..1), task, |made| made.unwrap().puzzle().clone());
/// let train = make(&Generate::new(Generator::new(&rules, 1)))?;
///
/// let known = Exclusions::default();
/// pipeline.run(&mut Boards::from(&Grids::from(&train[0])), &known, &mut ())?;
/// assert_ne!(make(&Generate::new(Generator::new(&rules, 1)).against(known))?, train);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Exclusions(RwLock<Prints>);

#[derive(Debug, Default)]
struct Prints {
    classes: HashSet<u64>,
    grids: HashSet<GridPrint>,
}

impl Exclusions {
    /// Whether the set has an isomorph of the puzzle, or a puzzle on its grid.
    pub(super) fn bars(&self, made: &Generated) -> bool {
        let print = Fingerprint::of(made.puzzle(), Some(made.solution()));
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.classes.contains(&print.class) || print.grid.is_some_and(|grid| known.grids.contains(&grid))
    }
}

impl Task for Exclusions {
    type Outcome<'a> = Result<Verdict, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Report, &[])
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut prints = Vec::new();
        context.with_engine(|engine| {
            // With no timeout, since a puzzle that was passed over might be made again.
            let answers = engine.run(puzzles.grids(), Goal::list(2));
            for subject in puzzles.subjects() {
                let verdict = subject.index().and_then(|index| {
                    let puzzle = puzzles.grids().get(index);
                    let verdict = answers.get(index).verdict();
                    let solution = match verdict {
                        Verdict::Invalid | Verdict::Timeout => return Err(verdict),
                        Verdict::Unique => answers.get(index).solution(),
                        _ => subject.answer_board().filter(|stored| stored.is_solution_of(&puzzle)),
                    };
                    prints.extend(solution.map(|solution| Fingerprint::of(&puzzle, Some(&solution))));
                    Ok(verdict)
                });
                out.push(&subject, verdict);
            }
        });
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.classes.extend(prints.iter().map(|print| print.class));
        known.grids.extend(prints.iter().filter_map(|print| print.grid));
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |verdict| Finding::of(verdict.name()))
    }
}
