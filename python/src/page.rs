//! Outcomes as columns of plain values. Any thread fills these.

use std::io::Write;

use xdoku::format::write::{Finding, Flaw, Role, Subject, Value};
use xdoku::format::{draw_iss, draw_line, draw_regions, rules_text};
use xdoku::{BoardError, Grid, Symbols};

use crate::column::{Column, Content, Form, code};
use crate::errors::advice;

/// Some consecutive findings.
#[derive(Default)]
pub struct Page {
    pub columns: Vec<Values>,
    /// The number of records that are finished. One may have several rows.
    pub records: i64,
    pub rows: usize,
}

/// One column of them. Each kind of column uses the parts that it needs.
#[derive(Default)]
pub struct Values {
    /// The numbers, or where each text ends.
    pub numbers: Vec<i64>,
    pub bytes: Vec<u8>,
    pub present: Vec<bool>,
    pub words: Vec<Option<&'static str>>,
}

impl Values {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.bytes.clear();
        self.present.clear();
        self.words.clear();
    }

    #[inline(always)]
    fn push_number(&mut self, number: i64, is_present: bool) {
        self.numbers.push(number);
        self.present.push(is_present);
    }

    #[inline(always)]
    fn end_text(&mut self) {
        self.push_number(self.bytes.len() as i64, true);
    }

    #[inline(always)]
    fn push_board(&mut self, column: &Column, grid: &Grid, symbols: &Symbols) {
        if let Form::Digits(_) = column.form {
            self.bytes.extend_from_slice(grid.cells());
        } else {
            draw_line(&mut self.bytes, grid, symbols);
            self.end_text();
        }
    }

    /// A puzzle's text has its rules in it, if the record's did.
    #[inline(always)]
    fn push_puzzle(&mut self, column: &Column, puzzle: &Grid, subject: &Subject) {
        let is_text = !matches!(column.form, Form::Digits(_));
        if is_text && subject.is_written_with_rules() && draw_iss(&mut self.bytes, puzzle).is_ok() {
            self.end_text();
        } else {
            self.push_board(column, puzzle, subject.symbols());
        }
    }

    fn push_missing(&mut self, column: &Column, verdict: Option<&'static str>) {
        let stand_in = verdict.filter(|_| column.or_verdict);
        if let Form::Digits(area) = column.form {
            self.bytes.resize(self.bytes.len() + area, code(stand_in) as u8);
        } else if column.holds_numbers() {
            let unit = if column.holds_tenths() { 10 } else { 1 };
            self.push_number(unit * i64::from(code(stand_in)), stand_in.is_some());
        } else {
            self.bytes.extend_from_slice(stand_in.unwrap_or_default().as_bytes());
            self.push_number(self.bytes.len() as i64, stand_in.is_some());
        }
    }

    /// Whether there was a value to push.
    fn push_value(&mut self, column: &Column, subject: &Subject, value: Value) -> bool {
        match value {
            Value::Number(number) | Value::AtLeast(number) | Value::Tenths(number) => {
                self.push_number(number.try_into().unwrap_or(i64::MAX), true);
                return true;
            }
            Value::Board(ref grid) | Value::Form(ref grid) => {
                let usual = Symbols::default();
                let is_form = matches!(value, Value::Form(_));
                self.push_board(column, grid, if is_form { &usual } else { subject.symbols() });
                return true;
            }
            _ if column.holds_numbers() || matches!(column.form, Form::Digits(_)) => return false,
            Value::Text(text) | Value::Json(text) if !text.is_empty() => {
                self.bytes.extend_from_slice(text.as_bytes())
            }
            Value::Field(field) => self.bytes.extend_from_slice(field.text().as_bytes()),
            Value::Cells(cells) => {
                for (place, cell) in cells.iter().enumerate() {
                    _ = write!(self.bytes, "{}{cell}", if place == 0 { "" } else { " " });
                }
            }
            _ => return false,
        }
        self.end_text();
        true
    }

    /// The same, followed by the jigsaw's map if the puzzle has its own.
    fn push_mapped(&mut self, column: &Column, puzzle: &Grid, subject: &Subject) {
        if subject.is_written_with_map(puzzle) && !matches!(column.form, Form::Digits(_)) {
            draw_line(&mut self.bytes, puzzle, subject.symbols());
            self.bytes.push(b' ');
            draw_regions(&mut self.bytes, puzzle.rules());
            self.end_text();
        } else {
            self.push_puzzle(column, puzzle, subject);
        }
    }
}

