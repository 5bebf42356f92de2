//! How many solutions each puzzle has.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Role, Schema, Shown, Subject, Value};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::solve::{Goal, Verdict};

/// A puzzle with this many solutions is worth all the threads.
const HEAVY: u64 = 30_000;
/// Up to this limit, counting is about as quick as solving.
const LIGHT: u64 = 100;

/// Counts each puzzle's solutions, exactly. A heavy one is spread over all threads.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Count};
/// let empty: Grid = "................".parse()?;
/// let counts = Pipeline::default().map(&Grids::from(&empty), &Count::default(), |found| found.map(|n| n.count()))?;
/// assert_eq!(counts, [Ok(288)]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    limit: Option<u64>,
}

impl Count {
    /// Stops at this many, and at least one.
    #[must_use]
    pub fn with_limit(self, limit: Option<u64>) -> Self {
        Self { limit }
    }

    fn limit(self) -> u64 {
        self.limit.unwrap_or(u64::MAX).max(1)
    }

    fn count_on_all_threads(
        &self,
        subject: &Subject,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let limit = self.limit();
        let count =
            subject.puzzle().and_then(|puzzle| context.crew().count(&puzzle, limit, context.timeout()));
        out.push(subject, count.map(|count| Counted { count, limit }));
        Ok(())
    }
}

/// The solutions of a puzzle whose givens do not clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    count: u64,
    limit: u64,
}

impl Counted {
    /// How many were found.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether that is all of them, and not the limit.
    pub fn is_exact(&self) -> bool {
        self.count < self.limit
    }
}

impl Task for Count {
    type Outcome<'a> = Result<Counted, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("count", ColumnKind::Number)] })
    }

    fn pace(&self) -> Pace {
        if self.limit() <= LIGHT { Pace::Light } else { Pace::Heavy }
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let limit = self.limit();
        let at_first = if context.crew().threads().count() > 1 { limit.min(HEAVY) } else { limit };
        context.with_engine(|engine| {
            let answers = engine.run(puzzles.grids(), context.timed(Goal::count(at_first)));
            for subject in puzzles.subjects() {
                let count = subject.index().and_then(|index| match answers.get(index).verdict() {
                    verdict @ (Verdict::Invalid | Verdict::Timeout) => Err(verdict),
                    _ => Ok(answers.get(index).count()),
                });
                if count == Ok(at_first) && at_first < limit {
                    out.defer(&subject, Self::count_on_all_threads);
                } else {
                    out.push(&subject, count.map(|count| Counted { count, limit }));
                }
            }
        });
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |counted| {
            let (value, prefix) = match counted.is_exact() {
                true => (Value::Number(counted.count), ""),
                false => (Value::AtLeast(counted.count), ">="),
            };
            Finding {
                values: vec![value],
                shown: Shown::with(move |plain| plain.formatted(format_args!("{prefix}{}", counted.count))),
                ..Finding::of(Verdict::of_count(counted.count, counted.limit).name())
            }
        })
    }
}
