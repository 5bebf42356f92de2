//! Whether each puzzle needs all its givens.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Role, Schema, Shown, Value};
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
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let found =
            context.with_engine(|engine| redundant_givens(engine, puzzles.grids(), context.timeout()));
        for subject in puzzles.subjects() {
            let cells = subject.index().and_then(|index| found[index].as_deref().map_err(|&verdict| verdict));
            out.push(&subject, cells.map(Minimality));
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |&Minimality(redundant)| {
            let word = if redundant.is_empty() { "minimal" } else { "redundant" };
            Finding {
                is_negative: !redundant.is_empty(),
                values: vec![Value::Cells(redundant)],
                shown: Shown::with(move |plain| plain.word_and_cells(word, redundant)),
                ..Finding::of(word)
            }
        })
    }
}