/// What threads share to fill pages.
pub struct Encoder<'a> {
    pub role: Role,
    /// The task's own check, which says why it is not defined for a puzzle.
    pub check: &'a (dyn Fn(&Grid) -> Result<(), BoardError> + Sync),
    pub columns: &'a [Column],
    /// Whether records have lines, and so are in a file.
    pub has_lines: bool,
}

impl Encoder<'_> {
    #[inline(always)]
    pub fn add_row(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        if page.columns.is_empty() {
            page.columns.resize_with(self.columns.len(), Values::default);
        }
        page.rows += 1;
        for (column, values) in self.columns.iter().zip(&mut page.columns) {
            let has_value = match column.content {
                Content::Solution => finding
                    .solution()
                    .map(|grid| values.push_board(column, &grid, subject.symbols()))
                    .is_some(),
                Content::NewPuzzle
                    if subject.record().batch().is_bare()
                        && subject.puzzle().is_ok_and(|puzzle| puzzle.givens() == 0) =>
                {
                    finding.puzzle().map(|grid| values.push_mapped(column, &grid, subject)).is_some()
                }
                Content::NewPuzzle => {
                    finding.puzzle().map(|grid| values.push_puzzle(column, &grid, subject)).is_some()
                }
                Content::Verdict | Content::Outcome => {
                    let is_verdict = column.content == Content::Verdict;
                    values.words.push(if is_verdict { finding.verdict } else { finding.tally });
                    true
                }
                Content::Row => {
                    values.push_number(page.records, true);
                    true
                }
                Content::Input => {
                    subject.puzzle().map(|grid| values.push_mapped(column, &grid, subject)).is_ok()
                }
                Content::Fault => values.push_value(column, subject, self.fault(subject, finding.flaw)),
                Content::Rules => values.push_value(column, subject, rules(subject)),
                Content::Own(place, _) => {
                    values.push_value(column, subject, self.placed(subject, finding.value(place)))
                }
            };
            if !has_value {
                values.push_missing(column, finding.verdict);
            }
        }
    }

    /// Only a record of a file has a place to tell beyond its row.
    fn placed<'v>(&self, subject: &Subject, value: Value<'v>) -> Value<'v> {
        match value {
            Value::Place if self.has_lines => Value::Text(format!("line {}", subject.line()).into()),
            _ => value,
        }
    }

    fn fault(&self, subject: &Subject, flaw: Option<Flaw>) -> Value<'static> {
        let cause = match subject.puzzle() {
            Ok(puzzle) if flaw == Some(Flaw::Unsupported) => {
                (self.check)(&puzzle).err().map(|error| error.to_string())
            }
            Ok(_) => None,
            Err(_) => subject.fault().map(|cause| cause.to_owned() + &advice(subject.record().remedy())),
        };
        match cause {
            Some(cause) if self.has_lines => Value::Text(format!("line {}: {cause}", subject.line()).into()),
            Some(cause) => Value::Text(cause.into()),
            None => Value::Missing,
        }
    }
}

fn rules(subject: &Subject) -> Value<'static> {
    let special = subject
        .puzzle()
        .ok()
        .filter(|puzzle| !puzzle.rules().is_classic() && !subject.is_written_with_rules());
    special.map_or(Value::Missing, |puzzle| Value::Text(rules_text(puzzle.rules(), subject.symbols()).into()))
}
