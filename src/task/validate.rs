//! Whether any digit repeats in a house, or breaks a constraint.

use super::{Context, Outcomes, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Flaw, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Breach, Clash};
use xdoku_sudoku::solve::Verdict;

/// Passes each board through the explicit checks. Only filled cells are judged, so valid does not mean solvable.
///
/// ```
/// # use xdoku::{Grids, pipeline::Pipeline, task::Validate};
/// let boards: Grids = ["1..4....2......3".parse()?, "11..............".parse()?].into_iter().collect();
/// let repeated = Pipeline::default().map(&boards, &Validate, |found| Some(found.ok()?.clash()?.digit()))?;
/// assert_eq!(repeated, [None, Some(1)]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Validate;

/// A board that has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validity {
    clash: Option<Clash>,
    breach: Option<Breach>,
}

impl Validity {
    /// The first repeated digit, if any.
    pub fn clash(&self) -> Option<&Clash> {
        self.clash.as_ref()
    }

    /// The first constraint that is broken, if any.
    pub fn breach(&self) -> Option<&Breach> {
        self.breach.as_ref()
    }

    fn cause(&self) -> Option<String> {
        self.clash().map(Clash::to_string).or_else(|| self.breach().map(Breach::to_string))
    }
}

impl Task for Validate {
    type Outcome<'a> = Result<Validity, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("clash", ColumnKind::Text)] })
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut Outcomes<Self>) -> Result<(), BoardError> {
        for subject in puzzles.subjects() {
            let validity = subject.puzzle().map(|board| match board.is_valid() {
                true => Validity { clash: None, breach: None },
                false => Validity { clash: board.clash(), breach: board.breach() },
            });
            out.push(&subject, validity);
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |validity| match validity.cause() {
            None => Finding::of("valid"),
            Some(cause) => Finding {
                is_negative: true,
                flaw: Some(Flaw::Clash),
                values: vec![Value::Text(cause.clone().into())],
                shown: Shown::with(move |plain| plain.formatted(format_args!("invalid: {cause}"))),
                ..Finding::of(Verdict::Invalid.name())
            },
        })
    }
}
