//! The columns that Python can ask for, and the forms that they can take.

use pyo3::prelude::*;
use xdoku::Verdict;
use xdoku::format::write::{ColumnKind, Role, Schema};

use crate::errors::value_error;

/// Among numbers, a puzzle that has no result is marked -1 for the first of these, -2 for the second, and so on.
const FAILURES: [Verdict; 5] =
    [Verdict::Unsolvable, Verdict::Invalid, Verdict::Malformed, Verdict::Timeout, Verdict::Multiple];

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
pub enum Content {
    /// The record's place in the input, from 0.
    Row,
    /// Its puzzle as a line, followed by the jigsaw's map if it brought one.
    Input,
    /// A puzzle that takes the place of the record's.
    NewPuzzle,
    Verdict,
    /// The word that the summary counts it under.
    Outcome,
    Solution,
    Fault,
    Rules,
    /// One of the question's own columns, by its place.
    Own(usize, ColumnKind),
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
    pub content: Content,
    pub form: Form,
    /// Whether the verdict, or among numbers its code, stands where there is no value.
    pub or_verdict: bool,
}

impl Column {
    pub fn holds_numbers(&self) -> bool {
        matches!(self.content, Content::Row | Content::Own(_, ColumnKind::Number)) || self.holds_tenths()
    }

    /// Whether its numbers are kept as tenths, and given to Python as floats.
    pub fn holds_tenths(&self) -> bool {
        matches!(self.content, Content::Own(_, ColumnKind::Tenths))
    }

    /// Whether its values are a few fixed words.
    pub fn holds_words(&self) -> bool {
        matches!(self.content, Content::Verdict | Content::Outcome)
    }

    pub fn holds_boards(&self) -> bool {
        use Content::{Input, NewPuzzle, Own, Solution};
        matches!(self.content, Input | NewPuzzle | Solution | Own(_, ColumnKind::Board))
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
        let puzzle = if is_new { Content::NewPuzzle } else { Content::Input };
        let mut known = vec![
            ("row", Content::Row),
            ("puzzle", puzzle),
            ("verdict", Content::Verdict),
            ("solution", Content::Solution),
        ];
        let own = schema.columns().iter().enumerate();
        known.extend(own.map(|(place, column)| (column.name(), Content::Own(place, column.kind()))));
        known.extend(is_new.then_some(("input_puzzle", Content::Input)));
        // Elsewhere the outcome is the verdict.
        let has_outcome = matches!(schema.role(), Role::Report | Role::Filter);
        known.extend(has_outcome.then_some(("outcome", Content::Outcome)));
        known.push(("fault", Content::Fault));
        let all = || known.iter().map(|(name, _)| name.to_string()).collect();
        let column = |name: String| {
            let on_request = [("outcome", Content::Outcome), ("rules", Content::Rules)];
            let found = known.iter().chain(&on_request).find(|(known, _)| *known == name);
            let &(_, content) = found.ok_or_else(|| value_error(format!("there is no column {name}")))?;
            let form = if self.packed { Form::Packed } else { Form::List };
            let column = Column { name, content, form, or_verdict: self.or_verdict };
            let digits = self.area.filter(|_| column.holds_boards()).map(Form::Digits);
            Ok(Column { form: digits.unwrap_or(form), ..column })
        };
        self.names.clone().unwrap_or_else(all).into_iter().map(column).collect()
    }
}
