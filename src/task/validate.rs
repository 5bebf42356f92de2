//! Whether any digit repeats in a house.

use super::{Context, Flaw, Outcome, Outcomes, Puzzles, Task};
use crate::format::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Value};
use crate::solve::Verdict;
use crate::sudoku::{BoardError, Clash};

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
pub struct Validity(Option<Clash>);

impl Validity {
    /// The first repeated digit, unless the board is valid.
    pub fn clash(&self) -> Option<&Clash> {
        self.0.as_ref()
    }
}

impl Task for Validate {
    type Outcome<'a> = Result<Validity, Verdict>;
    type Later = ();

    fn schema(&self) -> Schema {
        Schema::new(Role::Answer, const { &[Column::new("clash", ColumnKind::Text)] })
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut impl Outcomes<Self>) -> Result<(), BoardError> {
        for subject in puzzles.subjects() {
            let clash = subject.puzzle().map(|board| if board.is_valid() { None } else { board.clash() });
            out.push(&subject, clash.map(Validity));
        }
        Ok(())
    }
}

impl Finding for Validity {
    fn verdict(&self) -> Option<&'static str> {
        Some(if self.is_positive() { "valid" } else { Verdict::Invalid.name() })
    }

    fn value(&self, _: usize) -> Value<'_> {
        self.clash().map_or(Value::Missing, |clash| Value::Text(clash.to_string().into()))
    }

    fn show(&self, plain: &mut Plain) {
        match self.clash() {
            Some(clash) => plain.formatted(format_args!("invalid: {clash}")),
            None => plain.text("valid"),
        }
    }
}

impl Outcome for Validity {
    fn is_positive(&self) -> bool {
        self.0.is_none()
    }

    fn flaw(&self) -> Option<Flaw> {
        self.clash().map(|_| Flaw::Clash)
    }
}
