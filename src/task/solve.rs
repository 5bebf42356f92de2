//! A solution of each puzzle.

use super::{Context, Line, Outcomes, Puzzles, Task};
use xdoku_files::write::{Finding, Flaw, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::solve::{Answer, Goal, Verdict};

/// Solves each puzzle. Of several solutions it gives, up to 9×9, the smallest in reading order.
///
/// ```
/// # use xdoku::{Grids, Verdict, pipeline::Pipeline, task::Solve};
/// let puzzles: Grids = ["1..4....2......3".parse()?, "11..............".parse()?].into_iter().collect();
/// let solutions = Pipeline::default()
///     .map(&puzzles, &Solve::default(), |solved| solved.map(|solved| solved.grid().to_string()))?;
/// assert_eq!(solutions, [Ok("1234341223414123".into()), Err(Verdict::Invalid)]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Solve {
    any: bool,
    check: bool,
}

impl Solve {
    /// Whether to take the first solution found, which may differ between runs, and prove nothing more.
    #[must_use]
    pub fn with_any(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// Whether to pass each solution through the explicit checks.
    #[must_use]
    pub fn with_check(self, check: bool) -> Self {
        Self { check, ..self }
    }
}

/// A puzzle that has a solution.
#[derive(Clone, Copy, Debug)]
pub struct Solved<'a> {
    /// It has a solution. A `Grid` here would be several times as much to move for each puzzle.
    answer: Answer<'a>,
    is_wrong: bool,
}

impl<'a> Solved<'a> {
    /// The solution.
    #[inline(always)]
    pub fn grid(&self) -> Grid<'a> {
        self.answer.solution().unwrap_or_else(|| unreachable!("it was checked to have one"))
    }

    /// `Unique` or `Multiple`, or `Solved` if any solution would do.
    #[inline]
    pub fn uniqueness(&self) -> Verdict {
        self.answer.verdict()
    }
}

impl Task for Solve {
    type Outcome<'a> = Result<Solved<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, &[]).of_solutions()
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let (grids, goal) = (puzzles.grids(), if self.any { Goal::ANY } else { Goal::SOLVE });
        context.with_engine(|engine| {
            let answers = engine.run(grids, context.timed(goal));
            if !self.check && out.push_lines(puzzles, answers, Line::Solution) {
                return;
            }
            for subject in puzzles.subjects() {
                let solved = subject.index().and_then(|index| match answers.get(index) {
                    answer if !answer.has_solution() => Err(answer.verdict()),
                    answer => {
                        let is_right =
                            || answer.solution().is_some_and(|grid| grid.is_solution_of(&grids.get(index)));
                        Ok(Solved { answer, is_wrong: self.check && !is_right() })
                    }
                });
                out.push(&subject, solved);
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |solved| Finding {
            solution: solved.answer.solution(),
            shown: Shown::Solution,
            flaw: solved.is_wrong.then_some(Flaw::WrongSolution),
            ..Finding::of(solved.uniqueness().name())
        })
    }
}
