//! About how many solutions each puzzle has.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_base::deadline::Deadline;
use xdoku_files::write::{Column, ColumnKind, Finding, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::{Estimated, check_estimate, estimate};
use xdoku_sudoku::solve::Verdict;

/// Estimates each puzzle's number of solutions, on boards up to 16×16. Fewer than 100,000 are counted exactly.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Estimate};
/// let empty: Grid = ".".repeat(36).parse()?;
/// let found = Pipeline::default().map(&Grids::from(&empty), &Estimate::new(1), |found| found)?[0].unwrap();
/// assert!((found.count() - 28_200_960.0).abs() < 3.0 * found.error());
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    seed: u64,
}

impl Estimate {
    /// An estimate depends on the puzzle and this seed alone.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }
}

impl Task for Estimate {
    type Outcome<'a> = Result<Estimated, Verdict>;

    fn schema(&self) -> Schema {
        // As JSON they are numbers of any size.
        const COLUMNS: [Column; 2] =
            [Column::new("estimate", ColumnKind::Json), Column::new("standard_error", ColumnKind::Json)];
        Schema::new(Role::Answer, &COLUMNS)
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        check_estimate(puzzle)
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        context.with_engine(|engine| {
            for subject in puzzles.subjects() {
                let deadline = Deadline::after(context.timeout());
                let in_time = |puzzle| engine.until(&deadline, |engine| estimate(engine, &puzzle, self.seed));
                out.push(&subject, subject.puzzle().and_then(in_time));
            }
        });
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |found| Finding {
            values: found.figures().map(|figure| Value::Json(figure.into())).into(),
            shown: Shown::with(move |plain| plain.formatted(format_args!("{found}"))),
            ..Finding::of(Verdict::of_count(found.count().min(2.0) as u64, u64::MAX).name())
        })
    }
}
