//! One record as named values: ours first, then the input's.

use std::io::Write;

use super::columns::{COMMON, Fields, Finder, Header, OLD_PUZZLE, REGIONS, RULES, rules_of};
use super::{Finding, Subject, Value};
use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::draw::{draw_line, draw_regions};
use xdoku_sudoku::notation::iss;

pub(super) struct Row<'a> {
    /// The record's values, in its own order.
    pub cells: Vec<NamedValue<'a>>,
    /// The number of columns in the header.
    pub width: usize,
    /// The first field with a value that the header has no column for.
    pub left_out: Option<&'a str>,
    /// Whether the header has a column for each field, even for the empty ones.
    pub is_whole: bool,
    subject: &'a Subject<'a>,
    input: &'a str,
}

pub(super) struct NamedValue<'a> {
    /// Its place in the header.
    pub column: usize,
    pub name: &'a str,
    pub value: Value<'a>,
}

impl<'a> Row<'a> {
    pub fn new(header: &'a Header, input: &'a str, subject: &'a Subject<'a>, finding: &'a Finding) -> Self {
        let (columns, schema) = (&header.columns, header.columns.schema);
        let (fields, own) = (Fields::of(subject, schema), schema.columns());
        let cells = Vec::with_capacity(COMMON.len() + own.len() + subject.fields().len() + 3);
        let mut row = Self { cells, width: 0, left_out: None, is_whole: true, subject, input };

        let board = |grid: Option<_>| grid.map_or(Value::Missing, Value::Board);
        let with_rules = |grid: Option<Grid<'a>>| match grid {
            Some(grid) if subject.is_written_with_rules() => Value::Text(iss::text_of(&grid).into()),
            _ => board(grid),
        };
        let ours = finding.verdict.map(|word| Value::Text(word.into()));
        let theirs = fields.verdict.filter(|field| !field.text().is_empty() || ours.is_none());
        let stored_is_named = subject.record().answer_field().is_some_and(|field| field.name() == "solution");
        let solution = match fields.solution {
            Some(field) => Value::Field(field),
            None if schema.keeps_solution() && stored_is_named => board(subject.answer_board()),
            None => board(finding.solution()),
        };
        let ruled = if schema.has_new_maps { finding.puzzle() } else { subject.puzzle().ok() };
        let puzzle = with_rules(finding.puzzle().or_else(|| subject.puzzle().ok()));
        let common = [puzzle, theirs.map(Value::Field).or(ours).unwrap_or_default(), solution];
        COMMON.into_iter().zip(common).for_each(|(name, value)| row.push(name, value));
        own.iter().enumerate().for_each(|(place, column)| row.push(column.name(), finding.value(place)));
        row.push_optional(REGIONS, columns.has_regions, map_of(subject, ruled.as_ref()));

        let mut finder = Finder::new(columns);
        for (field, _) in fields.carried() {
            match finder.take(columns, field.name()) {
                Some(place) => {
                    let (column, name) = (row.width + place, header.carried[place].as_str());
                    row.cells.push(NamedValue { column, name, value: Value::Field(field) });
                }
                None if field.text().is_empty() => row.is_whole = false,
                None => row.leave_out(field.name()),
            }
        }
        row.width += header.carried.len();
        if columns.has_old_puzzle() {
            row.push(OLD_PUZZLE, with_rules(subject.puzzle().ok()));
        }
        row.push_optional(RULES, columns.has_rules, rules_of(subject, ruled.as_ref()));
        row
    }

    fn push(&mut self, name: &'a str, value: Value<'a>) {
        self.cells.push(NamedValue { column: self.width, name, value });
        self.width += 1;
    }

    fn push_optional(&mut self, name: &'a str, has_column: bool, text: String) {
        if has_column {
            self.push(name, Value::Text(text.into()));
        } else if !text.is_empty() {
            self.leave_out(name);
        }
    }

    fn leave_out(&mut self, name: &'a str) {
        self.is_whole = false;
        self.left_out.get_or_insert(name);
    }

    /// Appends a value as text, with no quoting.
    pub fn spell(&self, value: &Value, out: &mut Vec<u8>) {
        match value {
            Value::Missing => {}
            Value::Text(text) | Value::Json(text) => out.extend_from_slice(text.as_bytes()),
            Value::Number(number) => _ = write!(out, "{number}"),
            Value::Tenths(tenths) => _ = write!(out, "{}.{}", tenths / 10, tenths % 10),
            Value::AtLeast(number) => _ = write!(out, ">={number}"),
            Value::Board(grid) => draw_line(out, grid, self.subject.symbols()),
            Value::Form(grid) => draw_line(out, grid, &Symbols::default()),
            Value::Cells(cells) => {
                for (place, cell) in cells.iter().enumerate() {
                    _ = write!(out, "{}{cell}", if place == 0 { "" } else { " " });
                }
            }
            Value::Place => out.extend_from_slice(self.place().as_bytes()),
            Value::Field(field) => out.extend_from_slice(field.text().as_bytes()),
        }
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.input, self.subject.line())
    }
}

/// The jigsaw's map, if the puzzle has its own.
fn map_of(subject: &Subject, puzzle: Option<&Grid>) -> String {
    let mut map = Vec::new();
    if let Some(puzzle) = puzzle.filter(|puzzle| subject.is_written_with_map(puzzle)) {
        draw_regions(&mut map, puzzle.rules());
    }
    String::from_utf8(map).unwrap_or_default()
}
