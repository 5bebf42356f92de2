//! What a question has to provide.

use std::ops::ControlFlow;

use xdoku_files::write::{Finding, Schema, Subject};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::solve::Answers;

use super::context::Context;
use super::puzzles::Puzzles;

/// A question about each puzzle of a batch. This one counts the givens:
///
/// ```
/// use xdoku::format::write::{Column, ColumnKind, Finding, Role, Schema, Value};
/// use xdoku::task::{Context, Outcomes, Puzzles, Task};
/// use xdoku::{BoardError, Grids, Verdict, pipeline::Pipeline};
///
/// struct Givens;
///
/// impl Task for Givens {
///     type Outcome<'a> = Result<usize, Verdict>;
///
///     fn schema(&self) -> Schema {
///         Schema::new(Role::Answer, const { &[Column::new("givens", ColumnKind::Number)] })
///     }
///
///     fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut Outcomes<Self>) -> Result<(), BoardError> {
///         for subject in puzzles.subjects() {
///             out.push(&subject, subject.puzzle().map(|puzzle| puzzle.givens()));
///         }
///         Ok(())
///     }
///
///     fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
///         Finding::or_verdict(outcome, |&givens| Finding {
///             values: vec![Value::Number(givens as u64)],
///             ..Finding::of("counted")
///         })
///     }
/// }
///
/// let puzzles = Grids::from(&"1..4....2......3".parse()?);
/// assert_eq!(Pipeline::default().map(&puzzles, &Givens, |givens| givens)?, [Ok(4)]);
/// # Ok::<(), BoardError>(())
/// ```
pub trait Task: Sync + Sized {
    /// What it finds about one record. It may borrow from an engine.
    type Outcome<'a>;

    /// The columns of its output, and what that is to the input.
    fn schema(&self) -> Schema;

    /// Gives an outcome for every record in order, malformed and refused ones too. It runs on any thread. An error ends the run.
    fn answer(&self, puzzles: Puzzles, context: &Context, out: &mut Outcomes<Self>)
    -> Result<(), BoardError>;

    /// An outcome in the terms of the output formats and the summary.
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a>;

    /// How it would like its batches.
    fn pace(&self) -> Pace {
        Pace::Light
    }

    /// Why it is not defined for a puzzle. Such a record is refused before [`Self::answer`] sees it.
    fn check(&self, _puzzle: &Grid) -> Result<(), BoardError> {
        Ok(())
    }
}

/// How much work a classic puzzle is for a task. Batches grow by themselves while they are quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds, so the first batch already fills the vector lanes.
    Light,
    /// The same, and what is put off is only a quick look at the records before.
    LightInOrder,
    /// Perhaps far more, so the first batch is one puzzle.
    Heavy,
    /// Many searches, which fill the lanes only if this many puzzles go in step.
    InStep(usize),
}

/// Where a task puts its outcomes.
pub struct Outcomes<'a, T>(pub(crate) &'a mut dyn Receiver<T>);

/// Work on one record that was put off.
pub(crate) type Later<T> =
    Box<dyn FnOnce(&T, &Subject, &Context, &mut Outcomes<T>) -> Result<(), BoardError> + Send>;

/// What a puzzle's bare line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Line {
    /// Its verdict, of which only `unique` is hoped for.
    Verdict,
    /// Its solution.
    Solution,
}

/// The pipeline's end of [`Outcomes`], which hides the type of the sink.
pub(crate) trait Receiver<T: Task> {
    fn push(&mut self, subject: &Subject, outcome: T::Outcome<'_>);
    fn push_lines(&mut self, _: Puzzles, _: &Answers, _: Line) -> bool {
        false
    }
    fn defer(&mut self, subject: &Subject, later: Later<T>);
    fn flush(&mut self);
    fn is_closed(&self) -> bool;
}

impl<T: Task> Outcomes<'_, T> {
    /// Adds an outcome. A record may have several, of which only the last has a [tally](Finding::tally).
    #[inline(always)]
    pub fn push(&mut self, subject: &Subject, outcome: T::Outcome<'_>) {
        self.0.push(subject, outcome);
    }

    /// Answers a whole batch at once, if the output is bare lines and every puzzle has a solution. Otherwise it returns
    /// false, and the outcomes must be pushed. For an easy puzzle, a finding would cost half as much as its search.
    pub(crate) fn push_lines(&mut self, puzzles: Puzzles, answers: &Answers, line: Line) -> bool {
        self.0.push_lines(puzzles, answers, line)
    }

    /// Keeps the record's place for work that must be done in order, or that needs every thread. That is then done on
    /// the caller's thread, and gives the record's outcomes.
    ///
    /// # Panics
    /// If it is called from such work.
    pub fn defer(
        &mut self,
        subject: &Subject,
        later: impl FnOnce(&T, &Subject, &Context, &mut Outcomes<T>) -> Result<(), BoardError> + Send + 'static,
    ) {
        self.0.defer(subject, Box::new(later));
    }

    /// In work that was put off: delivers the outcomes so far, since the next may be long in coming.
    pub fn flush(&mut self) {
        self.0.flush();
    }

    /// Breaks once the run has ended, and further outcomes would be dropped.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.0.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
