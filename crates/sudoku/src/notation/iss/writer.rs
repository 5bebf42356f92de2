//! The text while it is being written.

use std::collections::HashSet;
use std::fmt::{Display, Write};

use super::syntax::BASE;
use crate::board::{Rules, Shape};

pub fn joined(parts: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(between)
}

pub struct IssWriter<'a> {
    pub rules: &'a Rules,
    pub shape: Shape,
    pub text: String,
    /// Whether `StrictKropki` or `StrictXV` is written, so that an `Or` can't hold marks.
    pub is_strict: bool,
    pub is_in_alternative: bool,
    /// The head of the last item, if it can take more lines.
    open_head: Option<String>,
    /// Of two clues of one name at one place, that program keeps only the last.
    places: HashSet<(&'static str, Vec<usize>)>,
}

impl<'a> IssWriter<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (text, open_head, places) = Default::default();
        Self {
            rules,
            shape: rules.shape(),
            text,
            is_strict: false,
            is_in_alternative: false,
            open_head,
            places,
        }
    }

    pub fn name(&self, cell: usize) -> String {
        let coordinate = |line: usize| char::from_digit(line as u32 + 1, BASE).unwrap_or('?');
        let cell = self.shape.cell(cell);
        format!("R{}C{}", coordinate(cell.row()), coordinate(cell.column()))
    }

    /// Each cell after a `~`.
    pub fn names(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| format!("~{}", self.name(cell))).collect()
    }

    /// The same in runs of these lengths, with a `-` between them.
    pub fn segments(&self, mut cells: &[usize], lengths: &[usize]) -> String {
        joined(lengths.iter().map(|&length| self.names(cells.split_off(..length).unwrap_or_default())), "~-")
    }

    pub fn item(&mut self, head: impl Display, cells: &[usize]) {
        let cells = self.names(cells);
        _ = write!(self.text, ".{head}{cells}");
        self.open_head = None;
    }

    /// A line of an item that can have several, so that they share its key.
    pub fn line(&mut self, head: String, cells: &str) {
        match self.open_head.as_ref() == Some(&head) {
            true => _ = write!(self.text, "~{cells}"),
            false => _ = write!(self.text, ".{head}{cells}"),
        }
        self.open_head = Some(head);
    }

    /// Whether this is the first clue of its name on these cells.
    pub fn takes_place(&mut self, name: &'static str, cells: &[usize]) -> bool {
        self.places.insert((name, cells.to_vec()))
    }
}
