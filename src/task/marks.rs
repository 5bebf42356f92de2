//! The digits that each cell of a puzzle may take.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Cell, DigitSet, Grid, Shape, Symbols};
use xdoku_sudoku::make::{is_quick, plain_marks, true_marks};
use xdoku_sudoku::notation::draw::marks_line;
use xdoku_sudoku::solve::Verdict;

/// The puzzles that go in step, if they share the lanes.
const GROUP: usize = 1024;

/// Finds each puzzle's pencil marks: by default, the [candidates](Grid::candidates) of every cell. A puzzle with no
/// solution is an `Err`.
///
/// ```
/// # use xdoku::{Cell, Grid, Grids, pipeline::Pipeline, task::PencilMarks};
/// let draft: Grid = "12343412..4...2.".parse()?;
/// let digits = Pipeline::default().map(&Grids::from(&draft), &PencilMarks::default().with_true_only(true), |found| {
///     found.map(|marks| marks.digits(Cell::new(2, 1)))
/// })?;
/// assert_eq!(digits, [Ok(vec![1, 3])]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct PencilMarks {
    true_only: bool,
}

impl PencilMarks {
    /// Whether to keep only the digits that a cell has in some solution.
    #[must_use]
    pub fn with_true_only(self, true_only: bool) -> Self {
        Self { true_only }
    }
}

/// The marks of a puzzle that has a solution.
#[derive(Clone, Copy, Debug)]
pub struct Pencilled<'a> {
    verdict: Verdict,
    shape: Shape,
    /// Each cell's digits, as a set.
    marks: &'a [DigitSet],
    symbols: &'a Symbols,
}

impl Pencilled<'_> {
    /// A cell's digits, smallest first. A given's only one is its own.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn digits(&self, cell: Cell) -> Vec<u8> {
        self.marks[self.shape.index_of(cell).expect("the cell is on the board")].iter().collect()
    }

    /// Whether the puzzle has only one solution.
    pub fn is_unique(&self) -> bool {
        self.verdict == Verdict::Unique
    }
}

impl Task for PencilMarks {
    type Outcome<'a> = Result<Pencilled<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("marks", ColumnKind::Text)] })
    }

    fn pace(&self) -> Pace {
        Pace::InStep(GROUP)
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let (grids, rules): (Vec<Grid>, _) = (puzzles.grids().iter().collect(), puzzles.grids().rules());
        let work = if self.true_only { true_marks } else { plain_marks };
        let groups = grids.chunks(if is_quick(rules) { GROUP } else { 1 });
        let found: Vec<_> = groups.flat_map(|group| context.in_step(group, work)).collect();
        for subject in puzzles.subjects() {
            let marks = subject.index().and_then(|index| match &found[index] {
                Ok((0, _)) if !grids[index].is_valid() => Err(Verdict::Invalid),
                Ok((0, _)) => Err(Verdict::Unsolvable),
                Ok((count, marks)) => {
                    let verdict = Verdict::of_count(*count, 2);
                    Ok(Pencilled { verdict, shape: rules.shape(), marks, symbols: subject.symbols() })
                }
                Err(verdict) => Err(*verdict),
            });
            out.push(&subject, marks);
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |found| Finding {
            values: vec![Value::Text(marks_line(found.marks, found.shape, found.symbols).into())],
            shown: Shown::with(|plain| plain.pencil_marks(found.marks)),
            ..Finding::of(found.verdict.name())
        })
    }
}
