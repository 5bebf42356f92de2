//! Whether each puzzle has exactly one solution.

use super::{Context, Line, Outcomes, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Cell, Grid};
use xdoku_sudoku::make::best_given;
use xdoku_sudoku::solve::{Answer, Goal, Verdict};

/// Tells puzzles with one solution from those with several. Any other is an `Err`.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Unique};
/// let draft: Grid = "12343412..4...2.".parse()?;
/// let second = Pipeline::default().map(&Grids::from(&draft), &Unique::default().with_witness(true), |found| {
///     found.ok()?.witness().map(|[_, second]| second.to_string())
/// })?;
/// assert_eq!(second, [Some("1234341223414123".into())]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Unique {
    solution: bool,
    witness: bool,
}

impl Unique {
    /// Whether to keep a solution too, which takes a little longer.
    #[must_use]
    pub fn with_solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }

    /// Whether to keep two solutions where there are several: up to 9×9, the two smallest.
    #[must_use]
    pub fn with_witness(self, witness: bool) -> Self {
        Self { witness, ..self }
    }
}

/// A puzzle that has a solution, and perhaps more.
#[derive(Clone, Copy, Debug)]
pub struct Uniqueness<'a> {
    is_unique: bool,
    answer: Answer<'a>,
    context: &'a Context<'a>,
}

impl<'a> Uniqueness<'a> {
    /// Whether it has only one.
    #[inline]
    pub fn is_unique(&self) -> bool {
        self.is_unique
    }

    /// Two solutions, if it has several and they were asked for.
    #[inline]
    pub fn witness(&self) -> Option<[Grid<'a>; 2]> {
        let mut solutions = self.answer.solutions();
        Some([solutions.next()?, solutions.next()?])
    }

    /// Searches for the best given to add from the witness's first solution.
    pub fn suggestion(&self, puzzle: &Grid) -> Option<(Cell, bool)> {
        let [first, second] = self.witness()?;
        self.context
            .with_engine(|engine| best_given(engine, puzzle, [&first, &second], self.context.timeout()))
    }

    #[cold]
    fn show_witness(&self, plain: &mut Plain) {
        let (Some([first, second]), Ok(puzzle)) = (self.witness(), plain.subject().puzzle()) else { return };
        if !plain.draws_boards() {
            return plain.formatted(format_args!(
                "multiple {} {}",
                plain.spelled(&first),
                plain.spelled(&second)
            ));
        }
        plain.text(Verdict::Multiple.name());
        let differs = |cell: usize| first.cells()[cell] != second.cells()[cell];
        plain.marked_solution(&first, differs);
        plain.marked_solution(&second, differs);
        if let Some((cell, is_enough)) = self.suggestion(&puzzle) {
            let given = plain.subject().symbols().symbol(first[(cell.row(), cell.column())]);
            let effect = if is_enough {
                "makes the puzzle unique"
            } else {
                "rules out the second solution, but others remain"
            };
            plain.formatted(format_args!("add the given {given} at {cell}: it {effect}"));
        } else {
            plain.text("the time ran out before a given was found to add");
        }
    }
}

impl Task for Unique {
    type Outcome<'a> = Result<Uniqueness<'a>, Verdict>;

    fn schema(&self) -> Schema {
        const WITNESS: &[Column] = &[Column::new("other_solution", ColumnKind::Board)];
        Schema::new(Role::Answer, if self.witness { WITNESS } else { &[] })
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let goal = match (self.witness, self.solution) {
            (true, _) => Goal::WITNESS,
            (_, true) => Goal::SOLVE,
            _ => Goal::UNIQUE,
        };
        context.with_engine(|engine| {
            let answers = engine.run(puzzles.grids(), context.timed(goal));
            if !self.witness && out.push_lines(puzzles, answers, Line::Verdict) {
                return;
            }
            for subject in puzzles.subjects() {
                let found = subject.index().and_then(|index| {
                    let answer = answers.get(index);
                    match answer.verdict() {
                        Verdict::Unique => Ok(Uniqueness { is_unique: true, answer, context }),
                        Verdict::Multiple => Ok(Uniqueness { is_unique: false, answer, context }),
                        verdict => Err(verdict),
                    }
                });
                out.push(&subject, found);
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |found| {
            let verdict = if found.is_unique { Verdict::Unique } else { Verdict::Multiple };
            let mut finding = Finding {
                solution: found.answer.solution(),
                is_negative: !found.is_unique,
                ..Finding::of(verdict.name())
            };
            if self.witness
                && let Some([_, second]) = found.witness()
            {
                finding.values = vec![Value::Board(second)];
                finding.shown = Shown::with(|plain| found.show_witness(plain));
            }
            finding
        })
    }
}
