//! How good a model's answers are.

mod mark;
mod totals;

use std::sync::{Mutex, PoisonError};

pub use mark::Mark;
use mark::Shortfall;
pub use totals::{Accuracy, Scores};
use xdoku_files::write::{Column, ColumnKind, Finding, Flaw, Role, Schema, Subject, Value};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::notation::answer::NoAnswer;
use xdoku_sudoku::solve::Verdict;

use super::{Context, Outcomes, Pace, Puzzles, Task};

/// Grades the answer that comes with each puzzle. Any true solution is correct, so no stored truth is needed.
/// For answers in a file of their own, see [`Paired`](crate::pipeline::Paired).
///
/// ```
/// # use xdoku::{Grid, pipeline::{Boards, Pipeline}, task::{Mark, Score}};
/// let (puzzle, answer): (Grid, Grid) = ("1..4....2......3".parse()?, "123434122......3".parse()?);
/// let boards = Boards::from_cells(puzzle.rules(), puzzle.cells())?.with_answers(answer.cells())?;
/// let task = Score::default();
/// assert_eq!(Pipeline::default().map(boards, &task, |found| found.map(|found| found.mark()))?, [Ok(Mark::Partial)]);
/// assert_eq!(task.totals().overall().cells(), Some(0.5));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug, Default)]
pub struct Score {
    totals: Mutex<Scores>,
    skips_columns: bool,
}

impl Score {
    /// Whether the findings of correct answers fill their columns, which takes a little longer. By default they do.
    #[must_use]
    pub fn with_columns(self, columns: bool) -> Self {
        Self { skips_columns: !columns, ..self }
    }

    /// The figures of all its runs so far.
    pub fn totals(&self) -> Scores {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn add(&self, more: &Scores) {
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        for (givens, accuracy) in more.by_givens() {
            totals.add(givens, accuracy);
        }
        for (reason, count) in more.reasons() {
            totals.add_missing(reason, count);
        }
    }
}

/// One graded answer.
#[derive(Clone, Copy, Debug)]
pub struct Scored<'a> {
    subject: Subject<'a>,
    /// `None` if it is correct.
    shortfall: Option<&'a Shortfall>,
    givens: usize,
    blanks: usize,
}

impl<'a> Scored<'a> {
    #[inline]
    fn of(subject: Subject<'a>, shortfall: Option<&'a Shortfall>) -> Result<Self, Verdict> {
        let puzzle = subject.puzzle()?;
        let givens = puzzle.givens();
        Ok(Self { subject, shortfall, givens, blanks: puzzle.cells().len() - givens })
    }

    /// Its mark.
    #[inline]
    pub fn mark(&self) -> Mark {
        self.shortfall.map_or(Mark::Correct, |shortfall| shortfall.mark)
    }

    /// Why it is [missing](Mark::Missing), if it is.
    #[inline]
    pub fn reason(&self) -> Option<NoAnswer> {
        self.shortfall.and_then(|_| self.subject.answer().err())
    }

    /// The number of the puzzle's blank cells.
    pub fn blank_cells(&self) -> usize {
        self.blanks
    }

    /// How many of those it fills rightly.
    #[inline]
    pub fn right_cells(&self) -> usize {
        let Some(shortfall) = self.shortfall else { return self.blanks };
        let (Ok(puzzle), Ok(answer), Some(solution)) =
            (self.subject.puzzle(), self.subject.answer(), &shortfall.solution)
        else {
            return 0;
        };
        let cells = puzzle.cells().iter().zip(answer.iter().zip(solution.cells()));
        cells.filter(|&(&given, (digit, right))| given == 0 && digit == right).count()
    }

    #[inline]
    fn flaw(&self) -> Option<Flaw> {
        if self.shortfall?.is_puzzle_invalid {
            return Some(Flaw::Clash);
        }
        self.reason().filter(|reason| matches!(reason, NoAnswer::Value { .. })).map(|_| Flaw::MiscodedAnswer)
    }
}

impl Task for Score {
    type Outcome<'a> = Result<Scored<'a>, Verdict>;

    fn schema(&self) -> Schema {
        const COLUMNS: &[Column] = &[
            Column::new("graded_answer", ColumnKind::Board),
            Column::new("right_cells", ColumnKind::Number),
            Column::new("blank_cells", ColumnKind::Number),
            Column::new("reason", ColumnKind::Text),
        ];
        Schema::new(Role::Answer, COLUMNS).grading_answers()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut shortfalls = mark::shortfalls(puzzles, context).into_iter().peekable();
        let mut uncounted = Scores::default();
        for subject in puzzles.subjects() {
            let shortfall = shortfalls.next_if(|shortfall| shortfall.position == subject.position());
            let scored = Scored::of(subject, shortfall.as_ref());
            if let Ok(scored) = &scored {
                uncounted.add(
                    scored.givens,
                    Accuracy::of_one(shortfall.is_none(), scored.blanks, scored.right_cells()),
                );
                if let Some(reason) = scored.reason() {
                    uncounted.add_missing(reason, 1);
                }
            }
            if scored.is_ok_and(|scored| scored.flaw().is_none()) && subject.position() + 1 < puzzles.count()
            {
                out.push(&subject, scored);
                continue;
            }
            // A run can end at a bad record or with a batch. The totals grow there, in order, so they stop where it does.
            let counted = std::mem::take(&mut uncounted);
            out.defer(&subject, move |task, subject, _, out| {
                task.add(&counted);
                out.push(subject, Scored::of(*subject, shortfall.as_ref()));
                Ok(())
            });
        }
        Ok(())
    }

    #[inline]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |scored| {
            if self.skips_columns && scored.shortfall.is_none() {
                return Finding::of(Mark::Correct.name());
            }
            let answer = scored.subject.answer_board();
            let solution = match scored.shortfall {
                Some(shortfall) => shortfall.solution.as_ref().map(Grid::borrowed),
                None => answer.clone(),
            };
            Finding {
                is_negative: scored.shortfall.is_some(),
                flaw: scored.flaw(),
                solution,
                values: vec![
                    answer.map_or(Value::Missing, Value::Board),
                    Value::Number(scored.right_cells() as u64),
                    Value::Number(scored.blanks as u64),
                    scored.reason().map_or(Value::Missing, |reason| Value::Text(reason.to_string().into())),
                ],
                ..Finding::of(scored.mark().name())
            }
        })
    }
}
