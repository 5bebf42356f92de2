//! A filter on the verdict.

use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::solve::{Answer, Goal, Verdict};

/// Chooses the records that have one of some verdicts.
///
/// ```
/// # use xdoku::{Grids, Verdict, pipeline::Pipeline, task::Only};
/// let puzzles: Grids = ["1..4....2......3".parse()?, "1...............".parse()?].into_iter().collect();
/// let chosen = Pipeline::default().map(&puzzles, &Only::new([Verdict::Unique]), |found| found.is_chosen())?;
/// assert_eq!(chosen, [true, false]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Only {
    verdicts: Vec<Verdict>,
    solution: bool,
}

impl Only {
    /// A filter that chooses these.
    pub fn new(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        Self { verdicts: verdicts.into_iter().collect(), solution: false }
    }

    /// Whether to keep a solution too, for the records that bring none.
    #[must_use]
    pub fn with_solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }
}

/// A record that the filter has looked at.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    answer: Result<Answer<'a>, Verdict>,
    is_chosen: bool,
}

impl Selection<'_> {
    /// Whether it has one of the verdicts.
    pub fn is_chosen(&self) -> bool {
        self.is_chosen
    }

    /// The verdict that it has.
    #[inline]
    pub fn uniqueness(&self) -> Verdict {
        self.answer.map_or_else(|verdict| verdict, Answer::verdict)
    }
}

impl Task for Only {
    type Outcome<'a> = Selection<'a>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Filter, &[])
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let goal = if self.solution { Goal::SOLVE } else { Goal::UNIQUE };
        context.with_engine(|engine| {
            let answers = engine.run(puzzles.grids(), context.timed(goal));
            for subject in puzzles.subjects() {
                let answer = subject.index().map(|index| answers.get(index));
                let is_chosen =
                    self.verdicts.contains(&answer.map_or_else(|verdict| verdict, Answer::verdict));
                out.push(&subject, Selection { answer, is_chosen });
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding {
            solution: outcome.answer.ok().and_then(Answer::solution),
            is_dropped: !outcome.is_chosen,
            // It might have been one of those to keep.
            is_negative: !outcome.is_chosen && outcome.uniqueness() == Verdict::Timeout,
            shown: Shown::Record,
            ..Finding::of(outcome.uniqueness().name())
        }
    }
}
