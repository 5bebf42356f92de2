//! The puzzles themselves.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown, Subject};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::solve::Verdict;

/// Passes each puzzle on as it is, for another format or container.
///
/// ```
/// # use xdoku::format::{ReadOptions, Reader, write::{Format, Writer}};
/// # use xdoku::{pipeline::Pipeline, task::{Convert, Task}};
/// let mut reader = Reader::from_bytes("1..4....2......3", &ReadOptions::default())?;
/// let mut writer = Writer::new(Vec::new(), Format::Matrix, Convert.schema())?;
/// Pipeline::default().run(&mut reader, &Convert, &mut writer)?;
/// assert_eq!(writer.finish()?, b"1 0 0 4\n0 0 0 0\n2 0 0 0\n0 0 0 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Convert;

/// A readable record.
#[derive(Clone, Copy, Debug)]
pub struct Converted<'a> {
    subject: &'a Subject<'a>,
    puzzle: &'a Grid<'a>,
}

impl<'a> Converted<'a> {
    /// Its puzzle.
    pub fn grid(&self) -> &'a Grid<'a> {
        self.puzzle
    }
}

impl Task for Convert {
    type Outcome<'a> = Result<Converted<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Convert, &[]).without_verdict()
    }

    fn pace(&self) -> Pace {
        // An export is thousands of times as long as its puzzle.
        Pace::Heavy
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut Outcomes<Self>) -> Result<(), BoardError> {
        for subject in puzzles.subjects() {
            match &subject.puzzle() {
                Ok(puzzle) => out.push(&subject, Ok(Converted { subject: &subject, puzzle })),
                Err(verdict) => out.push(&subject, Err(*verdict)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |converted| Finding {
            tally: Some("converted"),
            solution: converted.subject.answer_board(),
            shown: Shown::Puzzle,
            ..Finding::default()
        })
    }
}
