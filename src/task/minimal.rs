//! Whether each puzzle needs all its givens.

use super::{Context, Outcome, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Value};
use xdoku_sudoku::board::{BoardError, Cell};
use xdoku_sudoku::make::redundant_givens;
use xdoku_sudoku::solve::Verdict;

/// Finds the givens that could each be removed alone. A puzzle that is not unique is an `Err`.
///
/// ```
/// # use xdoku::{Grids, pipeline::Pipeline, task::Minimal};
/// let puzzles: Grids = ["1..4....2......3".parse()?, "1234341223414123".parse()?].into_iter().collect();
/// let spare = Pipeline::default().map(&puzzles, &Minimal, |found| found.map(|found| found.redundant().len()))?;
/// assert_eq!(spare, [Ok(0), Ok(16)]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimal;

/// A puzzle with one solution, and the givens that it could do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minimality<'a>(&'a [Cell]);

impl<'a> Minimality<'a> {
    /// The givens that could each go alone, so none if it is minimal.
    pub fn redundant(&self) -> &'a [Cell] {
        self.0
    }
}

impl Task for Minimal {
    type Outcome<'a> = Result<Minimality<'a>, Verdict>;
    type Later = ();

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("redundant", ColumnKind::Cells)] })
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut impl Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let found =
            context.with_engine(|engine| redundant_givens(engine, puzzles.grids(), context.timeout()));
        for subject in puzzles.subjects() {
            let cells = subject.index().and_then(|index| found[index].as_deref().map_err(|&verdict| verdict));
            out.push(&subject, cells.map(Minimality));
        }
        Ok(())
    }
}

impl Finding for Minimality<'_> {
    fn verdict(&self) -> Option<&'static str> {
        Some(if self.0.is_empty() { "minimal" } else { "redundant" })
    }

    fn value(&self, _: usize) -> Value<'_> {
        Value::Cells(self.0)
    }

    fn show(&self, plain: &mut Plain) {
        let cells = std::fmt::from_fn(|f| self.0.iter().try_for_each(|cell| write!(f, " {cell}")));
        plain.formatted(format_args!("{}{cells}", self.verdict().unwrap_or_default()));
    }
}

impl Outcome for Minimality<'_> {
    fn is_positive(&self) -> bool {
        self.0.is_empty()
    }
}
