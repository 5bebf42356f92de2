//! Every solution of each puzzle.

use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown, Subject};
use xdoku_sudoku::board::{BoardError, Grid, Grids};
use xdoku_sudoku::solve::{Goal, Verdict};

/// A puzzle with fewer solutions than this has them listed in its batch. Any other is streamed by itself.
const FEW: u64 = 16;

/// Lists each puzzle's solutions, smallest first and in constant memory. The list ends in [`Listed::End`], or in
/// the verdict that says why it is empty or cut short.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::{Listed, Solutions}};
/// let draft: Grid = "12343412..4...2.".parse()?;
/// let listed = Pipeline::default().map(&Grids::from(&draft), &Solutions::default(), |found| match found {
///     Ok(Listed::Solution(grid, _)) => grid.to_string(),
///     _ => "end".into(),
/// })?;
/// assert_eq!(listed, ["1234341221434321", "1234341223414123", "end"]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Solutions {
    limit: Option<u64>,
}

impl Solutions {
    /// Stops at this many for each puzzle, and at least one.
    #[must_use]
    pub fn with_limit(self, limit: Option<u64>) -> Self {
        Self { limit }
    }

    fn limit(self) -> u64 {
        self.limit.unwrap_or(u64::MAX).max(1)
    }

    fn list_on_all_threads(
        &self,
        subject: &Subject,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let Ok(puzzle) = subject.puzzle() else { return Ok(()) };
        let pass_on = |solutions: &Grids| {
            for grid in solutions.iter() {
                out.push(subject, Ok(Listed::Solution(grid, Verdict::Multiple)));
            }
            out.flow().continue_value().ok_or(())
        };
        if let Ok(listed) = context.crew().solutions(&puzzle, self.limit(), context.timeout(), pass_on) {
            out.push(subject, listed.map(|_| Listed::End(Verdict::Multiple)));
        }
        Ok(())
    }
}

/// One step in the list of a puzzle's solutions. The verdict is the puzzle's: `Unique` or `Multiple`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listed<'a> {
    /// The next solution.
    Solution(Grid<'a>, Verdict),
    /// There are no more, or the limit is reached.
    End(Verdict),
}

impl Task for Solutions {
    type Outcome<'a> = Result<Listed<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, &[]).of_solutions()
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        context.with_engine(|engine| {
            let (answers, mut sorted) =
                (engine.run(puzzles.grids(), context.timed(Goal::list(FEW))), Vec::new());
            for subject in puzzles.subjects() {
                match subject.index().map(|index| answers.get(index)) {
                    Err(verdict) => out.push(&subject, Err(verdict)),
                    Ok(answer) if !answer.verdict().is_solvable() => {
                        out.push(&subject, Err(answer.verdict()))
                    }
                    Ok(answer) if answer.count() == FEW => out.defer(&subject, Self::list_on_all_threads),
                    Ok(answer) => {
                        sorted.extend(answer.solutions());
                        sorted.sort();
                        for solution in sorted.drain(..).take(self.limit().min(FEW) as usize) {
                            out.push(&subject, Ok(Listed::Solution(solution, answer.verdict())));
                        }
                        out.push(&subject, Ok(Listed::End(answer.verdict())));
                    }
                }
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |listed| match listed {
            Listed::Solution(grid, verdict) => Finding {
                solution: Some(grid.borrowed()),
                shown: Shown::Solution,
                tally: None,
                ..Finding::of(verdict.name())
            },
            Listed::End(verdict) => Finding { is_dropped: true, ..Finding::of(verdict.name()) },
        })
    }
}
