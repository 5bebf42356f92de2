//! The columns that Python can ask for, and the forms that they can take.

use pyo3::prelude::*;
use xdoku::Verdict;
use xdoku::format::write::{ColumnKind, Role, Schema};
use xdoku_files::write::Content;

use crate::errors::value_error;

/// Among numbers, a puzzle that has no result is marked -1 for the first of these, -2 for the second, and so on.
const FAILURES: [Verdict; 6] = [
    Verdict::Unsolvable,
    Verdict::Invalid,
    Verdict::Malformed,
    Verdict::Timeout,
    Verdict::Multiple,
    Verdict::Refused,
];

/// Each code and its verdict.
#[pyfunction]
pub fn codes() -> Vec<(i8, &'static str)> {
    (1..).zip(FAILURES).map(|(number, verdict)| (-number, verdict.name())).collect()
}

/// The code of a verdict, or 0 if it has none.
pub fn code(verdict: Option<&str>) -> i8 {
    // That is what `repair` calls a draft with no solution.
    let verdict = verdict.map(|word| if word == "conflict" { Verdict::Unsolvable.name() } else { word });
    FAILURES.iter().position(|failure| Some(failure.name()) == verdict).map_or(0, |index| -1 - index as i8)
}

/// Where a column's values come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The record's place in the input, from 0.
    Row,
    Verdict,
    /// The word that the summary counts it under.
    Outcome,
    /// Why it is malformed or refused.
    Fault,
    /// Its line, if it is in a file.
    Place,
    /// The same as in the command's tables.
    Table(Content),
}

/// How a column is given to Python.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Python objects.
    List,
    /// NumPy arrays in Arrow's layouts.
    Packed,
    /// Boards of this many cells, as one array of their digits.
    Digits(usize),
}

pub struct Column {
    pub name: String,
    pub origin: Origin,
    kind: ColumnKind,
    pub form: Form,
    /// Whether the verdict, or among numbers its code, stands where there is no value.
    pub or_verdict: bool,
}

impl Column {
    pub fn holds_numbers(&self) -> bool {
        matches!(self.kind, ColumnKind::Number | ColumnKind::Tenths)
    }

    /// Whether its numbers are kept as tenths, and given to Python as floats.
    pub fn holds_tenths(&self) -> bool {
        self.kind == ColumnKind::Tenths
    }

    /// Whether its values are a few fixed words.
    pub fn holds_words(&self) -> bool {
        matches!(self.origin, Origin::Verdict | Origin::Outcome)
    }

    pub fn holds_boards(&self) -> bool {
        self.kind == ColumnKind::Board
    }
}

/// `xdoku._inputs.Wanted`.
#[derive(FromPyObject)]
pub struct Wanted {
    names: Option<Vec<String>>,
    packed: bool,
    area: Option<usize>,
    or_verdict: bool,
}

impl Wanted {
    pub fn columns(&self, schema: Schema) -> PyResult<Vec<Column>> {
        let is_new = matches!(schema.role(), Role::Rewrite | Role::Transform | Role::Make);
        let puzzle = if is_new { Content::Puzzle } else { Content::OldPuzzle };
        let outcome = ("outcome", Origin::Outcome, ColumnKind::Text);
        let mut known = vec![
            ("row", Origin::Row, ColumnKind::Number),
            ("puzzle", Origin::Table(puzzle), ColumnKind::Board),
            ("verdict", Origin::Verdict, ColumnKind::Text),
            ("solution", Origin::Table(Content::Solution), ColumnKind::Board),
        ];
        for (place, column) in schema.columns().iter().enumerate() {
            let origin =
                if column.name() == "place" { Origin::Place } else { Origin::Table(Content::Own(place)) };
            known.push((column.name(), origin, column.kind()));
        }
        known.extend(is_new.then_some((
            "input_puzzle",
            Origin::Table(Content::OldPuzzle),
            ColumnKind::Board,
        )));
        // Elsewhere the outcome is the verdict.
        known.extend(matches!(schema.role(), Role::Report | Role::Filter).then_some(outcome));
        known.push(("fault", Origin::Fault, ColumnKind::Text));
        let all = || known.iter().map(|(name, ..)| name.to_string()).collect();
        let column = |name: String| {
            let on_request = [outcome, ("rules", Origin::Table(Content::Rules), ColumnKind::Text)];
            let found = known.iter().chain(&on_request).find(|(known, ..)| *known == name);
            let &(_, origin, kind) =
                found.ok_or_else(|| value_error(format!("there is no column {name}")))?;
            let form = if self.packed { Form::Packed } else { Form::List };
            let column = Column { name, origin, kind, form, or_verdict: self.or_verdict };
            let digits = self.area.filter(|_| column.holds_boards()).map(Form::Digits);
            Ok(Column { form: digits.unwrap_or(form), ..column })
        };
        self.names.clone().unwrap_or_else(all).into_iter().map(column).collect()
    }
}
