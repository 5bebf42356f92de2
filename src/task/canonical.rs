//! The smallest isomorph of each puzzle.

use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Role, Schema, Shown, Subject, Value};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::{canonical, check_canonical};
use xdoku_sudoku::solve::Verdict;

/// Finds the form that all of a puzzle's disguises share: its smallest isomorph.
///
/// ```
/// # use xdoku::{Grids, pipeline::Pipeline, task::Canonical};
/// let puzzles: Grids = [format!("{:.<81}", "12").parse()?, format!("{:.>81}", "97").parse()?].into_iter().collect();
/// let forms = Pipeline::default().map(&puzzles, &Canonical, |found| found.map(|form| form.into_grid()))?;
/// assert!(forms[0].is_ok() && forms[0] == forms[1]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Canonical;

/// A canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form(Grid<'static>);

impl Form {
    fn of(subject: &Subject) -> Result<Self, Verdict> {
        let puzzle = subject.puzzle()?;
        let verdict = |_| if puzzle.is_valid() { Verdict::Refused } else { Verdict::Invalid };
        canonical(&puzzle).map(Self).map_err(verdict)
    }

    /// The form as a board.
    pub fn grid(&self) -> &Grid<'static> {
        &self.0
    }

    /// The same, owned.
    pub fn into_grid(self) -> Grid<'static> {
        self.0
    }
}

impl Task for Canonical {
    type Outcome<'a> = Result<Form, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("canonical", ColumnKind::Board)] })
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        check_canonical(puzzle)
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut Outcomes<Self>) -> Result<(), BoardError> {
        puzzles.subjects().for_each(|subject| out.push(&subject, Form::of(&subject)));
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |Form(form)| Finding {
            values: vec![Value::Form(form.borrowed())],
            shown: Shown::with(|plain| plain.form(form)),
            ..Finding::of("valid")
        })
    }
}
